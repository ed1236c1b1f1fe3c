#include "batch/provenance.hpp"

#include <map>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "scene/frame_list.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

void add_scene(Hash& hash, const Node& tree) {
  for (std::size_t entry = 0; entry < tree.entry_count(); ++entry) {
    const std::string key = lower_case(tree.key(entry).text);
    // The variables' values stand wherever they are used.
    if (key != "vars" && key != "golden" && key != "expect") tree.value(entry).add_to(hash.add_text(key));
  }
}

void add_view(Hash& hash, const View& view) {
  // Taken apart, so that a member cannot be added to View and forgotten here.
  const auto& [size, to_pixels, letterboxed, debug] = view;
  hash.add(size, to_pixels, letterboxed, debug);
}

/// A relative path stays true when a project is moved, and tells nothing about the machine.
fs::path seen_from(const fs::path& folder, const fs::path& file) {
  std::error_code failure;
  const fs::path relative = fs::relative(fs::absolute(file), fs::absolute(folder), failure);
  return relative.empty() ? fs::absolute(file) : relative;
}

}  // namespace

RenderRecord record_of(const Scene& scene, const View& view, Rational fps, const std::vector<int>& selection,
                       const Destination& destination) {
  std::map<fs::path, std::string> digests;
  const auto digest_of = [&](const fs::path& file) -> const std::string& {
    std::string& digest = digests[file];
    if (digest.empty()) digest = digest_of_file(file);
    return digest;
  };

  Hash hash;
  hash.add(engine_revision, fps);
  add_view(hash, view);
  add_scene(hash, *scene.tree);
  // The tree's objects are one list, in which copies may share a node.
  for (const SceneObject& object : scene.objects) hash.add_text(object.spec->name).add(object.spec->group_id);
  for (const fs::path& file : scene.files) hash.add_text(digest_of(file));

  RenderRecord record{.digest = hash.to_string(),
                      .engine = engine_revision,
                      .fps = fps,
                      .frame_count = scene.frame_count(fps),
                      .selection = format_frame_list(selection),
                      .transparent = !scene.background.opaque()};
  record.has_mix = scene.needs_mixing() && destination.is_sequence();
  if (const AudioSpec* audio = scene.lone_track()) {
    record.sound = {seen_from(destination.folder(), audio->file), audio->start, digest_of(audio->file)};
  }
  return record;
}

std::vector<int> selection_of(const RenderRecord& record) {
  if (record.frame_count > Scene::max_frames) return {};
  try {
    return parse_frame_list(record.selection, record.frame_count);
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace wobble
