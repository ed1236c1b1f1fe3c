// Carving and tearing a sheet.
#include <tuple>

#include "sim/soft/cutting/crater.hpp"
#include "sim/soft/cutting/sheet.hpp"

namespace wobble::cutting {
namespace {

/// The bearing cells round a point, which move together because they share it.
class Junction {
 public:
  Junction(const Sheet& sheet, PointIndex point) : sheet_(sheet), point_(point) {
    for (int i = 0; i < 4; ++i) {
      const CellIndex cell = sheet.step(point, -(i & 1), -(i >> 1));
      if (!sheet.bears(cell)) continue;
      bearing_ |= 1 << i;
      for (std::uint32_t patch = 0; patch < sheet.plot(cell).size(); ++patch) patches_.push_back({cell, patch});
    }
    std::ranges::sort(patches_, {}, [&](PatchId id) { return std::tuple(sheet.patch(id).area, id.cell, id.patch); });
  }

  /// They share nothing else.
  bool is_hinge() const { return bearing_ == 0b1001 || bearing_ == 0b0110; }
  CellIndex lightest() const { return patches_.front().cell; }

  /// The cell of the lightest patch that no material near the point joins to the heaviest, if there is one.
  CellIndex stray() const {
    if (patches_.size() < 2 || sheet_.patch(patches_.front()).area == 1) return none;
    std::vector<PatchId> strays = patches_;
    std::vector<PatchId> reached{strays.back()};
    strays.pop_back();
    for (std::size_t next = 0; next < reached.size() && !strays.empty(); ++next) {
      sheet_.each_neighbour(reached[next], [&](PatchId other) {
        if (!sheet_.bears(other.cell) || !is_near(other.cell) || std::ranges::count(reached, other) > 0) return;
        reached.push_back(other);
        std::erase(strays, other);
      });
    }
    return strays.empty() ? none : strays.front().cell;
  }

 private:
  bool is_near(CellIndex cell) const {
    const std::array<int, 3> at = sheet_.grid.coordinates(cell);
    const std::array<int, 3> middle = sheet_.grid.coordinates(point_);
    return std::min(at[0] - middle[0], at[1] - middle[1]) >= -2 && std::max(at[0] - middle[0], at[1] - middle[1]) <= 1;
  }

  const Sheet& sheet_;
  PointIndex point_;
  /// A bit for each cell.
  int bearing_ = 0;
  /// The lightest first.
  std::vector<PatchId> patches_;
};

/// A copy of a sheet that is being damaged.
class Damage {
 public:
  Damage(const Topology& before, RenderMesh::Edge kind)
      : topology_(before), before_(*before.sheet), sheet_(before_), kind_(kind) {}

  /// Replaces a cell's plot by these outlines, which are labelled with the numbers of the patches that they are left
  /// of.
  void reduce(CellIndex cell, std::span<const Line> outlines) {
    const Plot& old = before_.plot(cell);
    Plot plot = plot_within(outlines);
    std::vector<double> kept(old.size());
    for (Patch& patch : plot) {
      kept[patch.label - 1] += patch.area;
      patch.label = old[patch.label - 1].label;
    }
    for (std::size_t i = 0; i < old.size(); ++i) crumble(cell, old[i], old[i].area - kept[i]);
    sheet_.set(cell, std::move(plot));
    mark(cell);
  }

  /// Once all cells are reduced.
  void shed_slivers() {
    const std::vector<CellIndex> reduced = changed_;
    for (const CellIndex cell : reduced) sheet_.conform(cell);
    for (const CellIndex cell : reduced) {
      if (!sheet_.bears(cell)) continue;
      drop_specks(cell);
      if (area_of(sheet_.plot(cell)) < sliver_area) sheet_.loosen(cell);
    }
  }

  void add_crack(CellIndex cell, Vec3 across) { sheet_.cracks.add(sheet_.grid, cell, across); }

  void tear(CellIndex cell) {
    break_bridges(cell);
    if (!sheet_.bears(cell)) return;
    sheet_.loosen(cell);
    mark(cell);
  }

  TopologyPtr finish() {
    const std::size_t hit = changed_.size();
    for (std::size_t next = 0; next < changed_.size(); ++next)
      for (int dy = -1; dy <= 2; ++dy)
        for (int dx = -1; dx <= 2; ++dx)
          sever(sheet_.step(changed_[next], dx, dy), next < hit && std::min(dx, dy) >= 0 && std::max(dx, dy) <= 1);
    GridBox box = unbridged_;
    for (const CellIndex cell : changed_) box.include(sheet_.grid.coordinates(cell));
    box = sheet_.grid.around(box, Sheet::hold_reach);
    sheet_.mount(box);
    sheet_.grid.for_each_in(box, [&](CellIndex cell) {
      if (sheet_.cells[cell].kind == Sheet::CellKind::loose) drop_unheld(cell);
    });
    const std::shared_ptr<Topology> topology = topology_of(std::move(sheet_), topology_, box);
    topology->changed = box;
    topology->crumbs = std::move(crumbs_);
    return topology;
  }

 private:
  void break_bridges(CellIndex cell) {
    std::erase_if(sheet_.bridges, [&](const std::vector<CellIndex>& bridge) {
      if (!std::ranges::binary_search(bridge, cell)) return false;
      for (const CellIndex freed : bridge) unbridged_.include(sheet_.grid.coordinates(freed));
      return true;
    });
  }

  void mark(CellIndex cell) {
    break_bridges(cell);
    sheet_.cells[cell].scar = kind_;
    changed_.push_back(cell);
  }

