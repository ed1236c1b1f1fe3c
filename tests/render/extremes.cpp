#include "render/extremes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "raster/rasterizer.hpp"
#include "scene/draw_frame.hpp"
#include "scene/scene_fields.hpp"
#include "scene/stepper.hpp"
#include "scene/test_plan.hpp"
#include "scene/trace.hpp"

namespace wobble::testing {
namespace {

using Texts = std::vector<std::string>;

/// Objects whose keys are swept, with the keys that bring the others into play. "@" stands for a z in 3D.
constexpr std::array subjects{
    "type: ball, radius: 8, velocity: [300, 900@], stretch: 1, squash: 0.5, pattern: panels, stroke: red",
    "type: ball, radius: 3, count: 5, area: [[10, 10@], [50, 40@]], trail: 0.1",
    "type: ball, radius: 3, count: 5, rate: 5000, spray: 10",
    "type: ball, radius: 8, juggle: {spots: [[9, 40@], [50, 40@]], interval: 0.002}, squash: 0.5",
    "type: box, size: [16, 12@], stroke: red",
    "type: box, size: [16, 12], motion: dynamic",
    "type: polygon, points: [[-9, -9], [9, -9], [0, 0], [0, 9]], motion: dynamic",
    "type: rod, from: [20, 30@], to: [40, 34@], radius: 3",
    "type: chain, segments: 6, spacing: 4, skin: fish, count: 2, drift: true",
    "type: chain, segments: 8, spacing: 4, skin: lizard, position: {circle: {center: [30, 20], radius: 9, period: 1}}",
    "type: chain, segments: 6, spacing: 4, skin: snake",
    "type: hex_spiral, rings: 1, tile: 6, rate: 5000",
    "type: disturbance, area: [[0, 20@], [64, 48, 30]], water: {}, gust: 1, force: [1, 0@], fill: blue",
    "type: gel, lattice: [3, 3], spacing: 8, strength: 0.5, pin: left",
    "type: gel, lattice: [4], spacing: 8",
    "type: gel, shape: {circle: 12}, spacing: 8, look: soil",
    "type: gel, shape: {sphere: 12}, spacing: 8, settle: true",
    "type: gel, shape: {hills: {size: [64, 30], caves: 1}}, spacing: 12, pin: bottom",
    "type: gel, shape: {text: o, font_size: 30}, spacing: 8, show: stress",
    "type: explosion, position: [38, 30], radius: 5",
    "type: tank, size: [16, 8], position: [24, 30], drive: 50, shots: [{time: 0, angle: 0, speed: 9000, radius: 5}]",
    "type: text, text: wobble, font_size: 12, stroke: red",
    "type: text, text: wobble on, font_size: 12, max_width: 30",
    "type: group, position: [30, 24@], objects: [{type: box, size: [9, 9@]}, {type: gel, lattice: [2, 2], pin: top}, "
    "{type: ball, radius: 2, count: 2, motion: static, area: [[0, 0@], [9, 9@]]}, {type: hex_spiral, rings: 1}]",
    "type: group, position: [30, 24], motion: dynamic, objects: [{type: rod, from: [0, 0], to: [9, 0]}, {type: ball, "
    "radius: 4}, {type: chain, drift: true}]",
};

/// The items of a list that holds as few as it may, or two if that is none or one.
std::size_t length_of(const Form& list, int dimensions) {
  const bool is_vector = list.min_items == 2 && list.max_items == 3;
  return is_vector ? dimensions
                   : std::clamp<std::size_t>(list.parts[0]->min_items > 0 ? 3 : 2, list.min_items, list.max_items);
}

bool is_number(const Form& form) { return form.kind == Form::Kind::number || form.kind == Form::Kind::integer; }

std::string in_dimensions(std::string text, int dimensions) {
  for (std::size_t at = 0; (at = text.find('@')) != std::string::npos;)
    text.replace(at, 1, dimensions == 3 ? ", 5" : "");
  return text;
}

class Sweep {
 public:
  explicit Sweep(int dimensions) : dimensions_(dimensions) {}

  /// Each is "key: value".
  Texts entries(const Form& record) const {
    Texts entries;
    for (const Form::Field& field : record.fields) {
      if (field.key == "objects" || field.key == "dimensions") continue;
      for (const std::string& value : extremes(*field.form)) {
        entries.push_back(fmt::format("{}{}: {}", needs_of(record, &field), field.key, value));
      }
    }
    return entries;
  }

 private:
  /// The required entries of a record besides `field`, each followed by a comma.
  std::string needs_of(const Form& record, const Form::Field* field) const {
    std::string needs;
    for (const Form::Field& other : record.fields) {
      if (!other.required || &other == field || other.key == "type" || other.key == "objects") continue;
      needs += fmt::format("{}: {}, ", other.key, ordinary(*other.form));
    }
    return needs;
  }

  /// A value of no interest. Those for different `nth` differ.
  std::string ordinary(const Form& form, int nth = 0) const {
    if (is_number(form)) return fmt::format("{}", std::clamp(1.0 + nth * nth % 23, form.range.min, form.range.max));
    if (form.kind == Form::Kind::any_of) return ordinary(*form.parts[0], nth);
    if (form.kind == Form::Kind::choice) return form.choices[0];
    if (form.kind == Form::Kind::record) return "{" + needs_of(form, nullptr) + "}";
    if (form.kind != Form::Kind::list) return form.name == "colour" ? "red" : "other";
    Texts items(length_of(form, dimensions_));
    for (std::size_t i = 0; i < items.size(); ++i) items[i] = ordinary(*form.parts[0], 3 * nth + static_cast<int>(i));
    return fmt::format("[{}]", fmt::join(items, ", "));
  }

