#include <algorithm>

#include "anim/noise.hpp"
#include "kinds/common/mover.hpp"
#include "kinds/disturbance/disturbance_spec.hpp"
#include "kinds/disturbance/ripples.hpp"
#include "kinds/kind.hpp"

namespace wobble {
namespace {

/// How much of an opaque `fill` shows in water.
constexpr double water_opacity = 0.6;

Aabb overlap(const Aabb& a, const Aabb& b) {
  Aabb both;
  for (int axis = 0; axis < 3; ++axis) {
    both.min[axis] = std::clamp(a.min[axis], b.min[axis], b.max[axis]);
    both.max[axis] = std::clamp(a.max[axis], b.min[axis], b.max[axis]);
  }
  return both;
}

class Disturbance : public Stateful<Disturbance> {
 public:
  Disturbance(const DisturbanceSpec& spec, const Spawn& spawn)
      : spec_(&spec),
        id_(spawn.id),
        flat_(spawn.context.flat()),
        zone_(spawn.world.add_zone()),
        gusts_(spec.random.fork("gust")),
        mover_(spec.position, spawn) {
    if (spec.attract) magnet_.emplace(spec.attract->position, spawn);
    if (!spec.wind) return;
    turbulence_.emplace(spec.random.fork("eddies"), spec.turbulence.size, spawn.context.flat(), spec.period,
                        spec.wind->at(spec.start));
  }

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const DisturbanceSpec&>(spec);
    mover_.bind(spec.position, spec);
    if (magnet_) magnet_->bind(spec_->attract->position, spec);
  }

  void revise(const StepContext& tick) override { place_zone(tick); }

  void advance(const StepContext& tick) override {
    place_zone(tick);
    if (spec_->water) remember_splashes(tick);
    if (turbulence_) turbulence_->advance(wind_at(tick.time), tick_seconds);
  }

  std::optional<Aabb> area(double time) const override {
    return spec_->area ? std::optional(area_at(time)) : std::nullopt;
  }

  Whereabouts whereabouts(const World& world) const override {
    if (spec_->has_position || !spec_->area) return mover_.whereabouts();
    return {area_at(seconds_at(world.tick())).centre(), {}};
  }

  void interpolate(const Actor& next, double share, double time, WorldState& world) override {
    const auto& later = static_cast<const Disturbance&>(next);
    mover_.interpolate(later.mover_, share, time, world);
    if (magnet_) magnet_->interpolate(*later.magnet_, share, time, world);
  }

  Readings read(const FrameContext& frame) const override {
    const Zone zone = zone_at(frame.time);
    Readings readings{{"force", zone.force}, {"acceleration", zone.acceleration}};
    if (zone.wind) readings.push_back({"wind", zone.wind->velocity});
    if (spec_->area) readings.insert(readings.end(), {{"position", zone.area.centre()}, {"bounds", zone.area}});
    return readings;
  }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    const Colour tint = spec_->fill.colour(frame.time);
    const Aabb area = spec_->area ? area_at(frame.time) : Aabb::between({}, frame.context.centre() * 2);
    const Vec2 centre = area.centre().xy();
    if (!spec_->area && !spec_->water && !spec_->stroke) {  // wherever the camera looks
      canvas.fill_all(spec_->fill.paint(frame.time, centre, area.size().xy()));
      return;
    }
    if (!spec_->water || tint.a == 0) {
      const double scale = spec_->scale_at(frame.time);
      const Vec2 size = area.size().xy() / scale;
      spec_->paint(canvas.transformed(Affine::scaling(scale)), frame.time, Path::rectangle(centre / scale, size),
                   centre / scale, size);
      return;
    }
    canvas.group(spec_->fill.opaque() ? water_opacity : 1, [&](Canvas group) {
      look_at(frame.time, gravity_.y).draw(group, spec_->fill.paint(frame.time, centre, area.size().xy()), tint);
    });
  }

  void draw_solid(const FrameContext& frame, Space& space) const override {
    const Colour tint = spec_->fill.colour(frame.time);
    if (!spec_->area || tint.a == 0) return;
    const Aabb area = area_at(frame.time);
    if (spec_->water) {
      look_at(frame.time, -gravity_.y).draw(space, tint.opaque() ? tint.faded(water_opacity) : tint);
    } else {
      space.add(Prism::box(area.centre(), area.size()), {tint, 0});
    }
  }

