#include "sim/collision/solids.hpp"

#include <algorithm>
#include <span>

#include "base/overloaded.hpp"
#include "sim/collision/convex_decomposition.hpp"

namespace wobble::physics {
namespace {

double least_of(Vec3 v) { return std::min({v.x, v.y, v.z}); }

/// Exact. For each set of k axes there is a part that is round along those: the core, the slabs on its faces, the
/// quarter cylinders on its edges and the eighths of a ball on its corners. Each is a k-ball, cut and pulled apart.
SolidMoments moments_of(const Cuboid& cuboid) {
  const double r = cuboid.radius;
  const std::array ball_volumes{1.0, 2 * r, pi * r * r, 4 * pi / 3 * r * r * r};
  const std::array mean_offsets{0.0, r / 2, 4 * r / (3 * pi), 3 * r / 8};
  double volume = 0;
  Vec3 second;
  for (unsigned round = 0; round < 8; ++round) {
    const int k = std::popcount(round);
    double part = ball_volumes[k];
    Vec3 mean_squares;
    for (int axis = 0; axis < 3; ++axis) {
      const double h = cuboid.half[axis];
      const bool is_round = (round >> axis & 1) != 0;
      part *= is_round ? 1 : 2 * h;
      mean_squares[axis] = is_round ? h * h + 2 * h * mean_offsets[k] + r * r / (k + 2) : h * h / 3;
    }
    volume += part;
    second += mean_squares * part;
  }
  return SolidMoments{volume, {}, cuboid.frame.tensor_to_world(Mat3::diagonal(second))}.moved(cuboid.frame.origin);
}

SolidMoments moments_of(const Prism& prism) {
  thread_local TriangleMesh mesh;
  tessellate(prism, mesh);
  SolidMoments sum;
  for (const auto& [a, b, c] : mesh.triangles) sum.add_triangle(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
  return sum;
}

struct Radii {
  double inner = 0;
  double bounding = 0;
};

Radii radii_of(const Cuboid& cuboid) {
  const Vec3 offset = cuboid.frame.vector_to_local(cuboid.frame.origin);
  return {least_of(cuboid.half) + cuboid.radius, length(cuboid.half + absolute(offset)) + cuboid.radius};
}

Radii radii_of(const Prism& prism) {
  const Vec3 offset = prism.frame.vector_to_local(prism.frame.origin);
  Radii radii{.inner = prism.half_height};
  for (const ConvexPolygon::Side& side : prism.base.sides) {
    const Vec3 corner{side.corner.x + offset.x, prism.half_height + std::abs(offset.y), side.corner.y + offset.z};
    radii.bounding = std::max(radii.bounding, length(corner));
    const double width = dot(side.corner, side.normal) + prism.base.support(-side.normal);
    if (!side.inner) radii.inner = std::min(radii.inner, width / 2);
  }
  return radii;
}

/// A mesh is plates, which collide and weigh nothing, and the moments of its interior.
struct Plate : Prism {};
using Solids = std::vector<std::variant<Cuboid, Prism, Plate, SolidMoments>>;

SolidMoments moments_of(const Plate& /*plate*/) { return {}; }
SolidMoments moments_of(const SolidMoments& interior) { return interior; }

Solids solids_of(const BallShape& s) { return {Cuboid{.radius = s.radius}}; }
Solids solids_of(const RodShape& s) { return {Cuboid::of(s)}; }
Solids solids_of(const BoxShape& s) { return {Cuboid::of(s)}; }
Solids solids_of(const PrismShape& s) { return {Prism{ConvexPolygon::through(s.corners), s.height / 2}}; }

Solids solids_of(const PolygonShape& s) {
  Solids all;
  for (ConvexPolygon& base : convex_decomposition(s.corners))
    all.emplace_back(Prism::upright(std::move(base), s.depth));
  return all;
}

Solids solids_of(const DecomposedShape& s) {
  const auto& [volume, first, second] = s.parts->interior;
  Solids all;
  for (const Prism& own : s.parts->prisms) {
    Prism prism{own.base.scaled(s.scale), own.half_height * s.scale, own.frame};
    prism.frame.origin *= s.scale;
    volume > 0 ? all.emplace_back(Plate{std::move(prism)}) : all.emplace_back(std::move(prism));
  }
  const double cube = square(s.scale) * s.scale;
  if (volume > 0)
    all.emplace_back(SolidMoments{volume * cube, first * (cube * s.scale), second * (cube * square(s.scale))});
  return all;
}

/// Also gives each one's density.
Solids solids_of(const CompoundShape& s, std::vector<double>& densities) {
  Solids all;
  for (const CompoundShape::Part& part : s.parts) {
    const Pose pose = Pose::turned(part.position, part.orientation);
    for (auto& solid : std::visit([](const auto& shape) { return solids_of(shape); }, part.shape)) {
      const auto place_interior = [&](SolidMoments& own) {
        own = SolidMoments{own.volume, pose.vector_to_world(own.first), pose.tensor_to_world(own.second)}.moved(
            pose.origin);
      };
      std::visit(Overloaded{place_interior, [&](auto& convex) { convex.frame = pose * convex.frame; }}, solid);
      all.push_back(std::move(solid));
      densities.push_back(part.density);
    }
  }
  return all;
}

/// Without `densities`, all are 1.
Compound compound_of_solids(Solids solids, std::span<const double> densities = {}) {
  WOBBLE_ASSERT(!solids.empty());
  SolidMoments sum;
  double volume = 0;
  for (std::size_t i = 0; i < solids.size(); ++i) {
    const SolidMoments own = std::visit([](const auto& convex) { return moments_of(convex); }, solids[i]);
    const double density = densities.empty() ? 1 : densities[i];
    sum += {own.volume * density, own.first * density, own.second * density};
    volume += own.volume;
  }
  const bool has_volume = volume > 1e-9 && sum.volume > 0;
  Compound compound{.volume = volume, .inner_radius = Aabb::endless, .density = has_volume ? sum.volume / volume : 1};
  // A symmetric shape keeps its exact middle.
  if (has_volume && length(sum.first) > 1e-9 * sum.volume) compound.centre = sum.first / sum.volume;
  for (auto& solid : solids) {
    const auto add = [&](auto& convex) {
      convex.frame.origin -= compound.centre;
      const Radii radii = radii_of(convex);
      compound.inner_radius = std::min(compound.inner_radius, radii.inner);
      compound.bounding_radius = std::max(compound.bounding_radius, radii.bounding);
      compound.colliders.emplace_back(std::move(convex));
    };
    std::visit(Overloaded{add, [](SolidMoments& /*interior*/) {}}, solid);
  }
  compound.set_gyration(has_volume ? sum.moved(-compound.centre).inertia() * (1 / sum.volume)
                                   : Mat3::scaling(square(compound.bounding_radius) / 3));
  return compound;
}

}  // namespace

/// Rings of latitude, in which each octant of the ball has vertices of its own, at its own corner of the core.
void tessellate(const Cuboid& cuboid, int steps, TriangleMesh& mesh) {
  if (cuboid.radius == 0) steps = 0;
  thread_local std::vector<Vec2> arc;
  if (std::ssize(arc) != steps + 1) {
    arc.resize(steps + 1);
    for (int i = 0; i <= steps; ++i) arc[i] = direction({90.0 * i / std::max(steps, 1)});
  }
  mesh.vertices.clear();
  mesh.normals.clear();
  mesh.triangles.clear();
  const auto add_quad = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    mesh.triangles.push_back({a, b, c});
    mesh.triangles.push_back({a, c, d});
  };
  const auto quarter = static_cast<std::uint32_t>(steps + 1);
  const std::uint32_t around = 4 * quarter;
  constexpr std::array<Vec2, 4> quadrants{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
  for (std::uint32_t ring = 0; ring < 2 * quarter; ++ring) {
    const double side = ring < quarter ? -1 : 1;
    const Vec2 latitude = arc[ring < quarter ? quarter - 1 - ring : ring - quarter];
    for (std::uint32_t i = 0; i < around; ++i) {
      const Vec2 spoke = rotated(arc[i % quarter], quadrants[i / quarter]) * latitude.x;
      const Vec2 corner = rotated({1, 1}, quadrants[i / quarter]);
      const Vec3 core{corner.x * cuboid.half.x, corner.y * cuboid.half.y, side * cuboid.half.z};
      mesh.normals.push_back(cuboid.frame.vector_to_world({spoke.x, spoke.y, side * latitude.y}));
      mesh.vertices.push_back(cuboid.frame.to_world(core) + mesh.normals.back() * cuboid.radius);
      const std::uint32_t here = ring * around + i;
      const std::uint32_t next = ring * around + (i + 1) % around;
      if (ring > 0) add_quad(here - around, next - around, next, here);
    }
  }
  const std::uint32_t top = (2 * quarter - 1) * around;
  add_quad(3 * quarter, 2 * quarter, quarter, 0);
  add_quad(top, top + quarter, top + 2 * quarter, top + 3 * quarter);
}

void tessellate(const Prism& prism, TriangleMesh& mesh) {
  mesh.vertices.clear();
  mesh.normals.clear();
  mesh.triangles.clear();
  const auto count = static_cast<std::uint32_t>(2 * prism.base.sides.size());
  for (std::uint32_t low = 0; low < count; low += 2) {
    const Vec2 corner = prism.base.sides[low / 2].corner;
    for (const double y : {-prism.half_height, prism.half_height})
      mesh.vertices.push_back(prism.frame.to_world({corner.x, y, corner.y}));
    const std::uint32_t next = (low + 2) % count;
    mesh.triangles.push_back({low, low + 1, next + 1});
    mesh.triangles.push_back({low, next + 1, next});
    if (low == 0 || next == 0) continue;
    mesh.triangles.push_back({0, low, next});
    mesh.triangles.push_back({1, next + 1, low + 1});
  }
}

Compound solid_compound(const Shape& shape) {
  const auto ball = [](const BallShape& s) -> Compound {
    const double r = s.radius;
    return {{s}, {}, 4 * pi / 3 * r * r * r, r * r * 0.4, r, r};
  };
  const auto rod = [](const RodShape& s) {
    Compound compound = compound_of_solids(solids_of(s));
    compound.colliders = {RodShape{s.from - compound.centre, s.to - compound.centre, s.radius}};
    return compound;
  };
  const auto half_space = [](const HalfSpace& s) { return Compound{{s}}; };
  const auto others = [](const auto& s) { return compound_of_solids(solids_of(s)); };
  const auto compound = [](const CompoundShape& s) {
    std::vector<double> densities;
    Solids solids = solids_of(s, densities);
    return compound_of_solids(std::move(solids), densities);
  };
  const auto decomposed = [](const DecomposedShape& s) {
    Compound whole = compound_of_solids(solids_of(s));
    whole.inner_radius = s.parts->inner_radius * s.scale;
    if (s.parts->surface.triangles.empty()) return whole;
    TriangleMesh hull = s.parts->surface;
    for (Vec3& vertex : hull.vertices) vertex = vertex * s.scale - whole.centre;
    whole.hull = std::make_shared<const TriangleMesh>(std::move(hull));
    return whole;
  };
  return std::visit(Overloaded{ball, rod, half_space, compound, decomposed, others}, shape);
}

}  // namespace wobble::physics
