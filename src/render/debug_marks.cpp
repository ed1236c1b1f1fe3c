#include "render/debug_marks.hpp"

#include <memory>

#include "draw/canvas.hpp"
#include "raster/rasterizer.hpp"
#include "scene/draw_debug.hpp"

namespace wobble {

void add_debug_marks(const Snapshot& snapshot, int frame, const View& view, Image& image) {
  if (view.debug == DebugLevel::none) return;
  DisplayList list(view.size);
  const Vec2 extent = view.size.extent();
  Canvas(list).fill_all(Picture{std::make_shared<const Texture>(image), Affine::scaling(extent.x, extent.y)});
  draw_debug(snapshot, frame, view, list);
  rasterize(list, image);
}

}  // namespace wobble
