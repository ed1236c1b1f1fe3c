#include "scene/rules/rule_fields.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace wobble {
namespace {

using namespace types;

/// A `when`, of which one of the first nine is written.
struct WhenKeys {
  std::vector<Selection> parties;
  std::vector<double> times;
  double period = 0;
  ThresholdTrigger threshold;
  std::optional<double> at_least;
  std::optional<double> at_most;
  double min_speed = 0;

  Trigger trigger;
};

/// The events come first, in the order of their types.
const std::vector<std::string_view> trigger_keys{"hit",   "splash", "tear", "explosion", "break",
                                                 "enter", "leave",  "time", "every",     "value"};

Type<ThresholdTrigger> watched_type() {
  return {text().form, [](const Node& node, Reader& reader) -> ThresholdTrigger {
            if (node.style == Node::Style::live) return {.value = LiveValue(node, LiveValue::Site::rule, reader)};
            const std::string path = text().read(node, reader);
            const std::size_t dot = path.find('.');
            const std::vector<std::string_view> counters(reader.counters.begin(), reader.counters.end());
            const auto is_path = [&](std::string_view counter) { return equal_ignoring_case(counter, path); };
            if (dot == std::string::npos && std::ranges::none_of(counters, is_path)) {
              throw Diagnostic(
                  node.place,
                  fmt::format("there is no counter {}; {}, or name a field, as in ball.position.y", quote(path),
                              counters.empty() ? "declare it in 'counters'" : suggestion(path, counters)));
            }
            ThresholdTrigger watched;
            if (dot != std::string::npos)
              watched.subjects = selection_named(path.substr(0, dot), node.place, WithMembers::no, reader);
            const Node expression{
                .place = node.place,
                .text = watched.subjects ? fmt::format("$(this{})", path.substr(dot)) : fmt::format("$({})", path),
                .kind = Node::Kind::scalar,
                .style = Node::Style::live};
            watched.value = LiveValue(expression, LiveValue::Site::rule, reader);
            return watched;
          }};
}

ThresholdTrigger with_limits(const WhenKeys& when, const Written& written) {
  if (!when.at_least && !when.at_most) written.complain("value", "a 'value' needs 'at_least' or 'at_most'");
  ThresholdTrigger threshold = when.threshold;
  threshold.least = when.at_least.value_or(threshold.least);
  threshold.most = when.at_most.value_or(threshold.most);
  if (threshold.most < threshold.least) written.complain("at_most", "'at_most' is below 'at_least'; swap them");
  return threshold;
}

void complete_when(WhenKeys& when, const Written& written) {
  const std::size_t which = sole_key_of(written.node(), trigger_keys, "a 'when'");
  const std::string_view key = trigger_keys[which];
  if (key == "value") {
    when.trigger = with_limits(when, written);
  } else if (key == "every") {
    when.trigger = PeriodTrigger{when.period};
    written.reader().note_onset(written.place(key), when.period, "this rule first fires");
  } else if (key == "time") {
    std::ranges::sort(when.times);
    when.trigger = TimeTrigger{when.times};
    written.reader().note_onset(written.place(key), when.times.front(), "this rule first fires");
  } else if (key == "enter" || key == "leave") {
    when.trigger = CrossingTrigger{key == "enter", when.parties[0], when.parties[1]};
  } else {
    when.trigger = EventTrigger{static_cast<Event::Type>(which), when.parties};
  }
}

Type<WhenKeys> when_type() {
  const Type<Selection> name = selection_type(WithMembers::yes);
  const auto both = list(name, 2, 2);
  const auto few = list(name, 1, 2);
  const Type<std::vector<Selection>> one_or_two{
      any_of({name.form, few.form}), [name, few](const Node& node, Reader& reader) {
        return node.is_list() ? few.read(node, reader) : std::vector{name.read(node, reader)};
      }};
  const Type<std::vector<Selection>> crossing{both.form, [both](const Node& node, Reader& reader) {
                                                if (!node.is_list())
                                                  reader.refuse(node, "a body and a disturbance, such as [ball, goal]");
                                                return both.read(node, reader);
                                              }};
  Type<double> period = time(Range::at_least(1e-4));
  period.show = {};
  return Fields<WhenKeys>("when",
                          "What a rule waits for: one trigger, such as `hit` or `time`. Its times are simulated time.")
      .add("hit", &WhenKeys::parties, one_or_two, "The first hits anything, or the second, which may be `bounds`.")
      .add("splash", &WhenKeys::parties, one_or_two, "Something falls into water. Either or both may be named.")
      .add("tear", &WhenKeys::parties, one_or_two, "A gel tears.")
      .add("explosion", &WhenKeys::parties, one_or_two, "An explosion or a tank's shell goes off.")
      .add("break", &WhenKeys::parties, one_or_two, "A joint breaks. It is named, or one or both of its bodies are.")
      .add("enter", &WhenKeys::parties, crossing, "The centre of a body comes into the area of a disturbance.")
      .add("leave", &WhenKeys::parties, crossing, "It goes out.")
      .add("time", &WhenKeys::times, one_or_more(time()), "At each of these times.")
      .add("every", &WhenKeys::period, period, "After this long, and so on.")
      .add("value", &WhenKeys::threshold, watched_type(),
           "A counter, a field such as `ball.position.y`, or an expression comes within its limits.")
      .add("at_least", &WhenKeys::at_least, number(Counter::range), "The lower limit of `value`.")
      .add("at_most", &WhenKeys::at_most, number(Counter::range), "The upper limit.")
      .add("min_speed", &WhenKeys::min_speed, number(Range::at_least(0), "px/s"), "What is slower does not count.")
      .finish(complete_when)
      .no_effect(
          {"at_least", "at_most"}, [](const WhenKeys&, const Written& written) { return !written.has("value"); },
          "without a 'value'")
      .no_effect(
          {"min_speed"}, [](const WhenKeys& when) { return when.parties.empty(); }, "on a time or a value")
      .type();
}

struct RuleKeys : Rule {
  WhenKeys written_when;
};

}  // namespace

