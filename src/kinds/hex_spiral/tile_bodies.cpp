#include "kinds/hex_spiral/tile_bodies.hpp"

namespace wobble {
namespace {

struct Standing {
  Vec3 middle;
  double radius = 0;
  double height = 0;

  Shape shape() const {
    PrismShape prism{std::vector<Vec2>(6), height};
    for (int corner = 0; corner < 6; ++corner) prism.corners[corner] = HexCell{}.corner(corner) * radius;
    return prism;
  }
};

Standing standing(const Tiles& tiles, int tile) {
  const Tiles::Growth growth = tiles.growth(tiles.arrival(tile));
  const double height = tiles.height(tile) * growth.height;
  return {tiles.centre(tile) + Vec3{0, height / 2}, tiles.radius() * growth.width, height};
}

}  // namespace

TileBodies::TileBodies(const HexSpiralSpec& spec, ObjectId owner)
    : spec_(&spec),
      owner_(owner),
      moves_as_a_whole_(!spec.position.constant() || !spec.angle.constant() || !spec.tile.constant() ||
                        !spec.gap.constant() || !spec.height.constant() || !spec.jitter.constant() ||
                        !spec.wall_height.constant()) {}

void TileBodies::follow(const Tiles& now, const Tiles& next, World& world) {
  if (bodies_.empty() && !world.has_free_bodies()) return;
  while (std::ssize(bodies_) < now.shown()) {
    bodies_.push_back(
        world.add({.owner = owner_, .bounce = spec_->bounce, .friction = spec_->friction, .ghost = true}));
  }
  while (settled_ > 0 && (moves_as_a_whole_ || next.arrival(settled_ - 1) < 1)) --settled_;

  for (int tile = settled_; tile < std::ssize(bodies_); ++tile) {
    const Standing tile_now = standing(now, tile);
    const bool stands = tile_now.radius > 1e-3;
    if (stands) {
      const bool jumps = next.arrival(tile) - now.arrival(tile) > 0.5;
      const Standing tile_next = jumps ? tile_now : standing(next, tile);
      const bool grows = tile_next.radius != tile_now.radius || tile_next.height != tile_now.height;
      world.reshape(bodies_[tile], tile_now.shape(), grows ? std::optional(tile_next.shape()) : std::nullopt);
      world.place(bodies_[tile], {.position = tile_now.middle,
                                  .velocity = (tile_next.middle - tile_now.middle) * ticks_per_second,
                                  .orientation = now.turn()});
    }
    world.set_role(bodies_[tile], stands ? Role::driven : Role::absent);
    if (tile == settled_ && now.arrival(tile) == 1 && next.arrival(tile) == 1) ++settled_;
  }
}

void TileBodies::remove(World& world) {
  for (const BodyId body : bodies_) world.set_role(body, Role::absent);
  bodies_.clear();
  settled_ = 0;
}

}  // namespace wobble
