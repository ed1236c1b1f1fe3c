#include "scene/rules/rule_context.hpp"

#include "scene/live_fields.hpp"

namespace wobble {

class RuleContext::Source final : public LiveSource {
 public:
  Source(RuleContext& context, const Scope& scope) : context_(context), scope_(scope) {}

  Value value_of(const LiveName& name) const override {
    using enum LiveName::Kind;
    const Occurrence& occurrence = scope_.occurrence;
    if (name.kind == counter) return value_from(context_.state.counters[name.counter].at(context_.tick.time), 1);
    if (name.kind == time) return Value(occurrence.time);
    if (name.kind == event) {
      if (name.key == "speed" && occurrence.speed) return Value(*occurrence.speed);
      if (name.key == "position" && occurrence.position)
        return value_from(*occurrence.position, context_.scene.context.dimensions);
      throw Absent();
    }
    const Subject subject = name.kind == self    ? occurrence.self
                            : name.kind == other ? occurrence.other
                                                 : Subject{name.kind == spawned ? scope_.spawned : name.object};
    std::optional<Value> value = subject.object != ObjectId::none ? context_.field(subject, name.key) : std::nullopt;
    if (!value) throw Absent();
    return *value;
  }

 private:
  RuleContext& context_;
  const Scope& scope_;
};

Value RuleContext::evaluate(const LiveValue& value, Scope& scope) {
  return value.evaluate(Source(*this, scope), scope.random);
}

BodyState RuleContext::member_state(Subject subject) const {
  return tick.world.state(population.actor(subject.object).crowd()->first_body() + subject.member);
}

Vec3 RuleContext::position_of(Subject subject) const {
  return subject.is_member() ? member_state(subject).position : tick.whereabouts(subject.object).position;
}

Vec3 RuleContext::centre_of(Subject subject) const {
  return subject.is_member() ? member_state(subject).position : population.actor(subject.object).centre(tick.world);
}

Vec3 RuleContext::velocity_of(Subject subject) const {
  return subject.is_member() ? member_state(subject).velocity : tick.whereabouts(subject.object).velocity;
}

FrameContext RuleContext::frame() {
  if (!captured_) captured_ = tick.world.capture();
  return {tick.time, *captured_, scene.context, tick.actors};
}

std::optional<Value> RuleContext::field(Subject subject, const std::string& key) {
  const int dimensions = scene.context.dimensions;
  if (key == "velocity") return value_from(velocity_of(subject), dimensions);
  if (key == "position") return value_from(position_of(subject), dimensions);
  if (!subject.is_member()) return field_of(population.actor(subject.object), key, frame(), scene);
  if (key == "angle") return Value(member_state(subject).angle.degrees);
  return keyed_field_of(*population.copy_of_spec(subject), key, tick.time, scene);
}

}  // namespace wobble
