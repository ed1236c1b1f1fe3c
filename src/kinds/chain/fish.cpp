// A carp, seen from above.
#include <algorithm>
#include <array>
#include <cmath>

#include "kinds/chain/coat.hpp"
#include "kinds/chain/shapes.hpp"

namespace wobble::chain {
namespace {

Profile fish_profile(double length, double /*spacing*/) {
  std::array widths{0.18, 0.238, 0.258, 0.25, 0.222, 0.18, 0.135, 0.094, 0.062};
  for (double& width : widths) width *= length;
  return Profile::even(widths, length);
}

/// A fin is a fan of soft rays with skin between them.
struct Fan {
  static constexpr int rays = 9;

  /// The middle of its base, and the way that the middle ray leaves it.
  Bearing root;
  double base_width = 0;
  /// Between its first and last rays. With a negative one they are in the opposite order.
  Angle spread;
  /// How much the whole of it turns on its way out.
  Angle curl;
  double size = 0;
  /// Each ray's length as a share of `size`.
  std::array<double, rays> lengths{};

  /// The point `share` of the way out along a ray.
  Vec2 point(int ray, double share) const {
    const double across = 1.0 * ray / (rays - 1) - 0.5;
    const Vec2 flat = Vec2{0, across * std::copysign(base_width, spread.degrees)} +
                      direction(spread * (across * (1.1 - 0.25 * share))) * (share * size * lengths[ray]);
    // It is bent as one sheet, so that no rays cross.
    const Vec2 halfway = direction(curl * (flat.x / size / 2));
    return root * (halfway * flat.x + rotated(rotated({0, flat.y}, halfway), halfway));
  }
};

Path rays_of(const Fan& fan) {
  Path rays;
  for (int ray = 1; ray + 1 < Fan::rays; ++ray) {
    const Vec2 root = fan.point(ray, 0);
    const Vec2 tip = fan.point(ray, 0.92);
    rays.move_to(root).quad_to(2 * fan.point(ray, 0.46) - (root + tip) / 2, tip);
  }
  return rays;
}

class Fish {
 public:
  Fish(const Creature& creature, Canvas canvas)
      : creature_(creature),
        canvas_(canvas),
        length_(creature.spec.length()),
        sway_(creature.effort * creature.spec.sway.at(creature.time)),
        coat_(creature),
        body_(creature.joints, length_, creature.spec.profile, 1.2,
              [&](double along) { return length_ * wave(along / length_); }),
        fin_(coat_.fin(coat_.body().lighter(0.3))),
        pixels_(length_ * canvas.pixels_per_unit()),
        detail_(creature.silhouette ? 0 : saturate(pixels_ / 40 - 1.4)) {}

  void draw() const {
    for (const double side : {-1.0, 1.0}) {
      draw_paired_fin(0.53, side, 0.17, Angle{27});
      draw_paired_fin(0.16, side, 0.29, Angle{55});
    }
    draw_tail();
    draw_barbels();
    coat_.dress(body_, canvas_, [&](Canvas inside) { draw_scales(inside); });
    if (creature_.silhouette || pixels_ < 20) return;
    draw_dorsal_fin();
    const double head = body_.half_width(0);
    coat_.draw_eyes(body_, canvas_, -0.08 * head, 0.84, 0.17 * head, Colour::hex(0xe9dcb8), 0.8);
  }

 private:
  /// A wave runs from head to tail and grows on the way. Both it and `share` are in body lengths.
  double wave(double share) const {
    return sway_ * (0.012 + share * (0.085 * share - 0.035)) * sin(Angle::from_turns(creature_.beats - share / 1.15));
  }

  /// How much the spine turns between two shares of its length, going towards the tail.
  Angle bend(double from, double to) const {
    return angle_of(unrotated(bearing_at(creature_.joints, to).forward, bearing_at(creature_.joints, from).forward));
  }

  void draw_fan(const Fan& fan) const {
    std::vector<Vec2> rim;
    for (const double share : {0.0, 0.35, 0.7}) rim.push_back(fan.point(0, share));
    for (int ray = 0; ray < Fan::rays; ++ray) rim.push_back(fan.point(ray, 1));
    for (const double share : {0.7, 0.35, 0.0}) rim.push_back(fan.point(Fan::rays - 1, share));
    Path outline;
    add_rounded(outline, rim);
    if (creature_.silhouette) return canvas_.fill(outline, fin_.faded(0.6));

    const Affine from_root = Affine::translation(fan.root.position) * Affine::scaling(fan.size);
    const Colour thin = fin_.faded(0.52);
    const std::vector<ColourStop> thinning{
        {0.1, mix(thin, coat_.fin(coat_.body()), detail_)}, {0.5, mix(thin, fin_.faded(0.78), detail_)}, {1, thin}};
    canvas_.fill(outline, detail_ > 0 ? Paint(Gradient{Gradient::Shape::radial, thinning, from_root}) : thin);
    if (detail_ > 0) canvas_.stroke(rays_of(fan), {0.0045 * length_}, fin_.lighter(0.6).faded(0.45 * detail_));
    coat_.stroke(outline, canvas_, 0.7);
  }

  /// It rows gently, and flares on the inside of a turn.
  void draw_paired_fin(double share, double side, double size, Angle out) const {
    const double along = share * length_;
    const double rowing = sin(Angle::from_turns(creature_.beats - share + 0.2 * side));
    out += Angle{9 * rowing} - bend(0, 0.5) * (0.3 * side);
    draw_fan({.root = {body_.point(along, 0.72 * side * body_.half_width(along)),
                       rotated(-body_.bearing(along).forward, direction(out * -side))},
              .base_width = 0.26 * size * length_,
              .spread = Angle{side * (50 + 6 * rowing)},
              .curl = Angle{side * (36 - 9 * rowing)},
              .size = size * length_,
              .lengths = {0.95, 1.02, 1, 0.96, 0.9, 0.84, 0.77, 0.68, 0.55}});
  }

