// Hits are taken out of the solver and played one by one, in order of time.
//
// Each is a collision of just two bodies, at the moment that they touch, so it can never add energy, nothing fast slips
// past anything thin, and a row of balls passes a blow along. What is too slow to bounce is left to the solver.
#pragma once

#include <map>

#include "sim/dynamics/contact_set.hpp"
#include "sim/event.hpp"

namespace wobble::physics {

class Impacts {
 public:
  /// Starts a tick at `time`. Hits go to `events` unless that is null.
  void begin(double time, const Bodies& bodies, std::vector<Event>* events);

  /// Slower than this, a bounce would rise less than a third of a pixel under the usual gravity.
  double slowest() const { return slowest_; }

  /// Plays the hits that are due if all bodies keep their courses. Those of `regions` that are too calm to hold any may
  /// be left out. Returns the bodies that were struck, whose new courses may call for another round.
  std::span<const BodyId> play_round(std::span<const std::size_t> regions, Bodies& bodies, ContactSet& contacts);

  /// Once the bodies have moved through the rest of the tick.
  void finish(Bodies& bodies);

 private:
  struct Candidate {
    PiecePair pieces;
    /// One of the two is set.
    Contact* contact = nullptr;
    BallLane lane;
    double time = 0;
  };

  void gather(std::span<const std::size_t> regions, const Bodies& bodies, ContactSet& contacts);
  void play(const Candidate& candidate, Bodies& bodies);
  void fly(Slot slot, double time, Vec3 frame, Bodies& bodies);
  void record(const PiecePair& pieces, Vec3 position, Vec3 normal, double speed, Bodies& bodies);

  double time_ = 0;
  double slowest_ = 0;
  std::vector<Event>* events_ = nullptr;
  /// Where each pair's hit of this tick is in `events_`.
  std::map<std::pair<BodyId, BodyId>, std::size_t> recorded_;
  std::vector<Candidate> candidates_;
  std::vector<std::vector<BallLane>> lanes_;
  std::vector<BodyId> struck_;
  std::size_t struck_before_round_ = 0;
  /// A body that is hit by a driven one flies to the hit as seen from that one, and makes up the difference afterwards.
  std::vector<std::pair<Slot, Vec3>> carried_;
};

}  // namespace wobble::physics
