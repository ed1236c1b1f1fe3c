// From contours to a sheet.
#include <map>

#include "base/error.hpp"
#include "base/union_find.hpp"
#include "sim/soft/cutting/sheet.hpp"

namespace wobble::cutting {
namespace {

/// In units from the grid's origin.
using GridPoint = std::array<std::int64_t, 2>;

struct CellLine {
  CellIndex cell = 0;
  Line line;
};

/// These two bound the memory and the time, at some hundred megabytes and some seconds.
constexpr std::size_t max_lines = 2'000'000;
constexpr double max_pairs = 3e8;

/// Visits the pieces between the grid lines across an axis. They are the same whichever way the segment runs.
void split(GridPoint from, GridPoint to, int axis, FunctionRef<void(GridPoint, GridPoint)> visit) {
  const bool reversed = to[axis] < from[axis];
  if (reversed) std::swap(from, to);
  for (GridPoint start = from, end; start != to; start = end) {
    end[axis] = (start[axis] / cell_units + 1) * cell_units;
    if (end[axis] >= to[axis]) {
      end = to;
    } else {
      const double share = static_cast<double>(end[axis] - from[axis]) / static_cast<double>(to[axis] - from[axis]);
      end[1 - axis] = from[1 - axis] + std::llround(share * static_cast<double>(to[1 - axis] - from[1 - axis]));
    }
    visit(reversed ? end : start, reversed ? start : end);
  }
}

std::vector<CellLine> lines_by_cell(std::span<const Contour> contours, const Grid& grid) {
  const auto on_grid = [&](Vec2 point) {
    const auto units = [&](double place, int axis) -> std::int64_t {
      return std::llround(std::clamp((place - grid.origin[axis]) / grid.spacing, 0.0, grid.counts[axis] - 1.0) *
                          cell_units);
    };
    return GridPoint{units(point.x, 0), units(point.y, 1)};
  };
  std::vector<CellLine> lines;
  const auto add = [&](GridPoint from, GridPoint to) {
    const std::int64_t i = std::min(from[0], to[0]) / cell_units;
    const std::int64_t j = std::min(from[1], to[1]) / cell_units;
    const auto local = [&](GridPoint vertex) {
      return CellPoint{static_cast<int>(vertex[0] - i * cell_units), static_cast<int>(vertex[1] - j * cell_units)};
    };
    if (lines.size() == max_lines) refuse_as_too_intricate();
    lines.push_back({grid.index(static_cast<int>(i), static_cast<int>(j)), {local(from), local(to), {1}}});
  };
  for (const Contour& contour : contours)
    for (std::size_t i = 0; i < contour.size(); ++i)
      split(on_grid(contour[i]), on_grid(contour[(i + 1) % contour.size()]), 0,
            [&](GridPoint from, GridPoint to) { split(from, to, 1, add); });
  // `overlay` does not depend on the order of its lines.
  std::ranges::sort(lines, {}, &CellLine::cell);
  return lines;
}

/// The winding number down the left side of a cell, which sums up the lines further left in its row.
class LeftSide {
 public:
  void pass(const Line& line) {
    if (++steps_[line.to.y] == 0) steps_.erase(line.to.y);
    if (--steps_[line.from.y] == 0) steps_.erase(line.from.y);
  }

  bool outside() const { return steps_.empty(); }

  void add_to(std::vector<Line>& lines) const {
    int winding = 0;
    int top = 0;
    for (const auto& [y, step] : steps_) {
      if (winding != 0) lines.push_back({{0, y}, {0, top}, {winding}});
      winding += step;
      top = y;
    }
  }

