#pragma once

#include "encode/sound.hpp"
#include "scene/scene.hpp"

namespace wobble {

/// Throws a SceneError at the `audio` key's value if its file cannot be decoded. Reading a scene leaves that out,
/// because it loads libav.
inline void check_sound(const Scene& scene) {
  if (!scene.audio) return;
  const Node& audio = *scene.tree->find("audio");
  Diagnostics diagnostics;
  diagnostics.attempt((audio.is_map() ? *audio.find("file") : audio).place,
                      [&] { check_sound_file(scene.audio->file); });
  diagnostics.throw_if_any();
}

}  // namespace wobble
