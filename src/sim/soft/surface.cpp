#include "sim/soft/surface.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/parallel.hpp"

namespace wobble::physics {
namespace {

inline double longest_side(Vec3 v) { return std::max(std::max(std::abs(v.x), std::abs(v.y)), std::abs(v.z)); }

}  // namespace

Surface::Surface(TopologyPtr topology)
    : topology_(std::move(topology)), corners_per_facet_(topology_->collision_mesh.triangles.empty() ? 2 : 3) {
  const CollisionMesh& collision_mesh = topology_->collision_mesh;
  for (const auto& triangle : collision_mesh.triangles)
    corners_.insert(corners_.end(), triangle.begin(), triangle.end());
  if (collision_mesh.triangles.empty()) {
    for (const auto& edge : collision_mesh.edges) corners_.insert(corners_.end(), edge.begin(), edge.end());
  }
  for (const Anchor& anchor : collision_mesh.vertices) {
    blends_.push_back(topology_->grid.blend(anchor));
    cells_.push_back(topology_->grid.coordinates(anchor.cell));
  }
  positions_.resize(blends_.size());
  velocities_.resize(blends_.size());

  // A counting sort of the facets by vertex.
  fan_starts_.resize(blends_.size() + 2);
  for (const VertexIndex vertex : corners_) ++fan_starts_[vertex + 2];
  std::partial_sum(fan_starts_.begin(), fan_starts_.end(), fan_starts_.begin());
  fans_.resize(corners_.size());
  for (std::size_t i = 0; i < corners_.size(); ++i)
    fans_[fan_starts_[corners_[i] + 1]++] = static_cast<FacetIndex>(i / corners_per_facet_);
  find_creases();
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

void Surface::follow(const Lattice& lattice) {
  if (blends_.empty()) return;
  parallel_chunks(blends_.size(), 4096, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      positions_[i] = blended(blends_[i], [&](PointIndex point) { return lattice.position(point); });
      velocities_[i] = blended(blends_[i], [&](PointIndex point) { return lattice.velocity(point); });
    }
  });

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
  drift_ = position_sum / static_cast<double>(blends_.size());
  drift_velocity_ = velocity_sum / static_cast<double>(blends_.size());

  double strayed = reference_positions_.empty() ? Aabb::endless : 0;
  for (std::size_t i = 0; i < reference_positions_.size(); ++i) {
    const Vec3 soon = positions_[i] - drift_ + (velocities_[i] - drift_velocity_) * look_ahead;
    strayed = std::max(strayed, longest_side(soon - reference_positions_[i]));
  }
  if (strayed <= room_) return;
  refit();
  find_self_pairs();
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

  std::vector<FloatAabb> boxes(facet_count());
  for (FacetIndex facet = 0; facet < boxes.size(); ++facet) {
    Aabb box;
    for (const VertexIndex vertex : corners(facet)) box.include(reference_positions_[vertex]);
    boxes[facet] = FloatAabb::around(box.grown(room_ + radius() + std::min(contact_margin, spacing() / 4)));
  }
  // Neighbours in the material stay neighbours, so the first order remains a good one.
  if (order_.empty()) order_ = Bvh::spatial_order(boxes);
  std::vector<FloatAabb> sorted(boxes.size());
  std::ranges::transform(order_, sorted.begin(), [&](FacetIndex facet) { return boxes[facet]; });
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

void Surface::find_self_pairs() {
  constexpr std::size_t chunk = 1024;
  const double reach = room_ + (thin() ? radius() : self_contact_depth());
  std::vector<std::vector<SelfPair>> by_chunk((reference_positions_.size() + chunk - 1) / chunk);
  parallel_chunks(reference_positions_.size(), chunk, [&](std::size_t begin, std::size_t end) {
    std::vector<FacetIndex> found;
    for (auto vertex = static_cast<VertexIndex>(begin); vertex < end; ++vertex) {
      tree_.find(FloatAabb::around(Aabb{reference_positions_[vertex], reference_positions_[vertex]}.grown(reach)),
                 found);
      for (FacetIndex& item : found) item = order_[item];
      std::erase_if(found, [&](FacetIndex facet) { return are_adjacent(vertex, facet); });
      if (!found.empty()) by_chunk[begin / chunk].push_back({vertex, found});
    }
  });
  self_pairs_.clear();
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

Vec3 Surface::facet_normal(FacetIndex facet) const {
  const std::span<const VertexIndex> at = corners(facet);
  const Vec3 along = positions_[at[1]] - positions_[at[0]];
  const Vec3 outwards = at.size() == 2 ? Vec3{along.y, -along.x} : cross(along, positions_[at[2]] - positions_[at[0]]);
  return normalized(outwards, Vec3{});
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
