#include "scene/timing_spec.hpp"

#include <fmt/core.h>

#include "schema/animated_types.hpp"

namespace wobble {

using namespace types;

Type<std::optional<MotionBlurSpec>> motion_blur_type() {
  using Spec = MotionBlurSpec;
  const Type<Spec> full =
      Fields<Spec>("motion_blur", "Each frame is the mean of several pictures. `true` stands for these defaults.")
          .add("shutter", &Spec::shutter, animated(degrees({0, 360})),
               "How long it is open, centred on the frame's time. 360 is a whole frame.")
          .add("samples", &Spec::samples, integer({1, Spec::max_samples}),
               "The pictures in a frame. Fast things need more, and each takes its time to draw.")
          .no_effect(
              {"shutter"}, [](const Spec& blur) { return blur.samples == 1; }, "with 'samples: 1'")
          .no_effect(
              {"samples"}, [](const Spec& blur) { return is_zero(blur.shutter); }, "with 'shutter: 0'")
          .type();
  return {any_of({full.form, boolean().form, words({"none"})}),
          [full](const Node& node, Reader& reader) -> std::optional<Spec> {
            if (node.is_map()) return full.read(node, reader);
            if (is_word(node, "none")) return std::nullopt;
            if (!is_boolean(node)) reader.refuse(node, "true, false or a map such as {shutter: 180, samples: 8}");
            return boolean().read(node, reader) ? std::optional(Spec{}) : std::nullopt;
          },
          [](const std::optional<Spec>&) { return "false"; }};
}

Type<TimeScale> time_scale_type() {
  const auto convert = [](const Animated<double>& rate, const Node& node, Reader&) {
    constexpr std::size_t max_keys = 10'000;
    if (rate.keys().size() > max_keys) {
      throw Diagnostic(node.place,
                       fmt::format("'time_scale' has {} keys, and the limit is {}; an 'ease' can shape a ramp",
                                   rate.keys().size(), max_keys));
    }
    return TimeScale(rate);
  };
  Type<TimeScale> type = converted<TimeScale>(animated(number({0, 1e6})), convert);
  type.show = [](const TimeScale& scale) { return scale.elapsed(1).to_string(); };
  return type;
}

}  // namespace wobble
