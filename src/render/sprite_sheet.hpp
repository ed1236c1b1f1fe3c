#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "encode/output.hpp"

namespace wobble {

/// The JSON file that says where a sprite sheet's frames are, as TexturePacker and Aseprite write it.
struct Atlas {
  /// Whether `frames` is a map by name, a list, or a map by place in the animation: "0", "1" and so on, which is how
  /// Phaser's Aseprite loader looks up the frames of a tag.
  enum class Layout { hash, array, aseprite };

  std::filesystem::path file;
  /// The animation's, which its frames are named after unless they go by place.
  std::string name;
  Layout layout = Layout::hash;
  /// Transparent pixels around each sprite.
  int padding = 2;
};

/// One PNG of every frame, trimmed to what is not transparent and stored once however often it comes, and its atlas.
std::unique_ptr<Output> open_sprite_sheet(const Destination& destination, const ClipSettings& settings, Atlas atlas);

}  // namespace wobble
