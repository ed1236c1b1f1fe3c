#pragma once

#include "base/function_ref.hpp"
#include "base/hash.hpp"
#include "scene/checkpoints/store.hpp"

namespace wobble {

/// Decides when one run of a simulation leaves a checkpoint, and which it goes on from. It goes by the wall clock, on
/// which no result depends.
class Checkpointer {
 public:
  /// `store` must outlive this.
  Checkpointer(CheckpointStore& store, Hash motion) : store_(&store), motion_(motion.value()) {}

  /// Runs some of the simulation, which brings the next checkpoint nearer.
  void count_work(FunctionRef<void()> simulate);

  /// Before the way from one tick to another: offers `load` the checkpoints on it, from the latest, until it takes one.
  void set_out(Tick from, Tick to, bool needs_events, FunctionRef<bool(std::string_view)> load);
  /// At each tick of that way: keeps what `save` gives, if it is time.
  void pass(Tick tick, bool has_events, FunctionRef<std::string()> save);

 private:
  CheckpointStore* store_;
  std::uint64_t motion_;
  /// Of the last checkpoint, and the seconds of simulating since.
  Tick last_ = 0;
  double work_ = 0;
  /// The seconds that the last one took to keep.
  double cost_ = 0;
  /// The end of a long way. The next run is likely to ask for the same frame, so that gets a checkpoint sooner.
  std::optional<Tick> destination_;
  int destinations_left_ = 24;
};

}  // namespace wobble
