#include "scene/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace wobble {
namespace {

/// The longer of the file's duration and an override's: a flag that cuts the clip short leaves things out on purpose.
Rational full_duration(const Scene& scene, const Node& as_written) {
  Rational written = Scene{}.duration;
  if (const Node* node = as_written.find("duration")) {
    Diagnostics overridden;
    Reader reader(overridden);
    reader.context = scene.context;
    overridden.attempt(node->place, [&] { written = types::exact_time({0, Scene::max_seconds}).read(*node, reader); });
  }
  return std::max(scene.duration, written);
}

void warn_of_late_onsets(const Scene& scene, Rational duration, Reader& reader) {
  if (reader.onsets.empty()) return;
  const double clip_end = duration.to_double();
  const double simulated_end = scene.simulated_time(duration).to_double();
  // The end itself is shown only if `time_scale` has stopped there.
  const bool stands_at_end =
      scene.simulated_time(duration - std::min(duration, Rational(1, 10'000))) == scene.simulated_time(duration);
  for (const Onset& onset : reader.onsets) {
    const bool simulated = onset.section == "objects" || onset.section == "world";
    const double end = simulated ? simulated_end : clip_end;
    if (onset.time < end || (onset.time == end && simulated && stands_at_end)) continue;
    reader.diagnostics.warn(
        onset.place, fmt::format("{} at {:.7g} s, and the clip ends at {:.7g} s{}, so that has no effect; use earlier "
                                 "times, or lengthen 'duration'",
                                 onset.what, onset.time, end, end == clip_end ? "" : " of simulated time"));
  }
}

void warn_of_unaffected(const Scene& scene, Diagnostics& diagnostics) {
  const Node* const objects = scene.tree->find("objects");
  if (objects == nullptr) return;
  std::set<const Node*> seen;  // an alias can repeat a long list many times
  for (const Node* object : objects->children) {
    const Node* const affects = object->find("affects");
    if (affects == nullptr || !seen.insert(affects).second) continue;
    for (const Node* name : affects->is_list() ? affects->children : std::vector{affects}) {
      const ObjectSpec& spec = scene.spec(scene.ids_by_name.at(name->text));
      if (spec.feels_disturbances) continue;
      diagnostics.warn(name->place,
                       fmt::format("'affects' has no effect on {}: a disturbance pushes only dynamic bodies and gels "
                                   "that are not animated, and chains with 'drift: true'; make it one, or leave it out",
                                   quote(name->text)));
    }
  }
}

}  // namespace

void warn_across_scene(const Scene& scene, const Node& as_written, Reader& reader) {
  warn_of_late_onsets(scene, full_duration(scene, as_written), reader);
  warn_of_unaffected(scene, reader.diagnostics);
  if (scene.context.bpm && !reader.counted_beats) {
    Written(*scene.tree, reader)
        .warn("bpm", "'bpm' has no effect without a time in beats; remove it, or write one such as 2b");
  }
}

}  // namespace wobble
