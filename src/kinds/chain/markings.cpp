#include "kinds/chain/markings.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "kinds/chain/shapes.hpp"

namespace wobble::chain {
namespace {

/// Places here are (along, aside) on the body.
class Marker {
 public:
  Marker(const Body& body, Random random) : body_(body), random_(random) {}

  /// Islands of the main colour, and on some creatures a few flecks of the accent.
  void patches() {
    const double pitch = at_least_visible(1.08 * body_.widest());
    for (double along = pitch * random_.between(0, 0.25); along < body_.length() - 0.6 * pitch;
         along += pitch * random_.between(0.85, 1.25)) {
      const double half = body_.half_width(along);
      const Vec2 centre{along, half * random_.between(-0.45, 0.45)};
      const Vec2 radii{pitch * random_.between(0.34, 0.56), half * random_.between(0.75, 1.25)};
      add_blot(centre, radii, 0.2, false);
    }
    if (random_.unit() < 0.45) return;
    for (double along = 0.9 * pitch; along < 0.9 * body_.length(); along += pitch * random_.between(0.3, 0.8)) {
      const Vec2 centre{along, body_.half_width(along) * random_.between(-0.8, 0.8)};
      const double radius = pitch * random_.between(0.06, 0.17);
      add_blot(centre, {1.25 * radius, radius}, 0.19, true);
    }
  }

  /// Staggered rows, which shrink where the body is thin.
  void spots() {
    bool odd = false;
    for (double along = 0.55 * body_.widest(); along < body_.length(); odd = !odd) {
      const double half = body_.half_width(along);
      const double size = mix(half, body_.widest() / 2, 0.35);
      for (const double aside : {odd ? -0.4 : -0.78, odd ? 0.4 : 0.78, 0.0}) {
        const Vec2 centre{along + size * random_.between(-0.08, 0.08), half * (aside + random_.between(-0.07, 0.07))};
        const double radius = size * random_.between(0.13, 0.21);
        const bool slim = half < 0.25 * body_.widest();
        if (aside == 0 ? !odd : odd || !slim) add_blot(centre, {1.15 * radius, radius}, 0.1, aside == 0);
      }
      along += at_least_visible(0.46 * size);
    }
  }

  /// Rings of the main colour, edged with the accent.
  void bands() {
    const double pitch = at_least_visible(std::min(2.1 * body_.widest(), body_.length() / 4));
    for (double along = 0.9 * pitch; along < body_.length(); along += pitch) {
      add_band(along, 0.25 * pitch, true);
      add_band(along, 0.16 * pitch, false);
    }
  }

  /// Down the back, each with an edge and an eye of the accent, and a spot on either flank between them.
  void diamonds() {
    const double width = std::min(body_.widest(), body_.length() / 8);
    add_diamond(0.62 * width, {0.62 * width, 0.32 * width}, false);
    add_diamond(0.62 * width, {0.22 * width, 0.11 * width}, true);
    for (double along = 1.85 * width; along < body_.length();) {
      const double half = body_.half_width(along);
      const double pitch = at_least_visible(2.3 * mix(half, body_.widest() / 2, 0.4));
      add_diamond(along, {0.6 * pitch, 0.92 * half}, true);
      add_diamond(along, {0.47 * pitch, 0.7 * half}, false);
      add_diamond(along, {0.17 * pitch, 0.25 * half}, true);
      for (const double side : {-1.0, 1.0}) {
        add_blot({along + pitch / 2, side * 0.85 * half}, {0.15 * pitch, 0.3 * half}, 0.05, false);
      }
      along += pitch;
    }
  }

  std::vector<Marking> take() { return std::move(markings_); }

 private:
  /// Bounds the number of markings on a thread of a body.
  double at_least_visible(double pitch) const { return std::max(pitch, body_.length() / 1000); }

  void add(std::span<Vec2> corners, bool accent) {
    const auto [front, back] = std::ranges::minmax(corners, {}, &Vec2::x);
    for (Vec2& corner : corners) corner = body_.point(corner.x, corner.y);
    markings_.push_back({.extent = {front.x, back.x}, .accent = accent});
    add_rounded(markings_.back().outline, corners);
  }

  void add_blot(Vec2 centre, Vec2 radii, double roughness, bool accent) {
    constexpr int most_corners = 22;
    const int count = roughness > 0.15 ? most_corners : 8;
    const Vec2 turn = direction(Angle::from_turns(1.0 / count));
    const std::array lobes{direction(Angle::from_turns(random_.unit())), direction(Angle::from_turns(random_.unit()))};
    std::array<Vec2, most_corners> corners;
    Vec2 out{1, 0};
    for (int i = 0; i < count; ++i, out = rotated(out, turn)) {
      const Vec2 twice = rotated(out, out);
      const double swell = 0.6 * dot(twice, lobes[0]) + 0.8 * dot(rotated(twice, out), lobes[1]);
      const double reach = 1 + roughness * (swell + random_.between(-0.7, 0.7));
      corners[i] = centre + Vec2{out.x * radii.x, out.y * radii.y} * reach;
    }
    add(std::span(corners).first(count), accent);
  }

  /// It bows towards the head, as a ring on a round body would.
  void add_band(double along, double half_length, bool accent) {
    constexpr std::array asides{-1.4, -1.3, -0.6, 0.0, 0.6, 1.3, 1.4};
    const double half = std::max(body_.half_width(along - half_length), body_.half_width(along + half_length));
    std::array<Vec2, 2 * asides.size() + 2> corners;
    auto corner = corners.begin();
    for (const double edge : {-1.0, 1.0}) {
      for (const double aside : asides) {
        *corner++ = {along + edge * half_length + 0.15 * half * square(aside), edge * aside * half};
      }
      *corner++ = {along, edge * 1.5 * half};
    }
    add(corners, accent);
  }

  void add_diamond(double along, Vec2 radii, bool accent) {
    std::array<Vec2, 12> corners;
    Vec2 tip{1, 0};
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec2 unit = mix(tip, perpendicular(tip), std::array{0.0, 0.3, 0.7}[i % 3]);
      corners[i] = {along + unit.x * radii.x, unit.y * radii.y};
      if (i % 3 == 2) tip = perpendicular(tip);
    }
    add(corners, accent);
  }

  const Body& body_;
  Random random_;
  std::vector<Marking> markings_;
};

}  // namespace

std::vector<Marking> markings_on(const Body& body, Pattern pattern, Random random) {
  Marker marker(body, random);
  if (pattern == Pattern::patches) marker.patches();
  if (pattern == Pattern::spots) marker.spots();
  if (pattern == Pattern::bands) marker.bands();
  if (pattern == Pattern::diamonds) marker.diamonds();
  return marker.take();
}

}  // namespace wobble::chain
