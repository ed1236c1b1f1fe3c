// wobble, Chipmunk and Box2D 2.4 behind one interface. Nobody sleeps, and each peer takes its usual 60 steps a second
// with its usual iterations.
#pragma once

#include <memory>

#include "benchmarks/rigid_setups.hpp"

namespace wobble::bench {

class Engine {
 public:
  static constexpr int steps_per_second = 60;

  struct Motion {
    Vec2 position;
    Vec2 velocity;
    Angle angle;
  };

  Engine() = default;
  virtual ~Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  virtual void step() = 0;
  /// Of the setup's bodies.
  virtual std::vector<Motion> motions() const = 0;

  void run(double seconds) {
    for (int i = 0; i < seconds * steps_per_second; ++i) step();
  }
};

enum class Sleep { off, on };

std::unique_ptr<Engine> in_wobble(const Setup& setup, Sleep sleep = Sleep::off);
std::unique_ptr<Engine> in_chipmunk(const Setup& setup);
std::unique_ptr<Engine> in_box2d(const Setup& setup);

/// How a setup's bodies lie.
struct Survey {
  Survey(const Setup& setup, const Engine& engine);

  /// Every body is between the walls and above the floor, and in the drum if there is one.
  bool is_contained = true;
  /// Of the centres above the floor, in px.
  double mean_height = 0;
  double mean_speed = 0;
  /// Over the pairs that touch, in percent of the setup's unit.
  double mean_overlap = 0;
  /// From where it was written, in px.
  double farthest_move = 0;
};

}  // namespace wobble::bench
