#pragma once

#include <array>

#include "base/rotation.hpp"
#include "kinds/common/transform.hpp"
#include "kinds/hex_spiral/hex_spiral_spec.hpp"

namespace wobble {

/// A place in a grid of pointy-top hexagons: `q` steps towards +x, and `r` steps a sixth of a turn clockwise from that.
struct HexCell {
  int q = 0;
  int r = 0;

  /// Where the spiral's tile with this number is.
  static HexCell along_spiral(int tile);

  int ring() const;
  /// For hexagons whose corners are 1 from their centres. Corners are counted clockwise from the top, and those that
  /// neighbours share are equal to the bit.
  Vec2 centre() const;
  Vec2 corner(int which) const;
};

/// A spiral's tiles at one time, by their number in order of appearance. Nothing is stored for each tile, so it is
/// cheap to make.
class Tiles {
 public:
  /// `spec` must outlive this. `position` is in the world, and `groups` only turns it.
  Tiles(const HexSpiralSpec& spec, const Context& context, Vec3 position, const Transform& groups, double time);

  /// How many have started to appear, and how many show, which includes those still leaving.
  int count() const { return count_up_to(level_); }
  int shown() const { return count_up_to(levels_.back()); }

  /// From the grid's plane, in which a tile's corners are 1 from its centre, to the scene.
  Vec3 place(Vec2 in_grid) const;
  /// The middle of its foot.
  Vec3 centre(int tile) const { return place(HexCell::along_spiral(tile).centre()); }
  /// How every prism is turned, in 3D.
  const Rotation& turn() const { return turn_; }
  Vec3 up() const { return tilt_ * Vec3{0, 1, 0}; }

  /// From a tile's centre to its corners, without and with the gap taken off.
  double grid_radius() const { return grid_radius_; }
  double radius() const { return radius_; }
  /// Once it has arrived.
  double height(int tile) const;
  double greatest_height() const;
  /// Its share of the jitter, from 0 to 1.
  double luck(int tile) const { return random_.fork(tile).unit(); }

  /// The share of its entrance that is over, from 0 to 1, before easing.
  double arrival(int tile) const;

  /// Its size at an arrival, as shares of `radius` and `height`. Easing may take them past 1.
  struct Growth {
    double width = 1;
    double height = 1;
  };
  Growth growth(double arrival) const;

 private:
  int count_up_to(double level) const;

  const HexSpiralSpec* spec_;
  Random random_;
  bool flat_;
  Vec3 position_;
  Vec2 heading_;
  /// That of its groups, in 3D.
  Rotation tilt_;
  Rotation turn_;
  double grid_radius_;
  double radius_;
  double height_;
  double jitter_;
  double wall_height_;
  /// Tile k is wanted while the level is k or more. These are the level now, and over the last `grow` seconds, sorted.
  double level_;
  std::array<double, 65> levels_{};
};

}  // namespace wobble
