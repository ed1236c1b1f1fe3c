#include "assets/mesh_interior.hpp"

#include <map>
#include <unordered_map>

#include "assets/winding_field.hpp"
#include "base/error.hpp"
#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/union_find.hpp"

namespace wobble {
namespace {

/// Marching tetrahedra, six to a cube, which leaves no case in doubt and so no hole.
class Polygonizer {
 public:
  Polygonizer(const SurfaceMesh& mesh, const Aabb& box, double step) : field_(mesh), step_(step) {
    // The odd margin keeps samples off the flat faces of a model.
    origin_ = box.min - Vec3{0.618, 0.577, 0.707} * step;
    for (int axis = 0; axis < 3; ++axis) counts_[axis] = static_cast<std::uint32_t>(box.size()[axis] / step) + 3;
    strides_ = {1, counts_[0], counts_[0] * counts_[1]};
    windings_.resize(std::size_t{strides_[2]} * counts_[2]);
    parallel_chunks(windings_.size(), 1024, [&](std::size_t begin, std::size_t end) {
      for (auto sample = static_cast<std::uint32_t>(begin); sample < end; ++sample) {
        if (box.contains(place_of(sample))) windings_[sample] = field_.at(place_of(sample));
      }
    });
  }

  SurfaceMesh surface() && {
    for (std::uint32_t sample = 0; sample < windings_.size(); ++sample) {
      const auto is_last = [&](int axis) { return sample / strides_[axis] % counts_[axis] + 1 == counts_[axis]; };
      if (is_last(0) || is_last(1) || is_last(2)) continue;
      const std::uint32_t far = sample + strides_[0] + strides_[1] + strides_[2];
      for (int axis = 0; axis < 3; ++axis) {
        const std::uint32_t first = sample + strides_[axis];
        add_tetrahedron({sample, first, first + strides_[(axis + 1) % 3], far});
        add_tetrahedron({sample, first, far, first + strides_[(axis + 2) % 3]});
      }
    }
    return std::move(surface_);
  }

 private:
  Vec3 place_of(std::uint32_t sample) const {
    Vec3 place;
    for (int axis = 0; axis < 3; ++axis) {
      const std::uint32_t count = sample / strides_[axis] % counts_[axis];
      place[axis] = origin_[axis] + count * step_;
    }
    return place;
  }

  bool is_inside(std::uint32_t sample) const { return windings_[sample] > 0.5; }

  /// Where the number jumps, at a triangle, or else where it passes a half, across a hole.
  std::uint32_t corner_between(std::uint32_t inside, std::uint32_t outside) {
    const auto [entry, is_new] =
        corners_.try_emplace(std::uint64_t{inside} << 32 | outside, static_cast<std::uint32_t>(surface_.points.size()));
    if (!is_new) return entry->second;
    const Vec3 from = place_of(outside);
    const Vec3 to = place_of(inside);
    std::optional<double> share = field_.first_hit(from, to);
    if (!share) {
      const double outer = field_.at(from);
      share = outer < 0.5 ? (0.5 - outer) / (windings_[inside] - outer) : 0;
    }
    surface_.points.push_back(mix(from, to, std::clamp(*share, 1e-3, 1 - 1e-3)));
    return entry->second;
  }

  /// Its corners are right-handed, and so is each even permutation of them.
  void add_tetrahedron(std::array<std::uint32_t, 4> at) {
    const auto count = std::ranges::count_if(at, [&](std::uint32_t sample) { return is_inside(sample); });
    if (count == 0 || count == 4) return;
    bool is_odd = false;
    for (const int i : {0, 1, 2, 0, 1, 0}) {
      if (is_inside(at[i]) || !is_inside(at[i + 1])) continue;
      std::swap(at[i], at[i + 1]);
      is_odd = !is_odd;
    }
    if (is_odd) count == 3 ? std::swap(at[0], at[1]) : std::swap(at[2], at[3]);
    const auto on = [&](int inside, int outside) { return corner_between(at[inside], at[outside]); };
    if (count == 1) surface_.triangles.push_back({on(0, 1), on(0, 2), on(0, 3)});
    if (count == 3) surface_.triangles.push_back({on(0, 3), on(1, 3), on(2, 3)});
    if (count != 2) return;
    surface_.triangles.push_back({on(0, 2), on(0, 3), on(1, 3)});
    surface_.triangles.push_back({on(0, 2), on(1, 3), on(1, 2)});
  }