Selection selection_named(const std::string& name, Place place, WithMembers members, Reader& reader) {
  using enum Selection::Kind;
  constexpr std::array<std::pair<std::string_view, Selection::Kind>, 4> words{
      {{"this", self}, {"other", other}, {"new", spawned}, {"bounds", bounds}}};
  for (const auto& [word, kind] : words) {
    if (equal_ignoring_case(name, word) && !reader.names.has(name)) return {.kind = kind, .name = name, .place = place};
  }
  const Node node{.place = place, .text = name};
  ObjectSet named = reader.names.all(std::array{&node}, std::nullopt);
  if (members == WithMembers::no) named = std::make_shared<const std::vector<ObjectId>>(reader.names.copies(name));
  return {.objects = std::move(named), .name = name, .place = place};
}

Type<Selection> selection_type(WithMembers members) {
  return {object_name().form, [members](const Node& node, Reader& reader) {
            if (!node.is_scalar() || node.style == Node::Style::live) reader.refuse(node, "the name of an object");
            return selection_named(node.text, node.place, members, reader);
          }};
}

Type<LiveValue> live_type(FormPtr form) {
  return {std::move(form), [](const Node& node, Reader& reader) {
            if (node.is_map() || node.kind == Node::Kind::nothing) reader.refuse(node, "one value or an expression");
            return LiveValue(node, LiveValue::Site::rule, reader);
          }};
}

std::size_t sole_key_of(const Node& map, const std::vector<std::string_view>& keys, std::string_view what) {
  const auto is_written = [&](std::string_view key) { return map.find(key) != nullptr; };
  const auto first = std::ranges::find_if(keys, is_written);
  if (first == keys.end()) {
    for (std::size_t entry = 0; entry < map.entry_count(); ++entry) {
      const Node& key = map.key(entry);
      if (const auto near = nearest_word(key.text, keys))
        throw Diagnostic(key.place, fmt::format("unknown key {}; did you mean {}?", quote(key.text), quote(*near)));
    }
    throw Diagnostic(map.place, fmt::format("{} is a map with one of the keys {}", what, one_of(keys)));
  }
  if (const auto second = std::find_if(first + 1, keys.end(), is_written); second != keys.end()) {
    throw Diagnostic(map.key(map.entry_of(*second)).place,
                     fmt::format("{} has either '{}' or '{}'; write one for each", what, *first, *second));
  }
  return first - keys.begin();
}

Type<std::vector<Counter>> counters_type() {
  return {make_form({.summary = "map"}), [](const Node& node, Reader& reader) {
            if (node.is_list() || node.is_scalar())
              reader.refuse(node, "a map of names and numbers, such as {score: 0}");
            std::vector<Counter> counters;
            for (std::size_t entry = 0; entry < node.entry_count(); ++entry) {
              const Node& key = node.key(entry);
              Counter& counter = counters.emplace_back(Counter{key.text});
              if (!is_free_name(key.text) || is_word(key, "time") || is_word(key, "clip_time")) {
                reader.diagnostics.add(key.place,
                                       fmt::format("a counter cannot be called {}; give it a name of letters, digits "
                                                   "and underscores that expressions do not use, such as score",
                                                   quote(key.text)));
              }
              reader.diagnostics.attempt(
                  key.place, [&] { counter.first = number(Counter::range).read(node.value(entry), reader); });
            }
            return counters;
          }};
}

Type<std::vector<Rule>> rules_type() {
  const auto rule =
      Fields<RuleKeys>("rule", "Something to do when something happens. [Rules](rules.md) has examples.")
          .require("when", &RuleKeys::written_when, when_type(), "What it waits for.")
          .add("if", &RuleKeys::condition, live_type(boolean().form),
               "An expression, such as `$(score > 3)`. The rule fires only while it is true.")
          .require("do", &RuleKeys::actions, one_or_more(action_type()), "Done at the end of the tick, in this order.")
          .add("times", &RuleKeys::times, integer(Range::at_least(0)),
               "How often it fires at most. By default there is no limit.")
          .add("cooldown", &RuleKeys::cooldown, time(), "It does not fire again for this long.")
          .add("delay", &RuleKeys::delay, time(), "From its firing to its actions.")
          .finish([](RuleKeys& keys, const Written& written) {
            keys.place = written.place();
            keys.when = keys.written_when.trigger;
            keys.min_speed = keys.written_when.min_speed;
          })
          .no_effect(
              {"cooldown"}, [](const RuleKeys& keys) { return keys.times == 1; }, "with 'times: 1'")
          .type();
  return list(converted<Rule>(rule, [](const Rule& read, const Node&, Reader&) { return read; }));
}

}  // namespace wobble
