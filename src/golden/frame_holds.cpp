#include "golden/frame_holds.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "scene/scene.hpp"

namespace wobble {
namespace {

/// What is known of the side that a clip is compared with.
struct Cadence {
  std::int64_t frames = 0;
  /// Of one frame, or 0.
  double period = 0;
};

double length_of(const ClipTiming& clip) { return std::accumulate(clip.durations.begin(), clip.durations.end(), 0.0); }
std::int64_t frames_in(const Holds& holds) { return std::accumulate(holds.begin(), holds.end(), std::int64_t{0}); }

/// Whether one rounding of a time may give both. Two units apart is another time.
bool round_alike(double a, double b, double unit) { return std::abs(a - b) < 1.5 * unit; }

/// The nearest whole numbers of frames. Empty if there is no period, or no clip could have that many.
Holds holds_at(const ClipTiming& clip, double period) {
  if (period <= 0 || length_of(clip) / period > Scene::max_frames) return {};
  Holds holds;
  for (const double duration : clip.durations)
    holds.push_back(std::max(1, static_cast<int>(std::round(duration / period))));
  return holds;
}

/// The same, or empty unless they explain every delay to within the format's rounding.
Holds exact_holds_at(const ClipTiming& clip, double period) {
  Holds holds = holds_at(clip, period);
  for (std::size_t i = 0; i < holds.size(); ++i) {
    if (std::abs(clip.durations[i] - holds[i] * period) > 0.999 * clip.delay_unit) return {};
  }
  return holds;
}

/// Takes the shortest delays for single frames, and makes a whole number of those fill the clip.
double own_period(const ClipTiming& clip) {
  const double shortest = std::ranges::min(clip.durations);
  if (shortest <= 0) return 0;
  double sum = 0;
  int count = 0;
  for (const double duration : clip.durations) {
    if (!round_alike(duration, shortest, clip.delay_unit)) continue;
    sum += duration;
    ++count;
  }
  return length_of(clip) / std::round(length_of(clip) * count / sum);
}

Holds holds_against(const ClipTiming& clip, Cadence other) {
  const bool as_many = std::ssize(clip.durations) == other.frames;
  const auto [shortest, longest] = std::ranges::minmax(clip.durations);
  if (as_many && round_alike(shortest, longest, clip.delay_unit)) return {};
  // libwebp makes a still of a clip in which nothing changes, and its length is lost.
  if (clip.durations.size() == 1 && longest == 0) return {static_cast<int>(std::max<std::int64_t>(other.frames, 1))};

  // At one rate, a longer or shorter hold is a difference. At two, timing is not compared.
  Holds holds = exact_holds_at(clip, other.period);
  if (std::ranges::count(holds, 1) > 0 || (!holds.empty() && frames_in(holds) == other.frames)) return holds;
  if (as_many) return {};
  holds = exact_holds_at(clip, length_of(clip) / static_cast<double>(std::max<std::int64_t>(other.frames, 1)));
  return frames_in(holds) == other.frames ? holds : holds_at(clip, own_period(clip));
}

/// Whether they store as many pictures, for the same times or at two rates.
bool merged_alike(const ClipTiming& a, const ClipTiming& b) {
  if (a.durations.size() != b.durations.size()) return false;
  const auto alike = [&](double x, double y) { return round_alike(x, y, std::max(a.delay_unit, b.delay_unit)); };
  return std::ranges::equal(a.durations, b.durations, alike) ||
         !alike(std::ranges::min(a.durations), std::ranges::min(b.durations));
}

}  // namespace

std::array<Holds, 2> match_holds(const std::array<ClipTiming, 2>& sides) {
  const auto merges = [&](std::size_t side) { return sides[side].delay_unit > 0; };
  if (sides[0].durations.empty() || sides[1].durations.empty() || (!merges(0) && !merges(1))) return {};
  if (merges(0) && merges(1) && merged_alike(sides[0], sides[1])) return {};

  // The side that is known best sets the cadence: one that merges nothing, or else the one with more pictures.
  const std::size_t known = !merges(0) || (merges(1) && sides[0].durations.size() >= sides[1].durations.size()) ? 0 : 1;
  std::array<Holds, 2> holds;
  if (merges(known)) holds[known] = holds_at(sides[known], own_period(sides[known]));
  const std::int64_t frames = holds[known].empty() ? std::ssize(sides[known].durations) : frames_in(holds[known]);
  holds[1 - known] = holds_against(sides[1 - known], {frames, length_of(sides[known]) / static_cast<double>(frames)});
  return holds;
}

}  // namespace wobble
