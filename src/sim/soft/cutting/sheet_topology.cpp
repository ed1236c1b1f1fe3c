// A sheet's filling and collision mesh, which are made again only where the sheet has changed.
//
// The outline is sewn and thinned in square chunks of cells, each of which depends only on the cells in and next to it.
#include <map>

#include "sim/soft/cutting/sheet.hpp"
#include "sim/soft/cutting/sheet_collision_mesh.hpp"
#include "sim/soft/pieces.hpp"

namespace wobble::cutting {
namespace {

/// In cells.
constexpr int chunk_side = 32;

/// Fills each gap with the last item, so that few are renumbered. Calls `move(from, to)` for those, and returns how
/// many items are left.
std::uint32_t close_gaps(std::span<const std::uint8_t> kept, FunctionRef<void(std::uint32_t, std::uint32_t)> move) {
  auto end = static_cast<std::uint32_t>(kept.size());
  for (std::uint32_t gap = 0; gap < end; ++gap) {
    if (kept[gap] != 0) continue;
    do {
      --end;
    } while (end > gap && kept[end] == 0);
    if (end > gap) move(end, gap);
  }
  return end;
}

/// Replaces the edges of some chunks. Those that come back the same keep their numbers, and so do their vertices.
class OutlineEdit {
 public:
  /// `chunks` has the first cell of each edge's chunk.
  OutlineEdit(CollisionMesh& mesh, std::vector<CellIndex>& chunks, std::span<const CellIndex> replaced)
      : mesh_(mesh), chunks_(chunks), kept_(mesh.edges.size(), 1) {
    for (std::uint32_t edge = 0; edge < chunks.size(); ++edge) {
      if (!std::ranges::binary_search(replaced, chunks[edge])) continue;
      kept_[edge] = 0;
      old_edges_.emplace(mesh.edges[edge], edge);
      for (const std::uint32_t vertex : mesh.edges[edge]) vertices_.emplace(mesh.vertices[vertex], vertex);
    }
  }

  void add(CellIndex chunk, const CollisionMesh& part) {
    for (const auto& [from, to] : part.edges) {
      const std::array edge{vertex_at(part.vertices[from]), vertex_at(part.vertices[to])};
      if (edge[0] == edge[1]) continue;
      if (const auto old = old_edges_.extract(edge)) {
        kept_[old.mapped()] = 1;
        chunks_[old.mapped()] = chunk;
      } else {
        mesh_.edges.push_back(edge);
        chunks_.push_back(chunk);
        kept_.push_back(1);
      }
    }
  }

  void finish() {
    mesh_.edges.resize(close_gaps(kept_, [&](std::uint32_t from, std::uint32_t to) {
      mesh_.edges[to] = mesh_.edges[from];
      chunks_[to] = chunks_[from];
    }));
    chunks_.resize(mesh_.edges.size());

    std::vector<std::uint8_t> used(mesh_.vertices.size());
    for (const auto& [from, to] : mesh_.edges) used[from] = used[to] = 1;
    std::vector<std::uint32_t> moves(used.size());
    mesh_.vertices.resize(close_gaps(used, [&](std::uint32_t from, std::uint32_t to) {
      mesh_.vertices[to] = mesh_.vertices[from];
      moves[from] = to;
    }));
    for (auto& edge : mesh_.edges) {
      for (std::uint32_t& vertex : edge) vertex = vertex < mesh_.vertices.size() ? vertex : moves[vertex];
    }
  }

 private:
  /// Chunks are stitched together by their anchors.
  std::uint32_t vertex_at(const Anchor& anchor) {
    const auto [entry, is_new] = vertices_.try_emplace(anchor);
    if (is_new) entry->second = appended(mesh_.vertices, anchor);
    return entry->second;
  }

  CollisionMesh& mesh_;
  std::vector<CellIndex>& chunks_;
  std::vector<std::uint8_t> kept_;
  std::map<Anchor, std::uint32_t> vertices_;
  std::map<std::array<std::uint32_t, 2>, std::uint32_t> old_edges_;
};

void update_outline(Sheet& sheet, const GridBox& changed, Topology& topology) {
  const Grid& grid = sheet.grid;
  const GridBox affected = grid.around(changed, 1);
  std::vector<CellIndex> chunks;
  for (int j = affected.low[1] / chunk_side; j <= affected.high[1] / chunk_side; ++j) {
    for (int i = affected.low[0] / chunk_side; i <= affected.high[0] / chunk_side; ++i)
      chunks.push_back(grid.index(i * chunk_side, j * chunk_side));
  }
  OutlineEdit edit(topology.collision_mesh, sheet.edge_chunks, chunks);
  for (const CellIndex chunk : chunks) {
    const auto [i, j, k] = grid.coordinates(chunk);
    const GridBox cells = grid.around({{i, j, 0}, {i + chunk_side - 1, j + chunk_side - 1, 0}}, 0);
    double area = 0;
    grid.for_each_in(cells, [&](CellIndex cell) { area += topology.filling.matter[cell]; });
    edit.add(chunk, sheet_collision_mesh(grid, sewn(sheet, cells), area, false));
  }
  edit.finish();
}

}  // namespace

std::shared_ptr<Topology> topology_of(Sheet sheet) {
  const Grid& grid = sheet.grid;
  const Topology empty{.filling = {std::vector<float>(grid.size()), std::vector<float>(grid.size())}};
  const GridBox all = grid.all();
  sheet.edge_chunks.clear();
  return topology_of(std::move(sheet), empty, all);
}

std::shared_ptr<Topology> topology_of(Sheet sheet, const Topology& before, const GridBox& changed) {
  auto topology = std::make_shared<Topology>();
  const auto shared = std::make_shared<Sheet>(std::move(sheet));
  topology->sheet = shared;
  const Grid& grid = topology->grid = shared->grid;

  topology->filling = before.filling;
  grid.for_each_in(changed, [&](CellIndex cell) {
    const auto area = static_cast<float>(area_of(shared->plot(cell)));
    topology->filling.fill[cell] = shared->bears(cell) ? std::max(area, least_fill) : 0;
    topology->filling.matter[cell] = std::max(area, topology->filling.fill[cell]);
  });
  for (const std::vector<CellIndex>& bridge : shared->bridges) {
    for (const CellIndex cell : bridge) {
      for (std::vector<float>* share : {&topology->filling.fill, &topology->filling.matter})
        (*share)[cell] = std::max((*share)[cell], bridge_fill);
    }
  }
  topology->pieces = Pieces(grid, topology->filling.fill).count();

  if (shared->cloth) {
    topology->collision_mesh = sheet_collision_mesh(grid, topology->render_mesh(), 0, true);
    topology->collision_mesh.radius = shared->radius;
  } else {
    topology->collision_mesh = before.collision_mesh;
    update_outline(*shared, changed, *topology);
  }
  return topology;
}

}  // namespace wobble::cutting
