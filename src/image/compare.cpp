#include "image/compare.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "base/text.hpp"

namespace wobble {
namespace {

int distance(Pixel a, Pixel b) {
  if (a.a == 0 && b.a == 0) return 0;
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

Pixel mark_of(Pixel expected, Pixel actual, int tolerance) {
  const int apart = distance(expected, actual);
  if (apart > tolerance) return {255, static_cast<std::uint8_t>(std::max(220 - 3 * apart, 40)), 40, 255};
  if (apart > 0) return {60, 130, 255, 255};
  const int brightness = (2 * expected.r + 5 * expected.g + expected.b) / 8 * expected.a / 255;
  const auto grey = static_cast<std::uint8_t>(16 + brightness / 3);
  return {grey, grey, grey, 255};
}

void paste(const Image& picture, int left, Image& sheet) {
  for (int y = 0; y < picture.height(); ++y) std::ranges::copy(picture.row(y), sheet.row(y).begin() + left);
}

}  // namespace

std::string Difference::to_string() const {
  if (expected_size != actual_size) {
    return fmt::format("the size is {}x{}, and was {}x{}", actual_size.width, actual_size.height, expected_size.width,
                       expected_size.height);
  }
  if (pixels == 0) return "no pixel differs";
  const std::string levels = counted(largest, "level");
  if (pixels == 1) return fmt::format("1 pixel differs by {}, at ({}, {})", levels, box.left, box.top);
  const double percent = 100.0 * static_cast<double>(pixels) / static_cast<double>(actual_size.pixel_count());
  return fmt::format("{} pixels ({}%) differ by up to {}, in {}x{} at ({}, {})", pixels,
                     percent < 0.01 ? "under 0.01" : fmt::format("{:.2f}", percent), levels, box.width(), box.height(),
                     box.left, box.top);
}

Difference compare(const Image& expected, const Image& actual, int tolerance) {
  Difference difference{expected.size(), actual.size()};
  if (expected.size() != actual.size()) return difference;
  for (int y = 0; y < expected.height(); ++y) {
    if (std::memcmp(expected.row(y).data(), actual.row(y).data(), expected.row(y).size_bytes()) == 0) continue;
    for (int x = 0; x < expected.width(); ++x) {
      const int apart = distance(expected.at(x, y), actual.at(x, y));
      if (apart <= tolerance) continue;
      ++difference.pixels;
      difference.box = difference.box.joined({x, y, x + 1, y + 1});
      if (apart > difference.largest) {
        difference.largest = apart;
        difference.worst_x = x;
        difference.worst_y = y;
      }
    }
  }
  return difference;
}

Image draw_difference(const Image& expected, const Image& actual, int tolerance) {
  Image picture({std::max(expected.width(), actual.width()), std::max(expected.height(), actual.height())},
                {200, 40, 200, 255});
  for (int y = 0; y < std::min(expected.height(), actual.height()); ++y) {
    for (int x = 0; x < std::min(expected.width(), actual.width()); ++x) {
      picture.at(x, y) = mark_of(expected.at(x, y), actual.at(x, y), tolerance);
    }
  }
  return picture;
}

Image draw_comparison(const Image& expected, const Image& actual, int tolerance) {
  constexpr int gap = 8;
  const Image difference = draw_difference(expected, actual, tolerance);
  const int step = difference.width() + gap;
  Image sheet({3 * step - gap, difference.height()}, {128, 128, 128, 255});
  paste(expected, 0, sheet);
  paste(actual, step, sheet);
  paste(difference, 2 * step, sheet);
  return sheet;
}

}  // namespace wobble
