#pragma once

#include "kinds/explosion/burst.hpp"
#include "kinds/tank/tank_spec.hpp"

namespace wobble {

/// One tank's shells in flight, and the explosions that they have become.
class Shells {
 public:
  Shells(const TankSpec& spec, ObjectId owner) : spec_(&spec), owner_(owner) {}

  /// Fires the shots that are due, from a gun that turns about `pivot`.
  void advance(const StepContext& tick, Vec2 pivot);
  void interpolate(double share);
  void hash(Hash& hash) const;
  void draw(double time, Canvas canvas) const;

 private:
  struct Shell {
    std::size_t shot = 0;
    Vec3 position;
    Vec3 velocity;
    /// The same after the coming tick.
    Vec3 next_position;
    Vec3 next_velocity;
    /// That tick ends on something.
    bool hits = false;
  };
  /// A puff of the smoke that a shell leaves behind.
  struct Wisp {
    Vec2 position;
    double time = 0;
  };

  void fire(const StepContext& tick, Vec2 pivot);
  void look_ahead(Shell& shell, const StepContext& tick) const;
  void explode(std::size_t shot, Vec3 place, const StepContext& tick);
  /// Of a shell.
  double radius() const;

  const TankSpec* spec_;
  ObjectId owner_;
  std::size_t fired_ = 0;
  std::vector<Shell> shells_;
  std::vector<Burst> bursts_;
  std::vector<Wisp> wisps_;
};

}  // namespace wobble
