#pragma once

#include <algorithm>
#include <cmath>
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

  Animated() : Animated(T{}) {}
  Animated(T constant) : keys_{Key{.value = std::move(constant)}} {}
  /// There must be a key, and times must not fall. Two keys at one time make a jump.
  explicit Animated(std::vector<Key> keys, Repeat repeat = Repeat::hold) : keys_(std::move(keys)), repeat_(repeat) {}

  bool constant() const { return keys_.size() == 1; }
  const std::vector<Key>& keys() const { return keys_; }
  Repeat repeat() const { return repeat_; }

  T at(double time) const {
    if (constant()) return keys_.front().value;
    const double now = repeated_time(time, keys_.front().time, keys_.back().time, repeat_);
    const auto next = std::ranges::partition_point(keys_, [&](const Key& key) { return has_reached(now, key.time); });
    if (next == keys_.begin()) return next->value;
    const Key& previous = *(next - 1);
    if (next == keys_.end()) return previous.value;
    return mix(previous.value, next->value, next->ease((now - previous.time) / (next->time - previous.time)));
  }

 private:
  std::vector<Key> keys_;
  Repeat repeat_ = Repeat::hold;
};

}  // namespace wobble
