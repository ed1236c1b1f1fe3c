#include "kinds/common/body_actor.hpp"
#include "kinds/kind.hpp"

namespace wobble {
namespace {

struct PolygonSpec : BodySpec {
  PolygonSpec() { fill = Colour::hex(0x5fb49c); }

  std::vector<Vec2> points;
  Aabb extent;
};

class Polygon : public BodyActor {
 public:
  Polygon(const PolygonSpec& spec, const Spawn& spawn)
      : BodyActor(spec, spawn, PolygonShape{spec.points}, false), spec_(&spec) {}

  std::unique_ptr<Actor> clone() const override { return std::make_unique<Polygon>(*this); }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    spec_->paint(canvas.transformed(placement(frame)), frame.time, Path::polygon(spec_->points),
                 spec_->extent.centre().xy(), spec_->extent.size().xy());
  }

 private:
  Shape shape_at(double /*time*/) const override { return PolygonShape{spec_->points}; }

  const PolygonSpec* spec_;
};

}  // namespace

Kind polygon_kind() {
  using namespace types;
  return make_kind<Polygon>(
      kind_fields<PolygonSpec>("polygon", "Any outline of straight edges, in 2D.", body_fields())
          .require("points", &PolygonSpec::points, list(pair(), 3),
                   "Its corners, relative to `position`, or to the origin if there is none. It may be concave or cross "
                   "itself, and is filled by the nonzero rule.")
          .finish([](PolygonSpec& spec, const Written& written) {
            if (!written.context().flat()) written.complain("type", "a polygon is flat; in 3D use a box or a rod");
            if (!written.has("position")) spec.position = Vec3{};
            for (const Vec2 point : spec.points) spec.extent.include(to_vec3(point));
          })
          .only_in_3d({"gloss"}));
}

}  // namespace wobble
