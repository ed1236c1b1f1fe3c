#include "scene/scenery_spec.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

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

Type<FocusSpec> focus_type() {
  const auto distance = animated(pixels(Range::above(0)));
  const auto object = object_name();
  return {any_of({distance.form, object.form}),
          [=](const Node& node, Reader& reader) {
            if (node.is_scalar() && !parse_number(node.text)) return FocusSpec{object.read(node, reader)};
            return FocusSpec{.distance = distance.read(node, reader)};
          },
          {},
          [distance](FocusSpec& focus, KeyedPath path) {
            return focus.object.empty() ? distance.find_keyed(focus.distance, path) : std::nullopt;
          }};
}

/// The simple light's warm sun and blue sky would tint everything in linear light.
void whiten_studio_lamps(LightSpec& light, const Written& written) {
  if (light.model != Light::Model::studio) return;
  if (!written.has("sun")) light.sun = Colour::hex(0xfff9f0);
  if (!written.has("ambient")) light.ambient = Colour::hex(0xeff3ff);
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
      .add("focus", &CameraSpec::focus, focus_type(),
           "In 3D: how far ahead things are sharp, or an object to keep sharp. By default the `target`.")
      .add("aperture", &CameraSpec::aperture, animated(pixels({0, 10'000})),
           "In 3D: the diameter of its lens. The wider it is, the more is out of focus.")
      .add("shake", &CameraSpec::shake, shake_type(), "By default it is steady.")
      .finish(check_camera)
      .only_in_3d({"focus", "aperture"})
      .no_effect(
          {"focus"}, [](const CameraSpec& camera) { return is_zero(camera.aperture); }, "without an 'aperture'",
          "add one, such as 20")
      .type();
}

Type<LightSpec> light_type() {
  const auto strength = animated(number({0, 10}));
  return only_in_3d(
      Fields<LightSpec>("light", "A sun, which casts shadows, and light from all round.")
          .add("model", &LightSpec::model,
               choice<Light::Model>({{"simple", Light::Model::simple}, {"studio", Light::Model::studio}}),
               "The [studio](3d.md#the-studio) has reflections, glass, ambient occlusion and shadows that sharpen at "
               "contact.")
          .add("from", &LightSpec::from, animated(vector("")),
               "The direction of the sun. By default it is high, on the left behind the camera's first place.")
          .add("sun", &LightSpec::sun, animated(colour()), "Its colour. In the studio it is `#fff9f0` by default.")
          .add("sun_strength", &LightSpec::sun_strength, strength, "The share of a colour that it shows.")
          .add("ambient", &LightSpec::ambient, animated(colour()),
               "The colour of the light that also reaches shadows. In the studio it is `#eff3ff` by default.")
          .add("ambient_strength", &LightSpec::ambient_strength, strength, "The share of a colour that this shows.")
          .add("shadows", &LightSpec::shadows, animated(share()),
               "How much of the sun they keep out. 0 is also faster.")
          .add("softness", &LightSpec::softness, pixels(Range::above(0)),
               "The width of a shadow's edge. In the studio that is at 25 px from the caster, and it grows with the "
               "gap.")
          .finish(whiten_studio_lamps)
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
          .add("reflect", &FloorSpec::reflect, animated(share()), "In the studio: how much it mirrors.")
          .only_in_studio({"reflect"})
          .type();
  return only_in_3d(
      converted<FloorSpec>(or_none(look), [](const std::optional<FloorSpec>& written, const Node&, Reader&) {
        FloorSpec floor = written.value_or(FloorSpec{});
        floor.shown = written.has_value();
        return floor;
      }));
}

Type<PostSpec> post_type() {
  return Fields<PostSpec>("post", "What a lens and film add to the finished picture. Its times are clip time.")
      .add("bloom", &PostSpec::bloom, animated(share()), "Bright parts spill light round themselves.")
      .add("vignette", &PostSpec::vignette, animated(share()), "The corners darken.")
      .add("grain", &PostSpec::grain, animated(share()), "Film grain, new in each frame.")
      .type();
}

}  // namespace wobble