  void draw_debug(const FrameContext& frame, const Overlay& overlay) const override {
    if (!overlay.shows(DebugLevel::zones)) return;
    const Zone zone = zone_at(frame.time);
    const Aabb area = spec_->area && !frame.context.flat() ? zone.area : overlap(zone.area, overlay.visible());
    overlay.fill(area, spec_->debug_fill);

    // What it does to a resting body of mass 1 and density 1.
    const double spacing = std::max(length(area.size()) / (frame.context.flat() ? 14 : 5), 70.0);
    const Vec3 cells{std::ceil(area.size().x / spacing), std::ceil(area.size().y / spacing),
                     std::max(std::ceil(area.size().z / spacing), 1.0)};
    for (int i = 0; i < cells.x * cells.y * cells.z; ++i) {
      Vec3 place;
      for (int axis = 0, rest = i; axis < 3; rest /= static_cast<int>(cells[axis++])) {
        place[axis] = mix(area.min[axis], area.max[axis], (rest % static_cast<int>(cells[axis]) + 0.5) / cells[axis]);
      }
      Influence influence{zone.water ? zone.water->push(gravity_, 1) : Vec3{}};
      influence.add(zone, place, 1);
      if (zone.wind) influence.add(*zone.wind, place, {}, 4);
      const double strength = length(influence.acceleration);
      if (strength == 0) continue;
      const Vec3 half = influence.acceleration / strength * (spacing * mix(0.12, 0.4, strength / (strength + 500)));
      overlay.arrow(place - half, place + half, Colour::hex(0x5c8dff));
    }
  }

  static auto members(auto& self) {
    return std::tie(self.zone_, self.mover_, self.magnet_, self.turbulence_, self.splashes_, self.drift_,
                    self.gravity_);
  }

 private:
  void place_zone(const StepContext& tick) {
    mover_.advance(tick);
    if (magnet_) magnet_->advance(tick);
    // As it is half way through the coming tick.
    tick.world.set_zone(
        zone_, spec_->exists_at(tick.time) ? std::optional(zone_at(tick.time + tick_seconds / 2)) : std::nullopt);
  }

  Aabb area_at(double time) const {
    if (!spec_->area) return Aabb::everywhere();
    const Aabb keyed = spec_->area->at(time);
    Aabb area = Aabb::between(keyed.min, keyed.max);  // an easing may overshoot
    if (const double scale = spec_->own_scale_at(time); scale != 1) {
      area = {mix(area.centre(), area.min, scale), mix(area.centre(), area.max, scale)};
    }
    return mover_.transform().to_world(spec_->has_position ? area.moved(mover_.local().position - area.centre())
                                                           : area);
  }

  double strength_at(double time) const {
    const double gust = spec_->gust.at(time);
    return gust == 0 ? 1 : 1 + gust * smooth_noise(gusts_, time, spec_->gust_time, spec_->period);
  }
  Vec3 wind_at(double time) const {
    return mover_.transform().direction_to_world(spec_->wind->at(time)) * strength_at(time);
  }

  Zone zone_at(double time) const {
    const double strength = strength_at(time);
    Zone zone{.owner = id_,
              .area = area_at(time),
              .affects = {spec_->affects},
              .force = mover_.transform().direction_to_world(spec_->force.at(time)) * strength,
              .acceleration = mover_.transform().direction_to_world(spec_->acceleration.at(time)) * strength,
              .drag = std::max(spec_->drag.at(time), 0.0)};
    if (magnet_) zone.magnet = {magnet_->whereabouts().position, spec_->attract->strength.at(time)};
    if (const auto& water = spec_->water) {
      zone.water = {std::max(water->density.at(time), 0.0), std::max(water->drag.at(time), 0.0),
                    mover_.transform().direction_to_world(water->current.at(time))};
    }
    if (turbulence_) {
      const Vec3 velocity = wind_at(time);
      zone.wind = {velocity, std::max(spec_->air_density.at(time), 0.0),
                   turbulence_->eddies(length(velocity) * spec_->turbulence.amount.at(time))};
    }
    return zone;
  }

  WaterLook look_at(double time, double gravity) const {
    return {area_at(time), splashes_, time, gravity, std::max(spec_->water->splash.at(time), 0.0), drift_};
  }

  void remember_splashes(const StepContext& tick) {
    constexpr std::size_t most = 96;
    const World& world = tick.world;
    std::erase_if(splashes_, [&](const WaterLook::Spray& spray) {
      return tick.time - spray.splash.event.time > WaterLook::splash_life;
    });
    for (const Splash& splash : tick.world.stream().splashes) {
      // A full list takes no more, because forgetting a wave early would make the surface jump.
      if (splashes_.size() >= most || std::ranges::count(splash.event.objects, id_) == 0) continue;
      const Aabb area = area_at(tick.time);
      Vec3 above = splash.event.position;
      above.y = flat_ ? area.min.y - 20 : area.max.y + 20;
      const ObjectId thrower = splash.event.objects[splash.event.objects[0] == id_ ? 1 : 0];
      splashes_.push_back({splash, world.acceleration_at(above, {}, thrower) - world.gravity(), drift_});
    }
    drift_ += mover_.transform().direction_to_world(spec_->water->current.at(tick.time)) * tick_seconds;
    gravity_ = tick.world.gravity();
  }

  const DisturbanceSpec* spec_;
  ObjectId id_;
  bool flat_;
  ZoneId zone_;
  Random gusts_;
  Mover mover_;
  std::optional<Mover> magnet_;
  std::optional<Turbulence> turbulence_;
  /// Only drawing uses these.
  std::vector<WaterLook::Spray> splashes_;
  Vec3 drift_;
  Vec3 gravity_;
};

}  // namespace

Kind disturbance_kind() { return make_kind<Disturbance>(disturbance_fields()); }

}  // namespace wobble
