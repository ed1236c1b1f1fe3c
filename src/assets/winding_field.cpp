#include "assets/winding_field.hpp"

#include <algorithm>
#include <span>

#include "base/math.hpp"

namespace wobble {
namespace {

/// By the formula of Van Oosterom and Strackee, for corners that are given from the eye.
double solid_angle(Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 size{length(a), length(b), length(c)};
  const double across = size.x * size.y * size.z + dot(a, b) * size.z + dot(b, c) * size.x + dot(c, a) * size.y;
  return 2 * angle_of({across, dot(a, cross(b, c))}).radians();
}

}  // namespace

WindingField::WindingField(const SurfaceMesh& mesh) {
  triangles_.reserve(mesh.triangles.size());
  for (const auto& [a, b, c] : mesh.triangles) triangles_.push_back({mesh.points[a], mesh.points[b], mesh.points[c]});
  build(0, static_cast<std::uint32_t>(triangles_.size()));
}

void WindingField::build(std::uint32_t first, std::uint32_t end) {
  constexpr std::uint32_t leaf_size = 4;
  constexpr double radii_to_far = 2.5;
  const std::span<Corners> held = std::span(triangles_).subspan(first, end - first);
  Node node;
  double weight = 1e-300;
  for (const auto& [a, b, c] : held) {
    const Vec3 area = cross(b - a, c - a) / 2;
    node.box.include(a).include(b).include(c);
    node.area += area;
    node.centre += (a + b + c) * (length(area) / 3);
    weight += length(area);
  }
  node.centre = node.centre / weight;
  for (const Corners& corners : held) {
    for (const Vec3 corner : corners)
      node.far_squared =
          std::max(node.far_squared, dot(corner - node.centre, corner - node.centre) * square(radii_to_far));
  }
  const std::size_t number = nodes_.size();
  nodes_.push_back(node);
  if (held.size() <= leaf_size) {
    nodes_[number].first = first;
    nodes_[number].end = end;
  } else {
    // Lomuto's partition is written out, because the order of the sums must not depend on the library.
    const int axis = std::ranges::max({0, 1, 2}, {}, [&](int i) { return node.box.size()[i]; });
    const auto is_low = [&](const Corners& at) {
      return at[0][axis] + at[1][axis] + at[2][axis] < 3 * node.centre[axis];
    };
    std::uint32_t low = 0;
    for (Corners& corners : held) {
      if (is_low(corners)) std::swap(corners, held[low++]);
    }
    const std::uint32_t margin = 1 + (end - first) / 16;
    const std::uint32_t middle = std::clamp(first + low, first + margin, end - margin);
    build(first, middle);
    build(middle, end);
  }
  nodes_[number].next = static_cast<std::uint32_t>(nodes_.size());
}

double WindingField::at(Vec3 point) const {
  double sum = 0;
  for (std::uint32_t i = 0; i < nodes_.size();) {
    const Node& node = nodes_[i];
    const Vec3 way = node.centre - point;
    if (const double squared = dot(way, way); squared > node.far_squared) {
      sum += dot(way, node.area) / (squared * std::sqrt(squared));
      i = node.next;
      continue;
    }
    for (std::uint32_t k = node.first; k < node.end; ++k)
      sum += solid_angle(triangles_[k][0] - point, triangles_[k][1] - point, triangles_[k][2] - point);
    ++i;
  }
  return sum / (4 * pi);
}

std::optional<double> WindingField::first_hit(Vec3 from, Vec3 to) const {
  const Aabb box = Aabb::between(from, to);
  const Vec3 along = to - from;
  std::optional<double> first;
  for (std::uint32_t i = 0; i < nodes_.size();) {
    const Node& node = nodes_[i];
    if (!node.box.meets(box)) {
      i = node.next;
      continue;
    }
    for (std::uint32_t k = node.first; k < node.end; ++k) {
      const Vec3 a = triangles_[k][0] - from;
      const Vec3 b = triangles_[k][1] - from;
      const Vec3 c = triangles_[k][2] - from;
      const auto [least, most] =
          std::minmax({dot(along, cross(a, b)), dot(along, cross(b, c)), dot(along, cross(c, a))});
      const Vec3 normal = cross(b - a, c - a);
      const double share = dot(a, normal) / dot(along, normal);
      if ((least >= 0 || most <= 0) && share >= 0 && share <= first.value_or(1)) first = share;
    }
    ++i;
  }
  return first;
}

}  // namespace wobble