 private:
  std::map<int, int> steps_;
};

void fill_cells(Sheet& sheet, std::span<const CellLine> lines) {
  const auto [columns, rows, layers] = sheet.grid.counts;
  LeftSide left;
  double pairs = 0;
  auto next = lines.begin();
  for (CellIndex cell = 0; cell < sheet.grid.index(0, rows - 1); ++cell) {
    const bool is_cell = (cell + 1) % columns != 0;
    if (next == lines.end() || next->cell != cell) {
      if (is_cell && !left.outside()) sheet.set_whole(cell);
      continue;
    }
    std::vector<Line> here = square_outline({0, 1});
    left.add_to(here);
    for (; next != lines.end() && next->cell == cell; ++next) left.pass(here.emplace_back(next->line));
    if (!is_cell) continue;
    const auto spend = [&](std::size_t count) {
      pairs += static_cast<double>(count * count);
      if (pairs > max_pairs) refuse_as_too_intricate();
    };
    spend(here.size());
    here = overlay(here, [](Winding winding) { return winding.material != 0 ? winding.cutter : 0; });
    spend(here.size());
    Plot plot = plot_within(here);
    if (area_of(plot) == 1) {
      sheet.set_whole(cell);
    } else {
      sheet.set(cell, std::move(plot));
    }
  }
}

void conform_all(Sheet& sheet) {
  for (CellIndex cell = 0; cell < sheet.cells.size(); ++cell)
    if (sheet.cells[cell].plot > Sheet::whole_plot) sheet.conform(cell);
}

/// The patch that has the nearest rim to a place, which is given in cells, if one is near.
std::optional<PatchId> patch_at(const Sheet& sheet, Vec3 place) {
  std::optional<PatchId> nearest;
  double least = Aabb::endless;
  const std::array at{static_cast<int>(place.x), static_cast<int>(place.y), 0};
  sheet.grid.for_each_in(sheet.grid.around({at, at}, 1), [&](CellIndex cell) {
    const auto [i, j, k] = sheet.grid.coordinates(cell);
    const Vec2 own = (place.xy() - Vec2{1.0 * i, 1.0 * j}) * cell_units;
    for (std::uint32_t number = 0; number < sheet.plot(cell).size(); ++number) {
      const Patch& patch = sheet.patch({cell, number});
      const auto corner = [&](std::uint16_t v) { return Vec2{1.0 * patch.vertices[v].x, 1.0 * patch.vertices[v].y}; };
      for (const Patch::Rim& rim : patch.rims) {
        const double distance = length(own - nearest_on_segment(corner(rim.from), corner(rim.to), own));
        if (distance < least) std::tie(nearest, least) = std::pair(PatchId{cell, number}, distance);
      }
    }
  });
  return nearest;
}

/// A bridge between two patches.
struct Span {
  std::array<PatchId, 2> ends;
  std::vector<CellIndex> cells;
};

std::vector<Span> spans_of(const Sheet& sheet, std::span<const Bridge> bridges) {
  const Grid& grid = sheet.grid;
  std::vector<Span> spans;
  for (const auto& [from, to, radius] : bridges) {
    const Bridge own{(from - grid.origin) / grid.spacing, (to - grid.origin) / grid.spacing, radius / grid.spacing};
    const std::optional<PatchId> first = patch_at(sheet, own.from);
    const std::optional<PatchId> second = patch_at(sheet, own.to);
    if (first && second) spans.push_back({{*first, *second}, cells_along(own, grid, grid.all())});
  }
  return spans;
}

/// Which component each patch belongs to.
class Archipelago {
 public:
  Archipelago(const Sheet& sheet, std::span<const Span> spans) : sheet_(sheet), firsts_{0} {
    for (CellIndex cell = 0; cell < sheet.cells.size(); ++cell)
      firsts_.push_back(firsts_.back() + sheet.plot(cell).size());
    UnionFind groups(firsts_.back());
    each_patch(
        [&](PatchId id) { sheet.each_neighbour(id, [&](PatchId other) { groups.join(number(id), number(other)); }); });
    for (const Span& span : spans) groups.join(number(span.ends[0]), number(span.ends[1]));
    each_patch([&](PatchId id) {
      const std::uint32_t group = groups.group(number(id));
      component_of_.push_back(group == number(id) ? components_.size() : component_of_[group]);
      Component& component = group == number(id) ? components_.emplace_back() : components_[component_of(id)];
      component.last_row = sheet.grid.coordinates(id.cell)[1];
      component.first_row = std::min(component.first_row, component.last_row);
    });
    for (const Span& span : spans) {
      const std::uint32_t own = component_of(span.ends[0]);
      for (const CellIndex cell : span.cells) {
        bridged_.emplace(cell, own);
        components_[own].first_row = std::min(components_[own].first_row, sheet.grid.coordinates(cell)[1]);
        components_[own].last_row = std::max(components_[own].last_row, sheet.grid.coordinates(cell)[1]);
      }
    }
    if (components_.size() > 1) each_patch([&](PatchId id) { find_rivals(id.cell, component_of(id)); });
    for (const auto& [cell, component] : bridged_) find_rivals(cell, component);
  }

  std::span<const Component> components() const { return components_; }
  std::uint32_t component_of(PatchId id) const { return component_of_[number(id)]; }

 private:
  std::uint32_t number(PatchId id) const { return firsts_[id.cell] + id.patch; }

  void each_patch(FunctionRef<void(PatchId)> visit) const {
    for (CellIndex cell = 0; cell < sheet_.cells.size(); ++cell)
      for (std::uint32_t i = 0; i < sheet_.plot(cell).size(); ++i) visit({cell, i});
  }

