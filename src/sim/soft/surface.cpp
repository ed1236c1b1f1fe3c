#include "sim/soft/surface.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/parallel.hpp"
#include "sim/dynamics/bodies.hpp"

namespace wobble::physics {
namespace {

inline double longest_side(Vec3 v) { return std::max(std::max(std::abs(v.x), std::abs(v.y)), std::abs(v.z)); }

template <class PlaceOf>
Vec3 normal_of(std::span<const VertexIndex> corners, const PlaceOf& place_of) {
  const Vec3 first = place_of(corners[0]);
  const Vec3 along = place_of(corners[1]) - first;
  return normalized(corners.size() == 2 ? Vec3{along.y, -along.x} : cross(along, place_of(corners[2]) - first), Vec3{});
}

}  // namespace

Surface::Surface(TopologyPtr topology)
    : topology_(std::move(topology)), corners_per_facet_(topology_->collision_mesh.triangles.empty() ? 2 : 3) {
  for (const Anchor& anchor : topology_->collision_mesh.vertices) {
    blends_.push_back(topology_->grid.blend(anchor));
    cells_.push_back(topology_->grid.coordinates(anchor.cell));
  }
  positions_.resize(blends_.size());
  velocities_.resize(blends_.size());
  index_facets();
  find_creases();
}

void Surface::index_facets() {
  const auto flatten = [&](const auto& facets) {
    corners_.resize(facets.size() * corners_per_facet_);
    auto next = corners_.begin();
    for (const auto& facet : facets) next = std::ranges::copy(facet, next).out;
  };
  const CollisionMesh& mesh = topology_->collision_mesh;
  corners_per_facet_ == 3 ? flatten(mesh.triangles) : flatten(mesh.edges);

  // A counting sort of the facets by vertex.
  fan_starts_.assign(mesh.vertices.size() + 2, 0);
  for (const VertexIndex vertex : corners_) ++fan_starts_[vertex + 2];
  std::partial_sum(fan_starts_.begin(), fan_starts_.end(), fan_starts_.begin());
  fans_.resize(corners_.size());
  for (FacetIndex facet = 0, count = facet_count(); facet < count; ++facet) {
    for (const VertexIndex vertex : corners(facet)) fans_[fan_starts_[vertex + 1]++] = facet;
  }
}

void Surface::set_topology(TopologyPtr topology, const Lattice& lattice) {
  const TopologyPtr before = std::exchange(topology_, std::move(topology));
  const CollisionMesh& old_mesh = before->collision_mesh;
  const CollisionMesh& mesh = topology_->collision_mesh;
  const std::size_t count = mesh.vertices.size();
  std::vector<std::uint8_t> is_new(count, 1);
  for (std::size_t i = 0; i < std::min(count, old_mesh.vertices.size()); ++i)
    is_new[i] = mesh.vertices[i] != old_mesh.vertices[i] ? 1 : 0;
  std::vector<std::uint8_t> edited(std::max(mesh.edges.size(), old_mesh.edges.size()), 1);
  for (std::size_t i = 0; i < std::min(mesh.edges.size(), old_mesh.edges.size()); ++i) {
    const auto [from, to] = mesh.edges[i];
    edited[i] = is_new[from] | is_new[to] | (from != old_mesh.edges[i][0] || to != old_mesh.edges[i][1] ? 1 : 0);
  }

  // Edits make the tree slower, so after many it is sorted again. Creases are not followed through them.
  edits_ += std::ranges::count(edited, 1);
  if (order_.empty() || !creases_.empty() || edits_ >= mesh.edges.size() / 2) {
    *this = Surface(topology_);
    return follow(lattice);
  }

  blends_.resize(count);
  cells_.resize(count);
  for (std::vector<Vec3>* list : {&positions_, &velocities_, &reference_positions_}) list->resize(count);
  Vec3 sum;
  for (VertexIndex vertex = 0; vertex < count; ++vertex) {
    if (is_new[vertex] != 0) {
      blends_[vertex] = topology_->grid.blend(mesh.vertices[vertex]);
      cells_[vertex] = topology_->grid.coordinates(mesh.vertices[vertex].cell);
      place_vertices(vertex, vertex + 1, lattice);
      reference_positions_[vertex] = positions_[vertex] - drift_;
    }
    sum += positions_[vertex];
  }
  drift_offset_ = drift_ - sum / static_cast<double>(count);
  index_facets();
  refit_facets(edited);
}

void Surface::refit_facets(std::span<const std::uint8_t> edited) {
  if (order_.size() < facet_count()) {
    while (order_.size() < facet_count() * 9 / 8) order_.push_back(order_.size());
    build_tree();
  }
  for (std::size_t item = 0; item < order_.size(); ++item) {
    if (order_[item] < edited.size() && edited[order_[item]] != 0) tree_.set(item, fat_box(order_[item]));
  }

  // The self pairs that change are those of the vertices near a new facet, and those that had an old one.
  std::vector<VertexIndex> stale;
  std::vector<std::uint32_t> items;
  for (FacetIndex facet = 0, count = facet_count(); facet < count; ++facet) {
    if (edited[facet] == 0) continue;
    tree_.find(FloatAabb::around(fat_box(facet).exact().grown(self_reach())), items);
    for (const std::uint32_t item : items) std::ranges::copy(corners(order_[item]), std::back_inserter(stale));
  }
  std::erase_if(self_pairs_, [&](const SelfPair& pair) { return pair.vertex >= positions_.size(); });
  for (const SelfPair& pair : self_pairs_) {
    if (std::ranges::any_of(pair.facets, [&](FacetIndex facet) { return edited[facet] != 0; }))
      stale.push_back(pair.vertex);
  }
  std::ranges::sort(stale);
  stale.erase(std::ranges::unique(stale).begin(), stale.end());
  std::erase_if(self_pairs_, [&](const SelfPair& pair) { return std::ranges::binary_search(stale, pair.vertex); });
  find_self_pairs(stale);
  std::ranges::sort(self_pairs_, {}, &SelfPair::vertex);
}

void Surface::find_creases() {
  const CollisionMesh& mesh = topology_->collision_mesh;
  if (topology_->grid.rank() == 1) creases_ = mesh.edges;
  for (std::size_t i = 0; i < positions_.size(); ++i) positions_[i] = topology_->grid.rest_position(mesh.vertices[i]);
  for (FacetIndex facet = 0; facet < mesh.triangles.size(); ++facet) {
    for (std::size_t i = 0; i < 3; ++i) {
      const MeshEdge edge{corners(facet)[i], corners(facet)[(i + 1) % 3]};
      const auto is_twin = [&](FacetIndex other) {
        return other != facet && std::ranges::count(corners(other), edge[1]) > 0;
      };
      const std::span<const FacetIndex> fan = facets_at(edge[0]);
      const auto twin = std::ranges::find_if(fan, is_twin);
      constexpr double cosine_of_a_sharp_edge = 0.8;
      if (twin == fan.end() ||
          (facet < *twin && dot(facet_normal(facet), facet_normal(*twin)) < cosine_of_a_sharp_edge))
        creases_.push_back(edge);
    }
  }
  std::ranges::sort(creases_);
}

void Surface::place_vertices(std::size_t begin, std::size_t end, const Lattice& lattice) {
  for (std::size_t i = begin; i < end; ++i) {
    const Vec3 position = blended(blends_[i], [&](PointIndex point) { return lattice.position(point); });
    const Vec3 velocity = blended(blends_[i], [&](PointIndex point) { return lattice.velocity(point); });
    positions_[i] = position;
    velocities_[i] = velocity;
  }
}

void Surface::follow(const Lattice& lattice) {
  scale_ = lattice.scale();
  if (blends_.empty()) return;
  parallel_chunks(blends_.size(), 4096,
                  [&](std::size_t begin, std::size_t end) { place_vertices(begin, end, lattice); });

  Aabb box;
  Vec3 position_sum;
  Vec3 velocity_sum;
  double fastest = 0;
  for (std::size_t i = 0; i < blends_.size(); ++i) {
    const Vec3 p = positions_[i];
    box = {{std::min(box.min.x, p.x), std::min(box.min.y, p.y), std::min(box.min.z, p.z)},
           {std::max(box.max.x, p.x), std::max(box.max.y, p.y), std::max(box.max.z, p.z)}};
    position_sum += p;
    velocity_sum += velocities_[i];
    fastest = std::max(fastest, dot(velocities_[i], velocities_[i]));
  }
  fastest_ = is_finite(position_sum + velocity_sum) ? std::sqrt(fastest) : Aabb::endless;
  if (std::isinf(fastest_)) return;
  bounds_ = box.grown(radius() + margin() + fastest_ * look_ahead);
  drift_ = position_sum / static_cast<double>(blends_.size()) + drift_offset_;
  drift_velocity_ = velocity_sum / static_cast<double>(blends_.size());

  double strayed = reference_positions_.empty() ? Aabb::endless : 0;
  for (std::size_t i = 0; i < reference_positions_.size(); ++i) {
    const Vec3 soon = positions_[i] - drift_ + (velocities_[i] - drift_velocity_) * look_ahead;
    strayed = std::max(strayed, longest_side(soon - reference_positions_[i]));
  }
  if (strayed > room_) refit();
}

void Surface::refit() {
  reference_positions_.resize(positions_.size());
  double relative_speed = 0;
  for (std::size_t i = 0; i < reference_positions_.size(); ++i) {
    reference_positions_[i] = positions_[i] - drift_;
    relative_speed = std::max(relative_speed, longest_side(velocities_[i] - drift_velocity_));
  }
  // The cap keeps the number of self pairs in step with the vertices, even in a gel that is being blown apart.
  room_ = std::clamp(4 * relative_speed * look_ahead, spacing() / 4, std::max(spacing(), 2.0));

  // Neighbours in the material stay neighbours, so the first order remains a good one.
  if (order_.empty()) {
    std::vector<FloatAabb> boxes(facet_count());
    for (FacetIndex facet = 0; facet < boxes.size(); ++facet) boxes[facet] = fat_box(facet);
    order_ = Bvh::spatial_order(boxes);
  }
  build_tree();

  std::vector<VertexIndex> all(positions_.size());
  std::iota(all.begin(), all.end(), 0);
  self_pairs_.clear();
  find_self_pairs(all);
}

FloatAabb Surface::fat_box(FacetIndex facet) const {
  if (facet * corners_per_facet_ >= corners_.size()) return {};
  Aabb box;
  for (const VertexIndex vertex : corners(facet)) box.include(reference_positions_[vertex]);
  return FloatAabb::around(box.grown(room_ + radius() + std::min(contact_margin, spacing() / 4)));
}

void Surface::build_tree() {
  std::vector<FloatAabb> sorted(order_.size());
  std::ranges::transform(order_, sorted.begin(), [&](FacetIndex facet) { return fat_box(facet); });
  tree_.build(sorted);
}

bool Surface::are_adjacent(VertexIndex vertex, FacetIndex facet) const {
  if (topology_->grid.rank() == 1) {
    // Nothing else would stop a string from folding flat at a point, and on through itself.
    const auto along = [&](VertexIndex v) {
      return cells_[v][0] + double{topology_->collision_mesh.vertices[v].at[0]};
    };
    return std::ranges::any_of(corners(facet), [&](VertexIndex corner) {
      return std::abs(along(corner) - along(vertex)) * spacing() < 3 * radius();
    });
  }
  const int cells = 1 + static_cast<int>(std::min(3 * radius() / spacing(), 1e6));
  return std::ranges::any_of(corners(facet), [&](VertexIndex corner) {
    const auto& [a, b] = std::tie(cells_[vertex], cells_[corner]);
    return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])}) <= cells;
  });
}

