#include "sim/fields/zones.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/time.hpp"
#include "sim/fields/form_drag.hpp"
#include "sim/fields/submersion.hpp"

namespace wobble::physics {
namespace {

struct WaterEntry {
  BodyId body{};
  ObjectId water = ObjectId::none;
  Vec3 position;
  double radius = 0;
};

/// Sums what zones and liquid do to one body. Forces taken half way through the tick neither feed nor damp a bobbing
/// cork.
class BodyInZones {
 public:
  BodyInZones(const Bodies& bodies, const MotionState& motion, Vec3 gravity)
      : body_(bodies[motion.id]), motion_(motion), flat_(bodies.flat), gravity_(gravity), influence_{gravity} {
    if (body_.sensors.empty()) return;
    pose_ = bodies.pose(body_, tick_seconds / 2);
    pose_.origin = motion.position + motion.twist.velocity * (tick_seconds / 2);
    for (const Collider& collider : body_.shape.colliders) box_.include(aabb_of(collider, pose_));
  }

  void feel(const Zone& zone) {
    if (!box_.meets(zone.area) || !zone.acts_on(body_.filter.written())) return;
    influence_.add(zone, pose_.origin, body_.mass);
    if (zone.wind) flow_.add(*zone.wind, body_.shape, pose_, motion_.twist, flat_);
    if (!zone.water) return;
    const Submersion wet = submersion_of(body_.shape, pose_, zone.surface(flat_), flat_);
    if (wet.share == 0) return;
    float_in(*zone.water, wet);
    displace(*zone.water, wet.share);
    flow_.add(*zone.water, zone.surface(flat_), wet.share, body_.shape, pose_, motion_.twist, flat_);
    if (!entry)
      entry = {motion_.id, zone.owner, pose_.origin + wet.centre,
               std::min(box_.size().x / 2, body_.shape.bounding_radius)};
  }

  void feel(const Immersion& immersion) {
    flow_.force += immersion.force + (immersion.flow - motion_.twist.velocity) * immersion.resistance;
    flow_.torque += immersion.torque;
    flow_.resistance += immersion.resistance;
    added_mass_ += immersion.added_mass;
  }

  /// Water that begins to move with the body takes its momentum from it (von Kármán's theory of slamming).
  void slam() {
    const double rate = std::max(added_mass() - body_.added_mass, 0.0) * ticks_per_second;
    flow_.force += (current_ - motion_.twist.velocity) * rate;
  }

  /// It stays as it is unless it changes much, because each change prepares the body's constraints again.
  double added_mass() const {
    const bool is_near = std::abs(added_mass_ - body_.added_mass) < 0.02 * (body_.mass + body_.added_mass);
    return is_near && added_mass_ > 0 ? body_.added_mass : added_mass_;
  }

  /// These two are implicit in the flows' resistance, so that the lightest body takes on their velocity and no more.
  Vec3 acceleration() const {
    const Vec3 alone = influence_.over_tick(motion_.twist.velocity);
    const double more_inertia = added_mass() + flow_.resistance * tick_seconds;
    if (more_inertia == 0 && flow_.force == Vec3{}) return alone;
    return (alone * body_.mass + flow_.force) / (body_.mass + more_inertia);
  }
  Vec3 spin_change() const {
    const double inertia = (body_.mass + added_mass()) / (body_.mass + body_.added_mass) +
                           flow_.spin_resistance * tick_seconds * body_.greatest_inverse_inertia();
    return body_.spin_from(pose_, flow_.torque) * (tick_seconds / inertia);
  }

  /// Into the first water that it is in.
  std::optional<WaterEntry> entry;

 private:
  void float_in(const Zone::Water& water, const Submersion& wet) {
    influence_.add(water, gravity_, body_.density, wet.share);
    flow_.torque += cross(wet.centre, water.buoyancy(gravity_, body_.density)) * (wet.share * body_.mass);

    // Every bit of the wet part is slowed at its own velocity.
    const double drag = drag_over_tick(water.drag);
    const auto& [velocity, spin] = motion_.twist;
    influence_.acceleration -= cross(spin, wet.centre) * (drag * wet.share);
    flow_.torque -= cross(wet.centre, velocity - water.current) * (wet.share * drag * body_.mass) +
                    wet.gyration * spin * (drag * (body_.mass + body_.added_mass));
  }

