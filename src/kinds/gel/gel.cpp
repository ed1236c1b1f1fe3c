#include <utility>

#include "kinds/common/mover.hpp"
#include "kinds/gel/draw_gel.hpp"
#include "kinds/gel/joins.hpp"
#include "kinds/gel/legend.hpp"
#include "kinds/kind.hpp"

namespace wobble {
namespace {

class Gel : public Actor {
 public:
  Gel(const GelSpec& spec, const Spawn& spawn)
      : spec_(&spec),
        mover_(spec.position, spawn),
        gel_(spawn.world.add(
            GelDefinition{.owner = spawn.id,
                          .ignored = with_object(spec.ignores, is_dynamic() ? ObjectId::none : spec.leader(spawn)),
                          .topology = spec.topology,
                          .material = spec.material(),
                          .pins = spec.pinned,
                          .settle = spec.settle,
                          .upright = spec.upright,
                          .bounce = spec.bounce,
                          .friction = spec.friction})) {}

  std::unique_ptr<Actor> clone() const override { return std::make_unique<Gel>(*this); }

  void advance(const StepContext& tick) override {
    World& world = tick.world;
    mover_.advance(tick);
    const BodyType type = type_at(tick.time);
    const BodyState now = guided_state(tick.time, 0);
    if (tick.time == 0 || spec_->scale_changes()) world.rescale(gel_, spec_->relative_scale_at(tick.time));
    // A route that jumps takes a kinematic gel along at once, and does not sweep it through what lies between.
    const bool has_jumped = type == BodyType::kinematic && length(now.position - steered_to_) > 1;
    const bool is_scenery = spec_->motion == Motion::none && spec_->exists_at(tick.time) && moves();
    const bool appears = type != type_ && type != BodyType::disabled;
    if (tick.time == 0 || appears || has_jumped || is_scenery) world.place(gel_, now);
    if (type != std::exchange(type_, type)) world.set_type(gel_, type);
    if (type == BodyType::disabled) return;

    const BodyState next = guided_state(tick.time, tick_seconds);
    steered_to_ = next.position;
    world.steer(gel_, next);
  }

  Whereabouts whereabouts(const World& world) const override {
    const BodyState centre = world.centre(gel_);
    return {centre.position, centre.velocity};
  }

  JointEnd joint_end(const StepContext& /*tick*/) const override { return gel_; }

  Readings read(const FrameContext& frame) const override {
    const GelState& state = frame.world[gel_];
    std::vector<Vec3> points;
    for (std::size_t i = 0; i < state.points.size(); ++i) {
      if (state.exists[i] != 0) points.push_back(state.points[i]);
    }
    Readings readings{{"position", state.position}, {"velocity", state.velocity},
                      {"bounds", state.bounds},     {"volume", state.volume},
                      {"springs", state.springs},   {"pieces", std::int64_t{state.topology->pieces}},
                      {"stress", state.stress}};
    readings.push_back({"points", std::move(points)});
    return readings;
  }

  void hash(const FrameContext& frame, Hash& hash) const override { hash.add(frame.world[gel_].hidden); }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    draw_flat_gel(*spec_, frame.world[gel_], frame.time, canvas);
  }

  void draw_solid(const FrameContext& frame, Space& space) const override {
    draw_solid_gel(*spec_, frame.world[gel_], frame.time, space);
  }

  void draw_in_front(const FrameContext& frame, Canvas canvas, const Affine3& /*to_canvas*/) const override {
    if (spec_->show != GelSpec::Show::stress || !spec_->legend) return;
    draw_stress_legend(spec_->stress_range, *spec_->legend, frame.context.size.height, canvas);
  }

  void draw_debug(const FrameContext& frame, const Overlay& overlay) const override {
    if (spec_->motion == Motion::none) return;
    const GelState& state = frame.world[gel_];
    if (overlay.shows(DebugLevel::joints)) {
      for_each_spring(state, [&](Vec3 from, Vec3 to) { overlay.line(from, to, Colour::hex(0x00b0ff, 0.6)); });
      for (const PointIndex pin : spec_->pinned) {
        if (state.exists[pin] != 0) overlay.dot(state.points[pin], Colour::hex(0xffd000));
      }
    }
    overlay.body(state.bounds, state.position, state.velocity);
  }

  Colour debris_colour(double time) const override {
    return spec_->fill.colour(time).faded(spec_->visible ? spec_->opacity_at(time) : 0);
  }

 private:
  bool is_animated() const { return !spec_->position.constant() || !spec_->angle.constant(); }
  bool is_dynamic() const { return spec_->motion == Motion::dynamic && (!is_animated() || !spec_->pinned.empty()); }
  bool moves() const {
    return is_animated() || spec_->group_moves || !spec_->scale.constant() || spec_->velocity != Vec3{} ||
           spec_->angular_velocity != Angle{};
  }

  BodyType type_at(double time) const {
    if (!spec_->exists_at(time) || spec_->motion == Motion::none) return BodyType::disabled;
    return is_dynamic() ? BodyType::dynamic : BodyType::kinematic;
  }

  /// Where the scene puts it `ahead` of the present `time`. Only a gel that is not free keeps its first velocity.
  BodyState guided_state(double time, double ahead) const {
    const double age = is_dynamic() ? 0 : std::max(time + ahead - spec_->start, 0.0);
    const auto [position, velocity] = mover_.local();
    BodyState state{.position = position + velocity * ahead + spec_->velocity * age,
                    .velocity = velocity + spec_->velocity};
    spec_->turn_at(state, spec_->dimensions, time + ahead, age);
    // One that is free only starts in its group. Pins are static, and go on with it.
    const bool is_free = is_dynamic() && spec_->pinned.empty();
    return (is_free ? mover_.transform().at_rest() : mover_.transform().later(ahead)).to_world(state);
  }

  const GelSpec* spec_;
  Mover mover_;
  GelId gel_;
  BodyType type_ = BodyType::disabled;
  Vec3 steered_to_;
};

}  // namespace

Kind gel_kind() { return make_kind<Gel>(gel_fields()); }

}  // namespace wobble