void Surface::find_self_pairs(std::span<const VertexIndex> vertices) {
  constexpr std::size_t chunk = 1024;
  std::vector<std::vector<SelfPair>> by_chunk((vertices.size() + chunk - 1) / chunk);
  parallel_chunks(vertices.size(), chunk, [&](std::size_t begin, std::size_t end) {
    std::vector<FacetIndex> found;
    for (const VertexIndex vertex : vertices.subspan(begin, end - begin)) {
      const Vec3 place = reference_positions_[vertex];
      tree_.find(FloatAabb::around(Aabb{place, place}.grown(self_reach())), found);
      for (FacetIndex& item : found) item = order_[item];
      std::erase_if(found, [&](FacetIndex facet) { return are_adjacent(vertex, facet); });
      if (!found.empty()) by_chunk[begin / chunk].push_back({vertex, found});
    }
  });
  for (std::vector<SelfPair>& self_pairs : by_chunk) std::ranges::move(self_pairs, std::back_inserter(self_pairs_));
}

void Surface::find(const Aabb& box, Vec3 velocity, std::vector<FacetIndex>& found) const {
  found.clear();
  if (order_.empty()) return;
  Aabb swept = box.moved(-drift_);
  swept.include(swept.moved((velocity - drift_velocity_) * look_ahead));
  tree_.find(FloatAabb::around(swept), found);
  for (FacetIndex& item : found) item = order_[item];
}

