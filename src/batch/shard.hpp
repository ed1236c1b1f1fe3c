#pragma once

#include <cstdint>
#include <vector>

namespace wobble {

/// One of several near-equal runs of frames, which together hold each frame once.
struct Shard {
  /// From 1 to `count`.
  int number = 1;
  int count = 1;

  /// It is empty if there are too few frames to go round.
  std::vector<int> part_of(const std::vector<int>& frames) const {
    const auto cut = [&](std::int64_t shards) { return frames.begin() + std::ssize(frames) * shards / count; };
    return {cut(number - 1), cut(number)};
  }
};

}  // namespace wobble
