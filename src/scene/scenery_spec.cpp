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
      throw Diagnostic(node.place,
                       fmt::format("{} is for 3D scenes; remove it, or add 'dimensions: 3'", reader.subject()));
    }
    return read(node, reader);
  };
  return type;
}

Type<ShakeSpec> shake_type() {
  const auto amount = animated(pixels());
  const Type<ShakeSpec> full =
      Fields<ShakeSpec>("shake", "Smooth, random motion of the camera. A number or keys alone stand for its `amount`.")
          .require("amount", &ShakeSpec::amount, amount, "The most that the picture moves either way, at any zoom.")
          .add("frequency", &ShakeSpec::frequency, number({0.001, 1000}, "1/s"),
               "About how often it changes course: 1 is a hand-held camera.")
          .add("period", &ShakeSpec::period, time(Range::at_least(0.001)),
               "After this it repeats, so that a clip can loop.")
          .no_effect(
              {"frequency", "period"}, [](const ShakeSpec& shake) { return is_zero(shake.amount); }, "with 'amount: 0'")
          .type();
  return {any_of({amount.form, full.form}),
          [amount, full](const Node& node, Reader& reader) {
            const bool in_full = node.is_map() && node.find("keys") == nullptr;
            return in_full ? full.read(node, reader) : ShakeSpec{amount.read(node, reader)};
          },
          {},
          [full](ShakeSpec& shake, KeyedPath path) {
            return full.find_keyed(shake, path.empty() ? KeyedPath{"amount"} : path);
          }};
}

void check_camera(const CameraSpec& /*camera*/, const Written& written) {
  const auto refuse = [&](std::string_view key, std::string_view cure) {
    if (!written.has(key)) return;
    written.complain(key, fmt::format("'{}' is for {}D scenes; {}", key, written.context().flat() ? 3 : 2, cure));
  };
  if (written.context().flat()) {
    refuse("target", "use 'position', or add 'dimensions: 3'");
    refuse("fov", "use 'zoom', or add 'dimensions: 3'");
  } else {
    refuse("zoom", "use 'fov', which is smaller to zoom in");
    refuse("angle", "a 3D camera stays upright, and 'target' aims it");
  }
}

}  // namespace

Type<CameraSpec> camera_type() {
  return Fields<CameraSpec>("camera", "Its times are clip time. In 3D it sees in perspective, and stays upright.")
      .add(
          "position", &CameraSpec::position, position(),
          "In 2D, what is in the middle of the picture: by default the canvas's centre. In 3D, where it is: by default "
          "in front and above, far enough to show every object.")
      .add("zoom", &CameraSpec::zoom, animated(number({CameraSpec::least_zoom, 1e6})),
           "In 2D: how many times larger things appear.")
      .add("angle", &CameraSpec::angle, animated(degrees()),
           "In 2D: how far it is turned clockwise. The scene seems to turn the other way.")
      .add("target", &CameraSpec::target, position(),
           "In 3D: what it looks at. By default what it follows, or else the middle of the objects.")
      .add("fov", &CameraSpec::fov, animated(degrees({0.01, 170})), "In 3D: from the top of the picture to the bottom.")
      .add("shake", &CameraSpec::shake, shake_type(), "By default it is steady.")
      .finish(check_camera)
      .type();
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
          .no_effect(
              {"sun"}, [](const LightSpec& light) { return is_zero(light.sun_strength); }, "with 'sun_strength: 0'")
          .no_effect(
              {"ambient"}, [](const LightSpec& light) { return is_zero(light.ambient_strength); },
              "with 'ambient_strength: 0'")
          .no_effect(
              {"softness"}, [](const LightSpec& light) { return is_zero(light.shadows); }, "with 'shadows: 0'")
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
