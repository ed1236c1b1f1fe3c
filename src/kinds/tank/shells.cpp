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

double Shells::radius() const { return 0.09 * spec_->size.y; }

void Shells::advance(const StepContext& tick, Vec2 pivot) {
  std::erase_if(bursts_, [&](const Burst& burst) { return burst.is_over(tick.time); });
  std::erase_if(wisps_, [&](const Wisp& wisp) { return tick.time >= wisp.time + wisp_life; });
  for (Burst& burst : bursts_) burst.advance(tick);

  for (Shell& shell : shells_) {
    shell.position = shell.next_position;
    shell.velocity = shell.next_velocity;
    if (shell.hits) explode(shell.shot, shell.position, tick);
    if (tick.world.tick() % ticks_between_wisps == 0) wisps_.push_back({shell.position.xy(), tick.time});
  }
  std::erase_if(shells_, [&](const Shell& shell) {
    return shell.hits || tick.time > spec_->shots[shell.shot].time + longest_flight;
  });
  while (fired_ < spec_->shots.size() && has_reached(tick.time, spec_->shots[fired_].time)) fire(tick, pivot);
  for (Shell& shell : shells_) look_ahead(shell, tick);
}

void Shells::fire(const StepContext& tick, Vec2 pivot) {
  const std::size_t number = fired_++;
  const Shot& shot = spec_->shots[number];
  const Vec2 way = direction(*shot.angle);
  const Vec3 muzzle = to_vec3(pivot + way * barrel_length(spec_->size));
  // The barrel touches nothing, so it may be stuck in a hill.
  if (const auto hit = tick.world.sweep(to_vec3(pivot), muzzle, touch_radius, owner_)) {
    explode(number, *hit, tick);
  } else {
    shells_.push_back({.shot = number, .position = muzzle, .velocity = to_vec3(way * shot.speed)});
  }
}

void Shells::look_ahead(Shell& shell, const StepContext& tick) const {
  World& world = tick.world;
  const Vec3 acceleration = world.acceleration_at(shell.position, shell.velocity, owner_, shell_density);
  shell.next_velocity = shell.velocity + acceleration * tick_seconds;
  shell.next_position = shell.position + (shell.velocity + shell.next_velocity) * (tick_seconds / 2);
  if (const auto hit = world.sweep(shell.position, shell.next_position, touch_radius, owner_)) {
    shell.next_position = *hit;
    shell.hits = true;
  }

  const std::optional<ObjectId> water = world.water_at(shell.next_position, owner_);
  const double speed = length(shell.velocity);
  if (!water || speed <= slowest_splash || world.water_at(shell.position, owner_)) return;
  const auto [one, other] = std::minmax(owner_, *water);
  world.add_splash(
      {{Event::Type::splash, tick.time + tick_seconds / 2, {one, other}, shell.next_position, speed}, 5 * radius()});
}

void Shells::explode(std::size_t shot, Vec3 place, const StepContext& tick) {
  const Blast blast{owner_, place.xy(), spec_->shots[shot].radius, *spec_->shots[shot].blast};
  bursts_.emplace_back(blast, spec_->random.fork("shot").fork(shot), tick);
}

void Shells::interpolate(double share) {
  for (Shell& shell : shells_) {
    shell.position = mix(shell.position, shell.next_position, share);
    shell.velocity = mix(shell.velocity, shell.next_velocity, share);
  }
}

void Shells::hash(Hash& hash) const {
  for (const Shell& shell : shells_) hash.add(std::uint64_t{shell.shot}, shell.position, shell.velocity);
}

void Shells::draw(double time, Canvas canvas) const {
  for (const Wisp& wisp : wisps_) {
    const double age = saturate((time - wisp.time) / wisp_life);
    canvas.fill(Ellipse::circle(wisp.position, radius() * (0.75 + 0.9 * age)),
                colours::white.faded(0.7 * square(1 - age)));
  }
  for (const Shell& shell : shells_) {
    draw_shell(canvas.transformed(Affine::translation(shell.position.xy()) *
                                  Affine::rotation(normalized(shell.velocity.xy())) * Affine::scaling(radius())));
  }
  for (const Burst& burst : bursts_) burst.draw(time, Burst::usual_fire, canvas);
}

}  // namespace wobble
