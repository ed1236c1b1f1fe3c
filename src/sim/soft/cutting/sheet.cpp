#include "sim/soft/cutting/sheet.hpp"

#include <map>

namespace wobble::cutting {
namespace {

CellPoint seen_from(CellPoint step, CellPoint vertex) {
  return {vertex.x - step.x * cell_units, vertex.y - step.y * cell_units};
}

/// Copies to the neighbour the vertices on the side towards it.
void share_vertices(Sheet& sheet, CellIndex cell, CellPoint step) {
  const CellIndex neighbour = sheet.step(cell, step.x, step.y);
  std::optional<Plot> changed;
  for (const Patch& patch : sheet.plot(cell)) {
    for (const CellPoint vertex : patch.vertices) {
      if (side_of(vertex, vertex) != step || !lacks_vertex(sheet.plot(neighbour), seen_from(step, vertex))) continue;
      if (!changed) changed = sheet.plot(neighbour);
      add_vertex(*changed, seen_from(step, vertex));
    }
  }
  if (changed) sheet.set(neighbour, std::move(*changed));
}

/// Four cutters, one round each corner, that meet their like in the next cells.
std::vector<Line> quarters(const Grid& grid, const Cracks& cracks, CellIndex cell) {
  const auto units = [&](int corner, int axis) {
    return static_cast<int>(cracks.share(grid.corner(cell, corner), axis) * cell_units);
  };
  const std::array<int, 4> corners{0, 1, 3, 2};
  const std::array<CellPoint, 4> cuts{
      {{units(0, 0), 0}, {cell_units, units(1, 1)}, {units(2, 0), cell_units}, {0, units(0, 1)}}};
  // They meet between the places where a crack crosses the cell's sides, so that it runs straight.
  const std::array crossed{cracks.crosses(cell, 0), cracks.crosses(cell + 1, 1),
                           cracks.crosses(grid.corner(cell, 2), 0), cracks.crosses(cell, 1)};
  const auto count = static_cast<int>(std::ranges::count(crossed, true));
  CellPoint sum;
  for (int i = 0; i < 4; ++i) sum = crossed[i] ? sum + cuts[i] : sum;
  const CellPoint centre = count > 1 ? CellPoint{sum.x / count, sum.y / count} : CellPoint{units(0, 2), units(0, 3)};
  std::vector<Line> lines;
  for (int i = 0; i < 4; ++i) {
    const int label = corners[i] + 1;
    const int next = corners[(i + 1) % 4] + 1;
    lines.push_back({corner_point(label - 1), cuts[i], {0, label}});
    lines.push_back({cuts[i], centre, {0, label - next}, RenderMesh::Edge::torn});
    lines.push_back({cuts[i], corner_point(next - 1), {0, next}});
  }
  return lines;
}

CellPoint offset_between(const Grid& grid, std::uint32_t from, std::uint32_t to) {
  const auto width = static_cast<std::uint32_t>(grid.counts[0]);
  return {static_cast<int>(to % width - from % width), static_cast<int>(to / width - from / width)};
}

bool share_a_cell(const Sheet& sheet, PointIndex from, PointIndex to) {
  const CellPoint apart = offset_between(sheet.grid, from, to);
  for (int dy = std::max(apart.y, 0) - 1; dy <= std::min(apart.y, 0); ++dy)
    for (int dx = std::max(apart.x, 0) - 1; dx <= std::min(apart.x, 0); ++dx)
      if (sheet.bears(sheet.step(from, dx, dy))) return true;
  return false;
}

/// Passes holds from shard to shard.
class Mounting {
 public:
  explicit Mounting(Sheet& sheet) : sheet_(sheet) {}

  /// Takes the holds from a loose cell's shards, and gives new ones to those that touch a bearing cell.
  void seat(CellIndex cell) {
    const auto plot = std::make_shared<Plot>(sheet_.plot(cell));
    for (Patch& patch : *plot) patch.hold = {};
    sheet_.plots[sheet_.cells[cell].plot] = plots_[cell] = plot;
    for (PatchId shard{cell}; shard.patch < plot->size(); ++shard.patch) {
      sheet_.each_neighbour(shard, [&](PatchId other) {
        if (sheet_.bears(other.cell)) offer(shard, {other.cell, corner(shard)}, 0);
      });
    }
  }

  /// Lets a loose cell that was not seated pass on the holds that it has.
  void keep(CellIndex cell) {
    if (plots_.contains(cell)) return;
    for (std::uint32_t i = 0; i < sheet_.plot(cell).size(); ++i) held_.push_back({cell, i});
  }

  /// To shards whose corner is at most `reach` springs from the point that holds them. Further out, the carrier's
  /// least tremor would throw them about.
  void spread(int reach) {
    std::size_t next = 0;
    while (next < held_.size()) {
      const PatchId shard = held_[next++];
      sheet_.each_neighbour(shard, [&](PatchId other) {
        if (plots_.contains(other.cell)) offer(other, sheet_.hold(shard), reach);
      });
    }
  }

