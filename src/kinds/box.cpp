#include "kinds/common/body_actor.hpp"
#include "kinds/common/solids.hpp"
#include "kinds/kind.hpp"

namespace wobble {
namespace {

struct BoxSpec : BodySpec {
  BoxSpec() {
    fill = Colour::hex(0x7f8fb0);
    can_be_part = true;
  }

  Animated<Vec3> size{Vec3{100, 100, 100}};
  Animated<double> corner_radius;

  bool shape_changes() const { return !size.constant() || !corner_radius.constant(); }
  BoxShape shape_at(double time) const {
    Vec3 sides = size.at(time);
    for (int i = 0; i < 3; ++i) sides[i] = std::max(sides[i], 0.0);  // an easing may overshoot
    return {sides, std::clamp(corner_radius.at(time), 0.0, std::min(sides.x, sides.y) / 2)};
  }
};

class Box : public Stateful<Box, BodyActor> {
 public:
  Box(const BoxSpec& spec, const Spawn& spawn)
      : Stateful(spec, spawn, spec.shape_at(0), spec.shape_changes()), spec_(&spec) {}

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const BoxSpec&>(spec);
    BodyActor::bind(spec);
  }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    const auto [size, corner_radius] = spec_->shape_at(frame.time);
    spec_->paint(canvas.transformed(placement(frame)), frame.time, Path::rectangle({}, size.xy(), corner_radius), {},
                 size.xy());
  }

  void draw_solid(const FrameContext& frame, Space& space) const override {
    draw_solid_box(space, *spec_, frame.world[body()], scaled(spec_->shape_at(frame.time), spec_->scale_at(frame.time)),
                   frame.time);
  }

 private:
  bool shape_changes() const override { return spec_->shape_changes(); }
  Shape shape_at(double time) const override { return spec_->shape_at(time); }

  const BoxSpec* spec_;
};

}  // namespace

Kind box_kind() {
  using namespace types;
  return make_kind<Box>(
      kind_fields<BoxSpec>("box", "A rectangle, or a cuboid in 3D.", body_fields())
          .add("size", &BoxSpec::size, animated(vector("px", Range::at_least(0))), "Its sides; 100 each by default.")
          .add("corner_radius", &BoxSpec::corner_radius, animated(pixels()), "Rounds its corners, and in 3D its edges.")
          .finish([](const BoxSpec& spec, const Written& written) {
            warn_of_flattened_fill(spec, written, Flattened::gradients_in_simple_3d);
          })
          .only_in_2d_or_studio({"stroke", "stroke_width"})
          .only_in_3d({"gloss"}));
}

}  // namespace wobble
