#include "raster/studio/offscreen.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/parallel.hpp"
#include "draw/canvas.hpp"
#include "raster/filter/depth_of_field.hpp"
#include "raster/rasterizer.hpp"
#include "raster/studio/depth_buffer.hpp"
#include "raster/studio/studio_tile.hpp"

namespace wobble::mesh {
namespace {

/// Paints the background, and then `paint` over each band of it.
Framebuffer drawn_over(const Paint& background, Size size, FunctionRef<void(const Band&)> paint) {
  DisplayList list(size);
  Canvas(list).fill_all(background);
  Framebuffer picture(size);
  rasterize(list, PixelBox::whole(size), [&](const Band& band) {
    paint(band);
    std::copy_n(band.pixels, band.pixel_count(), picture.row(band.box.top));
  });
  return picture;
}

/// Glass waits until all that it may show is there. Where that is transparent, it tints `nothing`.
class ViewPainter {
 public:
  ViewPainter(const StudioView& view, const Colour& nothing)
      : view_(view), nothing_(triple_of({nothing.r, nothing.g, nothing.b})) {}

  /// On any thread.
  void draw(const TileJob& job) {
    if (std::unique_ptr<TranslucentTile> tile = draw_studio_tile(job, view_)) {
      const std::scoped_lock lock(mutex_);
      tiles_.push_back(std::move(tile));
    }
  }

  void finish(Framebuffer& picture) {
    parallel_for(tiles_.size(), [&](std::size_t i) { look_through(*tiles_[i], picture, nothing_); });
    for (const auto& tile : tiles_) {
      const PixelBox& box = tile->box;
      for (int y = box.top; y < box.bottom; ++y)
        std::copy_n(&tile->light[(y - tile->tile.top) * tile_width + box.left - tile->tile.left], box.width(),
                    picture.row(y) + box.left);
    }
  }

 private:
  const StudioView& view_;
  Triple nothing_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<TranslucentTile>> tiles_;
};

StudioView view_through(const Projection& projection, const Studio& studio) {
  return {studio, triple_of(projection.matrix.inverse().origin), rows_of(projection.matrix)};
}

/// The solids alone, as something reflects them.
Framebuffer reflected(const Space& space, const Studio& studio, const Projection& projection, float fading) {
  StudioView view = view_through(projection, studio);
  view.fading = fading;
  const Scenery& scenery = space.scenery();
  Lighting lighting(space, projection);
  lighting.ground.reset();
  const PreparedMesh solids(space, projection);
  ViewPainter painter(
      view, scenery.floor ? mix(scenery.walls, scenery.floor->colour, scenery.floor->colour.a) : scenery.walls);
  Framebuffer picture = drawn_over(colours::transparent, projection.size, [&](const Band& band) {
    solids.for_each_tile(band.box, band, [&](TileJob job) {
      job.lighting = &lighting;
      if (!job.facets.empty()) painter.draw(job);
    });
  });
  painter.finish(picture);
  return picture;
}

/// At half the size: a polished floor is not quite sharp.
Framebuffer floor_reflection(const Space& space, const Studio& studio, const Projection& camera) {
  const Projection mirrored{Affine3::scaling({0.5, 0.5, 1}) * camera.matrix * Affine3::scaling({1, -1, 1}),
                            {(camera.size.width + 1) / 2, (camera.size.height + 1) / 2},
                            camera.near};
  // The better the mirror, the further up it shows things.
  return reflected(space, studio, mirrored, static_cast<float>((1.02 - saturate(space.scenery().floor->reflect)) / 90));
}

/// For the first few metal balls, each as fine as its size in the picture and its gloss can show.
std::vector<ReflectionProbe> probes_of(const Space& space, const Studio& studio, double focal_length) {
  constexpr std::size_t most = 6;
  std::vector<ReflectionProbe> probes;
  for (const Space::Solid& solid : space.solids()) {
    const auto* ball = std::get_if<Ellipsoid>(&solid.shape);
    if (ball == nullptr || !(solid.material.metal > 0 && solid.material.gloss > 0.5) || probes.size() == most) continue;
    const Vec3 centre = ball->from_unit_ball.origin;
    const double radius =
        focal_length * length(ball->from_unit_ball.x_axis) / length(centre - space.scenery().viewpoint.position);
    const double sharpness = 2 / (square(1 - solid.material.gloss) + 0.004);
    const int side = 8 + static_cast<int>(248 * saturate(std::min(radius, sharpness) / 248));
    Framebuffer& faces =
        probes.emplace_back(ReflectionProbe{&solid, Framebuffer({side, side * ReflectionProbe::face_count})}).faces;
    parallel_for(ReflectionProbe::face_count, [&](std::size_t i) {
      const auto face = static_cast<int>(i);
      const Framebuffer seen = reflected(space, studio, ReflectionProbe::projection_of(face, centre, side), 0);
      std::copy_n(seen.row(0), seen.stride() * side, faces.row(face * side));
    });
  }
  return probes;
}

Framebuffer studio_picture(const OffscreenSpace& placed, const PreparedMesh& solids, const Projection& projection,
                           double focal_length) {
  const Space& space = *placed.space;
  const Scenery& scenery = space.scenery();
  Studio studio(space);
  studio.probes = probes_of(space, studio, focal_length);
  StudioView view = view_through(projection, studio);
  view.occlusion = occlusion_buffer_of(solids, projection.size, focal_length);
  if (scenery.floor && scenery.floor->reflect > 0 && scenery.viewpoint.position.y > 0) {
    view.reflection = floor_reflection(space, studio, projection);
    view.reflectance = static_cast<float>(saturate(scenery.floor->reflect));
  }
  ViewPainter painter(view, colours::white);
  Framebuffer picture = drawn_over(placed.background, projection.size, [&](const Band& band) {
    solids.for_each_tile(band.box, band, [&](const TileJob& job) { painter.draw(job); });
  });
  painter.finish(picture);
  return picture;
}

Framebuffer draw_offscreen(const OffscreenSpace& placed, Size size) {
  const Space& space = *placed.space;
  const Scenery& scenery = space.scenery();
  const Projection projection = Projection::of(scenery, placed.to_pixels, size);
  const double focal_length = scenery.viewpoint.focal_length(scenery.size.y) * length(placed.to_pixels.y_axis);
  const PreparedMesh solids(space, projection);

  const auto paint_simply = [&](const Band& band) { solids.paint(band.box, band); };
  Framebuffer picture = scenery.is_studio() ? studio_picture(placed, solids, projection, focal_length)
                                            : drawn_over(placed.background, size, paint_simply);
  if (const Lens& lens = scenery.lens; lens.aperture > 0)
    defocus(picture, depth_buffer_of(solids, size, Seen::everything), 1 / std::max(lens.focus, 1.0),
            lens.aperture * focal_length);
  return picture;
}

}  // namespace
}  // namespace wobble::mesh

std::vector<wobble::Framebuffer> wobble::draw_offscreens(const DisplayList& list) {
  std::vector<Framebuffer> pictures;
  for (const OffscreenSpace& space : list.offscreens()) pictures.push_back(mesh::draw_offscreen(space, list.size()));
  return pictures;
}
