#include "kinds/common/body_spec.hpp"

#include <utility>

#include "anim/rate.hpp"

namespace wobble {
namespace {

bool never_turns(const BodySpec& /*spec*/, const Written& written) {
  return !written.has("angle") && !written.has("angular_velocity") && !written.has("juggle");
}

bool never_moves(const BodySpec& spec, const Written& written) {
  if (spec.motion == Motion::dynamic || spec.scripted || !spec.stays_put()) return false;
  // A turn moves the centre of a gel that is not symmetric.
  return never_turns(spec, written) && !written.has("velocity") && !written.has("count");
}

}  // namespace

void BodySpec::turn(BodyState& state, int dimensions, Angle to, Angle rate) const {
  if (dimensions == 2) {
    state.angle = to;
    state.spin = {0, 0, rate.degrees};
  } else {
    state.orientation = Rotation::about(axis, -to);
    state.spin = axis * -rate.degrees;
  }
}

void BodySpec::turn_at(BodyState& state, int dimensions, double time, double age) const {
  const Angle rate = angle.constant() ? Angle{} : rate_over_tick([&](double t) { return angle.at(t); }, time);
  turn(state, dimensions, angle.at(time) + angular_velocity * age + angle_offset, rate + angular_velocity);
}

Goal BodySpec::goal_at(double time, int dimensions, const Transform& to_world) const {
  if (!goal) return {};
  const Route& route = goal->position ? *goal->position : position;
  BodyState state{.position = route.at(time), .velocity = route.velocity_at(time)};
  const auto turned = [&](double t) { return goal->angle.at(t); };
  turn(state, dimensions, turned(time), goal->angle.constant() ? Angle{} : rate_over_tick(turned, time));
  return {to_world.to_world(state), saturate(goal->strength.at(time))};
}

ObjectId BodySpec::leader(const Spawn& spawn) const {
  const auto* follow = position.as<FollowRoute>();
  return follow != nullptr ? spawn.ids_by_name.at(follow->leader) : is_pushed() ? ObjectId::none : rigid_group_id;
}

BodyDefinition BodySpec::definition(const Spawn& spawn, Shape shape) const {
  return {.filter = {.ignored = with_object(ignores, leader(spawn)), .object = spawn.id, .ignored_models = ignores},
          .shape = motion == Motion::none ? std::nullopt : std::optional(std::move(shape)),
          .density = mass ? std::nullopt : std::optional(density),
          .mass = mass,
          .material = {bounce, friction, rolling_friction},
          .fixed_spin = !angle.constant()};
}

const Fields<BodySpec>& body_fields() {
  using namespace types;
  constexpr Range weights{1e-6, Range::largest};
  static const Fields<BodySpec> fields =
      Fields<BodySpec>()
          .include(object_fields())
          .add("motion", &BodySpec::motion,
               choice<Motion>({{"dynamic", Motion::dynamic}, {"static", Motion::fixed}, {"none", Motion::none}}),
               "A dynamic body is pushed about, a static one only pushes, and with `none` it is only drawn.")
          .add("velocity", &BodySpec::velocity, vector("px/s"), "At its start. A body that is not dynamic keeps it.")
          .add("angular_velocity", &BodySpec::angular_velocity, degrees(), "Its clockwise spin per second, likewise.")
          .add("axis", &BodySpec::axis, vector(""),
               "In 3D, `angle` turns clockwise as seen from this direction: by default from above, `[0, 1, 0]`.")
          .add("density", &BodySpec::density, number(weights),
               "Mass per 100 x 100 px, or per 100 x 100 x 100 px in 3D.")
          .add("mass", &BodySpec::mass, number(weights), "In place of `density`.")
          .add("bounce", &BodySpec::bounce, share(),
               "The share of its speed that a hit gives back. The larger of two counts.")
          .add("friction", &BodySpec::friction, number({0, 100}), "The smaller of two counts; the bounds have 1.")
          .add("ignores", &BodySpec::ignores, object_set(), "The objects that it passes through.")
          .add("goal", &BodySpec::goal, goal(), "The place and angle that it is pulled to, if it is dynamic.")
          .finish([](BodySpec& spec, const Written& written) {
            if (written.has("axis") && (written.context().flat() || length(spec.axis) == 0)) {
              written.complain("axis", "'axis' is a direction in a 3D scene, such as [0, 0, 1]");
            }
            spec.axis = normalized(spec.axis);
            const Nesting& nesting = written.context().nesting;
            if (nesting.is_only_drawn && !written.has("motion")) spec.motion = Motion::none;
            const bool is_one_shape = spec.can_be_part && !written.has("count") && !written.has("juggle");
            spec.is_part = nesting.is_rigid && is_one_shape && spec.motion != Motion::none &&
                           spec.position.as<FollowRoute>() == nullptr;
            if (spec.is_part) spec.motion = Motion::fixed;
            spec.can_be_joined = spec.motion != Motion::none && !written.has("count");
            spec.set_scripted(!spec.position.constant());
          })
          .no_effect(
              {"motion"}, [](const BodySpec& spec) { return spec.motion == Motion::dynamic && spec.scripted; },
              "on a body that is animated, which pushes and is not pushed")
          .no_effect(
              {"goal"}, [](const BodySpec& spec) { return !spec.is_pushed(); },
              "on a body that is animated or not dynamic", "give it 'motion: dynamic' and a plain 'position'")
          .no_effect(
              {"goal"}, [](const BodySpec&, const Written& written) { return written.has("count"); },
              "beside a 'count'", "make the copies with 'repeat'")
          .no_effect(
              {"density", "mass"}, [](const BodySpec& spec) { return spec.motion != Motion::dynamic && !spec.is_part; },
              "on a body that is not dynamic", "add 'motion: dynamic'")
          .no_effect(
              {"density", "mass"}, [](const BodySpec& spec) { return spec.scripted && !spec.is_part; },
              "on a body that is animated, which pushes and is not pushed")
          .no_effect(
              {"density"}, [](const BodySpec& spec) { return spec.mass.has_value(); }, "beside a 'mass'")
          .no_effect(
              {"bounce", "friction", "ignores"}, [](const BodySpec& spec) { return spec.motion == Motion::none; },
              "with 'motion: none', which touches nothing")
          .no_effect(
              {"ignores"}, [](const BodySpec& spec) { return spec.is_part; }, "on a part of a dynamic group",
              "move it to the group")
          .no_effect({"axis"}, never_turns, "without an 'angle' or an 'angular_velocity'", "add one")
          .no_effect({"trail"}, never_moves, "on an object that does not move");
  return fields;
}

}  // namespace wobble
