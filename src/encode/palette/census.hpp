#pragma once

#include <cstdint>
#include <vector>

#include "encode/palette/rgb.hpp"

namespace wobble {

struct ColourCount {
  Rgb colour{};
  std::int64_t count = 0;
  /// How often a run of such pixels appeared where there had been another colour.
  std::int64_t arrivals = 0;
};

/// Counts the colours of a whole clip, in memory that does not grow with its length. The first 131,072 colours are
/// counted one by one; any later ones are pooled with their near neighbours.
class ColourCensus {
 public:
  explicit ColourCensus(std::int64_t frame_count);

  /// The frames come in order, and all have one size.
  void add(const Image& frame);

  /// Once every frame is in: each colour that was seen, and on how many pixels.
  std::vector<ColourCount> colours() const;
  bool saw_clear() const { return saw_clear_; }

 private:
  struct Entry {
    ColourKey key = clear_key;  // marks a free entry
    std::int64_t count = 0;
    std::int64_t arrivals = 0;
  };
  struct Pool {
    std::array<std::int64_t, 3> sums{};
    std::int64_t count = 0;
    std::int64_t arrivals = 0;
  };

  void count_changes(std::span<const Pixel> row, std::span<const Pixel> earlier);
  void count(Pixel pixel, std::int64_t amount);

  std::int64_t frames_left_;
  Image previous_;
  std::vector<Entry> entries_;
  std::size_t entries_used_ = 0;
  std::vector<Pool> pools_;
  bool saw_clear_ = false;
};

}  // namespace wobble
