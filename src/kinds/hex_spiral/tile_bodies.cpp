#include "kinds/hex_spiral/tile_bodies.hpp"

namespace wobble {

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
    const Tiles::Growth growth = now.growth(now.arrival(tile));
    const bool stands = now.radius() * growth.width > 1e-3;
    if (stands) {
      PrismShape prism{.height = now.height(tile) * growth.height};
      for (int corner = 0; corner < 6; ++corner)
        prism.corners.push_back(HexCell{}.corner(corner) * (now.radius() * growth.width));
      // It moves as its top does, which is what lifts a ball.
      const Vec3 top = now.centre(tile) + Vec3{0, prism.height};
      const Vec3 next_top = next.centre(tile) + Vec3{0, next.height(tile) * next.growth(next.arrival(tile)).height};
      const bool jumps = next.arrival(tile) - now.arrival(tile) > 0.5;
      world.reshape(bodies_[tile], prism);
      world.place(bodies_[tile], {.position = top - Vec3{0, prism.height / 2},
                                  .velocity = jumps ? Vec3{} : (next_top - top) * ticks_per_second,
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
