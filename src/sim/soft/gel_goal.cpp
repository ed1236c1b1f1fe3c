// A spring from each point to its own place would drag a piece that lies upside down through itself. So each piece is
// moved and turned as a whole, and only what is left is sprung point by point. The turn comes from shape matching: see
// Müller and others, "Meshless deformations based on shape matching" (2005).
#include "sim/soft/gel_goal.hpp"

#include <map>

#include "base/time.hpp"

namespace wobble::physics {
namespace {

/// The turn that best takes arms a to arms b, from the sum of b aᵀ. Its quaternion is the leading eigenvector of a 4x4
/// matrix (Horn, "Closed-form solution of absolute orientation using unit quaternions", 1987), found here by squaring.
Rotation best_turn(const Mat3& sum, bool flat) {
  const Vec3 skew{sum.y.z - sum.z.y, sum.z.x - sum.x.z, sum.x.y - sum.y.x};
  const double trace = sum.trace();
  if (flat) return Rotation::about({0, 0, 1}, angle_of({trace, skew.z}));

  // The shift makes every eigenvalue positive. A little more for no turn decides between equals, as for a string.
  const double shift = 2 * (length(sum.x) + length(sum.y) + length(sum.z)) + 1e-30;
  const Mat3 block = sum + sum.transposed() + Mat3::scaling(shift - trace);
  using Matrix = std::array<std::array<double, 4>, 4>;
  Matrix power{{{block.x.x, block.x.y, block.x.z, skew.x},
                {block.y.x, block.y.y, block.y.z, skew.y},
                {block.z.x, block.z.y, block.z.z, skew.z},
                {skew.x, skew.y, skew.z, trace + shift * (1 + 1e-5)}}};
  for (int round = 0; round < 24; ++round) {
    const double scale = 1 / square(power[0][0] + power[1][1] + power[2][2] + power[3][3]);
    Matrix squared{};
    for (int i = 0; i < 64; ++i) squared[i / 16][i / 4 % 4] += power[i / 16][i % 4] * power[i % 4][i / 4 % 4] * scale;
    power = squared;
  }
  const auto& [x, y, z, w] = power[std::ranges::max({3, 0, 1, 2}, {}, [&](int i) { return power[i][i]; })];
  return renormalized({{x, y, z}, w});
}

struct PullPoint {
  PointIndex index;
  double mass;
  /// These are taken from the piece's means.
  Vec3 place;
  Vec3 velocity;
  Vec3 wanted;
};

void pull_piece(const Goal& goal, std::span<PullPoint> points, bool flat, double spacing, Lattice& lattice) {
  PullPoint mean{};
  for (const PullPoint& point : points) mean.mass += point.mass;
  for (const auto member : {&PullPoint::place, &PullPoint::velocity, &PullPoint::wanted}) {
    for (const PullPoint& point : points) mean.*member += point.*member * (point.mass / mean.mass);
    for (PullPoint& point : points) point.*member -= mean.*member;
  }
  Mat3 match;
  Mat3 inertia = Mat3::scaling(mean.mass * square(spacing) * 1e-6);
  Vec3 momentum;
  for (const PullPoint& point : points) {
    match += Mat3::outer(point.place, point.wanted) * point.mass;
    inertia += (Mat3::scaling(dot(point.place, point.place)) - Mat3::outer(point.place, point.place)) * point.mass;
    momentum += cross(point.place, point.velocity) * point.mass;
  }
  const Rotation turn = best_turn(match, flat);
  const Vec3 spin = inertia.inverse() * momentum;

  const Vec3 wanted_spin = goal.state.spin * (pi / 180);
  const Vec3 pull = goal.acceleration(mean.place - (goal.state.position + mean.wanted),
                                      mean.velocity - (goal.state.velocity + cross(wanted_spin, mean.wanted)));
  const Vec3 twirl = goal.acceleration(turn.radians(), spin - wanted_spin);
  // A weak goal leaves the wobble alone. A strong one also spares the gel the stretch of a quick turn.
  const double firmness = square(goal.strength);
  for (const PullPoint& point : points) {
    const Vec3 rigid_velocity = cross(spin, point.place);
    const Vec3 shaping = goal.acceleration(point.place - turn * point.wanted, point.velocity - rigid_velocity) +
                         cross(spin, rigid_velocity);
    lattice.add_velocity(point.index, (pull + cross(twirl, point.place) + shaping * firmness) * tick_seconds);
  }
}

}  // namespace

void pull_towards(const Goal& goal, const Grid& grid, std::span<const PointIndex> pieces, bool flat, Lattice& lattice) {
  const Pose pose = Pose::of(goal.state, flat);
  std::map<PointIndex, std::vector<PullPoint>> by_piece;
  for (PointIndex point = 0; point < grid.size(); ++point) {
    if (!lattice.exists(point)) continue;
    by_piece[pieces[point]].push_back({point, 1 / lattice.inverse_mass(point), lattice.position(point),
                                       lattice.velocity(point),
                                       pose.vector_to_world(grid.rest_position(point) * lattice.scale())});
  }
  for (auto& [piece, points] : by_piece) pull_piece(goal, points, flat, grid.spacing * lattice.scale(), lattice);
  // Or the dents of its last landing would take seconds to go.
  lattice.recover(goal.frequency() * square(goal.strength) * tick_seconds);
}

}  // namespace wobble::physics