  static Texts ends_of(const Form& number) {
    const Range& range = number.range;
    Texts ends;
    for (const double value : {range.min, range.max, 0.0, 1e-300, 1e-6}) {
      const bool fits = range.contains(value) && (number.kind == Form::Kind::number || value == std::floor(value));
      if (fits && std::ranges::count(ends, fmt::format("{}", value)) == 0) ends.push_back(fmt::format("{}", value));
    }
    return ends;
  }

  /// All items alike, which makes points coincide; and only the last one extreme.
  Texts extreme_lists(const Form& list) const {
    Texts lists;
    for (const std::string& item : extremes(*list.parts[0])) {
      Texts items(length_of(list, dimensions_), item);
      lists.push_back(fmt::format("[{}]", fmt::join(items, ", ")));
      for (std::size_t i = 0; i + 1 < items.size(); ++i) items[i] = ordinary(*list.parts[0], static_cast<int>(i));
      if (item.front() != '{' && item.find("e-") == std::string::npos) {
        lists.push_back(fmt::format("[{}]", fmt::join(items, ", ")));
      }
    }
    return lists;
  }

  Texts extremes(const Form& form) const {
    // Thousands of copies take long by right.
    if (form.name == "repeat") return {in_dimensions("{count: 2, step: [1e9, 1e-300@], stagger: 1e-6}", dimensions_)};
    if (is_number(form)) return ends_of(form);
    // A gradient's stop is the one list whose items differ in kind.
    if (form.summary == "`[share, colour]`") return {"[0, red]", "[1, red]"};
    if (form.kind == Form::Kind::list) return extreme_lists(form);
    Texts values;
    if (form.kind == Form::Kind::record) {
      for (const std::string& entry : entries(form)) values.push_back("{" + entry + "}");
    }
    if (form.kind != Form::Kind::any_of) return values;
    if (form.name == "time") values = {"0.0001", "3600"};  // the schema does not hold the ranges of times
    for (const FormPtr& part : form.parts) {
      Texts more = part->name != "keys" ? extremes(*part) : Texts();
      // Keys leap from an ordinary value to the largest within two ticks, and overshoot.
      if (part->name == "keys" && values.size() > 2) {
        more = {fmt::format("{{keys: [{{time: 0, value: {}}}, {{time: 0.003, value: {}, ease: [0, -100, 1, 100]}}]}}",
                            ordinary(form), values[values[0].front() == '[' ? 2 : 1])};
      }
      values.insert(values.end(), more.begin(), more.end());
    }
    return values;
  }

  int dimensions_;
};

std::string scene_with(int dimensions, std::string_view entry, std::string_view object) {
  return in_dimensions(fmt::format("{{<<: {{size: [64, 48]}}, dimensions: {}, {}{}objects: [{{{}}},\n"
                                   "  {{type: ball, name: other, position: [30, 36@], radius: 6, trail: 0.1}},\n"
                                   "  {{type: gel, position: [42, 30@], lattice: [2, 2], spacing: 8}}]}}\n",
                                   dimensions, entry, entry.empty() ? "" : ",\n", object),
                       dimensions);
}

bool is_accepted(const std::string& scene) {
  try {
    read_scene({.text = scene});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::vector<std::string> extreme_scenes() {
  Texts scenes;
  for (const int dimensions : {2, 3}) {
    const Sweep sweep(dimensions);
    for (const std::string& entry : sweep.entries(scene_form())) {
      scenes.push_back(scene_with(dimensions, entry, subjects[0]));
    }
    for (const Kind& kind : kinds()) {
      const std::string type = "type: " + kind.name();
      Texts bases;
      for (const std::string_view subject : subjects) {
        if (subject.starts_with(type + ",")) bases.emplace_back(subject);
      }
      if (bases.empty()) bases = {type};
      for (const std::string& base : bases) {
        if (!is_accepted(scene_with(dimensions, "", base))) continue;
        for (const std::string& entry : sweep.entries(*kind.form)) {
          scenes.push_back(scene_with(dimensions, "", fmt::format("<<: {{{}}},\n  {}", base, entry)));
        }
      }
    }
  }
  return scenes;
}

void play_briefly(const std::string& yaml) {
  constexpr int few_parts = 3000;
  constexpr int ticks = 3;
  Diagnostics mistakes;
  Reader reader(mistakes);
  reader.claim_parts(Reader::max_parts - few_parts, {});
  const Scene scene = read_scene({"s.yaml", yaml, WOBBLE_SOURCE_DIR "/scenes"}, {}, reader);
  Stepper stepper(scene, Stepper::Events::keep);
  const Rational time(2 * ticks + 1, 2 * ticks_per_second);
  if (scene.simulated_time(time) > time * 4) return;  // a long warm-up takes long by right

  const Snapshot snapshot = stepper.at(time);
  trace_line(0, snapshot, stepper.take_events(), true);
  View view = View::fitted(scene.context.size, {32, 24});
  view.debug = DebugLevel::zones;
  DisplayList list;
  draw_frame(snapshot, view, list);
  Image image;
  rasterize(list, image);
  plan_test(scene);
}

}  // namespace wobble::testing
