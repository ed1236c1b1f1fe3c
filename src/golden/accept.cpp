#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/version.hpp"
#include "golden/examine.hpp"
#include "image/read_image.hpp"

namespace wobble {
namespace {

Image read_reported_frame(const ReportFolder& report, const std::string& scene, int frame, const Manifest& manifest) {
  const std::filesystem::path path = report.path() / ReportFolder::actual_name(scene, frame);
  Image image = read_image(path);
  if (pixel_hash(image) != manifest.frames.at(frame).pixels) {
    throw InputError(fmt::format("{} is not the picture that the report's run drew; download or make the report again",
                                 quote(path.string())));
  }
  return image;
}

bool holds_picture(const GoldenStore& store, int frame, const std::string& pixels) {
  const std::optional<Image> golden = unless_damaged([&] { return store.read_frame(frame); });
  return golden && pixel_hash(*golden) == pixels;
}

}  // namespace

void accept_scene(const ReportedScene& reported, const ReportFolder& report, const GoldenStore& store,
                  Verdict& verdict) {
  verdict.summary = "no failing frame in the report";
  if (reported.failed_frames.empty()) return;
  if (!reported.manifest) {
    verdict.findings.push_back({Finding::Kind::expect,
                                "its `expect` failed in the report, so its pictures were not "
                                "stored; mend the scene or its `expect` first"});
    return;
  }

  const Manifest& offered = *reported.manifest;
  const std::optional<Manifest> earlier = unless_damaged([&] { return store.read_manifest(); });
  std::vector<int> frames;
  frames.reserve(offered.frames.size());
  for (const auto& [frame, entry] : offered.frames) frames.push_back(frame);
  store.refuse_foreign_frames(frames);
  // Each is read twice, as they may not all fit in memory.
  for (const int frame : reported.failed_frames) read_reported_frame(report, verdict.name, frame, offered);

  Manifest manifest = earlier.value_or(Manifest{});
  manifest.revision = offered.revision;
  std::vector<int> written;
  for (const auto& [frame, entry] : offered.frames) {
    if (!holds_picture(store, frame, entry.pixels)) {
      // A golden that passed there and is another one here keeps its own entry.
      if (!std::ranges::binary_search(reported.failed_frames, frame)) continue;
      store.write_frame(frame, read_reported_frame(report, verdict.name, frame, offered));
      written.push_back(frame);
    }
    manifest.frames[frame] = entry;
  }
  if (earlier != manifest) store.write_manifest(manifest);

  verdict.updated = !written.empty() || earlier != manifest;
  verdict.summary = !written.empty()  ? "stored " + frames_in_words(written)
                    : verdict.updated ? "stored the manifest; the pictures are the same"
                                      : "it has the report's pictures already";
  if (offered.revision != engine_revision) {
    verdict.notes.push_back(
        fmt::format("the report is from engine revision {}, and this is revision {}, which may draw "
                    "other pictures",
                    offered.revision, engine_revision));
  }
}

}  // namespace wobble
