#include "kinds/hex_spiral/tile_bodies.hpp"

namespace wobble {
namespace {

struct Standing {
  Vec3 middle;
  double radius = 0;
  double height = 0;
};

Standing standing(const Tiles& tiles, int tile) {
  const Tiles::Growth growth = tiles.growth(tiles.arrival(tile));
  const double height = tiles.height(tile) * growth.height;
  return {tiles.centre(tile) + tiles.up() * (height / 2), tiles.radius() * growth.width, height};
}

}  // namespace

void TileBodies::bind(const HexSpiralSpec& spec) {
  spec_ = &spec;
  moves_as_a_whole_ = !spec.stays_put() || !spec.scale.constant() || !spec.angle.constant() || !spec.tile.constant() ||
                      !spec.gap.constant() || !spec.height.constant() || !spec.jitter.constant() ||
                      !spec.wall_height.constant();
  settled_ = 0;
}

void TileBodies::follow(const Tiles& now, const Tiles& next, World& world) {
  if (tiles_.empty() && !world.has_dynamic_bodies()) return;
  while (std::ssize(tiles_) < now.shown()) {
    tiles_.push_back({world.add({.filter = {.ignored = with_object({}, spec_->rigid_group_id), .object = owner_},
                                 .material = {spec_->bounce, spec_->friction}})});
  }
  while (settled_ > 0 && (moves_as_a_whole_ || next.arrival(settled_ - 1) < 1)) --settled_;

  for (int tile = settled_; tile < std::ssize(tiles_); ++tile) {
    const Standing tile_now = standing(now, tile);
    const bool stands = tile_now.radius > 1e-3;
    if (stands) {
      const bool jumps = next.arrival(tile) - now.arrival(tile) > 0.5;
      const Standing tile_next = jumps ? tile_now : standing(next, tile);
      resize(tiles_[tile], {tile_now.radius, tile_now.height}, {tile_next.radius, tile_next.height}, world);
      world.place(tiles_[tile].body, {.position = tile_now.middle,
                                      .velocity = (tile_next.middle - tile_now.middle) * ticks_per_second,
                                      .orientation = now.turn()});
    }
    world.set_type(tiles_[tile].body, stands ? BodyType::kinematic : BodyType::disabled);
    if (tile == settled_ && now.arrival(tile) == 1 && next.arrival(tile) == 1) ++settled_;
  }
}

/// Building a prism costs many times as much as moving it, so a tile that only moves keeps the one it has.
void TileBodies::resize(Tile& tile, Dimensions now, Dimensions next, World& world) {
  if (tile.now == now && tile.next == next) return;
  const auto shape_of = [](Dimensions size) -> Shape {
    PrismShape prism{std::vector<Vec2>(6), size.height};
    for (int corner = 0; corner < 6; ++corner) prism.corners[corner] = HexCell{}.corner(corner) * size.radius;
    return prism;
  };
  world.reshape(tile.body, shape_of(now), next != now ? std::optional(shape_of(next)) : std::nullopt);
  tile.now = now;
  tile.next = next;
}

void TileBodies::remove(World& world) {
  for (const Tile& tile : tiles_) world.set_type(tile.body, BodyType::disabled);
  tiles_.clear();
  settled_ = 0;
}

}  // namespace wobble
