#include "scene/scene.hpp"

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/inputs.hpp"
#include "scene/includes.hpp"
#include "scene/joint_checks.hpp"
#include "scene/objects.hpp"
#include "scene/resolve.hpp"
#include "scene/rules/rule_checks.hpp"
#include "scene/scene_fields.hpp"
#include "scene/warnings.hpp"

namespace wobble {

int Scene::frame_count(Rational fps) const {
  const std::int64_t frames = (duration * fps).ceil();
  if (frames > max_frames) {
    throw InputError(fmt::format("{} s at {} fps is {} frames, and the limit is {}; shorten the duration",
                                 duration.to_double(), fps.to_string(), frames, max_frames));
  }
  return static_cast<int>(frames);
}

const AudioSpec* Scene::lone_track() const { return audio.empty() || needs_mixing() ? nullptr : &audio.front(); }

bool Scene::needs_mixing() const {
  return audio.size() > 1 || (audio.size() == 1 && audio.front().volume != 1) ||
         !actions_in<SoundAction>(rules).empty();
}

Source load_scene_text(const std::string& path) {
  if (path == "-") return {.name = "<stdin>", .text = read_standard_input(max_scene_bytes)};
  remember_input(path);
  return {path, read_file(path, max_scene_bytes), std::filesystem::path(path).parent_path()};
}

Scene load_scene(const std::string& path, const std::vector<Override>& overrides) {
  return read_scene(load_scene_text(path), overrides);
}

std::vector<std::string> variables_of(Source source, const std::vector<Override>& overrides) {
  Document document;
  Diagnostics diagnostics;
  source.text = decode_text(source.text);
  const Source& text = document.add(std::move(source));
  std::vector<std::string> names;
  diagnostics.attempt({&text, 0}, [&] {
    names = variable_names(parse_scene(text, document, diagnostics), overrides, document, diagnostics);
  });
  diagnostics.throw_if_any();
  return names;
}

Scene read_scene(Source source, const std::vector<Override>& overrides, const Assets& assets) {
  Diagnostics diagnostics;
  Reader reader(diagnostics, assets);
  return read_scene(std::move(source), overrides, reader);
}

Scene read_scene(Source source, const std::vector<Override>& overrides, Reader& reader) {
  const auto document = std::make_shared<Document>();
  source.text = decode_text(source.text);
  const Source& text = document->add(std::move(source));

  Diagnostics& diagnostics = reader.diagnostics;
  Scene scene;
  diagnostics.attempt({&text, 0}, [&] {
    ResolvedScene resolved =
        resolve_scene(parse_scene(text, *document, diagnostics), overrides, *document, diagnostics);
    reader.names = std::move(resolved.names);
    scene = read_scene_fields(*resolved.tree, reader);
    scene.includes = std::move(resolved.includes);
    // After a mistake the scene is incomplete, and what looks unused may not be.
    if (diagnostics.count() > 0) return;
    check_joints(scene, diagnostics);
    link_rules(scene, reader);
    if (diagnostics.count() > 0) return;
    warn_across_scene(scene, resolved.written_duration, reader);
    reader.finish();
  });
  diagnostics.throw_if_any();
  scene.warnings = diagnostics.warnings();
  scene.parts = reader.parts();
  scene.has_live_values = reader.has_live_values;
  if (!actions_in<StartAction>(scene.rules).empty() || !actions_in<SpawnAction>(scene.rules).empty())
    scene.library = std::make_shared<const ObjectLibrary>(reader);
  scene.name = text.name;
  scene.document = document;
  return scene;
}

}  // namespace wobble