  /// Under water the added mass is a ball's: all that it displaces in 2D, and half in 3D. It goes with the root of the
  /// wet share, since a shallow draught already moves much water. At the surface, waves carry its bobbing away.
  void displace(const Zone::Water& water, double share) {
    constexpr double wave_damping = 4;
    const double mass = body_.mass * water.density / body_.density * (flat_ ? 1 : 0.5) * std::sqrt(share);
    const double resistance = mass * wave_damping * std::min(4 * (1 - share), 1.0);
    const double spin_resistance = resistance * body_.shape.gyration;
    added_mass_ += mass;
    current_ = water.current;
    flow_.force.y += (water.current.y - motion_.twist.velocity.y) * resistance;
    flow_.torque -= motion_.twist.spin * spin_resistance;
  }

  const Body& body_;
  const MotionState& motion_;
  bool flat_;
  Vec3 gravity_;
  Influence influence_;
  /// With the torque of buoyancy.
  FormDrag flow_;
  double added_mass_ = 0;
  Vec3 current_;
  Pose pose_;
  Aabb box_;
};

/// What the threads leave to one, because it changes more than a body's own rows.
struct ZoneFindings {
  std::vector<WaterEntry> entries;
  std::vector<BodyId> jolted;
  std::vector<std::pair<BodyId, double>> added_masses;
};

void accelerate_body(Slot slot, std::span<const std::optional<Zone>> zones, std::span<const Immersion> immersions,
                     std::span<std::uint8_t> dry, RigidWorld& rigid, ZoneFindings& findings) {
  const MotionState& motion = rigid.bodies().motions[slot];
  const Body& body = rigid.bodies()[motion.id];
  BodyInZones sum(rigid.bodies(), motion, rigid.gravity());
  for (const SensorId sensor : body.sensors) {
    if (const std::optional<Zone>& zone = zones[index_of(sensor)]) sum.feel(*zone);
  }
  const bool was_dry = std::exchange(dry[index_of(motion.id)], sum.entry ? 0 : 1) != 0;
  if (was_dry && sum.entry) findings.entries.push_back(*sum.entry);
  if (sum.entry && (was_dry || body.added_mass > 0)) sum.slam();
  const auto immersion = std::ranges::lower_bound(immersions, motion.id, {}, &Immersion::body);
  if (immersion != immersions.end() && immersion->body == motion.id) sum.feel(*immersion);
  if (sum.added_mass() != body.added_mass) findings.added_masses.emplace_back(motion.id, sum.added_mass());
  if (!rigid.set_acceleration(slot, sum.acceleration(), sum.spin_change())) findings.jolted.push_back(motion.id);
}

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

void Zones::apply(double time, std::span<const Immersion> immersions, RigidWorld& rigid, EventStream& stream) {
  if (!std::exchange(had_immersions_, !immersions.empty()) && immersions.empty() && count_ == 0 && changed_.empty())
    return;
  constexpr std::size_t chunk = 1024;
  const Bodies& bodies = rigid.bodies();
  const std::vector<Slot> slots = rigid.awake_slots();
  std::vector<ZoneFindings> by_chunk((slots.size() + chunk - 1) / chunk);
  dry_.resize(bodies.list.size());
  parallel_chunks(slots.size(), chunk, [&](std::size_t begin, std::size_t end) {
    for (const Slot slot : std::span(slots).subspan(begin, end - begin))
      accelerate_body(slot, zones_, immersions, dry_, rigid, by_chunk[begin / chunk]);
  });

  std::vector<WaterEntry> entries;
  for (const ZoneFindings& findings : by_chunk) {
    for (const auto& [id, mass] : findings.added_masses) rigid.set_added_mass(id, mass);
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
