// Each vertex learns its nearest carved edge from its neighbours (a vector distance transform over the mesh), so soot
// never crosses a gap. That distance then picks a place on a ramp, which keeps the fade smooth on coarse triangles.
#include "kinds/gel/scorch.hpp"

#include "kinds/common/pixels.hpp"

namespace wobble {
namespace {

constexpr double scorch_depth = 13;

/// From the edge to `scorch_depth`.
Texture soot_ramp() {
  constexpr int steps = 64;
  Image ramp({steps, 1});
  for (int i = 0; i < steps; ++i) {
    const double left = 1 - static_cast<double>(i) / (steps - 1);
    ramp.at(i, 0) = pixel_of(Colour::hex(0x170d0a, 1 - exponential(-left * (0.3 + 0.95 * left))));
  }
  return Texture(ramp);
}

struct NearestEdge {
  Vec2 from;
  Vec2 to;
  double distance = Aabb::endless;

  /// Takes the other's edge if that is nearer to `point`.
  bool learn(const NearestEdge& other, Vec2 point) {
    const Vec2 along = other.to - other.from;
    const double share = saturate(dot(point - other.from, along) / std::max(dot(along, along), 1e-18));
    const double away = length(point - (other.from + along * share));
    if (!(away < distance)) return false;
    *this = {other.from, other.to, away};
    return true;
  }
};

/// By vertex, or none at all if nothing is carved.
std::vector<NearestEdge> nearest_carved_edges(const DeformedMesh& mesh) {
  std::vector<NearestEdge> nearest;
  for (const auto& [vertices, kinds] : mesh.loops) {
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      if (kinds[i] != RenderMesh::Edge::carved) continue;
      const std::uint32_t next = vertices[(i + 1) % vertices.size()];
      nearest.resize(mesh.points.size());
      nearest[vertices[i]] = nearest[next] = {mesh.points[vertices[i]].xy(), mesh.points[next].xy(), 0};
    }
  }
  // The pass in which each vertex last changed.
  std::vector<int> changed(nearest.size());
  for (int pass = 1, last_change = 0; !nearest.empty() && last_change == pass - 1; ++pass) {
    for (const Triangle& triangle : mesh.triangles) {
      for (const std::uint32_t teller : triangle) {
        if (changed[teller] < pass - 1 || nearest[teller].distance >= scorch_depth) continue;
        for (const std::uint32_t corner : triangle) {
          if (nearest[corner].learn(nearest[teller], mesh.points[corner].xy())) changed[corner] = last_change = pass;
        }
      }
    }
  }
  return nearest;
}

}  // namespace

void draw_scorch(const DeformedMesh& deformed, double opacity, Canvas canvas) {
  const std::vector<NearestEdge> nearest = nearest_carved_edges(deformed);
  if (nearest.empty()) return;
  static const auto ramp = std::make_shared<const Texture>(soot_ramp());
  FlatMesh soot{.colour = colours::white.faded(opacity), .texture = ramp};
  constexpr std::uint32_t unused = 0xffffffff;
  std::vector<std::uint32_t> places(nearest.size(), unused);
  for (Triangle triangle : deformed.triangles) {
    if (std::ranges::none_of(triangle, [&](std::uint32_t i) { return nearest[i].distance < scorch_depth; })) continue;
    for (std::uint32_t& corner : triangle) {
      if (places[corner] == unused) {
        places[corner] = static_cast<std::uint32_t>(soot.points.size());
        soot.points.push_back(deformed.points[corner].xy());
        soot.texture_points.push_back({nearest[corner].distance / scorch_depth, 0.5});
      }
      corner = places[corner];
    }
    soot.triangles.push_back(triangle);
  }
  canvas.draw(std::move(soot));
}

}  // namespace wobble
