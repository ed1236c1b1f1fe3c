// Sews a sheet's patches into one render mesh.
#include <utility>

#include "base/union_find.hpp"
#include "sim/soft/cutting/sheet.hpp"
#include "sim/soft/cutting/sheet_collision_mesh.hpp"

namespace wobble::cutting {
namespace {

/// Each point of the grid has a slot, and so has each point of a patch. Slots that are sewn together make one vertex.
class Sewing {
 public:
  explicit Sewing(const Sheet& sheet) : sheet_(sheet), first_slots_(sheet.plots.size()), slots_(0) {
    auto count = static_cast<std::uint32_t>(sheet.grid.size());
    std::size_t triangles = 2 * sheet.grid.size();
    for (std::size_t i = Sheet::whole_plot + 1; i < sheet.plots.size(); ++i) {
      first_slots_[i] = count;
      if (!sheet.plots[i]) continue;
      for (const Patch& patch : *sheet.plots[i]) {
        count += patch.vertices.size();
        triangles += patch.triangles.size();
      }
    }
    slots_ = UnionFind(count);
    vertices_.assign(count, none);
    render_mesh_.vertices.reserve(count);
    render_mesh_.triangles.reserve(triangles);
  }

  RenderMesh sew() && {
    const auto count = static_cast<CellIndex>(sheet_.cells.size());
    for (CellIndex cell = 0; cell < count; ++cell)
      if (!is_inland(cell))
        for (std::uint32_t i = 0; i < sheet_.plot(cell).size(); ++i) join_rims({cell, i});
    // A vertex is anchored by the first patch to use it, so shards come last.
    for (const Sheet::CellKind kind : {Sheet::CellKind::bearing, Sheet::CellKind::loose})
      for (CellIndex cell = 0; cell < count; ++cell)
        if (sheet_.cells[cell].kind == kind) add_triangles(cell);
    add_loops();
    return std::move(render_mesh_);
  }

 private:
  /// Between slots.
  struct Bare {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    RenderMesh::Edge kind = RenderMesh::Edge::original;
    /// Along a crack, the slots that face `from` and `to`.
    std::uint32_t facing_from = none;
    std::uint32_t facing_to = none;
  };

  bool is_whole(CellIndex cell) const { return sheet_.at(cell).plot == Sheet::whole_plot; }
  bool is_inland(CellIndex cell) const {
    return is_whole(cell) && is_whole(cell - 1) && is_whole(cell + 1) && is_whole(sheet_.step(cell, 0, -1)) &&
           is_whole(sheet_.step(cell, 0, 1));
  }

  /// Those of one patch's points. The corners of a bearing cell have their points'.
  struct Slots {
    const CellPoint* vertices = nullptr;
    std::uint32_t first = 0;
    CellIndex bearer = none;
    int row = 0;

    std::uint32_t operator[](std::uint32_t vertex) const {
      const auto [x, y] = vertices[vertex];
      return (x | y) % cell_units == 0 && bearer != none ? bearer + x / cell_units + y / cell_units * row
                                                         : first + vertex;
    }
  };

  Slots slots_of(PatchId id) const {
    const Sheet::Cell& cell = sheet_.cells[id.cell];
    const Plot& plot = *sheet_.plots[cell.plot];
    std::uint32_t first = first_slots_[cell.plot];
    for (std::uint32_t i = 0; i < id.patch; ++i) first += plot[i].vertices.size();
    return {plot[id.patch].vertices.data(), first, cell.kind == Sheet::CellKind::bearing ? id.cell : none,
            sheet_.grid.counts[0]};
  }

  std::uint32_t& vertex(std::uint32_t slot) { return vertices_[slots_.group(slot)]; }

  void join_rims(PatchId id) {
    const Slots own = slots_of(id);
    for (const Patch::Rim& rim : sheet_.patch(id).rims) {
      const std::uint32_t from = own[rim.from];
      const std::uint32_t to = own[rim.to];
      const std::optional<Twin> twin = sheet_.twin(id, rim);
      if (!twin) {
        const CellIndex beyond = sheet_.beyond(id.cell, rim);
        const bool by_scar = beyond != id.cell && rim.kind == RenderMesh::Edge::original;
        bare_.push_back({from, to, by_scar ? sheet_.at(beyond).scar : rim.kind});
      } else if (sheet_.welded(id, twin->id)) {
        // The twin joins the other end.
        slots_.join(from, slots_of(twin->id)[twin->rim.to]);
      } else {
        bare_.push_back(
            {from, to, RenderMesh::Edge::torn, slots_of(twin->id)[twin->rim.to], slots_of(twin->id)[twin->rim.from]});
      }
    }
  }

