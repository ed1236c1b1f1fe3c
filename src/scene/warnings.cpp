#include "scene/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace wobble {
namespace {

/// The longer of the file's duration and an override's: a flag that cuts the clip short leaves things out on purpose.
Rational full_duration(const Scene& scene, const Node* node) {
  Rational written = Scene{}.duration;
  if (node != nullptr) {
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
  std::set<std::pair<const Source*, std::size_t>> warned;  // staggered copies start at one place and at many times
  for (const Onset& onset : reader.onsets) {
    const bool simulated = onset.section == "objects" || onset.section == "world" || onset.section == "rules";
    const double end = simulated ? simulated_end : clip_end;
    if (onset.time < end || (onset.time == end && simulated && stands_at_end)) continue;
    if (!warned.emplace(onset.place.source, onset.place.offset).second) continue;
    reader.diagnostics.warn(
        onset.place, fmt::format("{} at {:.7g} s, and the clip ends at {:.7g} s{}, so that has no effect; use earlier "
                                 "times, or lengthen 'duration'",
                                 onset.what, onset.time, end, end == clip_end ? "" : " of simulated time"));
  }
}

void warn_of_unaffected(const Scene& scene, Reader& reader) {
  std::set<std::pair<const Source*, std::size_t>> seen;  // an alias or a repeat can bring a long list many times
  for (const ListedObject& object : reader.names.objects()) {
    const Node* const affects = object.node->find("affects");
    if (affects == nullptr || !seen.emplace(affects->place.source, affects->place.offset).second) continue;
    for (const Node* name : affects->is_list() ? affects->children : std::vector{affects}) {
      const ObjectSet ids = reader.names.all({&name, 1}, object.group);
      if (ids->empty() || std::ranges::any_of(*ids, [&](ObjectId id) { return scene.spec(id).feels_disturbances; }))
        continue;
      reader.diagnostics.warn(
          name->place, fmt::format("'affects' has no effect on {}: a disturbance pushes only dynamic bodies and gels "
                                   "that are not animated, and chains with 'drift: true'; make it one, or leave it out",
                                   quote(name->text)));
    }
  }
}

}  // namespace

void warn_across_scene(const Scene& scene, const Node* written_duration, Reader& reader) {
  warn_of_late_onsets(scene, full_duration(scene, written_duration), reader);
  warn_of_unaffected(scene, reader);
  if (scene.context.bpm && !reader.counted_beats) {
    Written(*scene.tree, reader)
        .warn("bpm", "'bpm' has no effect without a time in beats; remove it, or write one such as 2b");
  }
}

}  // namespace wobble
