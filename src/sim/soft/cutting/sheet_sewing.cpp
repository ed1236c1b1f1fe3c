// Sews a sheet's patches into one render mesh.
#include <utility>

#include "base/union_find.hpp"
#include "sim/soft/cutting/sheet.hpp"

namespace wobble::cutting {
namespace {

/// Each point of the grid has a slot, and so has each point of a patch. Slots that are sewn together make one vertex.
///
/// A vertex on the side of the wanted cells also belongs to cells beyond it, so it works in a window that is one wider.
class Sewing {
 public:
  Sewing(const Sheet& sheet, const GridBox& wanted)
      : sheet_(sheet),
        wanted_(wanted),
        window_(sheet.grid.around(wanted, 1)),
        row_(window_.high[0] - window_.low[0] + 2),
        first_slots_(static_cast<std::size_t>(row_) * (window_.high[1] - window_.low[1] + 2), none),
        slots_(0) {
    auto count = static_cast<std::uint32_t>(first_slots_.size());
    std::size_t triangles = 0;
    for_each_site([&](const Site& site) {
      first_slots_[site.point] = count;
      for (const Patch& patch : sheet.plot(site.cell)) {
        count += is_whole(site.cell) ? 0 : patch.vertices.size();
        triangles += patch.triangles.size();
      }
    });
    slots_ = UnionFind(count);
    vertices_.assign(count, none);
    render_mesh_.vertices.reserve(count);
    render_mesh_.triangles.reserve(triangles);
  }

  RenderMesh sew() && {
    for_each_site([&](const Site& site) {
      if (is_inland(site.cell)) return;
      for (std::uint32_t i = 0; i < sheet_.plot(site.cell).size(); ++i) join_rims(site, i);
    });
    // A vertex is anchored by the first patch to use it, so shards come last.
    for (const Sheet::CellKind kind : {Sheet::CellKind::bearing, Sheet::CellKind::loose}) {
      for_each_site([&](const Site& site) {
        if (sheet_.cells[site.cell].kind == kind) add_triangles(site);
      });
    }
    add_outline();
    return std::move(render_mesh_);
  }

 private:
  /// A cell of the window.
  struct Site {
    CellIndex cell = 0;
    /// The slot of its first corner.
    std::uint32_t point = 0;
    bool wanted = false;
  };

  template <class Visit>
  void for_each_site(const Visit& visit) const {
    for (int j = window_.low[1]; j <= window_.high[1]; ++j) {
      for (int i = window_.low[0]; i <= window_.high[0]; ++i) {
        visit(Site{sheet_.grid.index(i, j),
                   static_cast<std::uint32_t>(i - window_.low[0] + row_ * (j - window_.low[1])),
                   i >= wanted_.low[0] && i <= wanted_.high[0] && j >= wanted_.low[1] && j <= wanted_.high[1]});
      }
    }
  }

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
    std::uint32_t bearer = none;
    int row = 0;

    std::uint32_t operator[](std::uint32_t vertex) const {
      const auto [x, y] = vertices[vertex];
      return (x | y) % cell_units == 0 && bearer != none ? bearer + x / cell_units + y / cell_units * row
                                                         : first + vertex;
    }
  };

  /// `point` is that of the patch's site.
  Slots slots_of(PatchId id, std::uint32_t point) const {
    const Plot& plot = sheet_.plot(id.cell);
    std::uint32_t first = first_slots_[point];
    for (std::uint32_t i = 0; i < id.patch; ++i) first += plot[i].vertices.size();
    return {plot[id.patch].vertices.data(), first, sheet_.bears(id.cell) ? point : none, row_};
  }

  std::uint32_t& vertex(std::uint32_t slot) { return vertices_[slots_.group(slot)]; }

  void join_rims(const Site& site, std::uint32_t patch) {
    const PatchId id{site.cell, patch};
    const Slots own = slots_of(id, site.point);
    for (const Patch::Rim& rim : sheet_.patch(id).rims) {
      const std::uint32_t from = own[rim.from];
      const std::uint32_t to = own[rim.to];
      const std::optional<Twin> twin = sheet_.twin(id, rim);
      if (!twin) {
        const CellIndex beyond = sheet_.beyond(id.cell, rim);
        const bool by_scar = beyond != id.cell && rim.kind == RenderMesh::Edge::original;
        if (site.wanted) bare_.push_back({from, to, by_scar ? sheet_.at(beyond).scar : rim.kind});
        continue;
      }
      const std::uint32_t point = site.point + rim.dx + rim.dy * row_;
      if (point >= first_slots_.size() || first_slots_[point] == none) continue;
      const Slots facing = slots_of(twin->id, point);
      if (sheet_.welded(id, twin->id)) {
        // The twin joins the other end.
        slots_.join(from, facing[twin->rim.to]);
      } else if (site.wanted) {
        bare_.push_back({from, to, RenderMesh::Edge::torn, facing[twin->rim.to], facing[twin->rim.from]});
      }
    }
  }

