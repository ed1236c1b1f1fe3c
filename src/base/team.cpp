#include "base/team.hpp"

#include <algorithm>
#include <thread>

#include "base/parallel.hpp"

namespace wobble {
namespace {

/// A stolen chunk has to be fetched from the other core's cache, and back again in the next loop, which costs more than
/// the work on it. So a thread that has finished its share waits this many spins, some microseconds, before it steals.
constexpr int patience = 400;

/// Waits a little. After a while it yields, in case the thread that it waits for has no core.
void back_off(int& spins) {
  if (++spins > 2000) return std::this_thread::yield();
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

}  // namespace

void Team::run(std::size_t most_threads, FunctionRef<void(Team&)> lead) {
  const std::size_t members = most_threads > 1 ? std::min<std::size_t>(most_threads, thread_count()) : 1;
  Team team(members > 1 ? members : 0);
  if (members == 1) return lead(team);

  std::atomic<std::size_t> arrivals{0};
  std::atomic<bool> over{false};
  std::exception_ptr failure;
  parallel_for(members, [&](std::size_t) {
    // The first to arrive leads, so no helper can wait for a leader that has no thread.
    if (const std::size_t member = arrivals++; member > 0) {
      for (int spins = 0; !over.load(std::memory_order_relaxed); back_off(spins)) {
        if (team.work_through(member, true) || (spins % patience == patience - 1 && team.steal(member))) spins = 0;
      }
      return;
    }
    try {
      lead(team);
    } catch (...) {
      failure = std::current_exception();
    }
    over = true;
  });
  if (failure) std::rethrow_exception(failure);
}

void Team::share_out(std::size_t count, std::size_t chunk, Work work) {
  const std::size_t chunks = (count + chunk - 1) / chunk;
  work_ = &work;
  count_ = count;
  chunk_ = chunk;
  unfinished_.store(chunks, std::memory_order_relaxed);
  const auto start = [&](std::uint64_t member) { return (member * chunks + shares_.size() / 2) / shares_.size(); };
  const auto share_of = [&](std::size_t member) { return start(member + 1) << 32 | start(member); };
  for (std::size_t member = shares_.size(); member-- > 0;)
    shares_[member].range.store(share_of(member), std::memory_order_release);
  work_through(0, true);
  // A share that is still whole has no thread.
  if (shares_.back().range.load(std::memory_order_relaxed) == share_of(shares_.size() - 1)) steal(0);
  for (int spins = 0; unfinished_.load(std::memory_order_acquire) > 0; back_off(spins)) {
    if (spins == patience) steal(0);
  }
  work_ = nullptr;
  if (failure_) std::rethrow_exception(failure_);
}

bool Team::steal(std::size_t member) {
  bool any = false;
  for (std::size_t turn = 1; turn < shares_.size(); ++turn)
    any |= work_through((member + turn) % shares_.size(), false);
  return any;
}

bool Team::work_through(std::size_t share, bool is_own) {
  std::size_t finished = 0;
  std::atomic<std::uint64_t>& range = shares_[share].range;
  // The owner works from the front and others from the back, so few chunks change their core from loop to loop.
  const std::uint64_t claim = is_own ? 1 : -(std::uint64_t{1} << 32);
  for (std::uint64_t seen = range.load(std::memory_order_relaxed); static_cast<std::uint32_t>(seen) < seen >> 32;) {
    if (!range.compare_exchange_weak(seen, seen + claim, std::memory_order_acquire)) continue;
    // The leader cannot start another loop before this chunk is finished, so the loop's description is safe to read.
    const std::size_t begin = (is_own ? static_cast<std::uint32_t>(seen) : (seen >> 32) - 1) * chunk_;
    try {
      (*work_)(begin, std::min(begin + chunk_, count_));
    } catch (...) {
      if (!failed_.test_and_set()) failure_ = std::current_exception();
    }
    ++finished;
    seen += claim;
  }
  if (finished > 0) unfinished_.fetch_sub(finished, std::memory_order_release);
  return finished > 0;
}

}  // namespace wobble
