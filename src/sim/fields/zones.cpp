#include "sim/fields/zones.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/time.hpp"
#include "sim/fields/submersion.hpp"

namespace wobble::physics {
namespace {

struct WaterEntry {
  BodyId body{};
  ObjectId water = ObjectId::none;
  Vec3 position;
  double radius = 0;
};

/// Sums what zones do to one body. Forces taken half way through the tick neither feed nor damp a bobbing cork.
class BodyInZones {
 public:
  BodyInZones(const Bodies& bodies, const MotionState& motion, Vec3 gravity)
      : influence{gravity}, body_(bodies[motion.id]), motion_(motion), flat_(bodies.flat), gravity_(gravity) {
    if (body_.sensors.empty()) return;
    pose_ = bodies.pose(body_, tick_seconds / 2);
    pose_.origin = motion.position + motion.twist.velocity * (tick_seconds / 2);
    for (const Collider& collider : body_.shape.colliders) box_.include(aabb_of(collider, pose_));
  }

  void feel(const Zone& zone) {
    if (!box_.meets(zone.area) || !zone.acts_on(body_.filter.written())) return;
    influence.add(zone, pose_.origin, body_.mass);
    if (!zone.water) return;
    const Submersion wet = submersion_of(body_.shape, pose_, zone.surface(flat_), flat_);
    if (wet.share == 0) return;
    float_in(*zone.water, wet);
    if (!entry)
      entry = {motion_.id, zone.owner, pose_.origin + wet.centre,
               std::min(box_.size().x / 2, body_.shape.bounding_radius)};
  }

  Vec3 spin_change() const { return body_.spin_from(pose_, torque_) * tick_seconds; }

  Influence influence;
  /// Into the first water that it is in.
  std::optional<WaterEntry> entry;

 private:
  void float_in(const Zone::Water& water, const Submersion& wet) {
    influence.add(water, gravity_, body_.density, wet.share);
    torque_ += cross(wet.centre, water.buoyancy(gravity_, body_.density)) * (wet.share * body_.mass);

    // Every bit of the wet part is slowed at its own velocity.
    const double drag = drag_over_tick(water.drag);
    const auto& [velocity, spin] = motion_.twist;
    influence.acceleration -= cross(spin, wet.centre) * (drag * wet.share);
    torque_ -= (cross(wet.centre, velocity) * wet.share + wet.gyration * spin) * (drag * body_.mass);
  }

  const Body& body_;
  const MotionState& motion_;
  bool flat_;
  Vec3 gravity_;
  Vec3 torque_;
  Pose pose_;
  Aabb box_;
};

}  // namespace

ZoneId Zones::add() {
  zones_.emplace_back();
  return static_cast<ZoneId>(zones_.size() - 1);
}

void Zones::set(ZoneId id, const std::optional<Zone>& zone) {
  if (zone != zones_[index_of(id)]) changes_.emplace_back(id, zone);
}

void Zones::begin_tick(RigidWorld& rigid) {
  changed_.clear();
  for (const auto& [id, next] : changes_) {
    std::optional<Zone>& zone = zones_[index_of(id)];
    if (zone) changed_.push_back(*zone);
    if (next) changed_.push_back(*next);
    if (!zone || !next || zone->area != next->area)
      rigid.set_sensor(SensorId{static_cast<std::uint32_t>(id)}, next ? std::optional(next->area) : std::nullopt);
    count_ = count_ + (next ? 1 : 0) - (zone ? 1 : 0);
    zone = next;
  }
  changes_.clear();
  for (const Zone& zone : changed_)
    rigid.wake_near(zone.area, [&](const Body& body) { return zone.acts_on(body.filter.written()); });
}

std::vector<Zone> Zones::near(const Aabb& area, const BroadPhase& broad_phase) const {
  std::vector<Zone> found;
  if (count_ == 0) return found;
  for (const Proxy& proxy : broad_phase.overlap(area, Proxy::Kind::sensor)) found.push_back(*zones_[proxy.owner]);
  return found;
}

void Zones::apply(double time, RigidWorld& rigid, EventStream& stream) {
  if (count_ == 0 && changed_.empty()) return;
  struct Findings {
    std::vector<WaterEntry> entries;
    std::vector<BodyId> jolted;
  };
  constexpr std::size_t chunk = 1024;
  const Bodies& bodies = rigid.bodies();
  const std::vector<Slot> slots = rigid.awake_slots();
  std::vector<Findings> by_chunk((slots.size() + chunk - 1) / chunk);
  dry_.resize(bodies.list.size());
  parallel_chunks(slots.size(), chunk, [&](std::size_t begin, std::size_t end) {
    for (const Slot slot : std::span(slots).subspan(begin, end - begin)) {
      const MotionState& motion = bodies.motions[slot];
      const Body& body = bodies[motion.id];
      BodyInZones sum(bodies, motion, rigid.gravity());
      for (const SensorId sensor : body.sensors) {
        if (const std::optional<Zone>& zone = zones_[index_of(sensor)]) sum.feel(*zone);
      }
      Findings& findings = by_chunk[begin / chunk];
      if (std::exchange(dry_[index_of(motion.id)], sum.entry ? 0 : 1) != 0 && sum.entry)
        findings.entries.push_back(*sum.entry);
      if (!rigid.set_acceleration(slot, sum.influence.over_tick(motion.twist.velocity), sum.spin_change()))
        findings.jolted.push_back(motion.id);
    }
  });

  std::vector<WaterEntry> entries;
  for (const Findings& findings : by_chunk) {
    for (const BodyId id : findings.jolted) rigid.disturb(id);
    entries.insert(entries.end(), findings.entries.begin(), findings.entries.end());
  }
  std::ranges::sort(entries, {}, &WaterEntry::body);
  for (const auto& [id, water, position, radius] : entries) {
    // A body that displaces more water than its own volume makes a splash to match.
    const Body& body = bodies[id];
    const double bulk = std::sqrt(body.mass / bodies.mass_of(body.shape.volume, body.density));
    stream.report_entry({body.filter.object, id}, water, time + tick_seconds / 2, position,
                        length(bodies.motion(id).twist.velocity), radius * bulk);
  }
}

}  // namespace wobble::physics
