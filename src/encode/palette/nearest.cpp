#include "encode/palette/nearest.hpp"

#include <algorithm>

namespace wobble {

NearestColour::NearestColour(const Palette& palette) {
  for (const Rgb& colour : palette) {
    by_brightness_.push_back({brightness_of(colour), static_cast<int>(by_brightness_.size()), colour});
  }
  std::ranges::sort(by_brightness_);
}

// Colours whose brightness differs by d are at least d / sqrt(3) apart, so the search spreads both ways from the
// colour's own brightness until nothing further out can win.
int NearestColour::index_for(const Rgb& colour) const {
  const int brightness = brightness_of(colour);
  int best_index = 0;
  int best_distance = 1 << 20;
  const auto try_next = [&](auto& next, const auto& end) {
    if (next == end) return false;
    const Entry& entry = *next++;
    if (const int distance = squared_distance(entry.colour, colour); distance < best_distance) {
      best_distance = distance;
      best_index = entry.index;
    }
    return (entry.brightness - brightness) * (entry.brightness - brightness) < 3 * best_distance;
  };
  auto brighter = std::ranges::lower_bound(by_brightness_, brightness, {}, &Entry::brightness);
  auto darker = std::make_reverse_iterator(brighter);
  for (bool up = true, down = true; up || down;) {
    up = up && try_next(brighter, by_brightness_.end());
    down = down && try_next(darker, by_brightness_.rend());
  }
  return best_index;
}

}  // namespace wobble
