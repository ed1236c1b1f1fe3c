#include <algorithm>
#include <numeric>
#include <utility>

#include "kinds/common/mass_centre.hpp"
#include "kinds/common/mover.hpp"
#include "kinds/gel/draw_gel.hpp"
#include "kinds/gel/joins.hpp"
#include "kinds/gel/legend.hpp"
#include "kinds/kind.hpp"

namespace wobble {
namespace {

double matter_in(const GelPart& part) {
  const std::vector<float>& matter = part.topology->filling.matter;
  return std::accumulate(matter.begin(), matter.end(), 0.0);
}

class Gel : public Stateful<Gel> {
 public:
  Gel(const GelSpec& spec, const Spawn& spawn) : spec_(&spec), mover_(spec.position, spawn) {
    // A shape of several pieces may be wider than the room, which would crush it.
    const bool has_pieces = spec.parts.size() > 1 || spec.parts.front().topology->pieces > 1;
    const bool spreads = spec.shape && (spec.shape->text || has_pieces);
    Aabb whole;
    double matter = 0;
    for (const GelPart& part : spec.parts) {
      matter += matter_in(part);
      for (const Anchor& vertex : part.topology->collision_mesh.vertices)
        whole.include(part.topology->grid.rest_position(vertex));
    }
    for (const GelPart& part : spec.parts) {
      GelMaterial material = spec.material();
      material.mass *= matter_in(part) / matter;
      lattices_.push_back({spawn.world.add(
          GelDefinition{.owner = spawn.id,
                        .ignored = with_object(spec.ignores, is_dynamic() ? ObjectId::none : spec.leader(spawn)),
                        .topology = part.topology,
                        .material = material,
                        .pins = part.pinned,
                        .settle = spec.settle,
                        .upright = spec.upright,
                        .ignored_models = spec.ignores,
                        .bounce = spec.bounce,
                        .friction = spec.friction,
                        .spread = spreads ? std::optional(whole) : std::nullopt})});
    }
  }

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const GelSpec&>(spec);
    mover_.bind(spec.position, spec);
  }

  void revise(const StepContext& tick) override {
    const BodyState before = guided_;
    mover_.advance(tick);
    const BodyState now = guided_state(tick.time, 0);
    const bool has_jumped =
        now.position != before.position || now.angle != before.angle || now.orientation != before.orientation;
    for (const auto& [gel, type] : lattices_) {
      if (type != BodyType::dynamic && has_jumped) tick.world.place(gel, now);
      if (type == BodyType::dynamic && has_jumped && spec_->is_pinned)
        tick.world.nudge(gel, now.position - before.position, {});
    }
    steered_to_ = now.position;
    is_scaled_ = false;
    advance(tick);
  }

  std::vector<JointEnd> free_parts() const override {
    std::vector<JointEnd> parts;
    for (const auto& [gel, type] : lattices_) {
      if (type == BodyType::dynamic) parts.emplace_back(gel);
    }
    return parts;
  }

  void advance(const StepContext& tick) override {
    World& world = tick.world;
    mover_.advance(tick);
    const bool is_new = std::exchange(is_new_, false);
    const Goal goal = is_free() ? spec_->goal_at(tick.time, spec_->dimensions, mover_.transform()) : Goal{};
    if (!std::exchange(is_scaled_, true) || spec_->scale_changes()) rescale(goal, tick);

    const BodyState now = guided_ = guided_state(tick.time, 0);
    const BodyState next = guided_state(tick.time, tick_seconds);
    // A route that jumps takes a kinematic gel along at once, and does not sweep it through what lies between.
    const bool has_jumped = !is_dynamic() && length(now.position - std::exchange(steered_to_, next.position)) > 1;
    const bool is_scenery = spec_->motion == Motion::none && spec_->exists_at(tick.time) && moves();
    for (std::size_t i = 0; i < lattices_.size(); ++i) {
      auto& [gel, last_type] = lattices_[i];
      const BodyType type = type_at(i, tick.time);
      const bool is_placed = type != BodyType::disabled && (type != last_type || has_jumped);
      if (is_new || is_placed || is_scenery) world.place(gel, now);
      if (type != std::exchange(last_type, type)) world.set_type(gel, type);
      if (type == BodyType::disabled) continue;
      world.steer(gel, next);
      world.set_goal(gel, goal);
      if (lattices_.size() > 1) world.set_piece_filter(gel, spec_->filter_at(spec_->parts[i].filter, tick.time));
    }
  }

  Whereabouts whereabouts(const World& world) const override {
    MassCentre centre;
    for (const Lattice& lattice : started(seconds_at(world.tick()))) {
      const BodyState own = world.centre(lattice.gel);
      centre.add({own.position, own.velocity}, world.mass(lattice.gel));
    }
    return centre.whereabouts();
  }

  JointEnd joint_end(const StepContext& tick, Vec3 anchor) const override {
    return std::ranges::min(lattices_, {}, [&](const Lattice& one) { return tick.world.distance_to(one.gel, anchor); })
        .gel;
  }

