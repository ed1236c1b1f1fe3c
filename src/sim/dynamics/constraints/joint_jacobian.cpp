#include "sim/dynamics/constraints/joint_jacobian.hpp"

#include <algorithm>

#include "sim/dynamics/constraints/softness.hpp"

namespace wobble::physics {
namespace {

constexpr std::array<Vec3, 3> world_axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// A pivot that has shrunk to this share of its entry belongs to a row that nothing can move.
constexpr double singular = 1e-12;

/// The speed at which a coordinate may close on a limit, in the manner of a contact.
double allowed_approach(Phase phase, double room, bool has_pushed, double seconds) {
  if (phase == Phase::relax) return has_pushed ? 0 : std::max(room, 0.0) / seconds;
  return room > 0 ? room / seconds : std::max(room * contact_softness.bias / seconds, -fastest_push);
}

}  // namespace

JointImpulses JointImpulses::operator*(double k) const {
  JointImpulses scaled{locked, drive * k, limit * k};
  for (double& impulse : scaled.locked) impulse *= k;
  return scaled;
}

JointJacobian::JointJacobian(const Bodies& from, const Joint& joint, double later)
    : bodies{&from[joint.bodies[0]], &from[joint.bodies[1]]}, joint_(&joint), flat_(from.flat) {
  Twists travels;
  for (std::size_t end = 0; end < 2; ++end) {
    const Body& body = *bodies[end];
    twists[end] = from.twist(body, later);
    positions_[end] = from.motions[body.slot].position;
    orientations_[end] = from.orientation(body);
    inverse_inertias_[end] = from.inverse_inertia(body);
    travels[end] = {from.twist(body, later / 2).velocity * later, twists[end].spin * later};
  }
  if (flat_) {
    start_angle_ = (from.motion(joint.bodies[0]).angle - from.motion(joint.bodies[1]).angle - joint.angle).radians();
  } else if (joint.type == JointType::hinge) {
    const Rotation turn = orientations_[1].inverse() * orientations_[0] * joint.reference;
    const Angle wrapped = angle_of({turn.w, dot(turn.v, joint.axis)}) * 2;
    start_angle_ = (wrapped + Angle::from_turns(std::round((joint.angle - wrapped).degrees / 360))).radians();
  }
  linearize(travels, later);
}

void JointJacobian::linearize(const Twists& travels, double elapsed) {
  find_rows(travels);
  const JointSettings& settings = joint_->settings;
  room_below_ = coordinate() - (settings.least + settings.limit_speed * elapsed);
  room_above_ = (settings.most + settings.limit_speed * elapsed) - coordinate();
  const auto add_spins = [&](JacobianRow& row) {
    row.spin = {inverse_inertias_[0] * row.angular[0], inverse_inertias_[1] * row.angular[1]};
  };
  std::ranges::for_each(std::span(locked_).first(count_), add_spins);
  factorize();
  if (!settings.is_limited() && !settings.is_driven()) return;
  add_spins(free_);
  for (std::size_t i = 0; i < count_; ++i) yield_[i] = coupling_[i] = inverse_mass(locked_[i], free_);
  substitute(yield_);
}

void JointJacobian::find_rows(const Twists& travels) {
  const Joint& joint = *joint_;
  std::array<Rotation, 2> turns;
  std::array<Vec3, 2> arms;
  for (std::size_t end = 0; end < 2; ++end) {
    turns[end] = Rotation::by(travels[end].spin) * orientations_[end];
    arms[end] = turns[end] * (joint.anchors[end] - bodies[end]->shape.centre);
    anchors_[end] = positions_[end] + travels[end].velocity + arms[end];
  }
  const Vec3 gap = anchors_[0] - anchors_[1];
  // A slider's rail belongs to the second body, which feels the force where the first one is.
  if (joint.type == JointType::slider) arms[1] += gap;

  count_ = 0;
  const auto along = [&](Vec3 way) {
    return JacobianRow{way, {cross(arms[0], way), cross(arms[1], way)}, dot(gap, way)};
  };
  const auto about = [](Vec3 axis, double error) { return JacobianRow{{}, {axis, axis}, error}; };
  const auto lock = [&](const JacobianRow& row) { locked_[count_++] = row; };
  const auto misturn = [&] { return turns[0] * joint.reference * turns[1].inverse(); };
  const auto lock_point = [&] {
    for (const Vec3 axis : std::span(world_axes).first(flat_ ? 2 : 3)) lock(along(axis));
  };
  const auto lock_turn = [&] {
    const Rotation turn = misturn();
    for (const Vec3 axis : std::span(world_axes).last(flat_ ? 1 : 3))
      lock(about(axis, dot(turn.v, axis) * (turn.w < 0 ? -2 : 2)));
  };

  switch (joint.type) {
    case JointType::ball:
      return lock_point();
    case JointType::weld:
      lock_point();
      return lock_turn();
    case JointType::distance:
      free_ = along(normalized(gap, Vec3{0, 1, 0}));
      return;
    case JointType::slider: {
      const Vec3 axis = turns[1] * joint.axis;
      const Vec3 across = turns[1] * joint.across;
      lock(along(across));
      if (!flat_) lock(along(cross(axis, across)));
      lock_turn();
      free_ = along(axis);
      return;
    }
    case JointType::hinge: {
      lock_point();
      const Vec3 axis = flat_ ? joint.axis : turns[1] * joint.axis;
      free_ = about(axis, start_angle_ + dot(travels[0].spin - travels[1].spin, axis));
      if (flat_) return;
      const Vec3 tilt = cross(axis, misturn() * axis);
      const Vec3 across = turns[1] * joint.across;
      for (const Vec3 way : {across, cross(axis, across)}) lock(about(way, dot(tilt, way)));
    }
  }
}

void JointJacobian::factorize() {
  for (std::size_t i = 0; i < count_; ++i) {
    Column scaled{};  // row i of L D
    const double own = inverse_mass(locked_[i], locked_[i]);
    double pivot = own;
    for (std::size_t j = 0; j < i; ++j) {
      scaled[j] = inverse_mass(locked_[i], locked_[j]);
      for (std::size_t k = 0; k < j; ++k) scaled[j] -= scaled[k] * factors_[j][k];
      factors_[i][j] = scaled[j] * factors_[j][j];
      pivot -= scaled[j] * factors_[i][j];
    }
    factors_[i][i] = pivot > singular * own ? 1 / pivot : 0;
  }
}

void JointJacobian::substitute(Column& x) const {
  for (std::size_t i = 0; i < count_; ++i) {
    for (std::size_t j = 0; j < i; ++j) x[i] -= factors_[i][j] * x[j];
  }
  for (std::size_t i = count_; i-- > 0;) {
    x[i] *= factors_[i][i];
    for (std::size_t j = i + 1; j < count_; ++j) x[i] -= factors_[j][i] * x[j];
  }
}

double JointJacobian::inverse_mass(const JacobianRow& one, const JacobianRow& other) const {
  return dot(one.linear, other.linear) * (bodies[0]->inverse_mass + bodies[1]->inverse_mass) +
         dot(one.angular[0], other.spin[0]) + dot(one.angular[1], other.spin[1]);
}

double JointJacobian::speed(const JacobianRow& row) const {
  return dot(row.linear, twists[0].velocity - twists[1].velocity) + dot(row.angular[0], twists[0].spin) -
         dot(row.angular[1], twists[1].spin);
}

void JointJacobian::apply(const JacobianRow& row, double impulse) {
  twists[0].velocity += row.linear * (impulse * bodies[0]->inverse_mass);
  twists[1].velocity -= row.linear * (impulse * bodies[1]->inverse_mass);
  twists[0].spin += row.spin[0] * impulse;
  twists[1].spin -= row.spin[1] * impulse;
}

double JointJacobian::linear_impulse(const JointImpulses& of) const {
  Vec3 sum = free_.linear * (of.drive + of.limit);
  for (std::size_t i = 0; i < count_; ++i) sum += locked_[i].linear * of.locked[i];
  return length(sum);
}

double JointJacobian::radius() const {
  double farthest = 0;
  for (std::size_t end = 0; end < 2; ++end) {
    if (bodies[end]->is_dynamic())
      farthest = std::max(
          farthest, length(joint_->anchors[end] - bodies[end]->shape.centre) + bodies[end]->shape.bounding_radius);
  }
  return farthest;
}

double JointJacobian::error() const {
  const auto pixels = [&](const JacobianRow& row, double error) {
    return error * (row.linear == Vec3{} ? radius() : 1);
  };
  double worst = pixels(free_, std::max({-room_below_, -room_above_, 0.0}));
  for (const JacobianRow& row : std::span(locked_).first(count_))
    worst = std::max(worst, pixels(row, std::abs(row.error)));
  return worst;
}

void JointJacobian::solve_free_row(Phase phase, double seconds, double speed, double k, JointImpulses& next) const {
  const JointSettings& settings = joint_->settings;
  const double undriven = speed - impulses.drive * k;
  if (settings.motor_force > 0) {
    // It stops at a limit, or one of endless force would fight that for ever.
    const double wanted =
        std::clamp(settings.motor_speed, -std::max(room_below_, 0.0) / seconds, std::max(room_above_, 0.0) / seconds);
    // Nor does it press harder than a contact on its body could bear, so it stalls against a wall.
    const double bearable =
        std::min(1.5 / seconds, 2000.0) / (free_.linear == Vec3{} ? std::max(radius(), 1.0) : 1) / k;
    const double most = settings.motor_force < Aabb::endless ? settings.motor_force * seconds : bearable;
    next.drive = std::clamp((wanted - undriven) / k, -most, most);
  } else if (settings.frequency == 0) {
    next.drive = 0;
  } else if (phase == Phase::solve) {
    // An implicit step would damp it. So it is explicit, and as implicit only as a very stiff one needs to be.
    double inverse_mass = 0;
    for (std::size_t end = 0; end < 2; ++end)
      inverse_mass += bodies[end]->is_dynamic() ? 1 / joint_->sprung_masses[end].value_or(bodies[end]->mass) : 0;
    const double rate = 2 * pi * settings.frequency;
    const double stiffness = rate * rate / inverse_mass;
    const double stability = std::max(1 - 1 / (stiffness * k * square(seconds)), 0.0);
    const double drag = 2 * settings.damping * rate / inverse_mass + stiffness * seconds * stability;
    next.drive =
        -seconds * (stiffness * (coordinate() - settings.rest_length) + drag * undriven) / (1 + seconds * drag * k);
  }

  const double unlimited = undriven + (next.drive - impulses.limit) * k - settings.limit_speed;
  const bool is_rigid = settings.least == settings.most;
  const double slowest = -allowed_approach(phase, room_below_, is_rigid || impulses.limit > 0, seconds);
  const double fastest = allowed_approach(phase, room_above_, is_rigid || impulses.limit < 0, seconds);
  const bool is_soft = phase == Phase::solve && std::min(room_below_, room_above_) <= 0;
  next.limit =
      (std::max(std::min(unlimited, fastest), slowest) - unlimited) / k * (is_soft ? contact_softness.mass_scale : 1);
}

double JointJacobian::solve(Phase phase, double seconds) {
  const bool has_free_row = joint_->settings.is_limited() || joint_->settings.is_driven();
  if (!has_free_row) impulses.drive = impulses.limit = 0;
  if (phase == Phase::warm_start) {
    for (std::size_t i = 0; i < count_; ++i) apply(locked_[i], impulses.locked[i]);
    if (has_free_row) apply(free_, impulses.drive + impulses.limit);
    return 0;
  }

  const double scale = phase == Phase::solve ? contact_softness.mass_scale : 1;
  const double bias = phase == Phase::solve ? contact_softness.bias / seconds : 0;
  Column change{};
  double unrest = 0;
  for (std::size_t i = 0; i < count_; ++i) {
    change[i] = -speed(locked_[i]) - std::clamp(locked_[i].error * bias, -fastest_push, fastest_push);
    unrest = std::max(unrest, std::abs(change[i]));
  }
  substitute(change);
  for (std::size_t i = 0; i < count_; ++i) change[i] = scale * (change[i] + impulses.locked[i]) - impulses.locked[i];

  JointImpulses next = impulses;
  if (has_free_row) {
    const double own = inverse_mass(free_, free_);
    double k = own;
    double free_speed = speed(free_);
    for (std::size_t i = 0; i < count_; ++i) {
      k -= scale * coupling_[i] * yield_[i];
      free_speed += coupling_[i] * change[i];
    }
    if (k > singular * own) solve_free_row(phase, seconds, free_speed, k, next);
    const double added = (next.drive + next.limit) - (impulses.drive + impulses.limit);
    for (std::size_t i = 0; i < count_; ++i) change[i] -= scale * yield_[i] * added;
    unrest = std::max(unrest, std::abs(added) * k);
  }
  for (std::size_t i = 0; i < count_; ++i) next.locked[i] += change[i];

  // It passes on no more than would break it, so a weak joint does not stop what tears it.
  if (const double most = joint_->settings.break_force * seconds; most < Aabb::endless) {
    if (const double size = linear_impulse(next); size > most) next = next * (most / size);
  }
  for (std::size_t i = 0; i < count_; ++i) apply(locked_[i], next.locked[i] - impulses.locked[i]);
  if (has_free_row) apply(free_, (next.drive + next.limit) - (impulses.drive + impulses.limit));
  impulses = next;
  return unrest;
}

}  // namespace wobble::physics
