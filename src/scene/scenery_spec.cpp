#include "scene/scenery_spec.hpp"

#include <fmt/core.h>

namespace wobble {
namespace {

using namespace types;

/// Refuses anything but an empty map in a 2D scene.
template <class T>
Type<T> only_in_3d(Type<T> type) {
  type.read = [read = std::move(type.read)](const Node& node, Reader& reader) {
    if (reader.context.flat() && !(node.is_map() && node.children.empty())) {
      throw Mistake(node.place,
                    fmt::format("{} is for 3D scenes; remove it, or add 'dimensions: 3'", reader.subject()));
    }
    return read(node, reader);
  };
  return type;
}

}  // namespace

Type<CameraSpec> camera_type() {
  return only_in_3d(
      Fields<CameraSpec>("camera", "Looks at a 3D scene in perspective, and stays upright.")
          .add("position", &CameraSpec::position, position(),
               "By default in front and above, far enough to show every object.")
          .add("target", &CameraSpec::target, position(),
               "What it looks at: by default what it follows, or else the middle of the objects.")
          .add("fov", &CameraSpec::fov, animated(degrees({0.01, 170})), "From the top of the picture to the bottom.")
          .type());
}

Type<LightSpec> light_type() {
  const auto strength = animated(number({0, 10}));
  return only_in_3d(
      Fields<LightSpec>("light", "A sun, which casts shadows, and light from all round.")
          .add("from", &LightSpec::from, animated(vector("")),
               "The direction of the sun. By default it is high, on the left behind the camera's first place.")
          .add("sun", &LightSpec::sun, animated(colour()), "Its colour.")
          .add("sun_strength", &LightSpec::sun_strength, strength, "The share of a colour that it shows.")
          .add("ambient", &LightSpec::ambient, animated(colour()), "The colour of the light that also reaches shadows.")
          .add("ambient_strength", &LightSpec::ambient_strength, strength, "The share of a colour that this shows.")
          .add("shadows", &LightSpec::shadows, animated(share()),
               "How much of the sun they keep out. 0 is also faster.")
          .add("softness", &LightSpec::softness, pixels(Range::above(0)),
               "The width of a shadow's edge. It grows if the objects span over 450 times as much.")
          .type());
}

Type<FloorSpec> floor_type() {
  const Type<FloorSpec> look =
      Fields<FloorSpec>("floor",
                        "The plane y = 0, which fades into the background. Only `world.bounds` makes it solid.")
          .add("fill", &FloorSpec::fill, animated(colour()),
               "By default it goes with the background. If `transparent`, only shadows show.")
          .add("tile", &FloorSpec::tile, pixels(), "The side of its faint squares; 0 for none.")
          .type();
  return only_in_3d(
      converted<FloorSpec>(or_none(look), [](const std::optional<FloorSpec>& written, const Node&, Reader&) {
        FloorSpec floor = written.value_or(FloorSpec{});
        floor.shown = written.has_value();
        return floor;
      }));
}

}  // namespace wobble
