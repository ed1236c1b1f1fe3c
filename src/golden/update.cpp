#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "golden/examine.hpp"
#include "golden/motion.hpp"
#include "golden/pictures.hpp"

namespace wobble {
namespace {

/// Fills in the manifest's pixel hashes, and returns the frames that were written.
std::vector<int> store_frames(const Scene& scene, const TestPlan& plan, const GoldenStore& store, Manifest& manifest) {
  std::vector<std::uint8_t> kept(plan.frames.size());
  const auto examine = [&](std::size_t i, const Image& actual) {
    const int frame = plan.frames[i];
    const std::optional<Image> golden = unless_damaged([&] { return store.read_frame(frame); });
    // One that passes only by the scene's tolerance stays too, so that small changes cannot add up unseen.
    const bool passes = golden && !compare(*golden, actual, scene.golden.tolerance).exceeds(allowance_of(scene));
    if (!passes) store.write_frame(frame, actual);
    kept[i] = passes ? 1 : 0;
    manifest.frames.at(frame).pixels = pixel_hash(passes ? *golden : actual);
  };
  std::vector<int> written;
  draw_golden_frames(scene, plan, examine, [&](std::size_t i, const Image&) {
    if (kept[i] == 0) written.push_back(plan.frames[i]);
  });
  return written;
}

}  // namespace

void update_scene(const Scene& scene, const GoldenStore& store, Verdict& verdict) {
  const TestPlan plan = plan_test(scene);
  const std::optional<Manifest> earlier = unless_damaged([&] { return store.read_manifest(); });
  const std::vector<int> stale = store.frames_beyond(plan.frames);
  store.refuse_foreign_frames(plan.frames);

  Manifest manifest;
  verdict.findings = check_motion(scene, plan, [&](int frame, const Snapshot& snapshot) {
    manifest.frames[frame].state = FrameState::of(snapshot).condensed();
  });
  if (!verdict.findings.empty()) {
    verdict.notes.emplace_back("its goldens were not updated; mend the scene or its `expect` first");
    return;
  }

  // The manifest comes last. After an interruption it then disowns the new pictures, and the next update finishes.
  const std::vector<int> written = store_frames(scene, plan, store, manifest);
  for (const int frame : stale) store.remove_frame(frame);
  if (earlier != manifest) store.write_manifest(manifest);

  std::vector<std::string> deeds;
  if (!written.empty()) deeds.push_back("stored " + frames_in_words(written));
  if (!stale.empty()) deeds.push_back("removed " + frames_in_words(stale));
  if (deeds.empty() && earlier != manifest) deeds.emplace_back("stored the manifest; the pictures are the same");
  verdict.updated = !deeds.empty();
  verdict.summary =
      verdict.updated ? fmt::to_string(fmt::join(deeds, "; ")) : counted(std::ssize(plan.frames), "frame");
}

}  // namespace wobble
