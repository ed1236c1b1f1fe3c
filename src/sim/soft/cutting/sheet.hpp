// A gel of rank 2, as polygons in cells.
#pragma once

#include <optional>

#include "sim/soft/cutting/cells.hpp"
#include "sim/soft/cutting/cracks.hpp"
#include "sim/soft/cutting/plot.hpp"

namespace wobble::cutting {

/// A cell with less than this is a sliver.
constexpr double sliver_area = 1.0 / 8;

struct PatchId {
  CellIndex cell = 0;
  std::uint32_t patch = 0;

  friend constexpr bool operator==(PatchId, PatchId) = default;
};

/// The same edge as a rim, in the patch on its other side.
struct Twin {
  PatchId id;
  Patch::Rim rim;
};

/// A cell either bears load and moves its own material, or is loose: cut into a shard for each corner, which rides on
/// a bearing cell nearby. Copies share the plots that they do not change.
struct Sheet {
  enum class CellKind : std::uint8_t { empty, bearing, loose };

  struct Cell {
    /// In `plots`. All empty cells share one, and so do all whole ones.
    std::uint32_t plot = empty_plot;
    CellKind kind = CellKind::empty;
    /// What last happened here, which names the edges that it laid bare on the neighbours' sides.
    RenderMesh::Edge scar = RenderMesh::Edge::original;
  };
  static constexpr std::uint32_t empty_plot = 0;
  static constexpr std::uint32_t whole_plot = 1;

  Grid grid;
  /// A cloth's collision mesh has triangles.
  bool cloth = false;
  double radius = 0;
  std::vector<Cell> cells;
  std::vector<std::shared_ptr<const Plot>> plots;
  Cracks cracks;
  /// For each edge of its collision mesh, the first cell of the chunk that it was made in.
  std::vector<CellIndex> edge_chunks;
  /// The cells of each bridge, rising.
  std::vector<std::vector<CellIndex>> bridges;

  Sheet() = default;
  /// It starts empty.
  Sheet(Grid layout, bool is_cloth, double half_thickness);

  static auto members(auto& self) {
    return std::tie(self.grid, self.cloth, self.radius, self.cells, self.plots, self.cracks, self.edge_chunks,
                    self.bridges);
  }

  /// Beyond the grid there is an empty cell.
  const Cell& at(CellIndex cell) const { return cells[std::min<std::size_t>(cell, cells.size() - 1)]; }
  CellIndex step(CellIndex cell, int dx, int dy) const { return cell + dx + dy * grid.counts[0]; }
  bool bears(CellIndex cell) const { return at(cell).kind == CellKind::bearing; }
  const Plot& plot(CellIndex cell) const { return *plots[at(cell).plot]; }
  const Patch& patch(PatchId id) const { return plot(id.cell)[id.patch]; }
  Hold hold(PatchId id) const { return bears(id.cell) ? Hold{id.cell} : patch(id).hold; }
  Anchor anchor(CellIndex cell, CellPoint vertex, CellIndex carrier) const;

  /// An empty cell starts to bear; otherwise a cell keeps its kind unless nothing is left. `conform` must follow.
  void set(CellIndex cell, Plot plot);
  void set_whole(CellIndex cell) { cells[cell] = {.plot = whole_plot, .kind = CellKind::bearing}; }
  /// Gives the cell and its neighbours the same vertices along the sides that they share.
  void conform(CellIndex cell);
  /// `mount` must follow.
  void loosen(CellIndex cell);
  /// Finds each shard in these cells a hold, through the material that joins it to a bearing cell. Some may be left
  /// without. A hold depends on the cells up to `hold_reach` away.
  void mount(const GridBox& box);
  static constexpr int hold_reach = 2;

  /// The cell across the side that a rim lies on, or the patch's own if it lies on none.
  CellIndex beyond(CellIndex cell, const Patch::Rim& rim) const { return step(cell, rim.dx, rim.dy); }
  std::optional<Twin> twin(PatchId id, const Patch::Rim& rim) const {
    // Within a cell, patches meet only along the cuts between shards.
    return rim.dx != 0 || rim.dy != 0 || rim.kind == RenderMesh::Edge::torn ? find_twin(id, rim) : std::nullopt;
  }
  void each_neighbour(PatchId id, FunctionRef<void(PatchId)> visit) const;
  /// False if a crack runs between these neighbours.
  bool welded(PatchId a, PatchId b) const;

 private:
  std::optional<Twin> find_twin(PatchId id, const Patch::Rim& rim) const;
};

/// Throws InputError if the contours enclose nothing, or are too large or too intricate.
Sheet sheet_within(std::span<const Contour> contours, double spacing, bool cloth, double radius,
                   std::span<const Bridge> bridges = {});

/// The render mesh of some cells. Its loops and runs are the outline within them, and its triangles also cover the
/// cells next to them. A vertex has the same anchor whichever cells are asked for.
RenderMesh sewn(const Sheet& sheet, const GridBox& cells);

/// Every shard must have a hold.
std::shared_ptr<Topology> topology_of(Sheet sheet);
/// The same, apart from the numbering of the collision mesh, for a copy of the sheet of `before` in which only these
/// cells have changed. What has begun or ceased to bear lies `hold_reach` inside them.
std::shared_ptr<Topology> topology_of(Sheet sheet, const Topology& before, const GridBox& changed);

TopologyPtr carved_sheet(const Topology& topology, FunctionRef<Vec3(PointIndex)> place_of, Vec2 centre, double radius,
                         const GridBox& near);
TopologyPtr torn_sheet(const Topology& topology, std::span<const CellIndex> cells, std::span<const Vec3> stretches);

}  // namespace wobble::cutting
