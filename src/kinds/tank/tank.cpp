#include "kinds/common/body_actor.hpp"
#include "kinds/kind.hpp"
#include "kinds/tank/draw_tank.hpp"
#include "kinds/tank/shells.hpp"

namespace wobble {
namespace {

class Tank : public Stateful<Tank, BodyActor> {
 public:
  Tank(const TankSpec& spec, const Spawn& spawn)
      // Its weight is in its tracks, so it tends to end up on them.
      : Stateful(spec, spawn, spec.shape(), false, {{0, spec.size.y / 4}, 1}), spec_(&spec), shells_(spec, spawn.id) {}

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const TankSpec&>(spec);
    shells_.bind(*spec_);
    BodyActor::bind(spec);
  }

  void advance(const StepContext& tick) override {
    BodyActor::advance(tick);
    if (!spec_->exists_at(tick.time)) return shells_.remove(tick.world);
    travelled_ += drive_ * tick_seconds / spec_->scale_at(tick.time);
    drive_ = spec_->drive.at(tick.time + tick_seconds / 2);
    // The tracks run only where they face down, or it would climb any wall and fall on its back.
    tick.world.set_surface_motion(body(), {.speed = drive_, .facing = {0, 1}, .least_cosine = 0.3});

    const BodyState state = tick.world.state(body());
    shells_.advance(tick, state.position.xy() +
                              rotated(barrel_pivot(spec_->size * spec_->scale_at(tick.time)), direction(state.angle)));
  }

  double idle_until(double time) const override { return time; }

  void interpolate(const Actor& next, double share, double time, WorldState& world) override {
    BodyActor::interpolate(next, share, time, world);
    travelled_ += drive_ * tick_seconds * share;
    shells_.interpolate(share, world);
  }

  void hash(const FrameContext& frame, Hash& hash) const override {
    BodyActor::hash(frame, hash);
    shells_.hash(frame.world, hash);
  }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    draw_silhouette(frame, canvas);
    shells_.draw(frame, canvas);
  }

  void draw_silhouette(const FrameContext& frame, Canvas canvas) const override {
    const Angle tilt = frame.world[body()].angle;
    Gun gun = gun_at(*spec_, frame.time, tilt);
    gun.angle += -tilt;
    draw_tank(*spec_, frame.time, gun, travelled_, canvas.transformed(placement(frame)));
  }

  static auto members(auto& self) {
    return std::tuple_cat(BodyActor::members(self), std::tie(self.shells_, self.drive_, self.travelled_));
  }

 private:
  Shape shape_at(double /*time*/) const override { return spec_->shape(); }

  const TankSpec* spec_;
  Shells shells_;
  /// The tracks' speed in the coming tick, and how far they have run.
  double drive_ = 0;
  double travelled_ = 0;
};

}  // namespace

Kind tank_kind() { return make_kind<Tank>(tank_fields()); }

}  // namespace wobble
