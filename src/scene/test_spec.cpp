#include "scene/test_spec.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "schema/types.hpp"

namespace wobble {
namespace {

using namespace types;

Type<PlacedText> placed_text(FormPtr form, const std::string& expected) {
  return {std::move(form), [expected](const Node& node, Reader& reader) {
            if (!node.is_scalar()) reader.refuse(node, expected);
            return PlacedText{node.text, node.place};
          }};
}

Type<std::string> name_type() {
  return converted<std::string>(text(), [](std::string name, const Node& node, const Reader& reader) {
    if (!is_golden_name(name)) reader.refuse(node, "a folder's name, with no slash and no dot at the start");
    return name;
  });
}

void check_times(ExpectSpec& spec, const Written& written) {
  if (spec.time && (spec.from || spec.until)) {
    written.complain("time", "'time' is one moment, and 'from' and 'until' are a span; give one or the other");
  }
  if (spec.from && spec.until && *spec.until < *spec.from) {
    written.complain("until", "'until' is before 'from'; swap them");
  }
  spec.time_place = written.place(spec.time ? "time" : spec.until ? "until" : "from");
}

void check_limits(const ExpectSpec& spec, const Written& written) {
  const int ways = (spec.between ? 1 : 0) + (spec.equals ? 1 : 0) + (spec.at_least || spec.at_most ? 1 : 0);
  if (ways != 1) {
    written.complain({}, fmt::format("this expectation {} 'between', 'equals', or 'at_least' and 'at_most'",
                                     ways == 0 ? "needs one of" : "may have only one of"));
  }
  if (written.has("within") && !spec.equals) written.complain("within", "'within' goes with 'equals'");
  if (spec.between && spec.between->y < spec.between->x) {
    written.complain("between",
                     fmt::format("'between' runs backwards; write [{}, {}]", spec.between->y, spec.between->x));
  }
  if (spec.at_least && spec.at_most && *spec.at_most < *spec.at_least) {
    written.complain("at_most", "'at_most' is below 'at_least'; swap them");
  }
}

Type<Vec2> interval_type() {
  Form form = *pair().form;
  form.summary = "[least, most]";
  return {make_form(form), [](const Node& node, Reader& reader) {
            if (!node.is_list() || node.children.size() != 2) reader.refuse(node, "[least, most]");
            return pair().read(node, reader);
          }};
}

}  // namespace

bool is_golden_name(std::string_view name) {
  constexpr std::size_t longest = 255;
  return !name.empty() && name.size() <= longest && !name.starts_with('.') &&
         std::ranges::none_of(name, [](char letter) { return letter == '/' || letter == '\0'; });
}

Type<GoldenSpec> golden_type() {
  const auto frames =
      placed_text(any_of({integer(Range::at_least(0)).form, text().form}), "a frame or a range: 12, 0-90:30 or last");
  return Fields<GoldenSpec>("golden", "The pictures that `wobble test` compares.")
      .add("frames", &GoldenSpec::frames, one_or_more(frames),
           "Numbers, ranges such as `0-90:30`, and `last`. By default the first, middle and last frame.")
      .add("scale", &GoldenSpec::scale, number({0.0001, Size::max_side}), "Times the scene's own resolution.")
      .add("tolerance", &GoldenSpec::tolerance, integer({0, 255}), "How far each channel of a pixel may be off.")
      .add("max_pixels", &GoldenSpec::max_pixels, integer(Range::at_least(0)),
           "How many pixels of a frame may be further off than that.")
      .add("name", &GoldenSpec::name, name_type(), "Of the goldens' folder. By default the file's stem.")
      .finish([](GoldenSpec& spec, const Written& written) { spec.place = written.place("scale"); })
      .type();
}

Type<std::vector<ExpectSpec>> expect_type() {
  return list(
      Fields<ExpectSpec>("expectation", "A claim about the motion, which `wobble test` checks. Limits are inclusive.")
          .require("value", &ExpectSpec::value, placed_text(text().form, "a path such as sack.position.y"),
                   "A counter, or an object and a number from its trace: `sack.position.y`, `jelly.bounds.max.y`, "
                   "`snake.points.3.x`, or `snake.points.x` for every point.")
          .add("time", &ExpectSpec::time, exact_time(), "In the clip. By default every frame that has the object.")
          .add("from", &ExpectSpec::from, exact_time(), "Every frame from this time on.")
          .add("until", &ExpectSpec::until, exact_time(), "Every frame up to this time.")
          .add("between", &ExpectSpec::between, interval_type(), "Both limits.")
          .add("at_least", &ExpectSpec::at_least, number(), "The lower limit.")
          .add("at_most", &ExpectSpec::at_most, number(), "The upper limit.")
          .add("equals", &ExpectSpec::equals, number(), "The value itself.")
          .add("within", &ExpectSpec::within, number(Range::at_least(0)), "How far from `equals` it may be.")
          .finish(check_times)
          .finish(check_limits)
          .type());
}

}  // namespace wobble
