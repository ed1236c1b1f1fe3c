#include "kinds/common/object_spec.hpp"

#include <fmt/core.h>

#include "kinds/common/repeat.hpp"

namespace wobble {

double ObjectSpec::scale_at(double time) const {
  const double own = own_scale_at(time);
  if (group == nullptr) return own;
  const double outer = group->scale_at(time);
  return std::min(own, outer) == least_scale ? least_scale : std::clamp(own * outer, least_scale, most_scale);
}

double ObjectSpec::largest_own_scale() const {
  double largest = std::max(scale.first(), least_scale);
  for (const auto& key : scale.keys()) largest = std::max(largest, key.value);
  return largest;
}

double ObjectSpec::opacity_at(double time) const {
  return group == nullptr ? opacity.at(time) : saturate(opacity.at(time)) * saturate(group->opacity_at(time));
}

double ObjectSpec::metal_at(double time) const {
  return std::max(metal.at(time), group == nullptr ? 0 : group->metal_at(time));
}

double ObjectSpec::blur_at(double time) const {
  const double own = std::max(blur.at(time), 0.0) * scale_at(time);
  return group == nullptr ? own : length(Vec2{own, group->blur_at(time)});
}

std::optional<Glow> ObjectSpec::glow_at(double time) const {
  if (!glow) return group == nullptr ? std::nullopt : group->glow_at(time);
  return Glow{glow->radius.at(time) * scale_at(time), glow->strength.at(time),
              glow->fill ? std::optional(glow->fill->at(time)) : std::nullopt};
}

void ObjectSpec::paint(Canvas canvas, double time, const Path& outline, Vec2 centre, Vec2 size) const {
  canvas.fill(outline, fill.paint(time, centre, size));
  paint_stroke(canvas, time, outline);
}

void ObjectSpec::paint_stroke(Canvas canvas, double time, const Path& outline) const {
  if (stroke) canvas.stroke(outline, {.width = stroke_width.at(time), .join = Stroke::Join::mitre}, stroke->at(time));
}

void warn_of_flattened_fill(const ObjectSpec& spec, const Written& written, Flattened flattened) {
  const Context& context = written.context();
  const bool for_its_light = flattened != Flattened::always;
  if (for_its_light && (context.flat() || context.is_studio)) return;
  const bool loses_picture = spec.fill.texture() && flattened != Flattened::gradients_in_simple_3d;
  if (!written.has("fill") || !(spec.fill.is_gradient() || loses_picture)) return;
  written.warn(
      "fill",
      fmt::format("a {} has no effect on this kind of object{}, which shows only its mean colour; write one colour{}",
                  spec.fill.is_gradient() ? "gradient" : "picture", context.flat() ? "" : " in a 3D scene",
                  for_its_light ? ", or add 'model: studio' to 'light'" : ""));
}

namespace {

/// With `never`, its times count from 0 until a rule starts it.
Type<double> start_type() {
  Type<double> type = types::time();
  type.form = any_of({type.form, types::words({"never"})});
  type.read = [read = type.read](const Node& node, Reader& reader) {
    return types::is_word(node, "never") ? 0 : read(node, reader);
  };
  return type;
}

}  // namespace

const Fields<ObjectSpec>& object_fields() {
  using namespace types;
  static const Fields<ObjectSpec> fields =
      Fields<ObjectSpec>()
          .mention(
              {"name", text().form,
               "Unique, case-sensitive and without dots. By default its type and its number among that type, such as "
               "`ball1`."})
          .add("position", &ObjectSpec::position, position(),
               "Its centre. By default the canvas's, or the origin in 3D and in a group.")
          .add("angle", &ObjectSpec::angle, animated(degrees()), "How far it is turned, clockwise.")
          .add("scale", &ObjectSpec::scale, animated(number({0, 1000})),
               "Times its size, about its `position`, for the eye and for contacts.")
          .add("repeat", &ObjectSpec::offset, repeat_offset(), "Makes copies of it.")
          .add("start", &ObjectSpec::start, start_type(),
               "When it appears. With `never` it waits for a [rule](rules.md), and its other times count from then.")
          .add("end", &ObjectSpec::end, time(), "When it is gone.")
          .add("visible", &ObjectSpec::visible, boolean(), "An invisible object still takes part.")
          .add("opacity", &ObjectSpec::opacity, animated(share()), "Of the object as a whole.")
          .add("fill", &ObjectSpec::fill, fill(), "What covers it.")
          .add("stroke", &ObjectSpec::stroke, or_none(animated(colour())), "The colour of its outline.")
          .add("stroke_width", &ObjectSpec::stroke_width, animated(pixels()), "Centred on the outline.")
          .add("gloss", &ObjectSpec::gloss, animated(share()), "In 3D: from 0, matte, to 1, wet.")
          .add("metal", &ObjectSpec::metal, animated(share()),
               "Under the `studio` light: at 1 it only reflects, in its colour.")
          .add("on_screen", &ObjectSpec::on_screen, boolean(), "In 2D: the camera does not move it, as for a title.")
          .add("trail", &ObjectSpec::trail, trail(), "A ribbon behind it, or behind each member of a crowd or school.")
          .add("shadow", &ObjectSpec::shadow, shadow(), "In 2D: a drop shadow.")
          .add("glow", &ObjectSpec::glow, glow(), "In 2D: light round it, as of neon.")
          .add("blur", &ObjectSpec::blur, animated(pixels()),
               "In 2D: how far its edges fade either way, as a shadow's do.")
          .add("blend", &ObjectSpec::blend, blend(), "In 2D: how its colours meet those behind it, as in CSS.")
          .cosmetic({"visible", "opacity", "fill", "stroke", "stroke_width", "gloss", "metal", "trail", "shadow",
                     "glow", "blur", "blend"})
          .finish([](ObjectSpec& spec, const Written& written) {
            if (spec.shadow && !written.context().flat()) {
              written.complain("shadow", "'shadow' is for 2D scenes; in 3D the sun casts them, as 'light' sets");
            }
            if (!written.context().flat()) {  // a text is always read as flat
              spec.glow = {};
              spec.blur = 0;
              spec.blend = BlendMode::normal;
            }
            spec.random = written.context().random;
            spec.has_position = written.has("position");
            if (!spec.has_position) spec.position = written.context().usual_position();
            if (spec.end < spec.start) {
              written.complain("end",
                               fmt::format("'end' ({} s) is before 'start' ({} s); both count from the start of the "
                                           "simulation",
                                           spec.end, spec.start));
            }
            if (spec.end == spec.start)
              written.warn("end", "'end' is at its 'start', so it is never shown; make 'end' later");
            const Nesting& nesting = written.context().nesting;
            spec.start += nesting.delay;
            spec.end += nesting.shift;
            spec.is_dormant =
                nesting.is_dormant || (written.has("start") && is_word(*written.node().find("start"), "never"));
            if (spec.start > nesting.start) {
              written.reader().note_onset(written.place(written.has("start") ? "start" : "repeat"), spec.start,
                                          nesting.delay > 0 ? "a copy of this object starts" : "this object starts");
            }
            spec.start = std::max(spec.start, nesting.start);
            spec.end = std::max(std::min(spec.end, nesting.end), spec.start);
            spec.group_moves = nesting.moves;
          })
          .no_effect(
              {"opacity", "fill", "stroke", "stroke_width", "gloss", "metal", "on_screen", "trail", "shadow", "glow",
               "blur", "blend"},
              [](const ObjectSpec& spec) { return !spec.visible; }, "with 'visible: false'")
          .no_effect(
              {"stroke_width"}, [](const ObjectSpec& spec) { return !spec.stroke; }, "without a 'stroke'", "add one")
          .only_in_2d({"on_screen", "glow", "blur", "blend"})
          .only_in_studio({"metal"});
  return fields;
}

}  // namespace wobble
