#include "assets/mask.hpp"

#include <algorithm>
#include <array>

#include "assets/fairing.hpp"

namespace wobble {
namespace {

/// Loops round less than this many square pixels are dust.
constexpr double least_area = 3;

struct Texel {
  int x = 0;
  int y = 0;

  friend Texel operator+(Texel a, Texel b) { return {a.x + b.x, a.y + b.y}; }
  friend bool operator==(Texel, Texel) = default;
  Vec2 centre() const { return {x + 0.5, y + 0.5}; }
};

/// Clockwise on screen, from up.
constexpr std::array<Texel, 4> steps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

/// Walks along the cracks between the pixels that are inside and those that are not.
class Tracer {
 public:
  explicit Tracer(const Texture::Level& picture)
      : picture_(picture),
        most_(std::ranges::max(picture.premultiplied, {}, &Pixel::a).a),
        top_walked_(picture.premultiplied.size()) {}

  std::vector<std::vector<Vec2>> outlines() {
    std::vector<std::vector<Vec2>> found;
    for (int y = 0; y < picture_.size.height; ++y) {
      for (int x = 0; x < picture_.size.width; ++x) {
        if (!inside({x, y}) || inside({x, y - 1}) || top_walked_[index({x, y})]) continue;
        const PixelLoop loop = walk({x, y});
        if (std::abs(area_of(loop.points)) >= least_area) found.push_back(faired(loop));
      }
    }
    return found;
  }

 private:
  std::size_t index(Texel at) const { return static_cast<std::size_t>(at.y) * picture_.size.width + at.x; }
  bool within(Texel at) const {
    return at.x >= 0 && at.y >= 0 && at.x < picture_.size.width && at.y < picture_.size.height;
  }
  int alpha(Texel at) const { return within(at) ? picture_.premultiplied[index(at)].a : 0; }
  bool inside(Texel at) const { return 2 * alpha(at) > most_; }

  static double area_of(const std::vector<Vec2>& loop) {
    double twice = 0;
    for (std::size_t i = 0, before = loop.size() - 1; i < loop.size(); before = i++)
      twice += cross(loop[before], loop[i]);
    return twice / 2;
  }

  /// From the top side of `start` until it is back there, with the inside on its right.
  PixelLoop walk(Texel start) {
    PixelLoop loop;
    std::size_t soft = 0;
    Texel at = start;
    int side = 0;
    do {
      if (side == 0) top_walked_[index(at)] = true;
      const Texel outside = at + steps[side];
      const int fall = alpha(at) - alpha(outside);
      const double share = within(outside) ? (alpha(at) - most_ / 2.0) / fall : 0.5;
      loop.points.push_back(mix(at.centre(), outside.centre(), share));
      soft += fall < most_ ? 1 : 0;

      const Texel ahead = steps[(side + 1) % 4];
      if (!inside(at + ahead)) {
        side = (side + 1) % 4;
      } else if (inside(outside + ahead)) {
        at = outside + ahead;
        side = (side + 3) % 4;
      } else {
        at = at + ahead;
      }
    } while (at != start || side != 0);
    loop.stepped = soft == 0;
    return loop;
  }

  const Texture::Level& picture_;
  int most_;
  std::vector<bool> top_walked_;
};

}  // namespace

std::vector<std::vector<Vec2>> trace_mask(const Texture& mask) { return Tracer(mask.levels().front()).outlines(); }

Texture colours_of_mask(const Texture& mask) {
  const Size size = mask.size();
  Image image(size, {0, 0, 0, 255});
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      // The sharpest copy that has enough alpha here for its colour to be trusted.
      Pixel found;
      for (const Texture::Level& level : mask.levels()) {
        const Pixel texel = level.premultiplied[y * level.size.height / size.height * level.size.width +
                                                x * level.size.width / size.width];
        if (texel.a > found.a) found = texel;
        if (found.a >= 48) break;
      }
      if (found.a == 0) continue;
      const auto straight = [&](int channel) {
        return static_cast<std::uint8_t>(std::min((channel * 255 + found.a / 2) / found.a, 255));
      };
      image.at(x, y) = {straight(found.r), straight(found.g), straight(found.b), 255};
    }
  }
  return Texture(image);
}

}  // namespace wobble
