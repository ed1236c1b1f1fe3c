#pragma once

#include <memory>
#include <vector>

#include "image/image.hpp"

namespace wobble {

struct Artwork;

/// A picture prepared for filtered sampling. It never changes, so frames and threads share it.
class Texture {
 public:
  /// `artwork` is what the image was drawn from, if anything.
  explicit Texture(const Image& image, std::shared_ptr<const Artwork> artwork = nullptr);

  Size size() const { return levels_.front().size; }
  bool opaque() const { return opaque_; }
  /// A flat shape is filled with this in place of the pixels, and so stays sharp at any size.
  const std::shared_ptr<const Artwork>& artwork() const { return artwork_; }

  struct Level {
    Size size;
    std::vector<Pixel> premultiplied;
  };
  /// The picture, then ever smaller copies down to one pixel. Each spans the whole picture.
  const std::vector<Level>& levels() const { return levels_; }

 private:
  std::vector<Level> levels_;
  std::shared_ptr<const Artwork> artwork_;
  bool opaque_ = false;
};

}  // namespace wobble