  void find_rivals(CellIndex own_cell, std::uint32_t component) {
    std::vector<std::uint32_t>& rivals = components_[component].rivals;
    const auto meet = [&](std::uint32_t other) {
      if (other < component && (rivals.empty() || rivals.back() != other)) rivals.push_back(other);
    };
    for (int near = 0; near < 9; ++near) {
      const CellIndex cell = sheet_.step(own_cell, near % 3 - 1, near / 3 - 1);
      for (std::uint32_t i = 0; i < sheet_.plot(cell).size(); ++i) meet(component_of({cell, i}));
      for (auto [other, end] = bridged_.equal_range(cell); other != end; ++other) meet(other->second);
    }
  }

  const Sheet& sheet_;
  std::vector<std::uint32_t> firsts_;
  std::vector<std::uint32_t> component_of_;
  std::vector<Component> components_;
  /// The components whose bridges take up each cell.
  std::multimap<CellIndex, std::uint32_t> bridged_;
};

Sheet with_components_apart(Sheet sheet, std::span<const Bridge> bridges) {
  std::vector<Span> spans = spans_of(sheet, bridges);
  const Archipelago archipelago(sheet, spans);
  if (archipelago.components().empty()) throw InputError("the shape encloses nothing; give it an area");
  Grid grid = sheet.grid;
  const std::vector<int> moves = spread_out(grid, archipelago.components());
  for (Span& span : spans) {
    for (CellIndex& cell : span.cells) cell = sheet.step(cell, 0, moves[archipelago.component_of(span.ends[0])]);
    sheet.bridges.push_back(std::move(span.cells));
  }
  if (grid.panels.empty()) return sheet;
  Sheet result(grid, sheet.cloth, sheet.radius);
  result.bridges = sheet.bridges;
  for (CellIndex cell = 0; cell < sheet.cells.size(); ++cell) {
    const auto home = [&](std::uint32_t patch) {
      return sheet.step(cell, 0, moves[archipelago.component_of({cell, patch})]);
    };
    if (sheet.cells[cell].plot == Sheet::whole_plot) {
      result.set_whole(home(0));
      continue;
    }
    std::map<CellIndex, Plot> plots;
    for (std::uint32_t i = 0; i < sheet.plot(cell).size(); ++i) plots[home(i)].push_back(sheet.plot(cell)[i]);
    for (auto& [target, plot] : plots) result.set(target, std::move(plot));
  }
  return result;
}

/// True if the shape would lose material, crack or hang by a point without this loose cell's springs.
bool is_needed(const Sheet& sheet, CellIndex cell) {
  bool needed = sheet.plot(cell).empty();
  for (std::uint32_t i = 0; i < sheet.plot(cell).size(); ++i) {
    if (sheet.hold({cell, i}).carrier == none) return true;
    sheet.each_neighbour({cell, i}, [&](PatchId other) {
      needed = needed || (sheet.hold(other).carrier != none && !sheet.welded({cell, i}, other));
    });
  }
  for (const int dy : {-1, 1})
    for (const int dx : {-1, 1})
      if (sheet.bears(sheet.step(cell, dx, 0)) && sheet.bears(sheet.step(cell, 0, dy)) &&
          !sheet.bears(sheet.step(cell, dx, dy)))
        return true;
  return needed;
}

/// A sliver would add points that weigh next to nothing, so it rides on its neighbours wherever it can.
Sheet with_slivers_riding(Sheet sheet) {
  std::vector<CellIndex> slivers;
  for (CellIndex cell = 0; cell < sheet.cells.size(); ++cell)
    if (sheet.bears(cell) && area_of(sheet.plot(cell)) < sliver_area) slivers.push_back(cell);
  constexpr int tries = 8;
  for (int i = 0; i < tries && !slivers.empty(); ++i) {
    Sheet trial = sheet;
    for (const CellIndex cell : slivers) trial.loosen(cell);
    trial.mount(trial.grid.all());
    if (std::erase_if(slivers, [&](CellIndex cell) { return is_needed(trial, cell); }) == 0) return trial;
  }
  return sheet;
}

}  // namespace

Sheet sheet_within(std::span<const Contour> contours, double spacing, bool cloth, double radius,
                   std::span<const Bridge> bridges) {
  const Aabb bounds = bounds_of(contours);
  Sheet sheet(grid_round(bounds.empty() ? Aabb::between({}, {}) : bounds, spacing, 2), cloth, radius);
  fill_cells(sheet, lines_by_cell(contours, sheet.grid));
  conform_all(sheet);
  return with_slivers_riding(with_components_apart(std::move(sheet), bridges));
}

}  // namespace wobble::cutting
