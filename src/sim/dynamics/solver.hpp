#pragma once

#include "base/function_ref.hpp"
#include "sim/dynamics/flight.hpp"
#include "sim/dynamics/impacts.hpp"

namespace wobble::physics {

/// Moves the free bodies through one tick after another, keeping them out of one another.
class Solver {
 public:
  static constexpr double fastest = 0x1p40;

  explicit Solver(BodyId walls) : neighbours_(walls) {}

  /// Bodies have come, gone or changed their role.
  void invalidate() {
    neighbours_.invalidate();
    suspects_.clear();
  }
  /// A body has been moved or reshaped from outside.
  void suspect(BodyId id) { suspects_.push_back(id); }

  /// Sorts the bodies into their slots if that is due. Call it before anything that goes by slot. Throws Diverged.
  void prepare(Bodies& bodies);
  /// Runs the tick that starts at `time`. Throws Diverged.
  void step(double time, Bodies& bodies, std::vector<Event>* events);

 private:
  struct Pass {
    float (*balls)(std::span<BallBatch>, Bodies&);
    double (*others)(std::span<Contact>, Bodies&);
  };

  void play_impacts(Bodies& bodies);
  /// In parallel, and each time the other way round: where a large crowd's last pass ended, it is still in the cache.
  void for_each_region(FunctionRef<void(std::size_t)> work);
  /// Repeats a pass until it changes next to nothing. Each region gets `first` just before, while it is in the cache.
  void converge(FunctionRef<void(Region&)> first, const Pass& pass, Bodies& bodies);
  bool find_neighbours(std::span<const BodyId> suspects, bool may_sort, Bodies& bodies);

  Neighbours neighbours_;
  ContactSet contacts_;
  Impacts impacts_;
  std::vector<BodyId> suspects_;
  /// One for each region.
  std::vector<Outlook> outlooks_;
  std::vector<float> changes_;
  bool backwards_ = false;
};

}  // namespace wobble::physics
