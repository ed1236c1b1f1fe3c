#pragma once

#include <vector>

#include "kinds/hex_spiral/tiles.hpp"
#include "sim/world.hpp"

namespace wobble {

/// The prisms of a 3D spiral as obstacles. They are added to the world only once there is something to bump into them.
class TileBodies {
 public:
  TileBodies(const HexSpiralSpec& spec, ObjectId owner) : owner_(owner) { bind(spec); }
  void bind(const HexSpiralSpec& spec);

  /// Puts them where the tiles are `now`, moving towards where those will be a tick later.
  void follow(const Tiles& now, const Tiles& next, World& world);
  void remove(World& world);

  static auto members(auto& self) { return std::tie(self.tiles_, self.settled_); }

 private:
  struct Dimensions {
    double radius = 0;
    double height = 0;

    friend bool operator==(Dimensions, Dimensions) = default;
  };
  struct Tile {
    BodyId body;
    /// What the world was last told, for now and for a tick later.
    Dimensions now;
    Dimensions next;
  };

  static void resize(Tile& tile, Dimensions now, Dimensions next, World& world);

  const HexSpiralSpec* spec_ = nullptr;
  ObjectId owner_;
  bool moves_as_a_whole_ = false;
  std::vector<Tile> tiles_;
  /// The tiles before this one have arrived, and stand still.
  int settled_ = 0;
};

}  // namespace wobble
