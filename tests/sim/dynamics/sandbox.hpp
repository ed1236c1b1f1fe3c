#pragma once

#include <algorithm>

#include "base/random.hpp"
#include "base/time.hpp"
#include "sim/dynamics/rigid_world.hpp"
#include "support/checks.hpp"

namespace wobble::physics {

/// A RigidWorld under the usual gravity, over a floor at y = 0.
struct Sandbox {
  enum class Setting { flat, space, weightless };

  explicit Sandbox(Setting setting = Setting::flat) : world(setting == Setting::space ? 3 : 2) {
    if (setting == Setting::weightless) return;
    const Vec3 up{0, setting == Setting::space ? 1.0 : -1.0, 0};
    world.set_gravity(up * -980);
    add_fixed(HalfSpace{up, 0}, {});
  }

  BodyId add(const BodyDefinition& definition, const BodyState& state, BodyType type = BodyType::dynamic) {
    const BodyId id = world.add(definition);
    world.place(id, state);
    world.set_type(id, type);
    return id;
  }
  BodyId add_fixed(const Shape& shape, const BodyState& state) {
    return add({.shape = shape, .material = {.friction = 1}}, state, BodyType::kinematic);
  }
  BodyId add_box(Vec3 position, double side = 20, std::optional<double> mass = {}) {
    return add({.shape = BoxShape{{side, side}}, .mass = mass, .material = {.friction = 0.5}}, {position});
  }
  std::vector<BodyId> add_pyramid(int rows, double left = 0) {
    std::vector<BodyId> boxes;
    for (int row = 0; row < rows; ++row) {
      for (int i = 0; i < rows - row; ++i) boxes.push_back(add_box({left + 21 * i + 10.5 * row, -10.0 - 20 * row}));
    }
    return boxes;
  }
  /// Balls, boxes, rods and L shapes that fall on one another.
  void add_jumble(int count, std::uint64_t seed, double left = 0) {
    const std::array<Shape, 4> shapes{BallShape{9}, BoxShape{{18, 12}}, RodShape{{-8, 0}, {8, 0}, 3},
                                      PolygonShape{{{-9, -9}, {0, -9}, {0, 0}, {9, 0}, {9, 9}, {-9, 9}}}};
    Random random(seed);
    const int columns = std::max(count / 8, 1);
    for (int i = 0; i < count; ++i) {
      const int row = i / columns;
      add({.shape = shapes[random.below(4)], .material = {random.between(0, 0.4), 0.5, 0.02}},
          {.position = {left + 30 * (i % columns) + random.between(0, 3), -20.0 - 30 * row},
           .angle = {random.between(0, 360)}});
    }
  }

  /// Returns the impacts.
  std::vector<Impact> run(double seconds) {
    std::vector<Impact> all;
    for (int tick = 0; tick < std::lround(seconds * ticks_per_second); ++tick) {
      world.begin_tick();
      std::ranges::copy(world.collide(), std::back_inserter(all));
      world.solve();
      world.end_tick();
    }
    world.validate();
    return all;
  }

  BodyState operator[](BodyId id) const { return world.bodies().state(id); }
  bool sleeps(BodyId id) const { return world.bodies()[id].set == SetId::asleep; }
  IslandId island(BodyId id) const { return world.bodies()[id].island; }

  double kinetic_energy() const {
    double energy = 0;
    for (const Body& body : world.bodies().list) {
      const auto& [velocity, spin] = world.bodies().motions[body.slot].twist;
      if (body.is_dynamic())
        energy += body.mass * (dot(velocity, velocity) + body.shape.gyration * dot(spin, spin)) / 2;
    }
    return energy;
  }

  /// Every number of the states of the bodies from `first` to before `end`.
  std::vector<double> numbers(BodyId first, BodyId end) const {
    std::vector<double> all;
    for (BodyId id = first; id != end; id = id + 1) {
      const BodyState s = (*this)[id];
      all.insert(all.end(),
                 {s.position.x, s.position.y, s.position.z, s.velocity.x, s.velocity.y, s.angle.degrees, s.spin.z});
    }
    return all;
  }
  BodyId next_id() const { return static_cast<BodyId>(world.bodies().list.size()); }

  RigidWorld world;
};

}  // namespace wobble::physics
