#include "kinds/gel/strata.hpp"

#include <algorithm>

#include "anim/noise.hpp"
#include "kinds/common/pixels.hpp"

namespace wobble {
namespace {

/// Red, green and blue, which are quicker to mix than a Colour.
using Tone = Vec3;

Tone tone_of(const Colour& colour) { return {colour.r, colour.g, colour.b}; }

class StrataPainter {
 public:
  StrataPainter(const Aabb& frame, Size size, const Colour& earth, const Random& random)
      : corner_(frame.min.xy()),
        texel_{frame.size().x / size.width, frame.size().y / size.height},
        earth_(earth),
        random_(random),
        image_(size),
        grounds_(size.width) {}

  /// Finds, for each column, the places where the outline faces up.
  void survey(const Topology& topology) {
    for (const RenderMesh::Loop& loop : topology.render_mesh().loops) {
      Vec2 from = topology.grid.rest_position(topology.render_mesh().vertices[loop.vertices.back()]).xy();
      for (const std::uint32_t vertex : loop.vertices) {
        const Vec2 to = topology.grid.rest_position(topology.render_mesh().vertices[vertex]).xy();
        for (int x = column_from(from.x); x < column_from(to.x); ++x) {
          grounds_[x].push_back({mix(from.y, to.y, (place_of(x, 0).x - from.x) / (to.x - from.x)), turf_on(to - from)});
        }
        from = to;
      }
    }
    for (std::vector<Ground>& column : grounds_) {
      std::ranges::sort(column, {}, [](const Ground& ground) { return std::pair(ground.y, ground.lushness); });
    }
  }

  void paint_layers() {
    const std::vector<Layer> layers = make_layers();
    const std::vector<double> lie = lie_of_the_land();
    const Random grain = random_.fork("grain");
    const Random folds = random_.fork("folds");
    for (int x = 0; x < image_.width(); ++x) {
      const double across = place_of(x, 0).x;
      const auto floor_of = [&](std::size_t layer) {
        const double depth = layers[layer].depth;
        return corner_.y + depth + (lie[x] - corner_.y) * (0.35 + 0.65 / (1 + depth / 250)) +
               9 * smooth_noise(folds.fork(layer), across, 90);
      };
      std::size_t layer = 0;
      double floor = floor_of(0);
      for (int y = 0; y < image_.height(); ++y) {
        const double down = place_of(x, y).y;
        while (down > floor + texel_.y / 2 && layer + 2 < layers.size()) floor = floor_of(++layer);
        Tone tone = layers[layer].tone * (1 - 0.07 * saturate(1 - (floor - down) / 16));
        tone = mix(tone, layers[layer + 1].tone, saturate((down - floor) / texel_.y + 0.5));
        put(x, y, tone * grain.fork(std::uint64_t{1} * y * image_.width() + x).between(0.975, 1.025));
      }
    }
  }

  /// One try in each square of this side.
  void scatter_stones(double side, double chance, double least, double most) {
    if (least < texel_.x / 2) return;
    const Vec2 extent = place_of(image_.width(), image_.height()) - corner_;
    Random random = random_.fork("stones").fork(static_cast<std::uint64_t>(side));
    for (int row = 0; row * side < extent.y; ++row) {
      for (int column = 0; column * side < extent.x; ++column) {
        if (random.unit() > chance) continue;
        const Vec2 within{random.between(0.15, 0.85), random.between(0.15, 0.85)};
        const double radius = mix(least, most, square(random.unit()));
        paint_stone(corner_ + (Vec2{1.0 * column, 1.0 * row} + within) * side, radius, random);
      }
    }
  }

  void paint_turf(const Colour& grass) {
    const Random fringe = random_.fork("fringe");
    const Tone bright = tone_of(sunlit_grass(grass));
    const Tone shaded = tone_of(grass.darker(0.25));
    for (int x = 0; x < image_.width(); ++x) {
      const double across = place_of(x, 0).x;
      const double usual = 11 + 2.5 * smooth_noise(fringe, across, 23) + 3 * smooth_noise(fringe, across, 4.5);
      for (const auto [top, lushness] : grounds_[x]) {
        const double thickness = usual * lushness;
        for (int y = row_from(top - 3); y < row_from(top + thickness + 7); ++y) {
          const double depth = place_of(x, y).y - top;
          const double shadow = 0.3 * lushness * saturate(1 - (depth - thickness) / 7);
          const Tone green = mix(bright, shaded, saturate(depth / usual));
          const double cover = saturate((thickness - depth) / texel_.y + 0.5) * saturate(4 * lushness);
          put(x, y, mix(get(x, y) * (1 - shadow * grass.a), green, cover * grass.a));
        }
      }
    }
  }

  Image image() && { return std::move(image_); }

 private:
  struct Ground {
    double y = 0;
    double lushness = 0;
  };
  struct Layer {
    /// Of its floor.
    double depth = 0;
    Tone tone;
  };

