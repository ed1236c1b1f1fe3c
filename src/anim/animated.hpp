#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "anim/easing.hpp"
#include "base/time.hpp"
#include "base/vec.hpp"

namespace wobble {

/// What happens after the last key.
enum class Repeat { hold, loop, mirror };

/// The time within `first`..`last` that `time` repeats. Times before `first` are left alone.
inline double repeated_time(double time, double first, double last, Repeat repeat) {
  const double span = last - first;
  if (repeat == Repeat::hold || span <= 0 || time <= first) return time;
  const double laps = std::floor((time - first + time_slack) / span);
  const double into_lap = std::max(time - first - laps * span, 0.0);
  const bool backwards = repeat == Repeat::mirror && std::fmod(laps, 2) == 1;
  return backwards ? last - into_lap : first + into_lap;
}

/// A value that is either constant or runs through keys. `mix(T, T, double)` must exist.
template <class T>
class Animated {
 public:
  struct Key {
    double time = 0;
    T value{};
    /// Shapes the way to this key.
    Easing ease;
  };

  Animated() = default;
  Animated(T constant) : first_(std::move(constant)) {}
  /// There must be a key, and times must not fall. Two keys at one time make a jump.
  explicit Animated(std::vector<Key> keys, Repeat repeat = Repeat::hold) : first_(keys.front().value) {
    if (keys.size() > 1) timeline_ = std::make_shared<const Timeline>(Timeline{std::move(keys), repeat});
  }

  bool constant() const { return timeline_ == nullptr; }
  /// The value before any key.
  const T& first() const { return first_; }
  /// A constant has none.
  std::span<const Key> keys() const { return constant() ? std::span<const Key>() : timeline_->keys; }
  Repeat repeat() const { return constant() ? Repeat::hold : timeline_->repeat; }

  [[gnu::always_inline]] T at(double time) const { return constant() ? first_ : between_keys(time); }

 private:
  struct Timeline {
    std::vector<Key> keys;
    Repeat repeat;
  };

  [[gnu::noinline]] T between_keys(double time) const {
    const auto& [all, repeats] = *timeline_;
    const double now = repeated_time(time, all.front().time, all.back().time, repeats);
    const auto next = std::ranges::partition_point(all, [&](const Key& key) { return has_reached(now, key.time); });
    if (next == all.begin()) return next->value;
    const Key& previous = *(next - 1);
    if (next == all.end()) return previous.value;
    return mix(previous.value, next->value, next->ease((now - previous.time) / (next->time - previous.time)));
  }

  // An object has dozens of these, nearly all constant, so a constant takes no memory of its own.
  T first_{};
  std::shared_ptr<const Timeline> timeline_;
};

}  // namespace wobble
