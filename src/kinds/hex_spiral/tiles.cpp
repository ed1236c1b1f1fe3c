#include "kinds/hex_spiral/tiles.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>

namespace wobble {
namespace {

using std::numbers::sqrt3;

/// Centres and corners all lie on a finer grid of whole numbers.
Vec2 from_fine_grid(int x, int y) { return {x * (sqrt3 / 2), y * 0.5}; }

double level_at(const HexSpiralSpec& spec, double time) {
  // A progress of 0 shows no tile, and any more shows the first.
  if (spec.progress) return saturate(spec.progress->at(std::max(time, 0.0))) * spec.tile_count() - 1e-6;
  return (time - spec.delay + time_slack) * *spec.rate;
}

/// An easing may overshoot.
double size_at(const HexSpiralSpec& spec, const Animated<double>& size, double time) {
  return std::max(size.at(time), 0.0) * spec.scale_at(time);
}

}  // namespace

HexCell HexCell::along_spiral(int tile) {
  if (tile == 0) return {};
  // The inverse of tiles_within. The root is exact for the first tile of each ring, where rounding would matter.
  const int ring = static_cast<int>((std::sqrt(12.0 * tile - 3) + 3) / 6);
  // A ring runs clockwise and ends on its lower left corner, from where the next one is a step towards -x.
  constexpr std::array<HexCell, 7> corners{{{-1, 1}, {-1, 0}, {0, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 1}}};
  const int before = tile - static_cast<int>(HexSpiralSpec::tiles_within(ring - 1));
  const HexCell from = corners[before / ring];
  const HexCell to = corners[before / ring + 1];
  const int steps = before % ring + 1;
  return {from.q * (ring - steps) + to.q * steps, from.r * (ring - steps) + to.r * steps};
}

int HexCell::ring() const { return (std::abs(q) + std::abs(r) + std::abs(q + r)) / 2; }

Vec2 HexCell::centre() const { return from_fine_grid(2 * q + r, 3 * r); }

Vec2 HexCell::corner(int which) const {
  constexpr std::array<std::array<int, 2>, 6> offsets{{{0, -2}, {1, -1}, {1, 1}, {0, 2}, {-1, 1}, {-1, -1}}};
  return from_fine_grid(2 * q + r + offsets[which][0], 3 * r + offsets[which][1]);
}

Tiles::Tiles(const HexSpiralSpec& spec, const Context& context, Vec3 position, const Transform& groups, double time)
    : spec_(&spec),
      random_(spec.random.fork("heights")),
      flat_(context.flat()),
      position_(position),
      heading_(direction(spec.angle.at(time) + groups.origin().angle)),
      tilt_(groups.origin().orientation),
      turn_(tilt_ * Rotation::about({0, 1, 0}, -spec.angle.at(time))),
      grid_radius_(size_at(spec, spec.tile, time)),
      radius_(std::max(grid_radius_ - size_at(spec, spec.gap, time) / sqrt3, 0.0)),
      height_(size_at(spec, spec.height, time)),
      jitter_(size_at(spec, spec.jitter, time)),
      wall_height_(size_at(spec, spec.wall_height, time)),
      level_(level_at(spec, time)) {
  for (std::size_t i = 0; i < levels_.size(); ++i) {
    levels_[i] = level_at(spec, time - spec.grow * static_cast<double>(i) / (levels_.size() - 1));
  }
  std::ranges::sort(levels_);
}

int Tiles::count_up_to(double level) const {
  return static_cast<int>(std::clamp<double>(std::floor(level) + 1, 0, spec_->tile_count()));
}

Vec3 Tiles::place(Vec2 in_grid) const {
  const Vec2 offset = rotated(in_grid * grid_radius_, heading_);
  return position_ + (flat_ ? to_vec3(offset) : tilt_ * Vec3{offset.x, 0, offset.y});
}

double Tiles::height(int tile) const {
  return height_ + jitter_ * luck(tile) + (tile >= spec_->first_wall() ? wall_height_ : 0);
}

double Tiles::greatest_height() const {
  return height_ + jitter_ + (spec_->first_wall() < spec_->tile_count() ? wall_height_ : 0);
}

// A tile has arrived by the share of the last `grow` seconds in which it was wanted. That needs no state, and a tile
// turns round smoothly if the progress does.
double Tiles::arrival(int tile) const {
  if (levels_.front() >= tile) return 1;
  const auto above = std::ranges::lower_bound(levels_, tile);
  if (above == levels_.end()) return 0;
  const double between = (*above - tile) / (*above - above[-1]);
  return (static_cast<double>(levels_.end() - 1 - above) + between) / (levels_.size() - 1);
}

Tiles::Growth Tiles::growth(double arrival) const {
  const double eased = std::max(spec_->ease(arrival), 0.0);
  // A rising tile opens quickly too, or it would flash into view at its full width.
  return {spec_->entrance == HexSpiralSpec::Entrance::pop ? eased : saturate(2 * eased), eased};
}

}  // namespace wobble