 private:
  PointIndex corner(PatchId shard) const { return sheet_.grid.corner(shard.cell, sheet_.patch(shard).label - 1); }

  void offer(PatchId shard, Hold offered, int reach) {
    Hold& hold = (*plots_[shard.cell])[shard.patch].hold;
    if (hold.carrier != none) return;
    const CellPoint to_point = offset_between(sheet_.grid, corner(shard), offered.point);
    const CellPoint to_carrier = offset_between(sheet_.grid, shard.cell, offered.carrier);
    if (std::abs(to_point.x) + std::abs(to_point.y) > reach) return;
    if (std::abs(to_carrier.x) > 1 || std::abs(to_carrier.y) > 1) return;
    hold = offered;
    held_.push_back(shard);
  }

  Sheet& sheet_;
  /// The sheet's own copies, for the cells that were seated.
  std::map<CellIndex, std::shared_ptr<Plot>> plots_;
  std::vector<PatchId> held_;
};

}  // namespace

Sheet::Sheet(Grid layout, bool is_cloth, double half_thickness)
    : grid(std::move(layout)),
      cloth(is_cloth),
      radius(half_thickness),
      cells(grid.size()),
      plots{std::make_shared<Plot>(), std::make_shared<Plot>(plot_within(square_outline({1})))} {}

Anchor Sheet::anchor(CellIndex cell, CellPoint vertex, CellIndex carrier) const {
  if (carrier != cell) vertex = seen_from(offset_between(grid, cell, carrier), vertex);
  return {carrier, {static_cast<float>(vertex.x) / cell_units, static_cast<float>(vertex.y) / cell_units, 0}};
}

void Sheet::set(CellIndex cell, Plot plot) {
  Cell& entry = cells[cell];
  if (plot.empty()) {
    if (entry.plot > whole_plot) plots[entry.plot] = nullptr;
    entry = {.scar = entry.scar};
    return;
  }
  if (entry.kind == CellKind::empty) entry.kind = CellKind::bearing;
  if (entry.plot <= whole_plot) {
    entry.plot = static_cast<std::uint32_t>(plots.size());
    plots.emplace_back();
  }
  plots[entry.plot] = std::make_shared<const Plot>(std::move(plot));
}

void Sheet::conform(CellIndex cell) {
  for (const CellPoint side : {CellPoint{-1, 0}, CellPoint{1, 0}, CellPoint{0, -1}, CellPoint{0, 1}}) {
    share_vertices(*this, cell, side);
    share_vertices(*this, step(cell, side.x, side.y), CellPoint{} - side);
  }
}

void Sheet::loosen(CellIndex cell) {
  std::vector<Line> lines = outlines_of(plot(cell));
  for (const Line& line : quarters(grid, cracks, cell)) lines.push_back(line);
  cells[cell].kind = CellKind::loose;
  set(cell, plot_within(overlay(lines, [](Winding winding) { return winding.material != 0 ? winding.cutter : 0; })));
  conform(cell);
}

void Sheet::mount(const GridBox& box) {
  Mounting mounting(*this);
  grid.for_each_in(box, [&](CellIndex cell) {
    if (cells[cell].kind == CellKind::loose) mounting.seat(cell);
  });
  grid.for_each_in(grid.around(box, 1), [&](CellIndex cell) {
    if (cells[cell].kind == CellKind::loose) mounting.keep(cell);
  });
  mounting.spread(0);
  mounting.spread(1);
}

std::optional<Twin> Sheet::find_twin(PatchId id, const Patch::Rim& rim) const {
  const CellIndex cell = beyond(id.cell, rim);
  const CellPoint side{rim.dx, rim.dy};
  const CellPoint from = seen_from(side, patch(id).vertices[rim.to]);
  const CellPoint to = seen_from(side, patch(id).vertices[rim.from]);
  std::uint32_t number = 0;
  for (const Patch& other : plot(cell)) {
    for (const Patch::Rim& candidate : other.rims)
      if (candidate.dx == -rim.dx && candidate.dy == -rim.dy && other.vertices[candidate.from] == from &&
          other.vertices[candidate.to] == to)
        return Twin{{cell, number}, candidate};
    ++number;
  }
  return std::nullopt;
}

void Sheet::each_neighbour(PatchId id, FunctionRef<void(PatchId)> visit) const {
  for (const Patch::Rim& rim : patch(id).rims)
    if (const auto other = twin(id, rim)) visit(other->id);
}

bool Sheet::welded(PatchId a, PatchId b) const {
  if (bears(a.cell) || bears(b.cell)) return true;
  const PointIndex from = hold(a).point;
  const PointIndex to = hold(b).point;
  if (from == to || share_a_cell(*this, from, to)) return true;
  // Round the inside of a bend.
  const CellPoint apart = offset_between(grid, from, to);
  const auto through = [&](PointIndex via) { return share_a_cell(*this, from, via) && share_a_cell(*this, via, to); };
  return through(step(from, apart.x, 0)) || through(step(from, 0, apart.y));
}

}  // namespace wobble::cutting
