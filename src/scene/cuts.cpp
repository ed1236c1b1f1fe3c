#include "scene/cuts.hpp"

#include <cmath>

namespace wobble {
namespace {

double gap(double a, double b) { return std::abs(a - b); }
double gap(Vec3 a, Vec3 b) { return length(a - b); }
/// A spin that restarts after a whole turn makes no jump.
double gap(Angle a, Angle b) { return length(direction(a) - direction(b)); }
double gap(const Colour& a, const Colour& b) { return gap(Vec3{a.r, a.g, a.b}, Vec3{b.r, b.g, b.b}) + gap(a.a, b.a); }

struct Interval {
  double from;
  double to;

  /// Keeps the half in which the value changes more. Motion dwindles to nothing that way, and a jump does not,
  /// whether it comes from a step, from two keys at one time or from a repeat.
  template <class At>
  bool has_jump_in(const At& at) const {
    constexpr double unseen = 1e-3;
    constexpr int halvings = 36;
    Interval part = *this;
    auto first = at(from);
    auto last = at(to);
    for (int i = 0; i < halvings; ++i) {
      if (gap(first, last) < unseen) return false;
      const double middle = (part.from + part.to) / 2;
      const auto between = at(middle);
      const bool in_first_half = gap(first, between) > gap(between, last);
      (in_first_half ? part.to : part.from) = middle;
      (in_first_half ? last : first) = between;
    }
    return true;
  }

  template <class... Values>
  bool has_jump(const Values&... values) const {
    return (has_jump_in([&](double time) { return values.at(time); }) || ...);
  }
  bool has_jump(const Fill& fill) const {
    return has_jump_in([&](double time) { return fill.colour(time); });
  }
};

Interval simulated(const Scene& scene, Rational from, Rational to) {
  return {scene.simulated_time(from).to_double(), scene.simulated_time(to).to_double()};
}

/// The object whose jumps a route shares, if any. A lag turns them into motion.
ObjectId close_leader(const Route& route, const Scene& scene) {
  const auto* follow = route.as<FollowRoute>();
  return follow != nullptr && follow->lag == 0 ? scene.ids_by_name.at(follow->leader) : ObjectId::none;
}

/// Whether an object's own route jumps. Its lag, unlike the camera's, also smooths its offset.
bool leaps(const Route& route, Interval interval) {
  const auto* follow = route.as<FollowRoute>();
  return (follow == nullptr || follow->lag == 0) && interval.has_jump(route);
}

/// An object's spec at one end of an interval, or null if it has not been spawned by then.
using SpecOf = FunctionRef<const ObjectSpec*(ObjectId)>;

std::vector<bool> cuts_between(const Scene& scene, Interval interval, std::size_t count, SpecOf at_from, SpecOf at_to) {
  std::vector<bool> leapt(count);
  std::vector<bool> cut(count);
  // By object: whether its members are cut too.
  std::vector<bool> changed(count);
  for (std::size_t step = 0; step < count; ++step) {
    const std::size_t i = step < scene.stepping_order.size() ? index_of(scene.stepping_order[step]) : step;
    const ObjectSpec& spec = *at_to(static_cast<ObjectId>(i));
    const ObjectSpec* const other = at_from(static_cast<ObjectId>(i));
    const ObjectId leader = close_leader(spec.position, scene);
    leapt[i] = other == nullptr || other->jumps != spec.jumps || leaps(spec.position, interval) ||
               (leader != ObjectId::none && leapt[index_of(leader)]);
    changed[i] = leapt[i] || interval.has_jump(spec.angle, spec.scale, spec.opacity) ||
                 (spec.group != nullptr && changed[index_of(spec.group_id)]);
    cut[i] =
        changed[i] || other->exists_at(interval.from) != spec.exists_at(interval.to) || interval.has_jump(spec.fill);
  }
  return cut;
}

}  // namespace

bool picture_cuts(const Scene& scene, Rational from, Rational to) {
  const Interval clip{from.to_double(), to.to_double()};
  const auto route_cuts = [&](const std::optional<Route>& route) {
    if (!route) return false;
    for (ObjectId id = close_leader(*route, scene); id != ObjectId::none;
         id = close_leader(scene.spec(id).position, scene)) {
      if (leaps(scene.spec(id).position, simulated(scene, from, to))) return true;
    }
    return clip.has_jump(*route);
  };
  const CameraSpec& camera = scene.camera;
  const LightSpec& light = scene.light;
  return route_cuts(camera.position) || route_cuts(camera.target) ||
         clip.has_jump(camera.zoom, camera.angle, camera.fov, camera.aperture, camera.shake.amount) ||
         clip.has_jump(scene.background) ||
         clip.has_jump(light.sun, light.sun_strength, light.ambient, light.ambient_strength, light.shadows) ||
         (light.from && clip.has_jump(*light.from)) || (scene.floor.fill && clip.has_jump(*scene.floor.fill));
}

std::vector<bool> objects_that_cut(const Scene& scene, Rational from, Rational to) {
  const auto written = [&](ObjectId id) { return &scene.spec(id); };
  return cuts_between(scene, simulated(scene, from, to), scene.objects.size(), written, written);
}

std::vector<bool> objects_that_cut(const Snapshot& sample, const Snapshot& frame) {
  const auto spec_in = [](const Snapshot& snapshot) {
    return [&](ObjectId id) { return index_of(id) < snapshot.actors.size() ? &snapshot.spec(id) : nullptr; };
  };
  return cuts_between(*frame.scene, {sample.time, frame.time}, frame.actors.size(), spec_in(sample), spec_in(frame));
}

}  // namespace wobble