  /// It carries on the body's curve and its wave.
  void draw_tail() const {
    const auto slope = [&](double share) { return angle_of({0.02, wave(share + 0.01) - wave(share - 0.01)}); };
    const Angle curl = bend(0.6, 1) * 0.8 + slope(0.93) - slope(1.2);
    const Bearing root = body_.bearing(0.93 * length_);
    draw_fan({.root = {root.position, -root.forward},
              .base_width = 1.7 * body_.half_width(0.93 * length_),
              .spread = Angle{48},
              .curl = curl / std::sqrt(1 + square(curl.degrees / 70)),
              .size = 0.46 * length_,
              .lengths = {1.04, 1.03, 0.9, 0.77, 0.6, 0.77, 0.9, 1.03, 1.04}});
  }

  /// It stands on edge, so it shows as much as it leans: out of a turn, and after the wave.
  void draw_dorsal_fin() const {
    constexpr int steps = 8;
    const double turning = std::clamp(bend(0.2, 0.8).degrees / 70, -1.0, 1.0);
    std::array<Vec2, 2 * steps + 2> rim;
    for (int i = 0; i <= steps; ++i) {
      const double t = 1.0 * i / steps;
      const double share = mix(0.3, 0.7, t);
      const double height = std::sqrt(t) * (1 - square(t)) * body_.widest();
      const double lean =
          0.3 * turning - 0.17 * std::min(sway_, 1.5) * cos(Angle::from_turns(creature_.beats - 1.3 * share));
      rim[i] = body_.point(share * length_, (std::min(lean, 0.0) - 0.045) * height);
      rim[rim.size() - 1 - i] = body_.point(share * length_, (std::max(lean, 0.0) + 0.045) * height);
    }
    Path outline;
    add_rounded(outline, rim);
    canvas_.fill(outline, fin_.faded(0.72));
    if (detail_ > 0) canvas_.stroke(outline, {0.004 * length_}, coat_.dusk().faded(0.22 * detail_));
  }

  void draw_barbels() const {
    if (detail_ == 0) return;
    const double head = body_.half_width(0);
    const Bearing mouth = body_.bearing(0.8 * body_.whole().from);
    Path barbels;
    for (const double side : {-1.0, 1.0}) {
      const double trail = 0.1 * sin(Angle::from_turns(creature_.beats + side / 4));
      const auto at = [&](double ahead, double aside) { return mouth * (Vec2{ahead, side * aside} * head); };
      barbels.move_to(at(0, 0.35)).quad_to(at(0.12, 0.8), at(trail - 0.22, 1.02));
    }
    canvas_.stroke(barbels, {0.07 * head}, fin_.faded(0.8 * detail_));
  }

  /// The edges of the gill covers, and behind them rows of scales that crowd towards the flanks.
  void draw_scales(Canvas inside) const {
    if (detail_ == 0) return;
    const auto at = [&](double share, double aside) {
      return body_.point(share * length_, aside * body_.half_width(share * length_));
    };
    Path gills;
    for (const double side : {-1.0, 1.0})
      gills.move_to(at(0.08, side)).quad_to(at(0.15, 0.8 * side), at(0.135, 0.38 * side));
    inside.stroke(gills, {0.006 * length_}, coat_.dusk().faded(0.22 * detail_));

    const double visible = saturate(pixels_ / 40 - 3.4);
    if (visible == 0) return;
    constexpr std::array edges{-0.97, -0.89, -0.78, -0.62, -0.43, -0.22, 0.0, 0.22, 0.43, 0.62, 0.78, 0.89, 0.97};
    Path scales;
    for (int row = 0; row < 26; ++row) {
      const double share = 0.17 + 0.029 * row;
      for (std::size_t i = row % 2; i + 2 < edges.size(); i += 2) {
        const Vec2 from = at(share, edges[i]);
        const Vec2 to = at(share, edges[i + 2]);
        scales.move_to(from).quad_to(at(share + 0.05, edges[i + 1]), to).quad_to(at(share + 0.038, edges[i + 1]), from);
      }
    }
    const Colour edge = coat_.body().luma() > 0.85 ? coat_.dusk().faded(0.1) : coat_.body().lighter(0.7).faded(0.26);
    inside.fill(scales, edge.faded(visible));
  }

  const Creature& creature_;
  Canvas canvas_;
  double length_;
  double sway_;
  Coat coat_;
  Body body_;
  Colour fin_;
  /// Its length in the picture.
  double pixels_;
  /// How much of the fine work is shown. It fades out on a fish too small to show it.
  double detail_;
};

}  // namespace

const Skin& fish_skin() {
  constexpr Colour pearl = Colour::hex(0xfbf4e8);
  constexpr Colour vermilion = Colour::hex(0xec4a22);
  static const Skin skin{.name = "fish",
                         .travel = Skin::Travel::swims,
                         .stride_lengths = 0.7,
                         .pattern = Pattern::patches,
                         .fills = {pearl, Colour::hex(0xf5641e), pearl, Colour::hex(0xf7b733), pearl},
                         .pattern_fills = {vermilion, Colour::hex(0x23222b)},
                         .profile = fish_profile,
                         .draw = [](const Creature& creature, Canvas canvas) { Fish(creature, canvas).draw(); }};
  return skin;
}

}  // namespace wobble::chain
