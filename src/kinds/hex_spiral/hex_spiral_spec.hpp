#pragma once

#include <cstdint>

#include "kinds/common/object_spec.hpp"

namespace wobble {

struct HexSpiralSpec : ObjectSpec {
  enum class Entrance { pop, rise };
  enum class FillBy { ring, order, height };

  HexSpiralSpec();

  int rings = 4;
  Animated<double> tile{20};
  Animated<double> gap;
  std::optional<Animated<double>> bevel;

  Animated<double> height{10};
  Animated<double> jitter{6};
  bool walls = true;
  Animated<double> wall_height{30};

  /// Tiles a second. Reading the scene sets this and the entrance, if they are not given.
  std::optional<double> rate;
  std::optional<Animated<double>> progress;
  /// When the first tile comes at that rate.
  double delay = 0;
  double grow = 0.4;
  std::optional<Entrance> entrance;
  Easing ease{Easing::Curve::back};

  double bounce = 0;
  double friction = 0.4;

  FillBy fill_by = FillBy::ring;
  Animated<Colour> wall_fill{Colour::hex(0xffb454)};

  /// The tiles up to and including a ring.
  static constexpr std::int64_t tiles_within(std::int64_t ring) { return 1 + 3 * ring * (ring + 1); }
  int tile_count() const { return static_cast<int>(tiles_within(rings)); }
  /// The tiles from this one on are the wall.
  int first_wall() const { return walls && rings > 0 ? static_cast<int>(tiles_within(rings - 1)) : tile_count(); }
};

Fields<HexSpiralSpec> hex_spiral_fields();

}  // namespace wobble
