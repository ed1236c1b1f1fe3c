#include "kinds/common/transform.hpp"

namespace wobble {

Transform Transform::shifted(Vec3 offset) const {
  if (offset == Vec3{}) return *this;
  Transform result = *this;
  result.origin_.position = to_world(offset);
  result.origin_.velocity = velocity_at(offset);
  result.is_identity_ = false;
  return result;
}

Transform Transform::at_rest() const {
  Transform result = *this;
  result.origin_.velocity = result.origin_.spin = {};
  result.growth_ = 0;
  return result;
}

Transform Transform::later(double seconds) const {
  if (is_identity_ || seconds == 0) return *this;
  BodyState origin = origin_;
  origin.position += origin.velocity * seconds;
  if (origin.spin != Vec3{}) {
    if (is_flat_) {
      origin.angle += Angle{origin.spin.z * seconds};
    } else {
      origin.orientation =
          Rotation::about(normalized(origin.spin), {length(origin.spin) * seconds}) * origin.orientation;
    }
  }
  return {origin, is_flat_, std::max(scale_ + growth_ * seconds, scale_ / 2), growth_};
}

Vec3 Transform::direction_to_world(Vec3 direction) const {
  if (is_identity_) return direction;
  return is_flat_ ? to_vec3(rotated(direction.xy(), heading_)) : origin_.orientation * direction;
}

Vec3 Transform::vector_to_local(Vec3 vector) const {
  if (is_identity_) return vector;
  return (is_flat_ ? to_vec3(unrotated(vector.xy(), heading_)) : origin_.orientation.inverse() * vector) / scale_;
}

Vec3 Transform::velocity_at(Vec3 local) const {
  const Vec3 arm = direction_to_world(local);
  return origin_.velocity + cross(origin_.spin * (pi / 180), arm * scale_) + arm * growth_;
}

Whereabouts Transform::to_world(const Whereabouts& local) const {
  if (is_identity_) return local;
  return {to_world(local.position), velocity_at(local.position) + vector_to_world(local.velocity)};
}

Whereabouts Transform::to_local(const Whereabouts& world) const {
  if (is_identity_) return world;
  const Vec3 position = to_local(world.position);
  return {position, vector_to_local(world.velocity - velocity_at(position))};
}

BodyState Transform::to_world(const BodyState& local) const {
  BodyState state = local;
  const Whereabouts moved = to_world(Whereabouts{local.position, local.velocity});
  state.position = moved.position;
  state.velocity = moved.velocity;
  turn_to_world(state);
  return state;
}

Aabb Transform::to_world(const Aabb& local) const {
  if (is_identity_ || local.empty()) return local;
  Aabb box;
  for (int corner = 0; corner < 8; ++corner) {
    const auto end = [&](int axis) { return (corner >> axis & 1) != 0 ? local.max[axis] : local.min[axis]; };
    box.include(to_world(Vec3{end(0), end(1), end(2)}));
  }
  return box;
}

void Transform::turn_to_world(BodyState& state) const {
  if (is_identity_) return;
  state.angle += origin_.angle;
  state.orientation = origin_.orientation * state.orientation;
  state.spin = origin_.spin + origin_.orientation * state.spin;
}

Affine Transform::affine() const {
  return Affine::translation(origin_.position.xy()) * Affine::rotation(heading_) * Affine::scaling(scale_);
}

}  // namespace wobble
