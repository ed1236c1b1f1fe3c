#include "sim/dynamics/neighbours.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "base/parallel.hpp"
#include "base/time.hpp"

namespace wobble::physics {
namespace {

/// A power of two, as the tree's compact runs are.
constexpr std::size_t items_per_region = 1024;
/// Bubbles that have grown are drawn tight again after this many ticks.
constexpr int longest_life = 240;

/// The box that a piece sweeps in `ticks` ticks.
Aabb swept_box(PieceId piece, const Bodies& bodies, double ticks) {
  const Body& body = bodies[piece.body];
  const Course& course = bodies.courses[body.slot];
  const double time = ticks * tick_seconds;
  const Pose pose = bodies.pose(body.slot);
  Aabb now = aabb_of(body.solid.pieces[piece.index], pose);
  if (!body.next_pieces.empty()) {
    const Aabb changed = mix(now, aabb_of(body.next_pieces[piece.index], pose), std::max(ticks, 1.0));
    now.include(changed);
  }
  const Aabb later = now.moved((course.velocity + bodies.pull(body.slot) * time) * time);
  const double swing = body.plain_ball ? 0 : body.reach * std::min(length(course.radians_per_second()) * time, 2.0);
  return Aabb(now).include(later).grown(swing);
}

FloatAabb bubble_for(PieceId piece, const Bodies& bodies) {
  const Body& body = bodies[piece.body];
  const Course& course = bodies.courses[body.slot];
  const double step = length(course.velocity) * tick_seconds;
  if (body.type != BodyType::dynamic && step == 0 && course.spin == Vec3{} && body.next_pieces.empty())
    return FloatAabb::around(swept_box(piece, bodies, 0));
  // Looking far ahead spares searches and costs pairs. A few times its own size is a good balance.
  const double ticks = step > 0 ? std::clamp(3 * body.reach / step, 2.0, 12.0) : 12;
  const double margin = body.plain_ball ? 0.08 * body.reach : 2;
  return FloatAabb::around(swept_box(piece, bodies, ticks).grown(margin + step / 8));
}

}  // namespace

template <class Meet>
void Neighbours::for_each_wall(const Item& item, const FloatAabb& bubble, const Bodies& bodies, const Meet& meet) const {
  if (!bodies.is_free(item.slot)) return;
  const Aabb area = bubble.area();
  for (std::uint32_t wall = 0; wall < wall_boxes_.size(); ++wall) {
    if (area.meets(wall_boxes_[wall])) meet(PieceId{walls_, wall});
  }
}

std::size_t Neighbours::most_pairs() const { return 300'000 + 40 * items_.size(); }

void Neighbours::require_space(std::size_t pairs, const Item& item) const {
  if (pairs > most_pairs()) throw Crowded{item.piece.body};
}

bool Neighbours::update(std::span<const BodyId> suspects, bool may_sort, Bodies& bodies, ContactSet& contacts) {
  std::vector<std::uint32_t> leaving;
  for (const BodyId id : valid_ ? suspects : std::span<const BodyId>()) {
    for (std::uint32_t piece = 0; bodies[id].type != BodyType::disabled && piece < bodies[id].solid.pieces.size(); ++piece) {
      const std::uint32_t index = item_of_piece_[first_piece_[index_of(id)] + piece];
      const double slack = bodies[id].type != BodyType::dynamic ? 0
                           : bodies[id].plain_ball       ? Room::slack * bodies[id].reach
                                                         : 0.5;
      if (!tree_.box(index).holds(swept_box({id, piece}, bodies, 1).grown(slack))) leaving.push_back(index);
    }
  }
  growths_ += leaving.size();
  const bool worn_out = may_sort && (growths_ > items_.size() + 4 || (++age_ > longest_life && growths_ > 0));
  if (!valid_ || worn_out) {
    start_afresh(bodies, contacts);
    return true;
  }
  for (const std::uint32_t index : leaving) grow(index, bodies, contacts);
  return false;
}

void Neighbours::start_afresh(Bodies& bodies, ContactSet& contacts) {
  valid_ = true;
  age_ = 0;
  growths_ = 0;
  wall_boxes_.clear();
  for (const Collider& wall : bodies[walls_].solid.pieces) wall_boxes_.push_back(aabb_of(wall, {}));

  contacts.set_aside(bodies);
  sort_bodies(bodies, contacts);
  find_all_pairs(bodies, contacts);
  contacts.forget();
}

void Neighbours::sort_bodies(Bodies& bodies, ContactSet& contacts) {
  std::vector<PieceId> pieces;
  first_piece_.resize(bodies.list.size());
  for (const Course& course : bodies.courses) {
    const Body& body = bodies[course.id];
    first_piece_[index_of(course.id)] = static_cast<std::uint32_t>(pieces.size());
    if (body.type == BodyType::disabled || course.id == walls_) continue;
    for (std::uint32_t piece = 0; piece < body.solid.pieces.size(); ++piece) pieces.push_back({course.id, piece});
  }
  std::vector<FloatAabb> bubbles(pieces.size());
  parallel_chunks(pieces.size(), items_per_region, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) bubbles[i] = bubble_for(pieces[i], bodies);
  });
  const std::vector<std::uint32_t> order = Bvh::spatial_order(bubbles);

