#include "kinds/ball/crowd.hpp"
#include "kinds/ball/deformation.hpp"
#include "kinds/ball/draw_ball.hpp"
#include "kinds/common/body_actor.hpp"
#include "kinds/kind.hpp"

namespace wobble {
namespace {

class Ball : public Stateful<Ball, BodyActor> {
 public:
  Ball(const BallSpec& spec, const Spawn& spawn)
      : Stateful(spec, spawn, BallShape{spec.radius_at(0)}, !spec.radius.keys.constant()), spec_(&spec) {}

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const BallSpec&>(spec);
    BodyActor::bind(spec);
  }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    draw_ball(canvas, *spec_, spec_->fill, frame.world[body()], last_hit(frame), spec_->scaled_radius_at(frame.time),
              frame.time);
  }

  void draw_solid(const FrameContext& frame, Space& space) const override {
    draw_solid_ball(space, *spec_, spec_->fill, frame.world[body()], last_hit(frame),
                    spec_->scaled_radius_at(frame.time), frame.time);
  }

  std::optional<MemberLook> member_look(std::size_t /*member*/, double time) const override {
    return MemberLook{BallSpec::trail_per_radius * spec_->scaled_radius_at(time), spec_->fill.colour(time)};
  }

 protected:
  const BallSpec& spec() const { return *spec_; }
  virtual Hit last_hit(const FrameContext& frame) const { return frame.world.hits[index_of(body())]; }

 private:
  bool shape_changes() const override { return !spec_->radius.keys.constant(); }
  Shape shape_at(double time) const override { return BallShape{spec_->radius_at(time)}; }

  const BallSpec* spec_;
};

/// A ball that is kinematic from kick to kick, and dynamic after the last.
class JuggledBall : public Stateful<JuggledBall, Ball> {
 public:
  JuggledBall(const BallSpec& spec, const Spawn& spawn)
      : Stateful(spec, spawn),
        id_(spawn.id),
        juggle_(std::make_shared<const Juggle>(*spec.juggle, spawn.context.up(), spec.random.fork("juggle"))) {}

  void advance(const StepContext& tick) override {
    gravity_ = -dot(tick.world.gravity(), juggle_->up());
    Ball::advance(tick);
    while (kicks_ <= juggle_->kick_at(tick.time)) {
      const double time = juggle_->time_of(kicks_++);
      if (!spec().exists_at(time)) continue;
      const Juggle::Flight flight = juggle_->at(time, gravity_);
      tick.world.stream().events.push_back(
          {.time = time,
           .objects = {id_, ObjectId::none},
           .position = transform().to_world(flight.position) - juggle_->up() * spec().scaled_radius_at(time),
           .speed = length(transform().vector_to_world(flight.velocity))});
    }
  }

  double idle_until(double time) const override { return time; }

  Aabb room_needed() const override {
    Aabb room;
    for (const Vec3 spot : spec().juggle->spots)
      room.include(spot).include(spot + juggle_->up() * spec().juggle->height);
    return transform().to_world(room).grown(spec().scaled_radius_at(0));
  }

  static auto members(auto& self) {
    return std::tuple_cat(BodyActor::members(self), std::tie(self.gravity_, self.kicks_));
  }

 private:
  bool is_dynamic(double time) const override {
    return Ball::is_dynamic(time) && juggle_->is_last(juggle_->kick_at(time));
  }

  bool moves() const override { return true; }

  BodyState kinematic_state(double time) const override {
    const Juggle::Flight flight = juggle_->at(time, gravity_);
    BodyState state{.position = flight.position, .velocity = flight.velocity};
    spec().turn(state, dimensions(), spec().angle.at(time) + spec().angular_velocity * time + flight.turned,
                spec().angular_velocity + flight.spin);
    return state;
  }

  Hit last_hit(const FrameContext& frame) const override {
    const Hit felt = Ball::last_hit(frame);
    const std::int64_t kick = juggle_->kick_at(frame.time);
    if (kick < 0 || felt.time > juggle_->time_of(kick)) return felt;
    return {juggle_->time_of(kick), juggle_->up(), Deformation::full_hit_speed};
  }

  ObjectId id_;
  std::shared_ptr<const Juggle> juggle_;
  double gravity_ = 0;
  std::int64_t kicks_ = 0;
};

}  // namespace

Kind ball_kind() {
  return make_kind(ball_fields(), [](const BallSpec& spec, const Spawn& spawn) -> std::unique_ptr<Actor> {
    if (spec.count) return make_crowd(spec, spawn);
    if (spec.juggle) return std::make_unique<JuggledBall>(spec, spawn);
    return std::make_unique<Ball>(spec, spawn);
  });
}

}  // namespace wobble
