#include "kinds/common/body_actor.hpp"
#include "kinds/common/solids.hpp"
#include "kinds/kind.hpp"

namespace wobble {
namespace {

struct PolygonSpec : BodySpec {
  PolygonSpec() {
    fill = Colour::hex(0x5fb49c);
    can_be_part = true;
  }

  std::vector<Vec2> points;
  double depth = 40;
  Aabb extent;

  PolygonShape shape() const { return {points, depth}; }
};

class Polygon : public Stateful<Polygon, BodyActor> {
 public:
  Polygon(const PolygonSpec& spec, const Spawn& spawn) : Stateful(spec, spawn, spec.shape(), false), spec_(&spec) {}

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const PolygonSpec&>(spec);
    BodyActor::bind(spec);
  }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    spec_->paint(canvas.transformed(placement(frame)), frame.time, Path::polygon(spec_->points),
                 spec_->extent.centre().xy(), spec_->extent.size().xy());
  }

  void draw_solid(const FrameContext& frame, Space& space) const override {
    draw_solid_polygon(space, *spec_, frame.world[body()], scaled(spec_->shape(), spec_->scale_at(frame.time)),
                       frame.time);
  }

 private:
  Shape shape_at(double /*time*/) const override { return spec_->shape(); }

  const PolygonSpec* spec_;
};

}  // namespace

Kind polygon_kind() {
  using namespace types;
  return make_kind<Polygon>(
      kind_fields<PolygonSpec>("polygon",
                               "Any outline of straight edges. In 3D it stands in the x-y plane, and has a `depth`.",
                               body_fields())
          .require("points", &PolygonSpec::points, list(pair(), 3),
                   "Its corners, relative to `position`, or to the origin if there is none. It may be concave or cross "
                   "itself, and is filled by the nonzero rule.")
          .add("depth", &PolygonSpec::depth, pixels(), "In 3D: its thickness along z.")
          .finish([](PolygonSpec& spec, const Written& written) {
            warn_of_flattened_fill(spec, written, Flattened::in_simple_3d);
            if (!written.has("position")) spec.position = Vec3{};
            for (const Vec2 point : spec.points) spec.extent.include(to_vec3(point));
          })
          .only_in_2d_or_studio({"stroke", "stroke_width"})
          .only_in_3d({"gloss", "depth"}));
}

}  // namespace wobble
