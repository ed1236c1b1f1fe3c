#include "kinds/common/mover.hpp"
#include "kinds/hex_spiral/draw_tiles.hpp"
#include "kinds/hex_spiral/tile_bodies.hpp"
#include "kinds/kind.hpp"

namespace wobble {
namespace {

class HexSpiral : public Stateful<HexSpiral> {
 public:
  HexSpiral(const HexSpiralSpec& spec, const Spawn& spawn)
      : spec_(&spec), context_(&spawn.context), mover_(spec.position, spawn) {
    if (!context_->flat()) bodies_ = TileBodies(spec, spawn.id);
  }

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const HexSpiralSpec&>(spec);
    mover_.bind(spec.position, spec);
    if (bodies_) bodies_->bind(*spec_);
  }

  void revise(const StepContext& tick) override { advance(tick); }

  void advance(const StepContext& tick) override {
    mover_.advance(tick);
    if (!bodies_) return;
    if (spec_->exists_at(tick.time)) {
      const auto [position, velocity] = mover_.whereabouts();
      const Tiles next(*spec_, *context_, position + velocity * tick_seconds, mover_.transform().later(tick_seconds),
                       tick.time + tick_seconds);
      bodies_->follow(tiles_at(tick.time), next, tick.world);
    } else {
      bodies_->remove(tick.world);
    }
  }

  Whereabouts whereabouts(const World& /*world*/) const override { return mover_.whereabouts(); }

  void interpolate(const Actor& next, double share, double time, WorldState& world) override {
    mover_.interpolate(static_cast<const HexSpiral&>(next).mover_, share, time, world);
  }

  Readings read(const FrameContext& frame) const override {
    const Tiles tiles = tiles_at(frame.time);
    std::vector<Vec3> points(tiles.count());
    std::vector<double> heights(tiles.count());
    for (int tile = 0; tile < tiles.count(); ++tile) {
      points[tile] = tiles.centre(tile);
      heights[tile] = tiles.height(tile);
    }
    return {{"position", mover_.whereabouts().position},
            {"count", std::int64_t{tiles.count()}},
            {"walls", std::int64_t{std::max(tiles.count() - spec_->first_wall(), 0)}},
            {"points", std::move(points)},
            {"heights", std::move(heights)}};
  }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    draw_tiles(canvas, *spec_, tiles_at(frame.time), frame.time);
  }
  void draw_solid(const FrameContext& frame, Space& space) const override {
    draw_tiles(space, *spec_, tiles_at(frame.time), frame.time);
  }

  Aabb room_needed() const override {
    const Tiles tiles = tiles_at(0);
    Aabb room;
    for (int side = 0; side < 6; ++side) {
      const HexCell corner = HexCell::along_spiral(spec_->tile_count() - 1 - side * spec_->rings);
      for (int i = 0; i < 6; ++i) room.include(tiles.place(corner.corner(i)));
    }
    room.max.y += tiles.greatest_height();
    return room;
  }

  static auto members(auto& self) { return std::tie(self.mover_, self.bodies_); }

 private:
  Tiles tiles_at(double time) const {
    return {*spec_, *context_, mover_.whereabouts().position, mover_.transform(), time};
  }

  const HexSpiralSpec* spec_;
  const Context* context_;
  Mover mover_;
  Boxed<TileBodies> bodies_;
};

}  // namespace

Kind hex_spiral_kind() { return make_kind<HexSpiral>(hex_spiral_fields()); }

}  // namespace wobble
