#include "scene/population/population.hpp"

#include <algorithm>
#include <ranges>

#include "kinds/common/body_actor.hpp"
#include "kinds/explosion/burst.hpp"
#include "kinds/group/group_spec.hpp"

namespace wobble {
namespace {

/// The second of each pair whose first is `key`.
auto paired_with(ObjectId key, const std::set<std::pair<ObjectId, ObjectId>>& pairs) {
  return std::ranges::subrange(pairs.lower_bound({key, ObjectId{0}}), pairs.lower_bound({key, ObjectId::none})) |
         std::views::values;
}

}  // namespace

Population::Population(const Scene& scene, World& world) : scene_(&scene), parts_(scene.parts) {
  Diagnostics diagnostics;
  actors_.reserve(scene.objects.size());
  for (const SceneObject& object : scene.objects) {
    const auto id = static_cast<ObjectId>(actors_.size());
    const Place place = object.spec->place;
    auto& made = actors_.emplace_back();
    // A mistake is told once, however many copies have it.
    if (diagnostics.is_muted(place)) continue;
    if (!diagnostics.attempt(place, [&] { made = make_actor(id, object.spec, world); })) diagnostics.mute(place);
    if (scene.rules.empty()) continue;
    unrevised_.push_back(object.spec);
    if (object.spec->group != nullptr) history_.members.emplace(object.spec->group_id, id);
  }
  diagnostics.throw_if_any();
  schedule_.append(scene.stepping_order);
  for (const ObjectId id : scene.stepping_order) schedule_.wake(id);
}

IdsByName Population::names_for(ObjectId id) const {
  return is_spawned(id) ? std::prev(spawned_names_.upper_bound(id))->second : IdsByName{&scene_->ids_by_name};
}

std::unique_ptr<Actor> Population::make_actor(ObjectId id, std::shared_ptr<const ObjectSpec> spec, World& world) const {
  Spawn where{scene_->context, world, id, names_for(id), *spec};
  if (spec->group != nullptr) where.group = static_cast<const BodyActor&>(actor(spec->group_id)).body();
  std::unique_ptr<Actor> made = scene_->objects[index_of(spec->model)].kind->spawn(*spec, where);
  made->keep(std::move(spec));
  return made;
}

const ObjectSpec& Population::spec(Subject subject) const {
  return subject.is_member() ? actor(subject.object).crowd()->spec_of(subject.member) : spec(subject.object);
}

std::shared_ptr<ObjectSpec> Population::copy_of_spec(Subject subject) const {
  if (subject.is_member() && revision(subject) == nullptr)
    return actor(subject.object).crowd()->spec_for(subject.member);
  return kind(subject.object).copy(spec(subject));
}

const Revision* Population::revision(Subject subject) const {
  const auto found = history_.revisions.find(subject);
  return found != history_.revisions.end() ? &found->second : nullptr;
}

std::vector<ObjectId> Population::with_copies(std::span<const ObjectId> models) const {
  std::vector<ObjectId> ids(models.begin(), models.end());
  if (history_.copies.empty()) return ids;
  for (const ObjectId model : models) std::ranges::copy(paired_with(model, history_.copies), std::back_inserter(ids));
  if (models.size() > 1) std::sort(ids.begin() + std::ssize(models), ids.end());
  return ids;
}

void Population::for_each_present(ObjectId id, double time, FunctionRef<void(Subject)> visit) const {
  if (!spec(id).exists_at(time)) return;
  const CrowdMembers* const crowd = actor(id).crowd();
  if (crowd == nullptr) return visit({id});
  for (std::uint32_t member = 0; member < crowd->arrived(); ++member) {
    if (crowd->spec_of(member).exists_at(time)) visit({id, member});
  }
}

std::vector<Subject> Population::revised_members(ObjectId id) const {
  std::vector<Subject> members;
  const auto& all = history_.revisions;
  for (auto entry = all.lower_bound({id, 0}); entry != all.end() && entry->first < Subject{id}; ++entry)
    members.push_back(entry->first);
  return members;
}

void Population::advance(const StepContext& tick) {
  schedule_.run(tick.time, [&](ObjectId id) {
    Actor& due = actor(id);
    due.advance(tick);
    if (!is_spawned(id)) return due.idle_until(tick.time);
    retire_if_ended(id, tick.time);
    const double end = due.current_spec().end;
    return has_reached(tick.time, end) ? Aabb::endless : std::min(due.idle_until(tick.time), end);
  });
  auto& settling = history_.settling;
  while (!settling.empty() && has_reached(tick.time, settling.begin()->first)) {
    const Subject settled = settling.extract(settling.begin()).value().second;
    if (revision(settled) != nullptr) revise(settled, tick, [](Revision&) {});
  }
}

void Population::retire_if_ended(ObjectId id, double time) {
  const ObjectSpec& ended = spec(id);
  if (!has_reached(time, ended.end)) return;
  // It stays ended, also if its group starts again.
  if (history_.copies.erase({ended.model, id}) > 0 && ended.group != nullptr)
    history_.revisions[{id}].ended = ended.end;
  // Until then its trail or its debris may show, and so take on what is done to its group.
  if (time > ended.end + std::max(ended.trail ? ended.trail->length : 0, Burst::life))
    history_.members.erase({ended.group_id, id});
}

void Population::revise(Subject subject, const StepContext& tick, FunctionRef<void(Revision&)> change) {
  Revision& revised = history_.revisions[subject];
  change(revised);
  for (const auto& [key, tween] : revised.changes.list) {
    if (!tween.is_over(tick.time)) history_.settling.emplace(tween.start + tween.duration, subject);
  }
  if (subject.is_member()) return refresh_member(subject, tick);
  refresh(subject.object, tick);
  refresh_body_around(subject.object, tick);
}

std::shared_ptr<const ObjectSpec> Population::revised_spec(Subject subject, double time) const {
  const ObjectId id = subject.object;
  const ObjectSpec& unrevised = *unrevised_[index_of(id)];
  const Kind& its_kind = *scene_->objects[index_of(unrevised.model)].kind;
  const std::shared_ptr<ObjectSpec> made =
      subject.is_member() ? actor(id).crowd()->spec_for(subject.member) : its_kind.copy(unrevised);
  if (made->group != nullptr) static_cast<const GroupSpec&>(spec(made->group_id)).carry(*made);
  const Revision* const revised = revision(subject);
  if (revised != nullptr) revised->write_to(*made, its_kind, time);
  if (its_kind.is_group())
    static_cast<GroupSpec&>(*made).inside.moves |= made->group_moves || (revised != nullptr && revised->moves());
  return made;
}

void Population::refresh(ObjectId id, const StepContext& tick) {
  actor(id).go_by(revised_spec({id}, tick.time), tick);
  schedule_.wake(id);
  for (const Subject member : revised_members(id)) refresh_member(member, tick);
  refresh_members_of(id, ObjectId{0}, tick);
  if (is_spawned(id)) retire_if_ended(id, tick.time);
}

void Population::refresh_members_of(ObjectId id, ObjectId first, const StepContext& tick) {
  std::vector<ObjectId> members;
  std::ranges::copy_if(paired_with(id, history_.members), std::back_inserter(members),
                       [&](ObjectId member) { return member >= first; });
  std::ranges::sort(members, {}, [&](ObjectId member) { return schedule_.rank(member); });
  for (const ObjectId member : members) refresh(member, tick);
}

void Population::refresh_member(Subject subject, const StepContext& tick) {
  CrowdMembers& crowd = *actor(subject.object).crowd();
  crowd.bind_member(subject.member, revised_spec(subject, tick.time));
  crowd.revise_member(subject.member, tick);
  schedule_.wake(subject.object);
}

/// A dynamic group's shape is that of its parts, which are revised after it.
void Population::refresh_body_around(ObjectId id, const StepContext& tick) {
  const ObjectSpec& changed = spec(id);
  const bool is_body = kind(id).is_group() && static_cast<const GroupSpec&>(changed).is_body();
  if (!is_body && !changed.is_part) return;
  const ObjectId body = is_body ? id : changed.rigid_group_id;
  actor(body).revise(tick);
  schedule_.wake(body);
}

void Population::save(ArchiveWriter& archive) const {
  archive.write(history_);
  archive.write(schedule_);
  for (const auto& each : actors_) each->save(archive);
}

void Population::load(ArchiveReader& archive, World& world, double time) {
  History later;
  archive.read(later);
  for (const Arrival& arrival : std::span(later.arrivals).subspan(history_.arrivals.size())) admit(arrival, world);
  history_ = std::move(later);
  archive.read(schedule_);
  // A group comes before its members.
  for (std::size_t i = 0; i < actors_.size(); ++i) {
    const auto id = static_cast<ObjectId>(i);
    const bool has_new_group = spec(id).group != nullptr && spec(id).group.get() != &spec(spec(id).group_id);
    if (revision({id}) != nullptr || has_new_group) actor(id).keep(revised_spec({id}, time));
    actor(id).load(archive);
    for (const Subject member : revised_members(id))
      actor(id).crowd()->bind_member(member.member, revised_spec(member, time));
  }
}

}  // namespace wobble
