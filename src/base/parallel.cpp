#include "base/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>
#include <vector>

#include "base/cpu_quota.hpp"

namespace wobble {
namespace {

/// Under `ulimit -v`, each thread's stack and malloc arena take some 70 MB of the allowance before it does any work.
int affordable(int threads) {
  constexpr rlim_t share = rlim_t{200} << 20;
  rlimit address_space{};
  if (::getrlimit(RLIMIT_AS, &address_space) != 0) return threads;
  return static_cast<int>(std::clamp<rlim_t>(address_space.rlim_cur / share, 1, threads));
}

/// The slot that was freed last is used first: its buffers are still in the cache, and spare slots may never be
/// touched.
class FreeSlots {
 public:
  explicit FreeSlots(std::size_t count) : slots_(count) { std::iota(slots_.rbegin(), slots_.rend(), 0); }

  std::size_t take() {
    const std::scoped_lock lock(mutex_);
    const std::size_t slot = slots_.back();
    slots_.pop_back();
    return slot;
  }
  void give_back(std::size_t slot) {
    const std::scoped_lock lock(mutex_);
    slots_.push_back(slot);
  }

 private:
  std::mutex mutex_;
  std::vector<std::size_t> slots_;
};

}  // namespace

int available_cores() {
  // TBB heeds only the affinity mask. More threads than the quota would be stopped for most of each period.
  const int cores = tbb::info::default_concurrency();
  return std::min(cores, cpu_quota().value_or(cores));
}

void with_threads(int threads, FunctionRef<void()> work) {
  threads = affordable(threads);
  // Without this, TBB would start no more threads than there are cores.
  const tbb::global_control allowance(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> work) {
  if (count <= 1 || thread_count() == 1) {
    for (std::size_t i = 0; i < count; ++i) work(i);
    return;
  }
  // A context of its own: a failure elsewhere must not cut this loop short and let its caller go on with half a result.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner(), context); });
}

void parallel_chunks(std::size_t count, std::size_t chunk, FunctionRef<void(std::size_t, std::size_t)> work) {
  parallel_for((count + chunk - 1) / chunk, [&](std::size_t i) { work(i * chunk, std::min(count, (i + 1) * chunk)); });
}

void run_jobs(std::size_t count, FunctionRef<void(std::size_t)> work) {
  // Each job holds memory of its own, and beyond this many they can keep the threads busy from inside.
  constexpr std::size_t most_at_once = 16;
  std::atomic<std::size_t> next = 0;
  tbb::task_group workers;
  for (std::size_t i = 0; i < std::min<std::size_t>(thread_count(), most_at_once); ++i) {
    workers.run([&] {
      // In isolation, or a job that waits would start another on top of itself.
      for (std::size_t job = 0; !tbb::is_current_task_group_canceling() && (job = next++) < count;)
        tbb::this_task_arena::isolate([&] { work(job); });
    });
  }
  workers.wait();
}

void run_pipeline(std::size_t slots, FunctionRef<bool(std::size_t)> produce, FunctionRef<void(std::size_t)> transform,
                  FunctionRef<void(std::size_t)> consume) {
  // At most `slots` items are under way, so there is always one to take.
  FreeSlots free_slots(slots);
  const auto first = [&](tbb::flow_control& flow) {
    const std::size_t slot = free_slots.take();
    if (!produce(slot)) flow.stop();
    return slot;
  };
  const auto second = [&](std::size_t slot) {
    transform(slot);
    return slot;
  };
  const auto third = [&](std::size_t slot) {
    consume(slot);
    free_slots.give_back(slot);
  };
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_pipeline(slots,
                         tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, first) &
                             tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, second) &
                             tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, third),
                         context);
}

}  // namespace wobble
