#include "sim/dynamics/contact_set.hpp"

#include <algorithm>
#include <bit>

namespace wobble::physics {

BallLane BallBatches::add(Slot first, Slot second, bool pressing, std::span<Colours> used) {
  const Colours taken = used[first] | used[second];
  if (~taken == 0) return {};
  const int index = pressing ? std::countr_one(taken) : 31 - std::countl_one(taken);
  used[first] |= 1U << index;
  used[second] |= 1U << index;
  in_use_ |= 1U << index;

  Colour& colour = colours_[index];
  const std::size_t lane = colour.pairs++ % BallBatch::width;
  if (lane == 0) {
    // Batches are most of a crowd's memory, so their lists grow in small steps.
    const std::size_t size = colour.batches.size();
    if (size == colour.batches.capacity()) colour.batches.reserve(size + size / 4 + 2);
    BallBatch& fresh = colour.batches.emplace_back();
    fresh.first.fill(RowOffset::of(first));
    fresh.second.fill(RowOffset::of(second));
  }
  BallBatch& batch = colour.batches.back();
  batch.first[lane] = RowOffset::of(first);
  batch.second[lane] = RowOffset::of(second);
  return {&batch, lane};
}

void BallBatches::clear() {
  for (; in_use_ != 0; in_use_ &= in_use_ - 1) {
    Colour& colour = colours_[std::countr_zero(in_use_)];
    // A region's colours fill differently each time. Keeping the largest that each has ever been would waste
    // memory.
    if (colour.batches.capacity() > 2) colour.batches = std::vector<BallBatch>();
    colour.batches.clear();
    colour.pairs = 0;
  }
}

void ContactSet::set_aside(const Bodies& bodies) {
  remembered_heads_.assign(bodies.list.size(), 0);
  const auto remember = [&](std::span<BallBatch> batches) {
    for (const BallBatch& batch : batches) {
      for (std::size_t lane = 0; lane < BallBatch::width; ++lane) {
        if (batch.push[lane] == 0) continue;
        std::uint32_t& head = remembered_heads_[index_of(bodies.courses[batch.first[lane].slot()].id)];
        const auto& [x, y, z] = batch.grip;
        remembered_balls_.push_back(
            {bodies.courses[batch.second[lane].slot()].id, head, {x[lane], y[lane], z[lane], batch.push[lane]}});
        head = static_cast<std::uint32_t>(remembered_balls_.size() - 1);
      }
    }
  };
  for (Region& region : regions) {
    region.batches.for_each_list(remember);
    region.batches.clear();
  }
  seams.for_each_list(remember);
  seams.clear();

  std::erase_if(others, [](const Contact& contact) { return !contact.pressing(); });
  std::ranges::sort(others, {}, &Contact::pieces);
  remembered_others_.swap(others);
  others.clear();
}

void ContactSet::begin_regions(std::span<const Slot> starts) {
  regions.resize(starts.size() - 1);
  for (std::size_t i = 0; i < regions.size(); ++i) {
    regions[i].begin = starts[i];
    regions[i].end = starts[i + 1];
  }
  region_colours_.assign(starts.back(), 0);
  seam_colours_.assign(starts.back(), 0);
}

void ContactSet::forget() {
  remembered_heads_.clear();
  remembered_balls_ = std::vector<Remembered>(1);
  remembered_others_.clear();
}

bool ContactSet::add_balls(BallBatches& batches, std::span<BallBatches::Colours> used, Slot a, Slot b,
                           const Bodies& bodies) const {
  if (bodies.courses[b].id < bodies.courses[a].id) std::swap(a, b);
  std::uint32_t at = remembered_heads_.empty() ? 0 : remembered_heads_[index_of(bodies.courses[a].id)];
  while (at != 0 && remembered_balls_[at].second != bodies.courses[b].id) at = remembered_balls_[at].next;
  const Row& impulse = remembered_balls_[at].grip;  // the unused first one is all zeros
  const auto [batch, lane] = batches.add(a, b, at != 0, used);
  if (batch == nullptr) return false;

  const Course& first = bodies.courses[a];
  const Course& second = bodies.courses[b];
  batch->reach[lane] = first.arm + second.arm;
  batch->mass[lane] = 1 / (bodies.linear[a].w + bodies.linear[b].w);
  batch->friction[lane] = std::min(bodies[first.id].friction, bodies[second.id].friction);
  const Vec3 offset = (second.position - first.position) - (bodies.shift[b].xyz() - bodies.shift[a].xyz());
  for (int axis = 0; axis < 3; ++axis) batch->offset[axis][lane] = static_cast<float>(offset[axis]);

  batch->push[lane] = impulse.w;
  batch->grip[0][lane] = impulse.x;
  batch->grip[1][lane] = impulse.y;
  batch->grip[2][lane] = impulse.z;
  return true;
}

bool ContactSet::add_within(Region& region, Slot a, Slot b, const Bodies& bodies) {
  return std::min(a, b) >= region.begin && std::max(a, b) < region.end &&
         add_balls(region.batches, region_colours_, a, b, bodies);
}

void ContactSet::add(PieceId a, PieceId b, const Bodies& bodies) {
  const Body& one = bodies[a.body];
  const Body& other = bodies[b.body];
  if (one.plain_ball && other.plain_ball && bodies.is_free(one.slot) && bodies.is_free(other.slot)) {
    Region& region = *std::ranges::upper_bound(regions, one.slot, {}, &Region::end);
    if (add_within(region, one.slot, other.slot, bodies) ||
        add_balls(seams, seam_colours_, one.slot, other.slot, bodies))
      return;
  }
  if (one.chases(other.owner) || other.chases(one.owner)) return;
  const PiecePair pieces = PiecePair::of(a, b, bodies);
  const auto known = std::ranges::lower_bound(remembered_others_, pieces, {}, &Contact::pieces);
  others.push_back(known != remembered_others_.end() && known->pieces == pieces ? *known : Contact{.pieces = pieces});
  others.back().slots = {bodies[pieces.first.body].slot, bodies[pieces.second.body].slot};
}

}  // namespace wobble::physics
