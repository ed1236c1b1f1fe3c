#include "encode/slow_gradients.hpp"

#include <algorithm>
#include <cstdlib>

namespace wobble {
namespace {

int levels_between(Pixel a, Pixel b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// Walks away from the pixel in each direction, in growing steps, to the first other colour. On a slow gradient that is
/// only a few levels away.
bool lies_on_gradient(const Image& image, int x, int y) {
  constexpr int most_levels = 5;
  const Pixel own = image.at(x, y);
  for (const auto& [across, down] : {std::pair(0, 1), std::pair(0, -1), std::pair(1, 0), std::pair(-1, 0)}) {
    for (int step = gradient_block / 2; step <= 8 * gradient_block; step *= 2) {
      const Pixel other = image.at(std::clamp(x + across * step, 0, image.width() - 1),
                                   std::clamp(y + down * step, 0, image.height() - 1));
      if (other == own) continue;
      if (levels_between(own, other) <= most_levels) return true;
      break;
    }
  }
  return false;
}

}  // namespace

std::vector<ColumnRun> slow_gradients_in(const Image& image, int top) {
  std::vector<ColumnRun> runs;
  const int y = std::min(top + gradient_block / 2, image.height() - 1);
  for (int left = 0; left < image.width(); left += gradient_block) {
    const bool is_gradient = lies_on_gradient(image, std::min(left + gradient_block / 2, image.width() - 1), y);
    if (runs.empty() || runs.back().is_gradient != is_gradient) runs.push_back({left, left, is_gradient});
    runs.back().right = std::min(left + gradient_block, image.width());
  }
  return runs;
}

}  // namespace wobble
