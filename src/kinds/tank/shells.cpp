#include "kinds/tank/shells.hpp"

#include <algorithm>

#include "kinds/tank/draw_tank.hpp"

namespace wobble {
namespace {

/// Enough to sink in any usual water.
constexpr double shell_density = 8;
/// A shell that has hit nothing for this many seconds is lost.
constexpr double longest_flight = 60;
/// What a shell touches things with. A surface that comes to meet it cannot jump over so much in a tick.
constexpr double touch_radius = 2;

constexpr Tick ticks_between_wisps = 8;
constexpr double wisp_life = 0.7;

}  // namespace

double Shells::radius(double time) const { return 0.09 * spec_->size.y * spec_->scale_at(time); }

void Shells::advance(const StepContext& tick, Vec2 pivot) {
  std::erase_if(bursts_, [&](const Burst& burst) { return burst.is_over(tick.time); });
  std::erase_if(wisps_, [&](const Wisp& wisp) { return tick.time >= wisp.time + wisp_life; });
  for (Burst& burst : bursts_) burst.advance(tick);

  World& world = tick.world;
  const auto is_spent = [&](const Shell& shell) {
    return shell.target || tick.time > spec_->shots[shell.shot].time + longest_flight;
  };
  for (const Shell& shell : shells_) {
    if (shell.target) explode(shell.shot, *shell.target, tick);
    if (world.tick() % ticks_between_wisps == 0)
      wisps_.push_back({shell.target.value_or(world.state(shell.body).position).xy(), tick.time});
    if (is_spent(shell)) world.set_type(shell.body, BodyType::disabled);
  }
  std::erase_if(shells_, is_spent);
  while (fired_ < spec_->shots.size() && has_reached(tick.time, spec_->shots[fired_].time)) fire(tick, pivot);
  for (Shell& shell : shells_) {
    const BodyState state = world.state(shell.body);
    shell.position = state.position;
    shell.target = world.cast(state.position, state.position + state.velocity * tick_seconds, touch_radius, owner_);
  }
}

void Shells::remove(World& world) {
  for (const Shell& shell : shells_) world.set_type(shell.body, BodyType::disabled);
  shells_.clear();
}

void Shells::fire(const StepContext& tick, Vec2 pivot) {
  const std::size_t number = fired_++;
  const Shot& shot = spec_->shots[number];
  const Vec2 way = direction(*shot.angle);
  const Vec3 muzzle = to_vec3(pivot + way * barrel_length(spec_->size * spec_->scale_at(tick.time)));
  // The barrel touches nothing, so it may be stuck in a hill.
  if (const auto hit = tick.world.cast(to_vec3(pivot), muzzle, touch_radius, owner_)) {
    explode(number, *hit, tick);
    return;
  }
  const BodyId body = tick.world.add({.filter = {.object = owner_, .category = 0, .mask = 0},
                                      .shape = BallShape{0.25},
                                      .density = shell_density,
                                      .mass = 1});
  tick.world.place(body, {.position = muzzle, .velocity = to_vec3(way * shot.speed)});
  tick.world.set_type(body, BodyType::dynamic);
  shells_.push_back({number, body});
}

void Shells::explode(std::size_t shot, Vec3 place, const StepContext& tick) {
  const Blast blast{owner_, place, spec_->shots[shot].radius, *spec_->shots[shot].blast};
  bursts_.emplace_back(blast, spec_->random.fork("shot").fork(shot), tick);
}

void Shells::interpolate(double share, WorldState& world) const {
  for (const Shell& shell : shells_) {
    if (shell.target) world[shell.body].position = mix(shell.position, *shell.target, share);
  }
}

void Shells::hash(const WorldState& world, Hash& hash) const {
  for (const Shell& shell : shells_)
    hash.add(std::uint64_t{shell.shot}, world[shell.body].position, world[shell.body].velocity);
}

void Shells::draw(const FrameContext& frame, Canvas canvas) const {
  const double time = frame.time;
  for (const Wisp& wisp : wisps_) {
    const double age = saturate((time - wisp.time) / wisp_life);
    canvas.fill(Ellipse::circle(wisp.position, radius(time) * (0.75 + 0.9 * age)),
                colours::white.faded(0.7 * square(1 - age)));
  }
  for (const Shell& shell : shells_) {
    const BodyState& state = frame.world[shell.body];
    draw_shell(canvas.transformed(Affine::translation(state.position.xy()) *
                                  Affine::rotation(normalized(state.velocity.xy())) * Affine::scaling(radius(time))));
  }
  for (const Burst& burst : bursts_) burst.draw(frame, Burst::usual_fire, canvas);
}

}  // namespace wobble
