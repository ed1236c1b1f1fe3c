#include "scene/rules/rule_runner.hpp"

#include <fmt/format.h>

#include "scene/live_fields.hpp"
#include "scene/rules/changes.hpp"
#include "scene/rules/rule_checks.hpp"
#include "scene/rules/triggers.hpp"

namespace wobble {
namespace {

void check_name(const LiveName& name, Place place, const Rule& rule, RuleContext& context) {
  using enum LiveName::Kind;
  if (name.kind == counter || name.kind == time) return;
  if (name.kind == event) {
    const auto* threshold = std::get_if<ThresholdTrigger>(&rule.when);
    const bool has_place = threshold != nullptr && threshold->subjects && name.key == "position";
    if (has_place || std::holds_alternative<EventTrigger>(rule.when) ||
        std::holds_alternative<CrossingTrigger>(rule.when))
      return;
    throw InputError(fmt::format("this rule's 'when' has no {}; name an object's, or write one", name.key));
  }
  const ObjectSet candidates = candidates_for(*selection_of(name, place), rule, context.scene);
  const auto has_field = [&](ObjectId id) {
    return field_of(context.population.actor(id), name.key, context.frame(), context.scene).has_value();
  };
  if (candidates->empty() || std::ranges::any_of(*candidates, has_field)) return;
  throw no_such_field(context.population.actor(candidates->front()), name.key, context.frame(), context.scene);
}

bool changes_surroundings(const Rule& rule) {
  return std::ranges::any_of(rule.actions, [](const Action& action) {
    const auto* change = std::get_if<ChangeAction>(&action);
    return change != nullptr && !change->target.counter && !change->target.objects;
  });
}

}  // namespace

RuleRunner::RuleRunner(const Scene& scene)
    : scene_(&scene), surroundings_(std::make_shared<const Surroundings>(scene)) {
  for (const Counter& counter : scene.counters) state_.counters.push_back({counter.first, counter.first});
  state_.progress.resize(scene.rules.size());
  // No object's name has a dot. The two sorts are numbered apart, so that a rule for a sound moves nothing.
  std::array<std::uint64_t, 2> counts{};
  for (const Rule& rule : scene.rules) {
    const Random stream = scene.context.random.fork(rule.is_simulated ? "rules.simulated" : "rules.shown");
    random_.push_back(stream.fork(counts[rule.is_simulated ? 1 : 0]++));
  }
}

void RuleRunner::check(Population& population, const StepContext& tick) {
  RuleContext context(*scene_, population, state_, tick);
  Diagnostics diagnostics;
  for (const Rule& rule : scene_->rules) {
    for_each_value(rule, [&](const LiveValue& value) {
      value.for_each_name([&](const LiveName& name) {
        diagnostics.attempt(value.place(), [&] { check_name(name, value.place(), rule, context); });
      });
    });
  }
  diagnostics.throw_if_any();
}

void RuleRunner::load(ArchiveReader& archive) {
  archive.read(state_);
  if (!state_.surroundings.list.empty()) surroundings_ = changed_surroundings(*scene_, state_.surroundings);
}

bool RuleRunner::run(std::vector<Event> events, Population& population, CameraRig& camera, const StepContext& tick) {
  sort_by_time(events);
  RuleContext context(*scene_, population, state_, tick);
  const std::vector<Rule>& rules = scene_->rules;
  bool acted = !state_.drives.empty();
  try {
    continue_drives(context);
    std::vector<std::pair<std::size_t, std::vector<Occurrence>>> due;
    for (std::size_t i = 0; i < rules.size(); ++i) {
      RuleProgress& progress = state_.progress[i];
      const bool is_spent = rules[i].times && std::cmp_greater_equal(progress.fired, *rules[i].times);
      auto found = is_spent ? std::vector<Occurrence>()
                            : occurrences_of(rules[i].when, events, progress.memory, random_[i], context);
      if (!found.empty() || !progress.delayed.empty()) due.emplace_back(i, std::move(found));
    }
    for (const auto& [index, occurrences] : due) acted = fire(index, occurrences, context, camera) || acted;
  } catch (const Diagnostic& diagnostic) {
    throw_at_time(diagnostic.place(), tick.time, diagnostic.what());
  }
  return acted;
}

bool RuleRunner::allows(const Rule& rule, const Occurrence& occurrence, std::size_t index, RuleContext& context) const {
  const RuleProgress& progress = state_.progress[index];
  if (rule.times && std::cmp_greater_equal(progress.fired, *rule.times)) return false;
  if (occurrence.speed && *occurrence.speed < rule.min_speed) return false;
  if (rule.cooldown > 0 && progress.last_time && !has_reached(occurrence.time, *progress.last_time + rule.cooldown))
    return false;
  if (!rule.condition) return true;

  RuleContext::Scope scope{occurrence,
                           random_[index].fork(Hash().add(occurrence.time, occurrence.self, occurrence.other).value())};
  try {
    return context.evaluate(*rule.condition, scope).truth();
  } catch (const Absent&) {
    return false;
  } catch (const InputError& error) {
    throw Diagnostic(rule.condition->place(), error.what());
  }
}

bool RuleRunner::fire(std::size_t index, std::span<const Occurrence> occurrences, RuleContext& context,
                      CameraRig& camera) {
  const Rule& rule = scene_->rules[index];
  RuleProgress& progress = state_.progress[index];
  std::vector<Firing>& delayed = progress.delayed;
  std::size_t done = 0;
  const auto perform_due = [&] {
    for (; done < delayed.size() && has_reached(context.tick.time, delayed[done].occurrence.time); ++done)
      perform(rule, delayed[done], random_[index].fork(delayed[done].number), context, camera, cues_);
  };

  perform_due();
  for (Occurrence occurrence : occurrences) {
    if (!allows(rule, occurrence, index, context)) continue;
    progress.last_time = occurrence.time;
    occurrence.time += rule.delay;
    if (rule.is_simulated) state_.firings.add(occurrence.time, occurrence.self, occurrence.other);
    delayed.push_back({occurrence, progress.fired++});
    perform_due();
  }
  delayed.erase(delayed.begin(), delayed.begin() + static_cast<std::ptrdiff_t>(done));
  if (done > 0 && changes_surroundings(rule)) surroundings_ = changed_surroundings(*scene_, state_.surroundings);
  return done > 0;
}

}  // namespace wobble