  Vec2 place_of(int x, int y) const { return corner_ + Vec2{(x + 0.5) * texel_.x, (y + 0.5) * texel_.y}; }
  static int first_from(double texels, int count) {
    return static_cast<int>(std::clamp<double>(std::ceil(texels - 0.5), 0, count));
  }
  int column_from(double x) const { return first_from((x - corner_.x) / texel_.x, image_.width()); }
  int row_from(double y) const { return first_from((y - corner_.y) / texel_.y, image_.height()); }

  Tone get(int x, int y) const {
    const Pixel pixel = image_.at(x, y);
    return Tone{1.0 * pixel.r, 1.0 * pixel.g, 1.0 * pixel.b} / 255;
  }
  void put(int x, int y, Tone tone) { image_.at(x, y) = pixel_of({tone.x, tone.y, tone.z, earth_.a}); }

  /// Dark topsoil, then pale and dark layers by turns that grow dimmer with depth.
  std::vector<Layer> make_layers() const {
    const Tone earth = tone_of(earth_);
    const Tone sand{earth.x * 1.2 + 0.03, earth.y * 1.27 + 0.03, earth.z * 1.25 + 0.03};
    const Tone clay{earth.x * 0.88, earth.y * 0.76, earth.z * 0.76};
    Random random = random_.fork("layers");
    std::vector<Layer> layers{{34, earth * 0.76}};
    while (layers.size() < 3 || layers[layers.size() - 2].depth < texel_.y * image_.height() + 10) {
      const double depth = layers.back().depth + random.between(16, 52) * std::max(texel_.y, 1.0);
      const Tone tone = mix(earth, layers.size() % 2 == 1 ? sand : clay, random.between(0.15, 0.9));
      layers.push_back({depth, tone * (0.55 + 0.5 / (1 + depth / 260))});
    }
    return layers;
  }

  /// The height of the surface over each column, with cliffs and gaps smoothed over.
  std::vector<double> lie_of_the_land() const {
    std::vector<double> lie;
    lie.reserve(grounds_.size());
    for (const std::vector<Ground>& column : grounds_) {
      lie.push_back(!column.empty() ? column.front().y : lie.empty() ? corner_.y : lie.back());
    }
    const double follow = saturate(texel_.x / 18);
    for (int pass = 0; pass < 4; ++pass) {
      // Layers dip by 45 degrees at most, even under a cliff or the end of an overhang.
      for (std::size_t x = 1; x < lie.size(); ++x)
        lie[x] = std::min(mix(lie[x - 1], lie[x], follow), lie[x - 1] + texel_.x);
      std::ranges::reverse(lie);
    }
    return lie;
  }

  /// A lumpy oval, lit from above, over a little shadow.
  void paint_stone(Vec2 centre, double radius, Random& random) {
    const Vec2 tilt = direction({random.between(-35, 35)});
    const Vec2 lump = direction({random.between(0, 360)});
    const double flatness = random.between(1.2, 1.7);
    const Tone grey = mix(tone_of(earth_), Tone{0.62, 0.6, 0.58}, random.between(0.25, 0.8));
    const Tone tone = grey * random.between(0.7, 1.15);
    const auto cover = [&](Vec2 offset) {
      const Vec2 own = unrotated(offset, tilt);
      const Vec2 round{own.x, own.y * flatness};
      const Vec2 way = normalized(round);
      const double edge = radius * (1 + 0.08 * dot(rotated(rotated(way, way), way), lump));
      return saturate((edge - length(round)) / texel_.x + 0.5);
    };
    const double reach = 1.4 * radius + texel_.x;
    for (int y = row_from(centre.y - reach); y < row_from(centre.y + reach); ++y) {
      for (int x = column_from(centre.x - reach); x < column_from(centre.x + reach); ++x) {
        const Vec2 offset = place_of(x, y) - centre;
        const Tone ground = get(x, y) * (1 - 0.28 * cover(offset - Vec2{0.1, 0.25} * radius));
        put(x, y, mix(ground, tone * (0.95 - dot(offset, {0.1, 0.3}) / radius), cover(offset)));
      }
    }
  }

  Vec2 corner_;
  /// The size of one of the picture's pixels.
  Vec2 texel_;
  Colour earth_;
  Random random_;
  Image image_;
  std::vector<std::vector<Ground>> grounds_;
};

}  // namespace

Image paint_strata(const Topology& topology, const Aabb& frame, Size size, const Colour& earth, const Colour& grass,
                   const Random& random) {
  StrataPainter painter(frame, size, earth, random);
  painter.survey(topology);
  painter.paint_layers();
  painter.scatter_stones(13, 0.3, 0.9, 2.2);
  painter.scatter_stones(46, 0.42, 3, 8);
  painter.scatter_stones(150, 0.35, 9, 17);
  painter.paint_turf(grass);
  return std::move(painter).image();
}

double turf_on(Vec2 run) { return smoothstep((normalized(run, {}).x - 0.2) / 0.3); }

Colour sunlit_grass(const Colour& grass) {
  return {saturate(grass.r * 1.3 + 0.03), saturate(grass.g * 1.14 + 0.02), saturate(grass.b * 1.15), grass.a};
}

}  // namespace wobble
