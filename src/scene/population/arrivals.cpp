// The objects that rules start and spawn.
#include <fmt/format.h>

#include <algorithm>

#include "kinds/group/group_spec.hpp"
#include "scene/object_list.hpp"
#include "scene/objects.hpp"
#include "scene/population/population.hpp"

namespace wobble {
namespace {

ObjectId id_after(ObjectId first, std::size_t steps) { return static_cast<ObjectId>(index_of(first) + steps); }

}  // namespace

void Population::start(ObjectId id, double time, const StepContext& tick) {
  const bool has_lived = !spec(id).is_dormant && has_reached(tick.time, spec(id).start);
  Arrival arrival{.id = id, .model = spec(id).model, .time = tick.time, .start = time, .counts = has_lived};
  std::vector<std::optional<double>> last_ends;
  for (std::size_t i = 0; i < scene_->library->extent_of(arrival.model); ++i) {
    const ObjectSpec& old = spec(id_after(id, i));
    last_ends.push_back(has_lived && !old.is_dormant ? std::optional(std::min(old.end, tick.time)) : std::nullopt);
  }

  // The old actors take their bodies out of the world.
  revise({id}, tick, [&](Revision& revised) { revised.ended = tick.time; });
  for (std::size_t i = 0; i < last_ends.size(); ++i) {
    const Subject each{id_after(id, i)};
    for (const Subject member : revised_members(each.object)) history_.revisions.erase(member);
    if (revision(each) != nullptr) (arrival.revisions[each] = *revision(each)).restart(time, last_ends[i]);
  }
  bring_in(std::move(arrival), tick);
  // What was spawned into its groups has ended with them, and goes over to the new ones.
  for (std::size_t i = 0; i < last_ends.size(); ++i)
    refresh_members_of(id_after(id, i), id_after(id, last_ends.size()), tick);
  refresh_body_around(id, tick);
}

ObjectId Population::spawn(ObjectId model, const Launch& launch, const StepContext& tick) {
  if (actors_.size() + scene_->library->extent_of(model) > max_objects) {
    throw Overcrowded(fmt::format("the scene would have had more than {} objects, which is the limit", max_objects));
  }
  const auto first = static_cast<ObjectId>(actors_.size());
  bring_in({first, model, tick.time, tick.time, launch}, tick);
  return first;
}

void Population::require_room(ObjectId copy, const StepContext& tick) const {
  constexpr int most_sharing = 48;
  // A sample of the spawns, each against the latest copies, finds a heap as surely and costs next to nothing.
  constexpr std::size_t spawns_per_look = 8;
  constexpr int most_looked_at = 512;
  if (spawned_names_.size() % spawns_per_look != 0 || actor(copy).free_parts().empty()) return;
  const auto& body = static_cast<const BodySpec&>(spec(copy));
  if (body.ignores != nullptr && std::ranges::binary_search(*body.ignores, body.model)) return;

  const Vec3 centre = actor(copy).centre(tick.world);
  int sharing = 0;
  auto entry = std::make_reverse_iterator(history_.copies.lower_bound({body.model, copy}));
  for (int i = 0; i < most_looked_at && entry != history_.copies.rend() && entry->first == body.model; ++i, ++entry) {
    // Those of one burst have had no time to part.
    if (has_reached(spec(entry->second).start, tick.time)) continue;
    const std::vector<JointEnd> parts = actor(entry->second).free_parts();
    if (!parts.empty() && std::holds_alternative<BodyId>(parts.front()) &&
        tick.world.distance_to(parts.front(), centre) < 0)
      ++sharing;
  }
  if (sharing > most_sharing)
    throw Overcrowded(
        fmt::format("more than {} of its copies lie in that one place, which is the limit", most_sharing));
}

Population::Specs Population::read_again(const Arrival& arrival) {
  const auto& [id, model, time, start, launch, counts, revisions] = arrival;
  const bool is_new = index_of(id) == actors_.size();
  std::vector<std::string> names = is_new ? names_of_next_copy(model) : std::vector<std::string>();
  while (names.size() < scene_->library->extent_of(model)) names.push_back(spec(id_after(id, names.size())).name);
  const ObjectId group = is_new ? scene_->spec(model).group_id : spec(id).group_id;
  auto [specs, parts] =
      scene_->library->read(*scene_, {model, id, start, std::move(names),
                                      group != ObjectId::none ? static_cast<const GroupSpec*>(&spec(group)) : nullptr});
  if (counts) parts_ += std::max(parts, specs.size());
  if (parts_ > Reader::max_parts) {
    throw Overcrowded(
        fmt::format("the scene would have had more than {} balls, joints, tiles and gel points, which is the limit",
                    Reader::max_parts));
  }

  ObjectSpec& root = *specs.front();
  auto* const body = kind(model).has_body ? static_cast<BodySpec*>(&root) : nullptr;
  if (launch.position) root.offset = *launch.position - root.position.at(time);
  if (launch.velocity && body != nullptr) body->velocity = *launch.velocity;
  if (launch.velocity && kind(model).is_group()) static_cast<GroupSpec&>(root).inside.moves = true;
  if (!is_new) {
    // One that was spawned starts again as it was launched.
    const ObjectSpec& launched = *unrevised_[index_of(id)];
    root.offset = launched.offset;
    if (body != nullptr) body->velocity = static_cast<const BodySpec&>(launched).velocity;
  }
  return std::move(specs);
}

void Population::add_places(ObjectId first, ObjectId model, World& world) {
  const std::size_t count = scene_->library->extent_of(model);
  const IdsByName names{&scene_->ids_by_name, index_of(model), count, index_of(first)};
  std::vector<ObjectId> order(count);
  for (std::size_t i = 0; i < count; ++i) {
    order[i] = id_after(model, i);
    world.declare_copy(id_after(first, i), order[i]);
  }
  std::ranges::sort(order, {}, [&](ObjectId id) { return schedule_.rank(id); });
  for (ObjectId& id : order) id = names.own(id);
  schedule_.append(order);
  spawned_names_.emplace(first, names);
  actors_.resize(actors_.size() + count);
  unrevised_.resize(actors_.size());
}

std::vector<ObjectId> Population::admit(const Arrival& arrival, World& world) {
  const Specs specs = read_again(arrival);
  if (index_of(arrival.id) == actors_.size()) add_places(arrival.id, arrival.model, world);
  for (const auto& [subject, revised] : arrival.revisions) history_.revisions[subject] = revised;
  std::vector<ObjectId> ids;
  for (const std::shared_ptr<ObjectSpec>& fresh : specs) {
    const ObjectId id = ids.emplace_back(id_after(arrival.id, ids.size()));
    unrevised_[index_of(id)] = fresh;
    const bool is_as_read = fresh->group == nullptr && revision({id}) == nullptr;
    actors_[index_of(id)] = make_actor(id, is_as_read ? fresh : revised_spec({id}, arrival.time), world);
    if (is_spawned(id)) history_.copies.emplace(fresh->model, id);
    if (fresh->group != nullptr) history_.members.emplace(fresh->group_id, id);
  }
  return ids;
}

void Population::bring_in(Arrival arrival, const StepContext& tick) {
  std::vector<ObjectId> ids = admit(history_.arrivals.emplace_back(std::move(arrival)), tick.world);
  newcomers_.insert(newcomers_.end(), ids.begin(), ids.end());
  std::ranges::sort(ids, {}, [&](ObjectId id) { return schedule_.rank(id); });
  for (const ObjectId id : ids) {
    actor(id).advance(tick);
    schedule_.wake(id);
  }
}

/// The copies of `chip` are `chip_1`, `chip_2` and so on, and a group's members take the same ending.
std::vector<std::string> Population::names_of_next_copy(ObjectId model) {
  std::vector<std::string> names(scene_->library->extent_of(model));
  const std::string stem = scene_->library->stem_of(model);
  const auto is_taken = [&](const std::string& name) {
    return scene_->ids_by_name.contains(name) || taken_names_.contains(name);
  };
  std::size_t& number = next_numbers_[stem];
  do {
    ++number;
    for (std::size_t i = 0; i < names.size(); ++i)
      names[i] = fmt::format("{}_{}", i == 0 ? stem : scene_->spec(id_after(model, i)).name, number);
  } while (std::ranges::any_of(names, is_taken));
  taken_names_.insert(names.begin(), names.end());
  return names;
}

}  // namespace wobble
