#include "kinds/chain/reactions.hpp"

#include <algorithm>

namespace wobble::chain {
namespace {

/// Of each member of the objects that exist, and of their spawned copies.
std::vector<Vec2> places_of(const ChainSpec::Reaction& reaction, const ChainSpec& own, const StepContext& tick,
                            const Transform& to_world) {
  std::vector<Vec2> places;
  for (const auto& actor : tick.actors) {
    const ObjectSpec& spec = actor->current_spec();
    if (&spec == &own || !std::ranges::binary_search(*reaction.objects, spec.model) || !spec.exists_at(tick.time))
      continue;
    if (actor->member_count() == 1) {
      places.push_back(to_world.to_local(actor->centre(tick.world)).xy());
      continue;
    }
    for (std::size_t member = 0; member < actor->member_count(); ++member) {
      if (const auto place = actor->member_place(member, tick.world)) places.push_back(to_world.to_local(*place).xy());
    }
  }
  return places;
}

std::optional<Vec2> nearest_within(double radius, std::span<const Vec2> places, Vec2 point) {
  const auto nearest =
      std::ranges::min_element(places, {}, [&](Vec2 place) { return dot(place - point, place - point); });
  return nearest != places.end() && length(*nearest - point) < radius ? std::optional(*nearest) : std::nullopt;
}

/// From 0 at the rim to 1 a third of the way in.
double urge_at(double distance, double radius) { return smoothstep(3 * (1 - distance / radius)); }

}  // namespace

Reactions::Reactions(const ChainSpec& spec, const StepContext& tick, const Transform& to_world) : spec_(spec) {
  if (spec.flee) {
    threats_ = places_of(*spec.flee, spec, tick, to_world);
    flee_radius_ = spec.flee->radius.at(tick.time);
  }
  if (spec.seek) {
    targets_ = places_of(*spec.seek, spec, tick, to_world);
    seek_radius_ = spec.seek->radius.at(tick.time);
  }
}

Vec2 Reactions::safe_lure(Vec2 lure, Vec2 head) const {
  const std::optional<Vec2> threat = nearest_within(flee_radius_, threats_, lure);
  return threat ? *threat + normalized(head - *threat) * (1.1 * flee_radius_) : lure;
}

Vec2 Reactions::bent(Vec2 wish, Vec2 head, Vec2 swerve, double pace) const {
  const double dash = std::max(3 * pace, 2.5 * spec_.full_length());
  if (const auto target = nearest_within(seek_radius_, targets_, head)) {
    const double distance = length(*target - head);
    const Vec2 chase = normalized(*target - head) * std::min(3 * distance, 0.6 * dash) + swerve * pace;
    wish = mix(wish, chase, urge_at(distance, seek_radius_));
  }
  if (const auto threat = nearest_within(flee_radius_, threats_, head))
    wish = mix(wish, normalized(normalized(head - *threat) + swerve / 3) * dash,
               urge_at(length(head - *threat), flee_radius_));
  return wish;
}

}  // namespace wobble::chain
