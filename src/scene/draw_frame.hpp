#pragma once

#include "draw/display_list.hpp"
#include "draw/post.hpp"
#include "scene/snapshot.hpp"

namespace wobble {

/// Where a scene's canvas goes in a picture.
struct View {
  /// The canvas at `scale` times its size, rounded to whole pixels. Throws InputError past the limit of a side.
  static View scaled(Size canvas, double scale);
  /// The canvas as large as fits in `picture`, and centred.
  static View fitted(Size canvas, Size picture);

  Size size;
  /// It only scales and moves.
  Affine to_pixels;
  /// Whether there are margins, which show only the background.
  bool letterboxed = false;
  DebugLevel debug = DebugLevel::none;

  friend bool operator==(const View&, const View&) = default;
};

/// Records the picture of a snapshot, in place of what `list` held.
void draw_frame(const Snapshot& snapshot, const View& view, DisplayList& list);

/// What goes over a frame once it is drawn, and after its motion blur.
Post post_of(const Scene& scene, const PostSpec& spec, double clip_time, const View& view);

}  // namespace wobble
