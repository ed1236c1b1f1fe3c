// A pixel is counted when it appears as though it would stay to the end of the clip, and the rest is taken back when it
// changes. The totals are exact, and a still pixel costs only a comparison.
#include "encode/palette/census.hpp"

#include <algorithm>
#include <cstring>

namespace wobble {
namespace {

constexpr int table_bits = 18;
constexpr std::size_t table_size = std::size_t{1} << table_bits;

/// Each pool is a cube of eight levels a side.
constexpr std::size_t pool_count = std::size_t{32} * 32 * 32;
constexpr std::size_t pool_of(Pixel pixel) { return pixel.r >> 3 << 10 | pixel.g >> 3 << 5 | pixel.b >> 3; }

}  // namespace

ColourCensus::ColourCensus(std::int64_t frame_count)
    : frames_left_(frame_count), entries_(table_size), pools_(pool_count) {}

void ColourCensus::add(const Image& frame) {
  if (previous_.size() != frame.size()) previous_ = Image(frame.size());  // clear pixels, which are never counted
  for (int y = 0; y < frame.height(); ++y) {
    const auto row = frame.row(y);
    const auto earlier = previous_.row(y);
    saw_clear_ = saw_clear_ || key_of(row[0]) == clear_key;  // a wholly clear row may look unchanged
    if (std::memcmp(row.data(), earlier.data(), row.size_bytes()) == 0) continue;
    count_changes(row, earlier);
    std::ranges::copy(row, earlier.begin());
  }
  --frames_left_;
}

void ColourCensus::count_changes(std::span<const Pixel> row, std::span<const Pixel> earlier) {
  for (std::size_t x = 0; x < row.size();) {
    const std::size_t start = x;
    while (x < row.size() && row[x] == row[start] && earlier[x] == earlier[start]) ++x;
    saw_clear_ = saw_clear_ || key_of(row[start]) == clear_key;
    if (row[start] == earlier[start]) continue;
    const std::int64_t amount = static_cast<std::int64_t>(x - start) * frames_left_;
    count(row[start], amount);
    count(earlier[start], -amount);
  }
}

void ColourCensus::count(Pixel pixel, std::int64_t amount) {
  const ColourKey key = key_of(pixel);
  if (key == clear_key) return;
  std::size_t slot = slot_of(key, table_bits);
  while (entries_[slot].key != key && entries_[slot].key != clear_key) slot = (slot + 1) % table_size;
  Entry& entry = entries_[slot];
  if (entry.key == clear_key && entries_used_ < table_size / 2) {
    entry.key = key;
    ++entries_used_;
  }
  if (entry.key == key) {
    entry.count += amount;
    entry.arrivals += amount > 0 ? 1 : 0;
    return;
  }
  Pool& pool = pools_[pool_of(pixel)];
  pool.count += amount;
  pool.arrivals += amount > 0 ? 1 : 0;
  for (std::size_t channel = 0; channel < 3; ++channel) pool.sums[channel] += amount * rgb_of(key)[channel];
}

std::vector<ColourCount> ColourCensus::colours() const {
  std::vector<ColourCount> colours;
  for (const Entry& entry : entries_) {
    if (entry.count > 0) colours.push_back({rgb_of(entry.key), entry.count, entry.arrivals});
  }
  for (const Pool& pool : pools_) {
    if (pool.count <= 0) continue;
    const auto mean = [&](std::size_t channel) {
      return static_cast<int>((pool.sums[channel] + pool.count / 2) / pool.count);
    };
    colours.push_back({{mean(0), mean(1), mean(2)}, pool.count, pool.arrivals});
  }
  return colours;
}

}  // namespace wobble
