#include "scene/checkpoints/checkpointer.hpp"

#include <algorithm>
#include <chrono>
#include <ranges>

namespace wobble {
namespace {

/// A shorter way is quicker to simulate than to look up.
constexpr Tick long_way = ticks_per_second / 5;

double wall_seconds_of(FunctionRef<void()> work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

void Checkpointer::count_work(FunctionRef<void()> simulate) { work_ += wall_seconds_of(simulate); }

void Checkpointer::set_out(Tick from, Tick to, bool needs_events, FunctionRef<bool(std::string_view)> load) {
  destination_.reset();
  if (to - from < long_way) return;
  if (destinations_left_ > 0) destination_ = to;
  const std::vector<CheckpointId> found = store_->find(motion_);
  for (const CheckpointId& id : found | std::views::reverse) {
    if (id.tick > to || id.tick < from + long_way / 4 || (needs_events && !id.has_events)) continue;
    if (const std::optional<std::string> bytes = store_->get(id); bytes && load(*bytes)) {
      last_ = id.tick;
      work_ = 0;
      return;
    }
  }
}

void Checkpointer::pass(Tick tick, bool has_events, FunctionRef<std::string()> save) {
  // However large the state is, saving it takes a small share of the time.
  constexpr double work_per_cost = 12;
  const bool is_destination = tick == destination_;
  const double interval = std::max(store_->policy().interval, work_per_cost * cost_);
  if (work_ <= (is_destination ? interval / 8 : interval)) return;

  // An earlier run may have left one about here.
  const Tick slack = is_destination ? 0 : (tick - last_) / 2;
  const bool is_covered = std::ranges::any_of(store_->find(motion_), [&](const CheckpointId& id) {
    return std::abs(id.tick - tick) <= slack && id.has_events >= has_events;
  });
  if (!is_covered) cost_ = wall_seconds_of([&] { store_->put({motion_, tick, has_events}, save()); });
  if (is_destination) --destinations_left_;
  last_ = tick;
  work_ = 0;
}

}  // namespace wobble