  /// Most cells come this way. No other slot can stand for a point's, which is the lowest of its group.
  void add_whole(CellIndex cell) {
    std::uint32_t* top = &vertices_[cell];
    std::uint32_t* bottom = top + sheet_.grid.counts[0];
    if (top[0] == none) top[0] = appended(render_mesh_.vertices, {cell, {0, 0, 0}});
    if (top[1] == none) top[1] = appended(render_mesh_.vertices, {cell, {1, 0, 0}});
    if (bottom[0] == none) bottom[0] = appended(render_mesh_.vertices, {cell, {0, 1, 0}});
    if (bottom[1] == none) bottom[1] = appended(render_mesh_.vertices, {cell, {1, 1, 0}});
    render_mesh_.triangles.emplace_back() = {top[0], top[1], bottom[1]};
    render_mesh_.triangles.emplace_back() = {top[0], bottom[1], bottom[0]};
  }

  void add_triangles(CellIndex cell) {
    if (is_whole(cell)) return add_whole(cell);
    for (PatchId id{cell}; id.patch < sheet_.plot(cell).size(); ++id.patch) {
      const Patch& patch = sheet_.patch(id);
      const Slots own = slots_of(id);
      const CellIndex carrier = sheet_.hold(id).carrier;
      numbers_.resize(patch.vertices.size());
      for (std::uint32_t i = 0; i < patch.vertices.size(); ++i) {
        std::uint32_t& number = vertex(own[i]);
        if (number == none) number = appended(render_mesh_.vertices, sheet_.anchor(cell, patch.vertices[i], carrier));
        numbers_[i] = number;
      }
      for (const auto& [a, b, c] : patch.triangles)
        render_mesh_.triangles.emplace_back() = {numbers_[a], numbers_[b], numbers_[c]};
    }
  }

  void add_loops() {
    // A crack that is sewn up at both ends cannot open.
    std::erase_if(bare_, [&](const Bare& edge) {
      return edge.facing_from != none && vertex(edge.from) == vertex(edge.facing_from) &&
             vertex(edge.to) == vertex(edge.facing_to);
    });
    // The edges that leave each vertex, as linked lists.
    std::vector<std::uint32_t> leaving(render_mesh_.vertices.size(), none);
    std::vector<std::uint32_t> others(bare_.size());
    for (std::uint32_t i = 0; i < bare_.size(); ++i) others[i] = std::exchange(leaving[vertex(bare_[i].from)], i);
    for (const Bare& first : bare_) {
      const std::uint32_t start = vertex(first.from);
      if (leaving[start] == none) continue;
      RenderMesh::Loop& loop = render_mesh_.loops.emplace_back();
      std::uint32_t at = start;
      do {
        const std::uint32_t edge = std::exchange(leaving[at], others[leaving[at]]);
        loop.vertices.push_back(at);
        loop.edges.push_back(bare_[edge].kind);
        at = vertex(bare_[edge].to);
      } while (at != start);
    }
  }

  const Sheet& sheet_;
  /// By plot.
  std::vector<std::uint32_t> first_slots_;
  UnionFind slots_;
  /// By group of slots.
  std::vector<std::uint32_t> vertices_;
  std::vector<Bare> bare_;
  std::vector<std::uint32_t> numbers_;
  RenderMesh render_mesh_;
};

Filling filling_of(const Sheet& sheet) {
  Filling filling{std::vector<float>(sheet.cells.size()), std::vector<float>(sheet.cells.size())};
  for (CellIndex cell = 0; cell < sheet.cells.size(); ++cell) {
    const float area = sheet.cells[cell].plot == Sheet::whole_plot ? 1 : static_cast<float>(area_of(sheet.plot(cell)));
    if (sheet.bears(cell)) filling.fill[cell] = std::max(area, least_fill);
    filling.matter[cell] = std::max(area, filling.fill[cell]);
  }
  return filling;
}

}  // namespace

std::shared_ptr<Topology> topology_of(Sheet sheet) {
  auto topology = std::make_shared<Topology>();
  topology->grid = sheet.grid;
  topology->filling = filling_of(sheet);
  topology->render_mesh = Sewing(sheet).sew();
  topology->collision_mesh = sheet_collision_mesh(sheet.grid, topology->render_mesh, sheet.cloth);
  topology->collision_mesh.radius = sheet.cloth ? sheet.radius : 0;
  topology->pieces = count_pieces(sheet.grid, topology->filling.fill);
  topology->sheet = std::make_shared<const Sheet>(std::move(sheet));
  return topology;
}

}  // namespace wobble::cutting
