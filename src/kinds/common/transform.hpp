#pragma once

#include <tuple>

#include "base/aabb.hpp"
#include "base/affine.hpp"
#include "sim/body.hpp"

namespace wobble {

struct Whereabouts {
  Vec3 position;
  Vec3 velocity;
};

/// From the coordinates that an object is written in to the world's: a uniform scaling, a turn and a translation, each
/// with its rate. The default is the identity, which changes no bit of what it is given.
class Transform {
 public:
  Transform() = default;
  /// `growth` is the rate of `scale`, which must be above 0.
  Transform(const BodyState& origin, bool flat, double scale = 1, double growth = 0)
      : origin_(origin),
        heading_(direction(origin.angle)),
        scale_(scale),
        growth_(growth),
        is_flat_(flat),
        is_identity_(false) {}

  const BodyState& origin() const { return origin_; }
  double scale() const { return scale_; }

  /// The same, but moving what it is given by `offset` first.
  Transform shifted(Vec3 offset) const;
  /// As it is now, with no rates.
  Transform at_rest() const;
  /// After this long at its present rates.
  Transform later(double seconds) const;

  /// Only turned.
  Vec3 direction_to_world(Vec3 direction) const;
  Vec3 vector_to_world(Vec3 vector) const { return direction_to_world(vector) * scale_; }
  Vec3 vector_to_local(Vec3 vector) const;
  Vec3 to_world(Vec3 point) const { return is_identity_ ? point : origin_.position + vector_to_world(point); }
  Vec3 to_local(Vec3 point) const { return is_identity_ ? point : vector_to_local(point - origin_.position); }
  Whereabouts to_world(const Whereabouts& local) const;
  Whereabouts to_local(const Whereabouts& world) const;
  BodyState to_world(const BodyState& local) const;
  /// The box round it.
  Aabb to_world(const Aabb& local) const;
  /// `state` is in the world but for its turn and spin, which are made so.
  void turn_to_world(BodyState& state) const;

  /// In 2D.
  Affine affine() const;

  static auto members(auto& self) {
    return std::tie(self.origin_, self.heading_, self.scale_, self.growth_, self.is_flat_, self.is_identity_);
  }

 private:
  /// Of a point that stands still in the local coordinates.
  Vec3 velocity_at(Vec3 local) const;

  BodyState origin_;
  Vec2 heading_{1, 0};
  double scale_ = 1;
  double growth_ = 0;
  bool is_flat_ = false;
  bool is_identity_ = true;
};

}  // namespace wobble
