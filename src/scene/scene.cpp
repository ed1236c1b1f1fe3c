#include "scene/scene.hpp"

#include <fmt/core.h>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/inputs.hpp"
#include "base/text.hpp"
#include "scene/overrides.hpp"
#include "scene/scene_fields.hpp"
#include "scene/warnings.hpp"
#include "schema/yaml.hpp"

namespace wobble {

int Scene::frame_count(Rational fps) const {
  const std::int64_t frames = (duration * fps).ceil();
  if (frames > max_frames) {
    throw InputError(fmt::format("{} s at {} fps is {} frames, and the limit is {}; shorten the duration",
                                 duration.to_double(), fps.to_string(), frames, max_frames));
  }
  return static_cast<int>(frames);
}

Scene load_scene(const std::string& path, const std::vector<Override>& overrides) {
  constexpr std::size_t max_bytes = 8 << 20;
  if (path == "-") return read_scene({.name = "<stdin>", .text = read_standard_input(max_bytes)}, overrides);
  remember_input(path);
  return read_scene({path, read_file(path, max_bytes), std::filesystem::path(path).parent_path()}, overrides);
}

Scene read_scene(Source source, const std::vector<Override>& overrides) {
  Diagnostics diagnostics;
  Reader reader(diagnostics);
  return read_scene(std::move(source), overrides, reader);
}

Scene read_scene(Source source, const std::vector<Override>& overrides, Reader& reader) {
  const auto document = std::make_shared<Document>();
  source.text = decode_text(source.text);
  const Source& text = document->add(std::move(source));

  Diagnostics& diagnostics = reader.diagnostics;
  Scene scene;
  diagnostics.attempt({&text, 0}, [&] {
    const Node& root = parse_yaml(text, *document, diagnostics);
    if (!root.is_map()) {
      throw InputError(fmt::format("the scene is {}; it is a map of keys, as in: objects: [{{type: ball}}]",
                                   root.kind == Node::Kind::nothing ? "empty"
                                   : root.is_list()                 ? "a list"
                                                                    : "the plain text " + quote(root.text)));
    }
    const ResolvedScene resolved = resolve_scene(root, overrides, *document, diagnostics);
    scene = read_scene_fields(*resolved.tree, reader);
    // After a mistake the scene is incomplete, and what looks unused may not be.
    if (diagnostics.count() > 0) return;
    warn_across_scene(scene, *resolved.as_written, reader);
    reader.finish();
  });
  diagnostics.throw_if_any();
  scene.warnings = diagnostics.warnings();
  scene.parts = reader.parts();
  scene.name = text.name;
  scene.document = document;
  return scene;
}

}  // namespace wobble
