#pragma once

#include "kinds/explosion/burst.hpp"
#include "kinds/tank/tank_spec.hpp"

namespace wobble {

/// One tank's shells in flight, and the explosions that they have become.
class Shells {
 public:
  Shells(const TankSpec& spec, ObjectId owner) : spec_(&spec), owner_(owner) {}
  void bind(const TankSpec& spec) { spec_ = &spec; }

  /// Fires the shots that are due, from a gun that turns about `pivot`.
  void advance(const StepContext& tick, Vec2 pivot);
  /// Takes those in flight out of the world.
  void remove(World& world);
  void interpolate(double share, WorldState& world) const;
  void hash(const WorldState& world, Hash& hash) const;
  void draw(const FrameContext& frame, Canvas canvas) const;

  static auto members(auto& self) { return std::tie(self.fired_, self.shells_, self.bursts_, self.wisps_); }

 private:
  /// A dynamic body that collides with nothing. A cast ahead of it finds where it goes off.
  struct Shell {
    std::size_t shot = 0;
    BodyId body{};
    /// Where it is, and what it hits in the coming tick.
    Vec3 position;
    std::optional<Vec3> target;
  };
  /// A puff of the smoke that a shell leaves behind.
  struct Wisp {
    Vec2 position;
    double time = 0;
  };

  void fire(const StepContext& tick, Vec2 pivot);
  void explode(std::size_t shot, Vec3 place, const StepContext& tick);
  /// Of a shell.
  double radius(double time) const;

  const TankSpec* spec_;
  ObjectId owner_;
  std::size_t fired_ = 0;
  std::vector<Shell> shells_;
  std::vector<Burst> bursts_;
  std::vector<Wisp> wisps_;
};

}  // namespace wobble
