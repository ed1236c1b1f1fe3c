#include "batch/resume.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "base/atomic_file.hpp"
#include "base/parallel.hpp"
#include "batch/provenance.hpp"

namespace wobble {
namespace {

/// Whether these selections of a render's scene hold all of the render's own.
bool cover(const std::set<std::string>& selections, const RenderRecord& render) {
  std::vector<int> uncovered = selection_of(render);
  RenderRecord earlier = render;
  for (const std::string& selection : selections) {
    earlier.selection = selection;
    const std::vector<int> frames = selection_of(earlier);
    std::erase_if(uncovered, [&](int frame) { return std::ranges::binary_search(frames, frame); });
  }
  return uncovered.empty();
}

}  // namespace

std::vector<int> frames_to_resume(const Destination& destination, const std::vector<int>& frames,
                                  const RenderRecord& render) {
  std::vector<int> wanted;
  std::set<std::string> kept_selections;
  bool sound_kept = false;
  std::mutex mutex;
  parallel_for(frames.size(), [&](std::size_t i) {
    const PngFacts facts = inspect_png_file(destination.path_of(frames[i])).value_or(PngFacts());
    const auto& record = facts.record;
    const bool good = record && !record->retouched && record->frame == frames[i] &&
                      record->render.digest == render.digest && facts.has_mix_chunk == render.has_mix;
    const std::scoped_lock lock(mutex);
    if (good) {
      kept_selections.insert(record->render.selection);
      sound_kept = sound_kept || record->render.sound == render.sound;
    } else {
      wanted.push_back(frames[i]);
    }
  });
  std::ranges::sort(wanted);

  // Frames of a smaller selection are kept, but one must record this one, or nobody would miss the other shards.
  // Likewise, one must know the way to a sound that has moved.
  const bool informed = sound_kept && cover(kept_selections, render);
  if (wanted.empty() && !frames.empty() && !informed) return {frames.front()};
  return wanted;
}

void clear_leftovers(const Destination& destination, const std::vector<int>& frames) {
  if (destination.is_standard_output()) return;
  std::vector<std::filesystem::path> paths;
  if (destination.is_sequence()) {
    for (const int frame : frames) paths.push_back(destination.path_of(frame));
  } else {
    paths.emplace_back(destination.out);
  }
  remove_leftovers(paths);
}

}  // namespace wobble
