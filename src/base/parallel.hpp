// The project's face of oneTBB, whose headers are slow to compile.
#pragma once

#include <cstddef>

#include "base/function_ref.hpp"

namespace wobble {

/// The cores that this process may use, by its affinity mask and its CPU quota.
int available_cores();

/// Runs `work`, in which the functions below use `threads` threads.
void with_threads(int threads, FunctionRef<void()> work);

/// The threads in use here.
int thread_count();

/// Calls `work(i)` for each i below `count`, on any thread and in any order. While the caller waits it takes no
/// unrelated work, so thread-local scratch space stays its own. An exception cancels the rest and is passed on.
void parallel_for(std::size_t count, FunctionRef<void(std::size_t)> work);

/// Calls `work(begin, end)` for runs of `chunk` items. The cuts do not depend on the number of threads.
void parallel_chunks(std::size_t count, std::size_t chunk, FunctionRef<void(std::size_t, std::size_t)> work);

/// Calls `work(i)` for each i below `count`, starting them in order and a few at a time. Each may use the other
/// functions here, and threads that find no job left help with those. An exception stops the rest and is passed on.
void run_jobs(std::size_t count, FunctionRef<void(std::size_t)> work);

/// Passes items through three overlapping stages. Each item lives in one of `slots` slots, whose number the stages get:
/// `produce` fills one free slot after another until it returns false, `transform` runs on several at once, and
/// `consume` gets them in order.
void run_pipeline(std::size_t slots, FunctionRef<bool(std::size_t)> produce, FunctionRef<void(std::size_t)> transform,
                  FunctionRef<void(std::size_t)> consume);

}  // namespace wobble
