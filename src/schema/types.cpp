#include "schema/types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/frame_rate.hpp"
#include "base/text.hpp"
#include "schema/expression/value.hpp"

namespace wobble::types {
namespace {

std::string show_number(double x) { return std::isfinite(x) ? fmt::format("{}", x) : ""; }

std::string text_of(const Node& node) { return node.is_scalar() ? node.text : ""; }

std::string_view hint_for_number(const Node& node) {
  const std::string written = text_of(node);
  if (written.find(',') != std::string::npos) return " with a point for decimals and no other separator";
  if (written.ends_with("px") || written.ends_with("deg") || written.ends_with("°")) return " without a unit";
  if (written.ends_with('%')) return " such as 0.5 for 50%";
  return "";
}

void require_in(Range range, double x, const Node& node, const Reader& reader) {
  if (range.contains(x)) return;
  const bool past_the_general_limit = (x > range.max && range.max == Range::largest) || range.to_string().empty();
  reader.refuse(node, past_the_general_limit ? "at most a billion in size" : range.to_string());
}

double read_number(const Node& node, const Reader& reader, Range range) {
  const auto value = node.style == Node::Style::truth ? Value(node).if_number() : parse_number(text_of(node));
  if (!value) reader.refuse(node, fmt::format("a finite decimal number{}", hint_for_number(node)));
  require_in(range, *value, node, reader);
  return *value;
}

Vec3 read_numbers(const Node& node, const Reader& reader, int count, Range range, std::string_view why) {
  if (!node.is_list() || std::ssize(node.children) != count) {
    reader.refuse(node, fmt::format("{}{}", count == 2 ? "[x, y]" : "[x, y, z]", why));
  }
  Vec3 result;
  for (int axis = 0; axis < count; ++axis) result[axis] = read_number(*node.children[axis], reader, range);
  return result;
}

FormPtr numbers_form(std::size_t most, const std::string& unit, Range range) {
  return make_form({.kind = Form::Kind::list,
                    .summary = std::string(trim(fmt::format("{} {}", most == 2 ? "[x, y]" : "vector", unit))),
                    .parts = {number(range).form},
                    .min_items = 2,
                    .max_items = most});
}

Rational read_time(const Node& node, Reader& reader, Range range) {
  const std::string written = lower_case(trim(text_of(node)));
  const std::size_t digits_end = written.find_last_of("0123456789.") + 1;
  const std::string_view digits = std::string_view(written).substr(0, digits_end);
  // An expression's 0.1 * 3 or 2 / 3 is meant exactly, and one frame more would show that it is not.
  const bool is_computed = node.style == Node::Style::number || node.style == Node::Style::joined;
  const auto amount =
      is_computed && parse_number(digits) ? Rational::near(*parse_number(digits)) : Rational::parse(digits);
  const std::string_view unit = trim(std::string_view(written).substr(digits_end));
  constexpr std::array<std::string_view, 5> units{"", "s", "ms", "f", "b"};
  if (!amount || std::ranges::find(units, unit) == units.end()) {
    reader.refuse(node, fmt::format("a time such as 1.5, 250ms, 12f or 2b{}", hint_for_number(node)));
  }
  if (unit == "b" && !reader.context.bpm) {
    throw Diagnostic(node.place,
                     fmt::format("{} is in beats, so the scene needs a tempo, such as bpm: 120", quote(node.text)));
  }
  if (unit == "b") reader.counted_beats = true;
  const Rational seconds = unit == "ms"  ? *amount / 1000
                           : unit == "f" ? *amount / reader.context.fps
                           : unit == "b" ? *amount * 60 / *reader.context.bpm
                                         : *amount;
  require_in(range, seconds.to_double(), node, reader);
  return seconds;
}

FormPtr time_form() {
  static const FormPtr form = named(
      any_of({number().form, make_form({.kind = Form::Kind::text, .pattern = R"(^[-+]?[0-9.eE/]+ *(s|ms|f|b)?$)"})}),
      "time",
      "Seconds, or a number with a unit: `250ms`, `1.5s`, `12f` (frames at the file's `fps`) or `2b` (beats at its "
      "`bpm`). A fraction such as `1/3` is exact.");
  return form;
}

bool is_true(const Node& node) { return is_word(node, "true") || is_word(node, "yes") || is_word(node, "on"); }

}  // namespace

Type<double> number(Range range, std::string unit) {
  return {make_form({.kind = Form::Kind::number, .range = range, .unit = std::move(unit)}),
          [range](const Node& node, Reader& reader) { return read_number(node, reader, range); }, show_number};
}

Type<int> integer(Range range) {
  return {make_form({.kind = Form::Kind::integer, .range = range}),
          [range](const Node& node, Reader& reader) {
            const double value = read_number(node, reader, range);
            const bool is_whole =
                node.style == Node::Style::number ? nearly_whole(value).has_value() : value == std::floor(value);
            if (!is_whole) reader.refuse(node, "a whole number");
            return static_cast<int>(std::round(value));
          },
          show_number};
}

Type<Angle> degrees(Range range) {
  return {number(range, "degrees").form,
          [range](const Node& node, Reader& reader) { return Angle{read_number(node, reader, range)}; },
          [](Angle angle) { return show_number(angle.degrees); }};
}

bool is_boolean(const Node& node) {
  return is_true(node) || is_word(node, "false") || is_word(node, "no") || is_word(node, "off");
}

Type<bool> boolean() {
  return {make_form({.kind = Form::Kind::boolean}),
          [](const Node& node, Reader& reader) {
            if (node.style == Node::Style::number) return Value(node).truth();
            if (!is_boolean(node)) reader.refuse(node, "true or false");
            return is_true(node);
          },
          [](bool value) { return value ? "true" : "false"; }};
}

Type<std::string> text() {
  return {make_form({.kind = Form::Kind::text}), [](const Node& node, Reader& reader) {
            if (!node.is_scalar()) reader.refuse(node, "text");
            return node.style == Node::Style::number ? Value(node).printed() : node.text;
          }};
}

Type<Colour> colour() {
  static const FormPtr form = named(
      text().form, "colour",
      "sRGB as `\"#rgb\"`, `\"#rrggbb\"`, `\"#rrggbbaa\"`, a CSS name, `rgb()`, `rgba()`, `hsl()` or `transparent`. "
      "Quote it if it starts with `#`, or has commas and stands inside brackets.");
  return {form,
          [](const Node& node, Reader& reader) {
            if (!node.is_scalar()) reader.refuse(node, "a colour such as \"#ff8000\"");
            try {
              return parse_colour(node.text);
            } catch (const InputError& error) {
              throw Diagnostic(node.place, error.what());
            }
          },
          [](const Colour& c) {
            const auto byte = [](double channel) { return std::lround(channel * 255); };
            return fmt::format("\"#{:02x}{:02x}{:02x}{}\"", byte(c.r), byte(c.g), byte(c.b),
                               c.opaque() ? "" : fmt::format("{:02x}", byte(c.a)));
          }};
}

Type<Rational> exact_time(Range range) {
  return {time_form(), [range](const Node& node, Reader& reader) { return read_time(node, reader, range); },
          &Rational::to_string};
}

Type<double> time(Range range) {
  return {time_form(), [range](const Node& node, Reader& reader) { return read_time(node, reader, range).to_double(); },
          show_number};
}

Type<double> moment(Range range) {
  Type<double> type = time(range);
  type.read = [read = type.read](const Node& node, Reader& reader) {
    return read(node, reader) + reader.context.nesting.delay;
  };
  return type;
}

Type<Rational> frame_rate() {
  return {any_of({number({0.001, 10'000}).form,
                  make_form({.kind = Form::Kind::text, .summary = "a fraction", .pattern = R"(^\d+ */ *\d+$)"})}),
          [](const Node& node, Reader& reader) {
            const auto rate = parse_frame_rate(text_of(node));
            if (!rate) reader.refuse(node, frame_rate_advice);
            return *rate;
          },
          &Rational::to_string};
}

Type<Vec3> vector(const std::string& unit, Range range) {
  return {numbers_form(3, unit, range), [range](const Node& node, Reader& reader) {
            const int count = reader.context.dimensions;
            const bool fits_the_other = node.is_list() && std::ssize(node.children) == 5 - count;
            return read_numbers(node, reader, count, range,
                                fits_the_other ? fmt::format(" in a scene with 'dimensions: {}'", count) : "");
          }};
}

Type<Vec2> pair(const std::string& unit, Range range) {
  return {numbers_form(2, unit, range),
          [range](const Node& node, Reader& reader) { return read_numbers(node, reader, 2, range, "").xy(); },
          [](Vec2 v) { return fmt::format("[{}, {}]", v.x, v.y); }};
}

Type<Aabb> area() {
  const Type<Vec3> corner = vector();
  return {named(list(corner, 2, 2).form, "area", "Two opposite corners: `[[x0, y0], [x1, y1]]`, with z as well in 3D."),
          [corner](const Node& node, Reader& reader) {
            if (!node.is_list() || node.children.size() != 2 || node.children[0]->is_scalar()) {
              reader.refuse(node, reader.context.flat() ? "two opposite corners, [[x0, y0], [x1, y1]]"
                                                        : "two opposite corners, [[x0, y0, z0], [x1, y1, z1]]");
            }
            const Vec3 first = corner.read(*node.children[0], reader);
            return Aabb::between(first, corner.read(*node.children[1], reader));
          }};
}

Type<std::filesystem::path> file() {
  return {make_form({.kind = Form::Kind::text, .summary = "file"}), [](const Node& node, Reader& reader) {
            if (!node.is_scalar() || node.text.empty()) reader.refuse(node, "a file's name");
            std::filesystem::path path = node.place.source->folder / node.text;
            reader.note_file(path, node.place);
            return path;
          }};
}

Type<std::shared_ptr<const Texture>> picture() {
  return converted<std::shared_ptr<const Texture>>(file(), [](const std::filesystem::path& path, const Node&,
                                                              Reader& reader) { return reader.assets.texture(path); });
}

Type<std::string> object_name() {
  return {make_form({.kind = Form::Kind::text, .summary = "an object's name"}), [](const Node& node, Reader& reader) {
            if (!node.is_scalar()) reader.refuse(node, "the name of an object");
            try {
              const ObjectId id = reader.names.one(node.text, reader.context.nesting.group);
              return reader.names.objects()[static_cast<std::size_t>(id)].name;
            } catch (const InputError& error) {
              throw Diagnostic(node.place, error.what());
            }
          }};
}

Type<ObjectSet> object_set() {
  const Type<const Node*> name{object_name().form, [](const Node& node, Reader& reader) {
                                 if (!node.is_scalar()) reader.refuse(node, "the name of an object");
                                 return &node;
                               }};
  return converted<ObjectSet>(one_or_more(name),
                              [](const std::vector<const Node*>& names, const Node&, Reader& reader) {
                                return reader.names.all(names, reader.context.nesting.group);
                              });
}

bool is_word(const Node& node, std::string_view word) {
  return node.is_scalar() && equal_ignoring_case(node.text, word);
}

FormPtr words(std::vector<std::string> choices) {
  return make_form({.kind = Form::Kind::choice, .choices = std::move(choices)});
}

std::size_t read_choice(const Node& node, const Reader& reader, const Form& form) {
  const auto found = std::ranges::find_if(form.choices, [&](const std::string& word) { return is_word(node, word); });
  if (found != form.choices.end()) return found - form.choices.begin();
  const std::vector<std::string_view> known(form.choices.begin(), form.choices.end());
  if (!node.is_scalar()) reader.refuse(node, one_of(known));
  throw Diagnostic(
      node.place, fmt::format("{} cannot be {}; {}", reader.subject(), quote(node.text), suggestion(node.text, known)));
}

std::size_t item_named(std::string_view step, std::size_t count) {
  const std::int64_t index = step.empty() && count == 1 ? 0 : parse_integer(step).value_or(-1);
  return index < 0 ? count : std::min<std::size_t>(index, count);
}

void require_list(const Node& node, const Reader& reader, const Form& form) {
  // A key with nothing under it is a list whose items have all been commented out.
  const bool is_list = node.is_list() || (node.kind == Node::Kind::nothing && node.text.empty());
  const std::size_t count = node.children.size();
  if (is_list && count >= form.min_items && count <= form.max_items) return;
  if (!is_list || form.min_items == 0) {
    reader.refuse(node, is_list ? fmt::format("a list of at most {}", form.max_items)
                                : "a list, in [brackets] or with a dash before each item");
  }
  const bool too_few = count < form.min_items;
  const char* bound = form.min_items == form.max_items ? "" : too_few ? "at least " : "at most ";
  reader.refuse(node, fmt::format("a list of {}{}", bound, counted(too_few ? form.min_items : form.max_items, "item")));
}

}  // namespace wobble::types