  void crumble(CellIndex cell, const Patch& patch, double amount) {
    if (amount <= 0) return;
    std::uint32_t like = 0;
    for (std::uint32_t i = 0; i < before_.plot(cell).size(); ++i)
      if (before_.plot(cell)[i].label == patch.label) like = i;
    crumbs_.push_back(
        {before_.anchor(cell, patch.centre(), before_.hold({cell, like}).carrier), static_cast<float>(amount)});
  }

  void keep_only(CellIndex cell, FunctionRef<bool(std::uint32_t)> keeps) {
    Plot kept;
    for (std::uint32_t i = 0; i < sheet_.plot(cell).size(); ++i) {
      const Patch& patch = sheet_.plot(cell)[i];
      if (keeps(i)) {
        kept.push_back(patch);
      } else {
        crumble(cell, patch, patch.area);
      }
    }
    sheet_.set(cell, std::move(kept));
  }

  /// What is cut off all round cannot move apart from the larger patch in its cell.
  void drop_specks(CellIndex cell) {
    const Plot& plot = sheet_.plot(cell);
    if (plot.size() == 1) return;
    const auto largest = std::ranges::max_element(plot, {}, &Patch::area) - plot.begin();
    keep_only(cell, [&](std::uint32_t patch) {
      bool attached = patch == largest;
      sheet_.each_neighbour({cell, patch}, [&](PatchId) { attached = true; });
      return attached;
    });
  }

  void drop_unheld(CellIndex cell) {
    const Plot& plot = sheet_.plot(cell);
    const auto is_held = [](const Patch& patch) { return patch.hold.carrier != none; };
    if (std::ranges::all_of(plot, is_held)) return;
    sheet_.cells[cell].scar = kind_;
    keep_only(cell, [&](std::uint32_t patch) { return is_held(plot[patch]); });
  }

  /// The lighter side of a hinge or a false link lets go. A slot that was written too narrow for the lattice is opened
  /// only where it is hit, or one crater could unravel a whole comb.
  void sever(PointIndex point, bool is_hit) {
    const Junction junction(sheet_, point);
    if (junction.is_hinge()) return tear(junction.lightest());
    const CellIndex stray = junction.stray();
    if (stray != none && (is_hit || Junction(before_, point).stray() == none)) tear(stray);
  }

  const Topology& topology_;
  const Sheet& before_;
  Sheet sheet_;
  RenderMesh::Edge kind_;
  std::vector<CellIndex> changed_;
  GridBox unbridged_;
  std::vector<Crumb> crumbs_;
};

/// A disc of the world that is cut out of a sheet.
struct Carving {
  const Sheet& sheet;
  FunctionRef<Vec3(PointIndex)> place_of;
  Vec2 centre;
  double radius = 0;

  /// On a cell, or on as much of it as rides on `carrier`.
  Crater crater(CellIndex cell, CellIndex carrier) const {
    const auto place = [&](int which) {
      if (carrier == cell) return place_of(sheet.grid.corner(cell, which));
      return blended(sheet.grid.blend(sheet.anchor(cell, corner_point(which), carrier)), place_of);
    };
    return {{place(0).xy() - centre, place(1).xy() - centre, place(2).xy() - centre, place(3).xy() - centre}, radius};
  }

  /// The outlines of what is left of a cell's patches, if any is hit.
  std::optional<std::vector<Line>> remains(CellIndex cell) const {
    std::optional<std::vector<Line>> result;
    const auto carrier_of = [&](std::uint32_t patch) { return sheet.hold({cell, patch}).carrier; };
    for (std::uint32_t i = 0; i < sheet.plot(cell).size(); ++i) {
      std::uint32_t first = 0;
      while (carrier_of(first) != carrier_of(i)) ++first;
      if (first < i) continue;
      const Crater hole = crater(cell, carrier_of(i));
      if (hole.misses()) continue;
      if (sheet.bears(cell) && hole.covers()) return std::vector<Line>{};
      std::vector<Line> lines = result ? *result : outlines_of(sheet.plot(cell));
      hole.trace(sheet.grid.spacing, lines);
      bool hit = false;
      lines = overlay(lines, [&](Winding winding) {
        if (winding.material == 0 || winding.cutter == 0 || carrier_of(winding.material - 1) != carrier_of(i))
          return winding.material;
        hit = true;
        return 0;
      });
      if (hit) result = std::move(lines);
    }
    return result;
  }
};

}  // namespace

TopologyPtr carved_sheet(const Topology& topology, FunctionRef<Vec3(PointIndex)> place_of, Vec2 centre, double radius,
                         const GridBox& near) {
  const Carving carving{*topology.sheet, place_of, centre, radius};
  std::optional<Damage> damage;
  // Shards lie next to their carriers.
  topology.grid.for_each_in(topology.grid.around(near, 1), [&](CellIndex cell) {
    const auto remains = carving.remains(cell);
    if (!remains) return;
    if (!damage) damage.emplace(topology, RenderMesh::Edge::carved);
    damage->reduce(cell, *remains);
  });
  if (!damage) return nullptr;
  damage->shed_slivers();
  return damage->finish();
}

TopologyPtr torn_sheet(const Topology& topology, std::span<const CellIndex> cells, std::span<const Vec3> stretches) {
  Damage damage(topology, RenderMesh::Edge::torn);
  for (std::size_t i = 0; i < stretches.size(); ++i) damage.add_crack(cells[i], stretches[i]);
  for (const CellIndex cell : cells) damage.tear(cell);
  return damage.finish();
}

}  // namespace wobble::cutting
