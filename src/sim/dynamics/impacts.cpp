#include "sim/dynamics/impacts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "base/parallel.hpp"
#include "base/time.hpp"

namespace wobble::physics {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
/// A separation this small counts as closed.
constexpr double touching = 0.01;

using Slots = std::array<Slot, 2>;

Slots slots_of(const PiecePair& pieces, const Bodies& bodies) {
  return {bodies[pieces.first.body].slot, bodies[pieces.second.body].slot};
}

Vec3 velocity_at(Vec3 point, Slot slot, const Bodies& bodies, double later) {
  const Course& course = bodies.courses[slot];
  const Vec3 centre = course.position + course.velocity * later;
  return course.velocity + bodies.pull(slot) * later + cross(course.radians_per_second(), point - centre);
}

/// How soon the points of a manifold, taken `later`, would close on a straight course.
struct Approach {
  double time = never;
  /// How far they would overlap by the end of a tick.
  double overshoot = 0;
};

Approach approach_of(const Manifold& manifold, const Slots& slots, const Bodies& bodies, double later, double slowest) {
  Approach soonest;
  const double gain = dot(bodies.pull(slots[0]) - bodies.pull(slots[1]), manifold.normal);
  for (const auto& [position, separation, swell] : std::span(manifold.points).first(manifold.count)) {
    const double closing =
        swell + dot(velocity_at(position, slots[0], bodies, later) - velocity_at(position, slots[1], bodies, later),
                    manifold.normal);
    if (closing <= slowest) continue;
    // The root of separation = closing t + gain t² / 2, in the form that does not cancel.
    const double discriminant = closing * closing + 2 * gain * std::max(separation, 0.0);
    if (discriminant >= 0)
      soonest.time = std::min(soonest.time, 2 * std::max(separation, 0.0) / (closing + std::sqrt(discriminant)));
    soonest.overshoot = std::max(soonest.overshoot, (closing + gain * tick_seconds) * impact_horizon - separation);
  }
  return soonest;
}

/// Pieces are convex, so a straight course never finds a hit too late, and a few steps close in on the true one.
Approach first_touch(const PiecePair& pieces, const Bodies& bodies, double slowest) {
  const Slots slots = slots_of(pieces, bodies);
  Approach touch{0};
  for (int step = 0; step < 8; ++step) {
    const Approach next = approach_of(pieces.manifold(bodies, touch.time), slots, bodies, touch.time, slowest);
    if (step == 0) touch.overshoot = next.overshoot;
    touch.time += next.time;
    if (touch.time > impact_horizon) return {never, step == 0 ? 0 : touch.overshoot};
    if (next.time < 1e-3 * tick_seconds) break;
  }
  return touch;
}

/// Applies the impulses of a hit to bodies that touch. Returns its speed.
double rebound(const Manifold& manifold, const Slots& slots, Bodies& bodies) {
  const Body& first = bodies.at(slots[0]);
  const Body& second = bodies.at(slots[1]);
  Lever::Speeds speeds;
  for (std::size_t end = 0; end < 2; ++end) {
    speeds[end] = {bodies.courses[slots[end]].velocity, bodies.courses[slots[end]].radians_per_second()};
  }

  // Both points of a flat side take the blow together, or a box that lands flat would leave spinning.
  std::array<Contact::Point, 2> points;
  std::array<double, 2> closing{};
  std::size_t count = 0;
  const double nearest = std::max(std::min(manifold.points[0].separation, manifold.points[manifold.count - 1].separation), 0.0);
  for (const Manifold::Point& point : std::span(manifold.points).first(manifold.count)) {
    if (point.separation > nearest + touching) continue;
    points[count].lever = Lever(bodies, slots, point, manifold.normal);
    closing[count] = -dot(points[count].lever.velocity(speeds), manifold.normal);
    ++count;
  }
  const double bounce = std::max(first.bounce, second.bounce);
  const std::array<Contact::Goal, 2> goals{{{-bounce * closing[0]}, {-bounce * closing[1]}}};
  Contact::correct_push(std::span(points).first(count), goals, speeds);
  for (Contact::Point& point : std::span(points).first(count)) {
    point.lever.rub(speeds, point.grip, std::min(first.friction, second.friction) * point.push);
  }

  for (std::size_t end = 0; end < 2; ++end) {
    if (!bodies.is_free(slots[end])) continue;
    Course& course = bodies.courses[slots[end]];
    course.velocity = speeds[end].velocity;
    course.spin += (speeds[end].spin - course.radians_per_second()) * (180 / pi);
    bodies.refresh_rows(slots[end]);
  }
  return std::max(points[0].push > 0 ? closing[0] : 0, points[1].push > 0 ? closing[1] : 0);
}

}  // namespace

void Impacts::begin(double time, const Bodies& bodies, std::vector<Event>* events) {
  time_ = time;
  slowest_ = slowest_hit(bodies.gravity);
  events_ = events;
  recorded_.clear();
}

