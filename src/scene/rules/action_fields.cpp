#include <fmt/format.h>

#include "base/text.hpp"
#include "scene/rules/rule_fields.hpp"
#include "scene/scene_fields.hpp"

namespace wobble {
namespace {

using namespace types;

ChangeAction::Target read_target(const Node& node, Reader& reader) {
  if (!node.is_scalar() || node.style == Node::Style::live)
    reader.refuse(node, "a counter, or an object's key such as ball.radius");
  const std::string& path = node.text;
  const std::string name = path.substr(0, path.find('.'));
  const auto is_path = [&](const std::string& counter) { return equal_ignoring_case(counter, path); };
  if (const auto counter = std::ranges::find_if(reader.counters, is_path); counter != reader.counters.end())
    return {.counter = counter - reader.counters.begin(), .place = node.place};

  const Form& surroundings = *surroundings_type().form;
  const bool is_object = reader.names.has(name);
  if (!is_object && surroundings.index_of(name) < surroundings.fields.size())
    return {.key = lower_case(path), .place = node.place};
  if (!is_object && scene_form().index_of(name) < scene_form().fields.size()) {
    throw Diagnostic(node.place, fmt::format("a rule cannot change the scene's {}; it can change an object, a counter, "
                                             "'world', 'camera', 'light', 'post' or 'background'",
                                             quote(name)));
  }
  if (name.size() + 1 < path.size()) {
    return {.objects = selection_named(name, node.place, WithMembers::no, reader),
            .key = lower_case(path.substr(name.size() + 1)),
            .place = node.place};
  }
  if (is_object)
    throw Diagnostic(node.place,
                     fmt::format("{} is an object; name one of its keys, as in {}.fill", quote(name), name));
  throw Diagnostic(node.place, fmt::format("there is no counter {}; {}", quote(path),
                                           reader.counters.empty()
                                               ? fmt::format("declare it, as in counters: {{{}: 0}}", name)
                                               : suggestion(path, {reader.counters.begin(), reader.counters.end()})));
}

Fields<ChangeAction> change_fields(const std::string& verb, std::string summary) {
  const Type<LiveValue> any = live_type(make_form({.summary = "as the key's own"}));
  const auto alone = converted<std::vector<LiveValue>>(
      any, [](const LiveValue& value, const Node&, Reader&) { return std::vector{value}; });
  return Fields<ChangeAction>(verb + " action", std::move(summary))
      .require(verb, &ChangeAction::target, Type<ChangeAction::Target>{text().form, read_target},
               "A counter; `object.key` for anything that takes keys, `velocity` and `angular_velocity`; or such a key "
               "of `world`, `camera`, `light`, `post` or `background`.")
      .add("value", &ChangeAction::values, alone, "An expression is worked out each time.")
      .add("cycle", &ChangeAction::values, list(any, 1), "In place of `value`: each time the next of these.")
      .add("over", &ChangeAction::over, time(), "How long the change takes.")
      .add("ease", &ChangeAction::ease, easing(), "Shapes it.")
      .finish([verb](ChangeAction& action, const Written& written) {
        action.adds = verb == "add";
        if (written.has("value") == written.has("cycle"))
          written.complain("cycle", fmt::format("'{}' goes with either a 'value' or a 'cycle' of values", verb));
      })
      .no_effect({"ease"}, [](const ChangeAction& action) { return action.over == 0; }, "without 'over'", "add it");
}

Type<SoundSource> source_type() {
  const std::vector<std::string_view> names(instrument_names.begin(), instrument_names.end());
  return {any_of({words({names.begin(), names.end()}), file().form}),
          [names](const Node& node, Reader& reader) -> SoundSource {
            const auto named = std::ranges::find_if(names, [&](std::string_view name) { return is_word(node, name); });
            if (named != names.end()) return static_cast<Instrument>(named - names.begin());
            if (!node.is_scalar() || node.style == Node::Style::live)
              reader.refuse(node, "a file's name, or " + one_of(names));
            std::error_code missing;
            if (node.text.find_first_of("./") == std::string::npos &&
                !std::filesystem::exists(node.place.source->folder / node.text, missing)) {
              throw Diagnostic(node.place, fmt::format("{} is neither a file nor a built-in sound; {}",
                                                       quote(node.text), suggestion(node.text, names)));
            }
            return file().read(node, reader);
          }};
}

Type<std::vector<Note>> chord_type() {
  const Type<Note> note{make_form({.kind = Form::Kind::text, .summary = "note"}), [](const Node& node, Reader& reader) {
                          const auto parsed = node.is_scalar() ? Note::parse(node.text) : std::nullopt;
                          if (!parsed) reader.refuse(node, "notes from C0 to B8, such as C4, F#3 or Bb5, or rest");
                          return *parsed;
                        }};
  const auto chord = one_or_more(note);
  return {chord.form, [chord](const Node& node, Reader& reader) {
            return is_word(node, "rest") ? std::vector<Note>() : chord.read(node, reader);
          }};
}

Type<std::optional<double>> pan_type() {
  const Type<double> place = number({-1, 1});
  return {any_of({boolean().form, place.form}),
          [place](const Node& node, Reader& reader) -> std::optional<double> {
            if (!is_boolean(node)) return place.read(node, reader);
            return boolean().read(node, reader) ? std::nullopt : std::optional(0.0);
          },
          [](const std::optional<double>&) { return "true"; }};
}

Fields<SoundAction> sound_fields() {
  return Fields<SoundAction>("sound action", "Plays a sound, from the event's own moment.")
      .require("sound", &SoundAction::source, source_type(), "A built-in sound, or a file of up to five minutes.")
      .add("notes", &SoundAction::chords, one_or_more(chord_type()),
           "Each time the next of these: a note such as `F#4`, a list for a chord, or `rest`. A file counts as C4.")
      .add("volume", &SoundAction::volume, live_type(number(SoundAction::volumes).form),
           "Times its amplitude; by default 1.")
      .add("by_speed", &SoundAction::by_speed, boolean(), "A slow event is quieter.")
      .add("pan", &SoundAction::pan, pan_type(),
           "It comes from the event's side of the screen. A number from -1 to 1 fixes it.")
      .finish([](SoundAction& action, const Written& written) { action.place = written.node().find("sound")->place; });
}

struct Verb {
  std::string_view key;
  Type<Action> type;
};

template <class One>
Verb verb(std::string_view key, const Fields<One>& fields) {
  return {key,
          converted<Action>(fields.type(), [](One action, const Node&, Reader&) { return Action(std::move(action)); })};
}

std::vector<Verb> verbs() {
  const Type<Selection> name = selection_type(WithMembers::no);
  return {
      verb("set", change_fields("set", "Gives a key or a counter a value. The key's own keys end there.")),
      verb("add", change_fields("add", "Adds to a number or a vector, within the key's range.")),
      verb("start",
           Fields<StartAction>("start action", "Starts an object that is not there, and its times count from now.")
               .require("start", &StartAction::objects, name, "One that has ended starts afresh.")),
      verb("end", Fields<EndAction>("end action", "Takes an object away.")
                      .require("end", &EndAction::objects, name, "With its members.")),
      verb("spawn",
           Fields<SpawnAction>("spawn action",
                               "Makes a further copy of an object as it is written, which later actions call `new`.")
               .require("spawn", &SpawnAction::objects, name, "If it is repeated, each of its copies in turn.")
               .add("position", &SpawnAction::position, live_type(vector().form),
                    "Where it starts. Its keys or its route move there with it.")
               .add("velocity", &SpawnAction::velocity, live_type(vector("px/s").form), "In place of its own.")),
      verb("push", Fields<PushAction>("push action", "Strikes a dynamic body or gel at its centre of mass.")
                       .require("push", &PushAction::objects, selection_type(WithMembers::yes),
                                "Each ball of a crowd gets the whole impulse.")
                       .require("impulse", &PushAction::impulse, live_type(vector("mass x px/s").form),
                                "Its velocity changes by this over its mass.")),
      verb("shake",
           Fields<ShakeAction>("shake action", "Jolts the camera.")
               .require("shake", &ShakeAction::amount, live_type(pixels().form),
                        "The most that the picture moves either way.")
               .add("over", &ShakeAction::over, time(Range::above(0)), "The clip time in which it dies away.")),
      verb("sound", sound_fields()),
  };
}

}  // namespace

Type<Action> action_type() {
  std::vector<std::string_view> keys;
  std::vector<FormPtr> forms;
  const std::vector<Verb> all = verbs();
  for (const auto& [key, type] : all) {
    keys.push_back(key);
    forms.push_back(type.form);
  }
  return {named(any_of(forms), "action", "An item of a rule's `do`. `this` and `other` name the two that took part."),
          [keys, all](const Node& node, Reader& reader) {
            return all[sole_key_of(node, keys, "an action")].type.read(node, reader);
          }};
}

}  // namespace wobble
