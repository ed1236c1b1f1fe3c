#include "anim/rate.hpp"
#include "kinds/common/body_actor.hpp"
#include "kinds/common/solids.hpp"
#include "kinds/kind.hpp"

namespace wobble {
namespace {

struct RodSpec : BodySpec {
  RodSpec() {
    fill = Colour::hex(0xb8c0d0);
    can_be_part = true;
  }

  Animated<Vec3> from;
  Animated<Vec3> to;
  Animated<double> radius{5};
  /// Without a `position`, it is wherever its ends are.
  bool placed_by_ends = true;
  /// At time 0, before any rule has moved an end.
  Vec3 first_middle;

  bool ends_move() const { return !from.constant() || !to.constant(); }
  bool shape_changes() const { return ends_move() || !radius.constant(); }
  Vec3 middle_at(double time) const { return (from.at(time) + to.at(time)) / 2; }

  RodShape shape_at(double time) const {
    const Vec3 half = (to.at(time) - from.at(time)) / 2;
    return {-half, half, std::max(radius.at(time), 0.0)};
  }
};

class Rod : public Stateful<Rod, BodyActor> {
 public:
  Rod(const RodSpec& spec, const Spawn& spawn)
      : Stateful(spec, spawn, spec.shape_at(0), spec.shape_changes()), spec_(&spec) {}

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const RodSpec&>(spec);
    BodyActor::bind(spec);
  }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    const auto [from, to, radius] = spec_->shape_at(frame.time);
    // Drawn along its own x axis, so that a gradient follows the rod.
    const double half = length(to);
    spec_->paint(canvas.transformed(placement(frame) * Affine::rotation(normalized(to.xy()))), frame.time,
                 Path::capsule({-half, 0}, {half, 0}, radius), {}, Vec2{half + radius, radius} * 2);
  }

  void draw_solid(const FrameContext& frame, Space& space) const override {
    draw_solid_rod(space, *spec_, frame.world[body()], scaled(spec_->shape_at(frame.time), spec_->scale_at(frame.time)),
                   frame.time);
  }

 private:
  bool shape_changes() const override { return spec_->shape_changes(); }
  Shape shape_at(double time) const override { return spec_->shape_at(time); }

  bool is_dynamic(double time) const override { return BodyActor::is_dynamic(time) && !spec_->scripted; }

  BodyState kinematic_state(double time) const override {
    BodyState state = BodyActor::kinematic_state(time);
    if (spec_->placed_by_ends && (spec_->ends_move() || spec_->middle_at(time) != spec_->first_middle)) {
      state.position += spec_->middle_at(time) - spec_->first_middle;
      state.velocity += rate_over_tick([&](double t) { return spec_->middle_at(t); }, time);
    }
    return state;
  }

  const RodSpec* spec_;
};

}  // namespace

Kind rod_kind() {
  using namespace types;
  return make_kind<Rod>(
      kind_fields<RodSpec>("rod", "A straight bar with round ends.", body_fields())
          .require("from", &RodSpec::from, animated(vector()), "The centre of one end.")
          .require("to", &RodSpec::to, animated(vector()), "Of the other. A `position` moves the rod's middle there.")
          .add("radius", &RodSpec::radius, animated(pixels()), "Half its thickness.")
          .finish([](RodSpec& spec, const Written& written) {
            spec.placed_by_ends = !written.has("position");
            spec.first_middle = spec.middle_at(0);
            if (spec.placed_by_ends) spec.position = spec.first_middle;
            spec.set_scripted(spec.scripted || spec.ends_move());
            warn_of_flattened_fill(spec, written, Flattened::in_simple_3d);
          })
          .only_in_2d_or_studio({"stroke", "stroke_width"})
          .only_in_3d({"gloss"}));
}

}  // namespace wobble
