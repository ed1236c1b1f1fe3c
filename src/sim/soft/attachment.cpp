#include "sim/soft/attachment.hpp"

#include <algorithm>

namespace wobble::physics {
namespace {

Mat3 inertia_of_point(Vec3 arm) { return Mat3::scaling(dot(arm, arm)) - Mat3::outer(arm, arm); }

}  // namespace

Attachment::Attachment(const Lattice& lattice, const Grid& grid, Vec3 place, RigidWorld& rigid)
    : body_(rigid.add({})), scale_(lattice.scale()), spacing_(grid.spacing * scale_) {
  for (PointIndex point = 0; point < grid.size(); ++point) {
    if (lattice.exists(point)) points_.push_back({point, lattice.position(point) - place});
  }
  WOBBLE_ASSERT(!points_.empty());
  const auto distance = [](const Point& point) { return length(point.own); };
  std::swap(points_.front(), *std::ranges::min_element(points_, {}, distance));
  is_pinned_ = lattice.inverse_mass(points_.front().index) == 0;
  // A fine gel would be drawn out into a thread if only a few of its points bore the load.
  const double reach = distance(points_.front()) + std::max(1.6 * spacing_, 16.0);
  std::erase_if(points_, [&](const Point& point) {
    return distance(point) > reach || (lattice.inverse_mass(point.index) == 0) != is_pinned_;
  });
  points_.shrink_to_fit();
  [[maybe_unused]] const bool holds = follow(lattice, 0, rigid);
  rigid.set_type(body_, is_pinned_ ? BodyType::kinematic : BodyType::dynamic);
}

/// It keeps to the piece that is nearest the anchor, or it would glue a crack.
void Attachment::drop_lost_points(const Lattice& lattice, int pieces) {
  std::erase_if(points_, [&](const Point& point) { return !lattice.exists(point.index); });
  if (std::exchange(pieces_, pieces) == pieces || pieces == 1 || points_.empty()) return;
  const std::vector<PointIndex> piece_of = lattice.pieces().by_point();
  const PointIndex own = piece_of[points_.front().index];
  std::erase_if(points_, [&](const Point& point) { return piece_of[point.index] != own; });
}

bool Attachment::follow(const Lattice& lattice, int pieces, RigidWorld& rigid) {
  drop_lost_points(lattice, pieces);
  if (points_.empty()) return false;
  const double growth = lattice.scale() / scale_;
  scale_ = lattice.scale();
  spacing_ *= growth;
  Vec3 centre;
  Vec3 own_centre;
  mass_ = 0;
  for (Point& point : points_) {
    point.own *= growth;
    point.mass = is_pinned_ ? 1 : 1 / lattice.inverse_mass(point.index);
    point.arm = lattice.position(point.index) - lattice.position(points_.front().index);
    mass_ += point.mass;
    centre += point.arm * point.mass;
    own_centre += point.own * point.mass;
  }
  centre = centre / mass_;
  own_centre = own_centre / mass_;

  // One Newton step on the turn is enough, since the body has turned with the points through the last tick. Points in a
  // line have no inertia about it, so they are given a little.
  const Bodies& bodies = rigid.bodies();
  BodyState state = bodies.state(body_);
  const Rotation before = bodies.orientation(bodies[body_]);
  Mat3 inertia = Mat3::scaling(mass_ * square(spacing_) * 1e-4);
  Mat3 fitted_inertia = inertia * 200;
  Vec3 misfit;
  double radius = spacing_;
  for (Point& point : points_) {
    point.arm -= centre;
    const Vec3 fitted = before * (point.own - own_centre);
    inertia += inertia_of_point(point.arm) * point.mass;
    fitted_inertia += inertia_of_point(fitted) * point.mass;
    misfit += cross(fitted, point.arm) * point.mass;
    radius = std::max(radius, length(point.arm));
  }
  inverse_inertia_ = inertia.inverse();
  const Vec3 turn = (inertia + fitted_inertia).inverse() * misfit * 2;
  if (length(turn) > 1e-12) {
    state.angle += Angle::from_radians(bodies.flat ? turn.z : 0);
    state.orientation = bodies.flat ? Rotation{} : renormalized(Rotation::by(turn) * before);
  }

  const Pose pose = Pose::of(state, bodies.flat);
  const Vec3 offset = pose.vector_to_world(own_centre);
  const Twist twist = mean_twist(lattice);
  state.position = lattice.position(points_.front().index) + centre - offset;
  state.velocity = twist.at(-offset);
  state.spin = twist.spin * (180 / pi);
  Compound shape{
      .centre = own_centre, .gyration = inertia.z.z / mass_, .bounding_radius = radius, .inner_radius = spacing_};
  if (!bodies.flat) shape.set_gyration(pose.tensor_to_local(inertia) * (1 / mass_));
  rigid.refit_shapeless(body_, mass_, std::move(shape), state);
  return true;
}

Twist Attachment::mean_twist(const Lattice& lattice) const {
  Vec3 momentum;
  Vec3 angular_momentum;
  for (const Point& point : points_) {
    const Vec3 own = lattice.velocity(point.index) * point.mass;
    momentum += own;
    angular_momentum += cross(point.arm, own);
  }
  return {momentum / mass_, inverse_inertia_ * angular_momentum};
}

void Attachment::load(const Lattice& lattice, Bodies& bodies) {
  bodies.set_solver_twist(bodies[body_].slot, mean_twist(lattice));
  loaded_ = bodies.solver_twist(bodies[body_].slot);
}

void Attachment::store(Lattice& lattice, const Bodies& bodies) const {
  const Twist now = bodies.solver_twist(bodies[body_].slot);
  const Twist gain{now.velocity - loaded_.velocity, now.spin - loaded_.spin};
  for (const Point& point : points_) lattice.add_velocity(point.index, gain.at(point.arm));
}

}  // namespace wobble::physics