  WindingField field_;
  double step_;
  Vec3 origin_;
  std::array<std::uint32_t, 3> counts_{};
  std::array<std::uint32_t, 3> strides_{};
  /// 0 outside the mesh's box.
  std::vector<double> windings_;
  std::unordered_map<std::uint64_t, std::uint32_t> corners_;
  SurfaceMesh surface_;
};

/// By point.
UnionFind shells_of(const SurfaceMesh& mesh) {
  UnionFind shells(mesh.points.size());
  for (const auto& [a, b, c] : mesh.triangles) {
    shells.join(a, b);
    shells.join(a, c);
  }
  return shells;
}

}  // namespace

Aabb bounds_of(const SurfaceMesh& mesh) {
  Aabb box;
  for (const Vec3 point : mesh.points) box.include(point);
  return box;
}

SurfaceMesh interior_of(const SurfaceMesh& mesh, double step) {
  constexpr double most_samples = 200'000;
  const Aabb box = bounds_of(mesh);
  const Vec3 size = box.size();
  const auto samples = [&] { return (size.x / step + 3) * (size.y / step + 3) * (size.z / step + 3); };
  step = std::min({step, length(size) / 20, std::max(std::min({size.x, size.y, size.z}) / 3, length(size) / 300)});
  while (samples() > most_samples) step *= 1.1;
  SurfaceMesh surface = step > 0 ? Polygonizer(mesh, box, step).surface() : SurfaceMesh();
  if (surface.triangles.empty()) throw InputError("the mesh encloses nothing; give it a thickness");
  return surface;
}

bool has_overlapping_shells(const SurfaceMesh& mesh) {
  UnionFind shells = shells_of(mesh);
  if (std::ranges::all_of(mesh.triangles, [&](const Triangle& one) { return shells.group(one[0]) == 0; })) return false;
  constexpr std::size_t most_probes = 4000;
  const WindingField field(mesh);
  const double depth = length(bounds_of(mesh).size()) * 1e-5;
  for (std::size_t i = 0; i < mesh.triangles.size(); i += 1 + mesh.triangles.size() / most_probes) {
    const auto corner = [&](int k) { return mesh.points[mesh.triangles[i][k % 3]]; };
    const Vec3 inwards = normalized(cross(corner(2) - corner(0), corner(1) - corner(0)));
    for (int k = 0; k < 3; ++k) {
      if (field.at(corner(k) * 0.96 + (corner(k + 1) + corner(k + 2)) * 0.02 + inwards * depth) > 1.5) return true;
    }
  }
  return false;
}

std::vector<SurfaceMesh> islands_of(const SurfaceMesh& mesh) {
  constexpr std::size_t most_shells = 5000;
  UnionFind shells = shells_of(mesh);
  std::map<std::uint32_t, Aabb> boxes;
  for (std::uint32_t i = 0; i < mesh.points.size(); ++i) boxes[shells.group(i)].include(mesh.points[i]);
  if (boxes.size() == 1 || boxes.size() > most_shells) return {mesh};
  for (auto one = boxes.begin(); one != boxes.end(); ++one) {
    for (auto other = boxes.begin(); other != one; ++other) {
      if (one->second.meets(other->second)) shells.join(one->first, other->first);
    }
  }

  std::map<std::uint32_t, SurfaceMesh> by_shell;
  std::vector<std::uint32_t> renumbered(mesh.points.size());
  for (std::uint32_t i = 0; i < mesh.points.size(); ++i) {
    std::vector<Vec3>& points = by_shell[shells.group(i)].points;
    renumbered[i] = static_cast<std::uint32_t>(points.size());
    points.push_back(mesh.points[i]);
  }
  for (const auto& [a, b, c] : mesh.triangles)
    by_shell[shells.group(a)].triangles.push_back({renumbered[a], renumbered[b], renumbered[c]});
  std::vector<SurfaceMesh> islands;
  islands.reserve(by_shell.size());
  for (auto& [first, island] : by_shell) {
    island.is_watertight = mesh.is_watertight;
    islands.push_back(std::move(island));
  }
  return islands;
}

}  // namespace wobble