  std::vector<Slot> slots;
  std::vector<Slot> region_starts;
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i % items_per_region == 0) region_starts.push_back(static_cast<Slot>(slots.size()));
    const PieceId piece = pieces[order[i]];
    if (piece.index == 0 && bodies[piece.body].type == BodyType::dynamic) slots.push_back(bodies[piece.body].slot);
  }
  region_starts.push_back(static_cast<Slot>(slots.size()));
  for (const Body& body : bodies.list) {
    if (body.type != BodyType::dynamic) slots.push_back(body.slot);
  }
  bodies.sort(slots, region_starts.back());
  contacts.begin_regions(region_starts);

  std::vector<FloatAabb> sorted_bubbles(order.size());
  items_.resize(order.size());
  item_of_piece_.resize(order.size());
  for (std::uint32_t i = 0; i < order.size(); ++i) {
    const Body& body = bodies[pieces[order[i]].body];
    items_[i] = {pieces[order[i]], body.slot, body.plain_ball && body.type == BodyType::dynamic};
    item_of_piece_[order[i]] = i;
    sorted_bubbles[i] = bubbles[order[i]];
  }
  tree_.build(sorted_bubbles);
}

void Neighbours::find_all_pairs(const Bodies& bodies, ContactSet& contacts) {
  constexpr float endless = std::numeric_limits<float>::infinity();
  rooms_.assign(bodies.free_count, {{-endless, -endless, -endless, -endless}, {endless, endless, endless, endless}});

  struct Findings {
    std::size_t pairs = 0;
    std::vector<std::pair<PieceId, PieceId>> shared;
  };
  std::vector<Findings> findings(contacts.regions.size());
  parallel_chunks(items_.size(), items_per_region, [&](std::size_t begin, std::size_t end) {
    Region& region = contacts.regions[begin / items_per_region];
    auto& [pairs, shared] = findings[begin / items_per_region];
    std::vector<std::uint32_t> found;
    for (auto index = static_cast<std::uint32_t>(begin); index < end; ++index) {
      const Item& item = items_[index];
      const FloatAabb bubble = tree_.box(index);
      measure_room(index, bodies);
      for_each_wall(item, bubble, bodies, [&, &list = shared](PieceId wall) { list.emplace_back(wall, item.piece); });
      tree_.find(bubble, index + 1, found);
      for (const std::uint32_t other_index : found) {
        const Item& other = items_[other_index];
        if (other.slot == item.slot || !bodies.is_free(std::min(item.slot, other.slot))) continue;
        if (++pairs > 4 * most_pairs() / findings.size()) return;  // reported below, where the order is fixed
        if (item.free_ball && other.free_ball && contacts.add_within(region, item.slot, other.slot, bodies)) continue;
        shared.emplace_back(item.piece, other.piece);
      }
    }
  });

  pair_count_ = 0;
  for (std::size_t region = 0; region < findings.size(); ++region) {
    pair_count_ += findings[region].pairs;
    require_space(std::max(pair_count_, (findings[region].pairs + 4) * findings.size() / 4),
                  items_[region * items_per_region]);
  }
  for (const Findings& found : findings) {
    for (const auto& [a, b] : found.shared) contacts.add(a, b, bodies);
  }
}

void Neighbours::grow(std::uint32_t index, const Bodies& bodies, ContactSet& contacts) {
  const Item& item = items_[index];
  const Aabb before = tree_.box(index).area();
  tree_.grow(index, bubble_for(item.piece, bodies));
  const FloatAabb bubble = tree_.box(index);
  measure_room(index, bodies);

  // Bubbles only grow, so a pair is new exactly if the old bubble did not meet the other.
  for_each_wall(item, bubble, bodies, [&](PieceId wall) {
    if (!before.meets(wall_boxes_[wall.index])) contacts.add(wall, item.piece, bodies);
  });
  tree_.find(bubble, 0, found_);
  for (const std::uint32_t other_index : found_) {
    const Item& other = items_[other_index];
    if (other.slot == item.slot || !bodies.is_free(std::min(item.slot, other.slot))) continue;
    if (before.meets(tree_.box(other_index).area())) continue;
    require_space(++pair_count_, item);
    contacts.add(item.piece, other.piece, bodies);
  }
}

void Neighbours::measure_room(std::uint32_t index, const Bodies& bodies) {
  const Item& item = items_[index];
  if (!item.free_ball) return;
  const Course& course = bodies.courses[item.slot];
  Aabb room = tree_.box(index).area().grown(-course.arm).moved(bodies.shift[item.slot].xyz() - course.position);
  if (bodies.flat) std::tie(room.min.z, room.max.z) = std::pair(-Aabb::endless, Aabb::endless);
  rooms_[item.slot].min.set(room.min);
  rooms_[item.slot].max.set(room.max);
}

}  // namespace wobble::physics
