#include <fmt/core.h>

#include "kinds/common/mover.hpp"
#include "kinds/joint/cords.hpp"
#include "kinds/joint/joint_spec.hpp"
#include "kinds/kind.hpp"

namespace wobble {
namespace {

class JointActor : public Stateful<JointActor> {
 public:
  JointActor(const JointSpec& spec, const Spawn& spawn)
      : spec_(&spec),
        flat_(spawn.context.flat()),
        room_(spawn.world.bounds()),
        mover_(spec.second_anchor(), spawn),
        joint_(spawn.world.add_joint(spawn.id)) {
    for (std::size_t end = 0; end < spec.joined.size(); ++end) ends_[end] = spawn.ids_by_name.at(spec.joined[end]);
    if (spec.joined.size() == 1) world_anchor_ = spawn.world.add(BodyDefinition{});
  }

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const JointSpec&>(spec);
    mover_.bind(spec_->second_anchor(), spec);
  }

  void revise(const StepContext& tick) override { advance(tick); }

  void advance(const StepContext& tick) override {
    World& world = tick.world;
    mover_.advance(tick);
    if (!spec_->exists_at(tick.time)) return world.disconnect(joint_);
    if (world_anchor_) {
      const auto [position, velocity] = mover_.whereabouts();
      world.place(*world_anchor_, {position, velocity});
      world.set_type(*world_anchor_, BodyType::kinematic);
    }
    if (first_length_) {
      world.adjust(joint_, settings_at(tick.time, *first_length_));
    } else {
      try_to_connect(tick);
    }
  }

  double idle_until(double time) const override {
    const bool is_busy = spec_->exists_at(time) && (!first_length_ || spec_->has_keys());
    return is_busy || !mover_.is_still() ? time : spec_->next_change_of_existence(time);
  }

  Whereabouts whereabouts(const World& world) const override {
    return first_length_ ? Whereabouts{world.state(joint_).anchors[0], {}} : mover_.whereabouts();
  }

  bool is_present(const FrameContext& frame) const override { return frame.world[joint_].connected; }

  Readings read(const FrameContext& frame) const override {
    const JointState& state = frame.world[joint_];
    Readings readings{{"force", state.force}};
    if (spec_->type() == JointType::hinge) readings.push_back({"angle", Angle::from_radians(state.coordinate).degrees});
    if (spec_->type() == JointType::slider) readings.push_back({"offset", state.coordinate});
    if (spec_->is_cord()) readings.push_back({"length", state.coordinate});
    return readings;
  }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    if (!spec_->is_drawn) return;
    const Cord cord = cord_at(frame);
    if (spec_->kind == JointKind::spring) return draw_coil(cord, line_of(cord, frame), canvas);
    if (spec_->kind == JointKind::rope) return draw_rope(cord, line_of(cord, frame), !spec_->rigid, canvas);
    const double radius = spec_->pin_radius * spec_->scale_at(frame.time);
    if (spec_->kind == JointKind::slider)
      canvas.fill(Path::capsule(cord.ends[1].xy(), cord.ends[0].xy(), radius / 2), cord.colour.darker(0.3));
    canvas.fill(Ellipse::circle(cord.ends[0].xy(), radius), cord.colour);
    canvas.fill(Ellipse::circle(cord.ends[0].xy(), 0.4 * radius), cord.colour.darker(0.45));
  }

  void draw_solid(const FrameContext& frame, Space& space) const override {
    if (!spec_->is_drawn || !is_present(frame)) return;
    const Cord cord = cord_at(frame);
    const double gloss = spec_->gloss.at(frame.time);
    if (spec_->is_cord()) return draw_solid_cord(cord, line_of(cord, frame), gloss, space);
    const double radius = spec_->pin_radius * spec_->scale_at(frame.time);
    if (spec_->kind == JointKind::slider)
      space.add(Capsule{cord.ends[1], cord.ends[0], radius / 2}, {cord.colour.darker(0.3), gloss});
    space.add(Ellipsoid::sphere(cord.ends[0], radius), {cord.colour, gloss});
  }