  /// Most cells come this way. No other slot can stand for a point's, which is the lowest of its group.
  void add_whole(const Site& site) {
    const CellIndex cell = site.cell;
    std::uint32_t* top = &vertices_[site.point];
    std::uint32_t* bottom = top + row_;
    if (top[0] == none) top[0] = appended(render_mesh_.vertices, {cell, {0, 0, 0}});
    if (top[1] == none) top[1] = appended(render_mesh_.vertices, {cell, {1, 0, 0}});
    if (bottom[0] == none) bottom[0] = appended(render_mesh_.vertices, {cell, {0, 1, 0}});
    if (bottom[1] == none) bottom[1] = appended(render_mesh_.vertices, {cell, {1, 1, 0}});
    render_mesh_.triangles.emplace_back() = {top[0], top[1], bottom[1]};
    render_mesh_.triangles.emplace_back() = {top[0], bottom[1], bottom[0]};
  }

  void add_triangles(const Site& site) {
    const CellIndex cell = site.cell;
    if (is_whole(cell)) return add_whole(site);
    for (PatchId id{cell}; id.patch < sheet_.plot(cell).size(); ++id.patch) {
      const Patch& patch = sheet_.patch(id);
      const Slots own = slots_of(id, site.point);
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

  void add_outline() {
    // A crack that is sewn up at both ends cannot open.
    std::erase_if(bare_, [&](const Bare& edge) {
      return edge.facing_from != none && vertex(edge.from) == vertex(edge.facing_from) &&
             vertex(edge.to) == vertex(edge.facing_to);
    });
    // The edges that leave each vertex, as linked lists.
    std::vector<std::uint32_t> leaving(render_mesh_.vertices.size(), none);
    std::vector<std::uint32_t> others(bare_.size());
    for (std::uint32_t i = 0; i < bare_.size(); ++i) others[i] = std::exchange(leaving[vertex(bare_[i].from)], i);
    const auto leave = [&](std::uint32_t at) -> const Bare& {
      return bare_[std::exchange(leaving[at], others[leaving[at]])];
    };

    // A run starts where more edges leave than arrive. What the runs leave over is closed.
    std::vector<int> excess(leaving.size());
    for (const Bare& edge : bare_) {
      ++excess[vertex(edge.from)];
      --excess[vertex(edge.to)];
    }
    for (const Bare& first : bare_) {
      if (excess[vertex(first.from)]-- <= 0) continue;
      std::vector<std::uint32_t>& run = render_mesh_.runs.emplace_back(1, vertex(first.from));
      while (leaving[run.back()] != none) run.push_back(vertex(leave(run.back()).to));
    }
    for (const Bare& first : bare_) {
      const std::uint32_t start = vertex(first.from);
      if (leaving[start] == none) continue;
      RenderMesh::Loop& loop = render_mesh_.loops.emplace_back();
      std::uint32_t at = start;
      do {
        const Bare& edge = leave(at);
        loop.vertices.push_back(at);
        loop.edges.push_back(edge.kind);
        at = vertex(edge.to);
      } while (at != start);
    }
  }

  const Sheet& sheet_;
  GridBox wanted_;
  GridBox window_;
  /// The number of points across the window.
  int row_;
  /// By point of the window, for the patches of its cell. The last row and column have `none`.
  std::vector<std::uint32_t> first_slots_;
  UnionFind slots_;
  /// By group of slots.
  std::vector<std::uint32_t> vertices_;
  std::vector<Bare> bare_;
  std::vector<std::uint32_t> numbers_;
  RenderMesh render_mesh_;
};

}  // namespace

RenderMesh sewn(const Sheet& sheet, const GridBox& cells) { return Sewing(sheet, cells).sew(); }

}  // namespace wobble::cutting