void Impacts::gather(std::span<const std::size_t> regions, const Bodies& bodies, ContactSet& contacts) {
  candidates_.clear();
  lanes_.resize(std::max(lanes_.size(), regions.size() + 1));
  parallel_for(regions.empty() ? 0 : regions.size() + 1, [&](std::size_t i) {
    (i < regions.size() ? contacts.regions[regions[i]].batches : contacts.seams)
        .for_each_list([&](std::span<BallBatch> batches) {
          find_ball_impacts(batches, bodies, static_cast<float>(slowest_), lanes_[i]);
        });
  });
  for (std::vector<BallLane>& lanes : lanes_) {
    for (const BallLane& found : lanes) {
      const BodyId first = bodies.courses[found.batch->first[found.lane].slot()].id;
      candidates_.push_back({{{first}, {bodies.courses[found.batch->second[found.lane].slot()].id}}, nullptr, found});
    }
    lanes.clear();
  }

  for (Contact& contact : contacts.others) {
    const bool struck = bodies.shift[contact.slots[0]].w + bodies.shift[contact.slots[1]].w > 0;
    // With two points, one may carry the weight while the other comes down.
    if (contact.pressing() && !struck && contact.manifold.count == 1) continue;
    if (approach_of(contact.manifold, contact.slots, bodies, 0, slowest_).overshoot > 0)
      candidates_.push_back({contact.pieces, &contact});
  }
}

std::span<const BodyId> Impacts::play_round(std::span<const std::size_t> regions, Bodies& bodies,
                                            ContactSet& contacts) {
  struck_before_round_ = struck_.size();
  gather(regions, bodies, contacts);
  parallel_chunks(candidates_.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      candidates_[i].time = first_touch(candidates_[i].pieces, bodies, slowest_).time;
  });
  std::ranges::sort(candidates_, {}, [](const Candidate& c) { return std::tie(c.time, c.pieces); });
  for (const Candidate& candidate : candidates_) play(candidate, bodies);
  return std::span(struck_).subspan(struck_before_round_);
}

void Impacts::play(const Candidate& candidate, Bodies& bodies) {
  // An earlier hit may have changed its course.
  const Approach touch = first_touch(candidate.pieces, bodies, slowest_);
  const Slots slots = slots_of(candidate.pieces, bodies);
  const double leeway = touch.time == never && touch.overshoot > 0 ? touch.overshoot + touching : 0;
  if (candidate.contact != nullptr) {
    candidate.contact->leeway = leeway;
  } else {
    candidate.lane.batch->leeway[candidate.lane.lane] = static_cast<float>(leeway);
  }
  if (touch.time == never) return;

  // A body that has been struck in this round does not know yet what lies on its new course, and must not fly along it.
  const auto would_fly_blind = [&](Slot slot) {
    return bodies.shift[slot].w == static_cast<float>(struck_before_round_ + 1) &&
           (touch.time > 1e-3 * tick_seconds || length(bodies.courses[slot].velocity) * touch.time > 1);
  };
  if (std::ranges::any_of(slots, would_fly_blind)) return;

  Manifold manifold = candidate.pieces.manifold(bodies, touch.time);
  if (manifold.count == 0) return;
  Vec3 frame;
  for (const Slot slot : slots) {
    if (bodies.is_free(slot)) continue;
    const Vec3 outwards = slot == slots[0] ? manifold.normal : -manifold.normal;
    frame = velocity_at(manifold.points[0].position, slot, bodies, touch.time) + outwards * manifold.points[0].swell;
  }
  for (const Slot slot : slots) fly(slot, touch.time, frame, bodies);
  for (Manifold::Point& point : manifold.points) point.position -= frame * touch.time;

  const double speed = rebound(manifold, slots, bodies);
  const bool second_is_nearer = manifold.count == 2 && manifold.points[1].separation < manifold.points[0].separation;
  record(candidate.pieces, manifold.points[second_is_nearer ? 1 : 0].position, manifold.normal, speed, bodies);
}

void Impacts::fly(Slot slot, double time, Vec3 frame, Bodies& bodies) {
  if (!bodies.is_free(slot)) return;
  Course& course = bodies.courses[slot];
  bodies.move(slot, (course.velocity - frame + bodies.pull(slot) * (time / 2)) * time);
  bodies.turn(slot, course.spin * time);
  course.velocity += bodies.pull(slot) * time;
  if (frame != Vec3{}) carried_.emplace_back(slot, frame * std::clamp(tick_seconds - course.elapsed, 0.0, time));
  course.elapsed += time;
  bodies.shift[slot].w = static_cast<float>(struck_before_round_ + 1);
  struck_.push_back(course.id);
}

void Impacts::record(const PiecePair& pieces, Vec3 position, Vec3 normal, double speed, Bodies& bodies) {
  if (speed <= slowest_) return;
  Body& first = bodies[pieces.first.body];
  Body& second = bodies[pieces.second.body];
  const double elapsed = std::max(bodies.courses[first.slot].elapsed, bodies.courses[second.slot].elapsed);
  // Strictly inside the tick, so that it belongs to the frames after its start.
  const double time = time_ + std::clamp(elapsed, 10 * time_slack, tick_seconds);
  for (Body* body : {&first, &second}) {
    if (bodies.is_free(body->slot) || body->plain_ball) body->take({time, body == &first ? -normal : normal, speed});
  }
  if (events_ == nullptr) return;
  const auto [one, other] = std::minmax(first.owner, second.owner);
  const Event event{Event::Type::hit, time, {one, one == other ? ObjectId::none : other}, position, speed};
  // A blow that rattles between two bodies within the tick is one sound.
  const auto [known, is_first] =
      recorded_.try_emplace(std::minmax(pieces.first.body, pieces.second.body), events_->size());
  if (is_first) {
    events_->push_back(event);
  } else if (speed > (*events_)[known->second].speed) {
    (*events_)[known->second] = event;
  }
}

void Impacts::finish(Bodies& bodies) {
  for (const auto& [slot, by] : carried_) bodies.move(slot, by);
  carried_.clear();
  struck_.clear();
}

}  // namespace wobble::physics