  void draw_debug(const FrameContext& frame, const Overlay& overlay) const override {
    overlay.joints(frame.world[joint_].anchors);
  }

  static auto members(auto& self) { return std::tie(self.mover_, self.joint_, self.world_anchor_, self.first_length_); }

 private:
  JointSettings settings_at(double time, double first_length) const {
    return spec_->settings_at(time, first_length, mover_.transform().scale());
  }

  static Vec3 centre_of(ObjectId id, const StepContext& tick) { return tick.actors[index_of(id)]->centre(tick.world); }

  /// It waits until both its bodies are there.
  void try_to_connect(const StepContext& tick) {
    const Transform& transform = mover_.transform();
    const Vec3 centre = centre_of(ends_[0], tick);
    const Vec3 written = mover_.whereabouts().position;
    JointDefinition joint{.type = spec_->type(), .collide = spec_->collide};
    if (spec_->is_cord()) {
      joint.anchors = {spec_->from ? transform.to_world(*spec_->from) : centre,
                       spec_->to ? written : centre_of(ends_[1], tick)};
    } else {
      joint.anchors.fill(spec_->has_position ? written : centre);
    }
    for (std::size_t end = 0; end < 2; ++end)
      joint.ends[end] = ends_[end] == ObjectId::none
                            ? *world_anchor_
                            : tick.actors[index_of(ends_[end])]->joint_end(tick, joint.anchors[end]);
    // Clockwise is right-handed about z on a screen, whose y points down, and left-handed in 3D.
    if (spec_->kind == JointKind::slider) joint.axis = transform.direction_to_world(spec_->direction);
    if (joint.type == JointType::hinge && !flat_) joint.axis = -transform.direction_to_world(*spec_->axis);

    const double distance = length(joint.anchors[0] - joint.anchors[1]);
    joint.settings = settings_at(tick.time, distance);
    if (!tick.world.connect(joint_, joint)) return;
    first_length_ = distance;
    if (tick.time == 0 && spec_->kind == JointKind::rope) require_reach(joint.settings, distance);
  }

  /// Later on the bodies may have moved, and then the rope draws them in gently.
  void require_reach(const JointSettings& rope, double distance) const {
    const double slack = 1 + distance / 100;
    if (distance <= rope.most + slack && distance >= rope.least - slack) return;
    throw Diagnostic(
        spec_->place,
        fmt::format(
            "this rope is {:.6g} px long, but its ends are {:.6g} px apart; leave 'length' out, move an end, or "
            "give 'length' keys that start from there",
            rope.most, distance));
  }

  Cord cord_at(const FrameContext& frame) const {
    const JointSettings first = settings_at(spec_->start, first_length_.value_or(0));
    return {frame.world[joint_].anchors, spec_->kind == JointKind::rope ? first.most : first.rest_length,
            spec_->thickness * spec_->scale_at(frame.time), spec_->fill.colour(frame.time)};
  }

  std::vector<Vec3> line_of(const Cord& cord, const FrameContext& frame) const {
    if (spec_->kind == JointKind::spring) return coil_line(cord, spec_->coil_radius * spec_->scale_at(frame.time));
    const double length = spec_->rigid ? 0 : settings_at(frame.time, first_length_.value_or(0)).most;
    return sagging_line(cord.ends, length, normalized(frame.world.gravity, -frame.context.up()),
                        room_.grown(-cord.thickness / 2));
  }

  const JointSpec* spec_;
  bool flat_;
  Aabb room_;
  Mover mover_;
  JointId joint_;
  std::array<ObjectId, 2> ends_{ObjectId::none, ObjectId::none};
  /// What it holds in place of a second body.
  std::optional<BodyId> world_anchor_;
  /// Between its anchors, once it has been connected.
  std::optional<double> first_length_;
};

}  // namespace

Kind joint_kind(JointKind kind) { return make_kind<JointActor>(joint_fields(kind)); }

}  // namespace wobble