  Readings read(const FrameContext& frame) const override {
    MassCentre centre;
    GelState all{.volume = 0};
    std::int64_t pieces = 0;
    for (const Lattice& lattice : started(frame.time)) {
      const GelState& state = frame.world[lattice.gel];
      all.volume = mix(all.volume, state.volume, centre.add({state.position, state.velocity}, state.mass));
      all.bounds.include(state.bounds);
      all.springs += state.springs;
      all.stress = std::max(all.stress, state.stress);
      pieces += state.topology->pieces;
      for (std::size_t i = 0; i < state.points.size(); ++i) {
        if (state.exists[i] != 0) all.points.push_back(state.points[i]);
      }
    }
    const auto [position, velocity] = centre.whereabouts();
    Readings readings{{"position", position},   {"velocity", velocity}, {"bounds", all.bounds}, {"volume", all.volume},
                      {"springs", all.springs}, {"pieces", pieces},     {"stress", all.stress}};
    readings.push_back({"points", std::move(all.points)});
    return readings;
  }

  void hash(const FrameContext& frame, Hash& hash) const override {
    for (const Lattice& lattice : lattices_) hash.add(frame.world[lattice.gel].hidden);
  }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    for (std::size_t i = 0; i < started(frame.time).size(); ++i)
      draw_flat_gel(*spec_, spec_->parts[i], frame.world[lattices_[i].gel], frame.time, canvas);
  }

  void draw_solid(const FrameContext& frame, Space& space) const override {
    for (std::size_t i = 0; i < started(frame.time).size(); ++i)
      draw_solid_gel(*spec_, spec_->parts[i], frame.world[lattices_[i].gel], frame.time, space);
  }

  bool shows_in_front(const Context& /*context*/) const override {
    return spec_->show == GelSpec::Show::stress && spec_->legend;
  }

  void draw_in_front(const FrameContext& frame, Canvas canvas, const Affine3& /*to_canvas*/) const override {
    draw_stress_legend(spec_->stress_range, *spec_->legend, frame.context.size.height, canvas);
  }

  void draw_debug(const FrameContext& frame, const Overlay& overlay) const override {
    if (spec_->motion == Motion::none) return;
    for (std::size_t i = 0; i < started(frame.time).size(); ++i) {
      const GelState& state = frame.world[lattices_[i].gel];
      if (overlay.shows(DebugLevel::joints)) {
        for_each_spring(state, [&](Vec3 from, Vec3 to) { overlay.line(from, to, Colour::hex(0x00b0ff, 0.6)); });
        for (const PointIndex pin : spec_->parts[i].pinned) {
          if (state.exists[pin] != 0) overlay.dot(state.points[pin], Colour::hex(0xffd000));
        }
      }
      overlay.body(state.bounds, state.position, state.velocity);
    }
  }

  Aabb room_needed() const override { return spec_->room_for_later_pieces(mover_.transform(), spec_->built_scale); }

  Colour debris_colour(double time) const override {
    return spec_->fill.colour(time).faded(spec_->visible ? spec_->opacity_at(time) : 0);
  }

  static auto members(auto& self) {
    return std::tie(self.mover_, self.lattices_, self.guided_, self.steered_to_, self.is_new_, self.is_scaled_);
  }

 private:
  /// One for each of its spec's parts.
  struct Lattice {
    GelId gel;
    BodyType type = BodyType::disabled;
  };

  std::span<const Lattice> started(double time) const {
    return std::span(lattices_).first(spec_->pieces_started(lattices_.size(), time));
  }

  /// Free pieces grow about their common centre, and about their goal as far as that holds them.
  void rescale(const Goal& goal, const StepContext& tick) const {
    std::optional<Vec3> pivot;
    if (is_free() && (lattices_.size() > 1 || goal.strength > 0))
      pivot = mix(whereabouts(tick.world).position, goal.state.position, goal.strength);
    for (const Lattice& lattice : lattices_)
      tick.world.rescale(lattice.gel, spec_->relative_scale_at(tick.time), pivot);
  }

  bool is_animated() const { return !spec_->position.constant() || !spec_->angle.constant(); }
  bool is_dynamic() const { return spec_->motion == Motion::dynamic && (!is_animated() || !spec_->pin.empty()); }
  bool is_free() const { return is_dynamic() && spec_->pin.empty(); }
  bool moves() const {
    return is_animated() || spec_->group_moves || !spec_->scale.constant() || spec_->velocity != Vec3{} ||
           spec_->angular_velocity != Angle{};
  }

  BodyType type_at(std::size_t part, double time) const {
    if (!spec_->exists_at(time) || !spec_->has_started(part, time) || spec_->motion == Motion::none)
      return BodyType::disabled;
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
    return (is_free() ? mover_.transform().at_rest() : mover_.transform().later(ahead)).to_world(state);
  }

  const GelSpec* spec_;
  Mover mover_;
  std::vector<Lattice> lattices_;
  /// Where the scene put it in the last `advance`, and for the tick after.
  BodyState guided_;
  Vec3 steered_to_;
  /// Until it has been advanced, and likewise since it was last revised.
  bool is_new_ = true;
  bool is_scaled_ = false;
};

}  // namespace

Kind gel_kind() { return make_kind<Gel>(gel_fields()); }

}  // namespace wobble