void Surface::find_nearest(Vec3 point, FunctionRef<double(FacetIndex)> visit) const {
  tree_.find_nearest(point - drift_, [&](std::uint32_t item) { return visit(order_[item]); });
}

Vec3 Surface::facet_normal(FacetIndex facet) const {
  return normal_of(corners(facet), [&](VertexIndex vertex) { return positions_[vertex]; });
}

template <class Visit>
void Surface::for_each_facet_at(const BarycentricPoint& location, const Visit& visit) const {
  const auto others = std::span(location.vertices).first(location.count).subspan(1);
  for (const FacetIndex facet : facets_at(location.vertices[0])) {
    const auto holds = [at = corners(facet)](VertexIndex vertex) { return std::ranges::find(at, vertex) != at.end(); };
    if (std::ranges::all_of(others, holds)) visit(facet);
  }
}

Vec3 Surface::normal_at(const BarycentricPoint& location) const {
  Vec3 sum;
  for_each_facet_at(location, [&](FacetIndex facet) { sum += facet_normal(facet); });
  return normalized(sum, Vec3{});
}

bool Surface::is_flat_at_rest(VertexIndex vertex) const {
  const auto rest_normal = [&](FacetIndex facet) {
    return normal_of(corners(facet), [&](VertexIndex corner) {
      return topology_->grid.rest_position(topology_->collision_mesh.vertices[corner]);
    });
  };
  const Vec3 first = rest_normal(facets_at(vertex).front());
  return std::ranges::all_of(facets_at(vertex).subspan(1),
                             [&](FacetIndex facet) { return dot(rest_normal(facet), first) > 0.9998; });
}

Vec3 Surface::smoothed_normal(const BarycentricPoint& location, Vec3 normal) const {
  // A fold that is any sharper is really there.
  constexpr double most_tilt = 0.3;
  if (thin()) return normal;
  Vec3 tilt;
  for (int i = 0; i < location.count; ++i) {
    const VertexIndex vertex = location.vertices[i];
    if (is_flat_at_rest(vertex)) tilt += limited(normal_at({{vertex}}) - normal, most_tilt) * location.weights[i];
  }
  return tilt == Vec3{} ? normal : normalized(normal + tilt);
}

bool Surface::is_extreme(const BarycentricPoint& location, Vec3 direction, double slack) const {
  const Vec3 from = location.in(positions_);
  const auto own = std::span(location.vertices).first(location.count);
  bool first = true;
  for_each_facet_at(location, [&](FacetIndex facet) {
    for (const VertexIndex corner : corners(facet)) {
      const Vec3 step = positions_[corner] - from;
      const double rise = dot(step, direction);
      if (rise > 0 && square(rise) > square(slack) * dot(step, step) && std::ranges::find(own, corner) == own.end())
        first = false;
    }
  });
  return first;
}

}  // namespace wobble::physics
