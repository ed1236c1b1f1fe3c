#include "assets/decal.hpp"

#include <utility>

#include "raster/rasterizer.hpp"

namespace wobble {
namespace {

/// Makes a pixel on the edge of `cover` as opaque as it would be further in. Those outside take the colour of the
/// nearest of those, in a breadth-first search.
void bleed_outwards(Image& image, const Image& cover) {
  constexpr int least_cover = 96;
  const std::span<Pixel> pixels = image.pixels();
  std::vector<std::uint8_t> known(pixels.size());
  std::vector<std::uint32_t> queue;
  queue.reserve(pixels.size());
  for (std::uint32_t i = 0; i < pixels.size(); ++i) {
    const int covered = cover.pixels()[i].a;
    if (covered < least_cover) continue;
    // The silhouette is a little larger than what is painted.
    const int slack = covered < 255 ? covered / 3 : 24;
    pixels[i].a = static_cast<std::uint8_t>(pixels[i].a + slack >= covered ? 255 : pixels[i].a * 255 / covered);
    known[i] = 1;
    queue.push_back(i);
  }
  const auto width = static_cast<std::uint32_t>(image.width());
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::uint32_t from = queue[next];
    const std::uint32_t column = from % width;
    for (const std::uint32_t to :
         {column > 0 ? from - 1 : from, column + 1 < width ? from + 1 : from, from - width, from + width}) {
      if (to >= pixels.size() || std::exchange(known[to], 1) != 0) continue;
      pixels[to] = pixels[from];
      queue.push_back(to);
    }
  }
}

}  // namespace

Decal::Decal(Artwork::Group artwork, const Affine& placement, std::vector<Contour> silhouette,
             std::optional<Path> window)
    : artwork_(std::move(artwork)),
      placement_(placement),
      silhouette_(std::move(silhouette)),
      window_(std::move(window)) {}

void Decal::draw(Canvas canvas) const {
  const auto contents = [&](Canvas inside) { artwork_.draw(inside.transformed(placement_)); };
  window_ ? canvas.clip(*window_, contents) : contents(canvas);
}

Picture Decal::picture(double pixels_per_unit) const {
  constexpr double most_pixels = 4096;
  const Aabb bounds = bounds_of(silhouette_);
  const double longest = std::max(bounds.size().x, bounds.size().y);
  const double wanted = std::clamp(pixels_per_unit * longest, 8.0, most_pixels / 2) / longest;
  const int exponent = std::ilogb(wanted * 1.99);
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = pictures_.find(exponent); known != pictures_.end()) return known->second;
  }

  // The lock is not held meanwhile, because a thread that waits for the rasterizer may take up another frame.
  const double pixel = std::ldexp(1.0, -exponent);
  const auto pixels_along = [&](double side) { return static_cast<int>(side / pixel) + 3; };
  const Size size{pixels_along(bounds.size().x), pixels_along(bounds.size().y)};
  const Vec3 corner = bounds.min - Vec3{pixel, pixel};
  const Aabb box{corner, corner + to_vec3(size.extent() * pixel)};
  Image image = picture_within(box, size, [&](Canvas canvas) { draw(canvas); });
  bleed_outwards(image,
                 picture_within(box, size, [&](Canvas canvas) { canvas.fill(path_of(silhouette_), colours::white); }));
  const Picture made{std::make_shared<const Texture>(image), from_unit_square(box)};
  const std::scoped_lock lock(mutex_);
  return pictures_.try_emplace(exponent, made).first->second;
}

Colour Decal::mean_colour() const {
  const Image image = picture_within(bounds_of(silhouette_), {16, 16}, [&](Canvas canvas) { draw(canvas); });
  Vec3 sum;
  double weight = 1e-9;
  for (const Pixel pixel : image.pixels()) {
    sum += Vec3{1.0 * pixel.r, 1.0 * pixel.g, 1.0 * pixel.b} * pixel.a;
    weight += 255.0 * pixel.a;
  }
  return {sum.x / weight, sum.y / weight, sum.z / weight, 1};
}

Texture texture_of(const std::shared_ptr<const Artwork>& artwork) {
  const Vec2 size = artwork->size * (2048 / std::max(artwork->size.x, artwork->size.y));
  const auto whole = [](double side) { return std::max(static_cast<int>(std::round(side)), 1); };
  return Texture(picture_within({{}, to_vec3(artwork->size)}, {whole(size.x), whole(size.y)},
                                [&](Canvas canvas) { artwork->root.draw(canvas); }),
                 artwork);
}

Image picture_within(const Aabb& box, Size size, Canvas::Drawing draw) {
  DisplayList list(size);
  draw(Canvas(list, Affine::scaling(size.width, size.height) * from_unit_square(box).inverse()));
  Image image;
  rasterize(list, image);
  return image;
}

}  // namespace wobble
