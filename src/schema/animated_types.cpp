#include "schema/animated_types.hpp"

#include <fmt/core.h>

namespace wobble::types {
namespace {

/// A list of keys as written, with their values not yet read, so that one table serves every type of value.
struct Timeline {
  struct Key {
    double time = 0;
    const Node* value = nullptr;
    Easing ease;
    const Node* written = nullptr;
  };

  std::vector<Key> keys;
  Repeat repeat = Repeat::hold;
};

void check_ways_to_keys(const Timeline& line, const Written& written) {
  Reader& reader = written.reader();
  const auto entry = [&](std::size_t i) { return Written(*line.keys[i].written, reader); };
  entry(0).no_effect("ease", "on the first key, as it shapes the way to a key", "move it to the next one");
  for (std::size_t i = 1; i < line.keys.size(); ++i) {
    if (line.keys[i].time == line.keys[i - 1].time) entry(i).no_effect("ease", "on a jump, which takes no time");
  }
  if (line.keys.size() > 1) reader.note_onset(entry(0).place("time"), line.keys.front().time, "these keys start");
}

const Type<Timeline>& timeline() {
  static const Type<Timeline> type = [] {
    const Type<const Node*> any_value{make_form({.summary = "as the field's own"}),
                                      [](const Node& node, Reader&) { return &node; }};
    const auto key =
        Fields<Timeline::Key>("key", "A value at a time.")
            .require("time", &Timeline::Key::time, moment({}), "When. Two keys at one time make a jump.")
            .require("value", &Timeline::Key::value, any_value, "The value then.")
            .add("ease", &Timeline::Key::ease, easing(), "The easing from the keyframe before to this one.")
            .finish([](Timeline::Key& own, const Written& written) { own.written = &written.node(); });
    return Fields<Timeline>("keys", "A value that changes. Before the first key it has that key's value.")
        .require("keys", &Timeline::keys, list(key.type(), 1), "In order of time.")
        .add("repeat", &Timeline::repeat, repeat(), "What happens after the last key.")
        .finish([](const Timeline& line, const Written& written) {
          for (std::size_t i = 1; i < line.keys.size(); ++i) {
            if (line.keys[i].time >= line.keys[i - 1].time) continue;
            written.reader().diagnostics.add(
                line.keys[i].value->place,
                fmt::format("this key, at {} s, comes after one at {} s; put the keys in order of time",
                            line.keys[i].time, line.keys[i - 1].time));
          }
        })
        .finish(check_ways_to_keys)
        .no_effect(
            {"repeat"}, [](const Timeline& line) { return line.keys.front().time == line.keys.back().time; },
            "without keys at two times")
        .type();
  }();
  return type;
}

template <class T>
Animated<T> read_keys(const Node& node, Reader& reader, const Type<T>& type) {
  const Timeline line = timeline().read(node, reader);
  std::vector<typename Animated<T>::Key> keys;
  for (const Timeline::Key& key : line.keys) {
    if (key.value == nullptr) continue;
    reader.diagnostics.attempt(key.value->place,
                               [&] { keys.push_back({key.time, type.read(*key.value, reader), key.ease}); });
  }
  if (keys.size() == 1) keys.push_back(keys.front());  // or it would pass for a plain value, which a body leaves
  return keys.empty() ? Animated<T>() : Animated<T>(std::move(keys), line.repeat);
}

}  // namespace

Type<Easing> easing() {
  using enum Easing::Curve;
  const auto curve = choice<Easing::Curve>({{"linear", linear},
                                            {"step", step},
                                            {"in", in},
                                            {"out", out},
                                            {"in_out", in_out},
                                            {"back", back},
                                            {"bounce", bounce},
                                            {"elastic", elastic}});
  const auto handles = list(number({-100, 100}), 4, 4);
  return {named(any_of({curve.form, handles.form}), "easing",
                "`linear`; `step` (holds, then jumps); `in`, `out` or `in_out` (cubic); `back` (overshoots once), "
                "`bounce` or `elastic`, which act on arrival; or `[x1, y1, x2, y2]` as in CSS's `cubic-bezier()`."),
          [curve, handles](const Node& node, Reader& reader) {
            if (!node.is_list()) return Easing{curve.read(node, reader)};
            const std::vector<double> h = handles.read(node, reader);
            if (h.size() != 4) return Easing{};
            if (!Range::share().contains(h[0]) || !Range::share().contains(h[2])) {
              throw Diagnostic(node.place, "the first and third Bézier numbers are shares of the time, from 0 to 1");
            }
            return Easing{bezier, {h[0], h[1]}, {h[2], h[3]}};
          },
          [curve](const Easing& ease) { return curve.show(ease.curve); }};
}

Type<Repeat> repeat() {
  return choice<Repeat>({{"hold", Repeat::hold}, {"loop", Repeat::loop}, {"mirror", Repeat::mirror}});
}

template <class T>
Type<Animated<T>> animated(Type<T> type) {
  const FormPtr form = any_of({type.form, timeline().form});
  const auto show = type.show;
  const Range range = type.form->kind == Form::Kind::list ? type.form->parts.front()->range : type.form->range;
  return {form,
          [type = std::move(type)](const Node& node, Reader& reader) {
            if (node.is_list() && !node.children.empty() && node.children[0]->find("time") != nullptr) {
              throw Diagnostic(node.place, "a list of keys goes under 'keys', as in {keys: [{time: 0, value: ...}]}");
            }
            return node.is_map() ? read_keys(node, reader, type) : Animated<T>(type.read(node, reader));
          },
          [show](const Animated<T>& value) { return show ? show(value.at(0)) : std::string(); },
          [range](Animated<T>& value, KeyedPath path) {
            return path.empty() ? std::optional(Keyed{&value, range}) : std::nullopt;
          }};
}

template Type<Animated<double>> animated(Type<double>);
template Type<Animated<Angle>> animated(Type<Angle>);
template Type<Animated<Vec2>> animated(Type<Vec2>);
template Type<Animated<Vec3>> animated(Type<Vec3>);
template Type<Animated<Aabb>> animated(Type<Aabb>);
template Type<Animated<Colour>> animated(Type<Colour>);

}  // namespace wobble::types
