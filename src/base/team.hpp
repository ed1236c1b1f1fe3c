#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <vector>

#include "base/function_ref.hpp"

namespace wobble {

/// Threads that stay together through many short parallel loops, as a solver's colours are. Between loops the helpers
/// spin, and in each loop a thread starts on the same share of the range, so that share stays in its cache.
///
/// The leader waits only for chunks that a helper has begun, so it does all the work if the other threads are busy.
class Team {
 public:
  using Work = FunctionRef<void(std::size_t begin, std::size_t end)>;

  /// Calls `lead` with a team of at most this many of the threads in use.
  static void run(std::size_t most_threads, FunctionRef<void(Team&)> lead);

  /// Calls `work` for runs of up to `chunk` items, on any member and in any order. Only the leader may call it.
  void for_each(std::size_t count, std::size_t chunk, Work work) {
    if (count > chunk && !shares_.empty()) {
      share_out(count, chunk, work);
    } else if (count > 0) {
      work(0, count);
    }
  }

 private:
  /// The chunks of a member's share that nobody has claimed: the next in the low half, and the end in the high one.
  struct alignas(64) Share {
    std::atomic<std::uint64_t> range{0};
  };

  explicit Team(std::size_t members) : shares_(members) {}

  void share_out(std::size_t count, std::size_t chunk, Work work);
  /// These two return whether they found any work.
  bool work_through(std::size_t share, bool is_own);
  bool steal(std::size_t member);

  std::vector<Share> shares_;
  const Work* work_ = nullptr;
  std::size_t count_ = 0;
  std::size_t chunk_ = 0;
  std::exception_ptr failure_;
  std::atomic_flag failed_;
  alignas(64) std::atomic<std::size_t> unfinished_{0};
};

}  // namespace wobble
