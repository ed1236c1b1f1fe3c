#include "sim/world.hpp"

#include <algorithm>

#include "sim/collision/ball_cast.hpp"
#include "sim/dynamics/joints.hpp"
#include "sim/world_parts.hpp"

namespace wobble {

using namespace physics;

namespace {

/// Turns a tick's impacts into hits. A blow that rattles between two bodies within the tick is one event.
void report(std::vector<Impact> impacts, double tick_start, const Bodies& bodies, EventStream& stream) {
  // Strictly inside the tick, so that it belongs to the frames after its start.
  const auto time_of = [&](const Impact& impact) {
    return tick_start + std::clamp(impact.time, 10 * time_slack, tick_seconds);
  };
  const auto details = [](const Impact& i) {
    return std::tuple(i.position.x, i.position.y, i.position.z, i.normal.x, i.normal.y, i.normal.z);
  };
  std::ranges::sort(impacts, [&](const Impact& a, const Impact& b) {
    const auto order = std::tie(a.bodies, b.speed, a.time) <=> std::tie(b.bodies, a.speed, b.time);
    return order != 0 ? order < 0 : details(a) < details(b);
  });
  impacts.erase(std::ranges::unique(impacts, {}, &Impact::bodies).begin(), impacts.end());
  std::ranges::sort(impacts, {}, [](const Impact& impact) { return std::pair(impact.time, impact.bodies); });
  for (const Impact& impact : impacts) {
    const auto [first, second] = impact.bodies;
    stream.feel(first, {time_of(impact), -impact.normal, impact.speed});
    stream.feel(second, {time_of(impact), impact.normal, impact.speed});
    stream.report_hit({bodies[first].filter.object, first}, {bodies[second].filter.object, second}, time_of(impact),
                      impact.position, impact.speed);
  }
}

}  // namespace

void WorldState::hash_bodies(BodyId first, std::size_t count, Hash& hash) const {
  struct Record {
    BodyState state;
    Hit hit;
  };
  std::vector<Record> records(count);
  for (std::size_t i = 0; i < count; ++i) records[i] = {bodies[index_of(first + i)], hits[index_of(first + i)]};
  hash.add_all(std::span<const Record>(records));
}

World::World(int dimensions, const Aabb& bounds) : parts_(new Parts{RigidWorld(dimensions)}) {
  parts_->bounds = physics::Bounds::around(bounds, parts_->rigid);
  parts_->stream.hits.resize(parts_->rigid.bodies().list.size());
}

World::~World() = default;
World& World::operator=(World&& other) noexcept = default;
World::World(const World& other) : parts_(std::make_unique<Parts>(*other.parts_)) {}

const Aabb& World::bounds() const { return parts_->bounds.area; }
Tick World::tick() const { return parts_->tick; }
bool World::has_dynamic_bodies() const {
  return parts_->rigid.has_dynamic_bodies() || parts_->gels.any_present() || !parts_->liquids.empty();
}
Vec3 World::gravity() const { return parts_->rigid.gravity(); }
void World::set_gravity(Vec3 gravity) {
  if (gravity == this->gravity()) return;
  parts_->rigid.set_gravity(gravity);
  for (GelBody& gel : parts_->gels.list) gel.wake();
}
void World::allow_sleep(bool allowed) { parts_->rigid.allow_sleep(allowed); }
EventStream& World::stream() { return parts_->stream; }

void World::declare_copy(ObjectId copy, ObjectId model) {
  parts_->models.resize(std::max(parts_->models.size(), index_of(copy) + 1), ObjectId::none);
  parts_->models[index_of(copy)] = model;
}

BodyId World::add(BodyDefinition body) {
  body.filter.model = parts_->model_of(body.filter.object);
  const BodyId id = parts_->rigid.add(body);
  parts_->stream.hits.emplace_back();
  return id;
}

void World::set_type(BodyId id, BodyType type) {
  if (parts_->rigid.bodies()[id].type == type) return;
  parts_->rigid.set_type(id, type);
  if (type == BodyType::dynamic) parts_->bounds.admit(id, parts_->rigid);
}

void World::reshape(BodyId id, const Shape& shape, const std::optional<Shape>& next) {
  parts_->rigid.reshape(id, shape, next);
}
void World::place(BodyId id, const BodyState& state) { parts_->rigid.place(id, state); }
BodyState World::state(BodyId id) const { return parts_->rigid.bodies().state(id); }
Vec3 World::centre_of_mass(BodyId id) const { return parts_->rigid.bodies().motion(id).position; }
void World::set_surface_motion(BodyId id, const SurfaceMotion& motion) { parts_->rigid.set_surface_motion(id, motion); }

void World::set_goal(BodyId id, const Goal& goal) { parts_->goals.set(id, goal, parts_->rigid); }

void World::set_piece_filter(BodyId id, const PieceFilter& piece) {
  CollisionFilter filter = parts_->rigid.bodies()[id].filter;
  filter.piece = piece;
  parts_->rigid.set_filter(id, filter);
}

double World::distance_to(const JointEnd& thing, Vec3 point) const {
  double least = Aabb::endless;
  if (const auto* id = std::get_if<BodyId>(&thing)) {
    const Body& body = parts_->rigid.bodies()[*id];
    const Vec3 own = parts_->rigid.bodies().pose(body).to_local(point);
    for (const Collider& collider : body.shape.colliders) least = std::min(least, physics::distance_to(collider, own));
    return least;
  }
  const GelBody& gel = (*parts_)[std::get<GelId>(thing)];
  for (PointIndex i = 0; i < gel.surface().topology().grid.size(); ++i) {
    if (gel.lattice().exists(i)) least = std::min(least, length(gel.lattice().position(i) - point));
  }
  return least;
}

double World::mass(BodyId id) const { return parts_->rigid.bodies()[id].mass; }

void World::nudge(BodyId id, Vec3 by, Vec3 velocity, Vec3 spin) {
  if (by != Vec3{}) {
    BodyState moved = state(id);
    moved.position += by;
    place(id, moved);
  }
  parts_->rigid.nudge(id, {velocity, spin * (pi / 180)});
}

GelId World::add(GelDefinition gel) {
  gel.model = parts_->model_of(gel.owner);
  parts_->gels.list.emplace_back(std::move(gel), parts_->rigid.bodies().dimensions());
  return static_cast<GelId>(parts_->gels.list.size() - 1);
}

void World::set_type(GelId id, BodyType type) { (*parts_)[id].set_type(type); }
void World::place(GelId id, const BodyState& state) { (*parts_)[id].place(state); }
void World::rescale(GelId id, double scale, std::optional<Vec3> pivot) { (*parts_)[id].rescale(scale, pivot); }
void World::set_goal(GelId id, const Goal& goal) { (*parts_)[id].set_goal(goal); }
void World::set_piece_filter(GelId id, const PieceFilter& piece) { (*parts_)[id].set_piece_filter(piece); }
void World::steer(GelId id, const BodyState& next) { (*parts_)[id].steer(next); }

BodyState World::centre(GelId id) const {
  const Lattice::Centre centre = (*parts_)[id].lattice().centre();
  return {centre.position, centre.velocity};
}

double World::mass(GelId id) const { return (*parts_)[id].lattice().mass(); }
void World::nudge(GelId id, Vec3 by, Vec3 velocity) { (*parts_)[id].nudge(by, velocity); }

LiquidId World::add(LiquidDefinition liquid) {
  liquid.filter.model = parts_->model_of(liquid.filter.object);
  return parts_->liquids.add(liquid);
}
double World::liquid_spacing() const { return parts_->liquids.spacing(); }
void World::set_material(LiquidId id, const LiquidMaterial& material) { parts_->liquids.set_material(id, material); }
void World::pour(LiquidId id, std::span<const Drop> drops) { parts_->liquids.pour(id, drops); }
void World::fill(LiquidId id, std::vector<Drop> drops) { parts_->liquids.fill(id, std::move(drops)); }
void World::drain(LiquidId id) { parts_->liquids.drain(id); }
std::optional<Drop> World::centre(LiquidId id) const { return parts_->liquids.centre(id); }

JointId World::add_joint(ObjectId owner) { return parts_->connections.add(owner, parts_->rigid); }

bool World::connect(JointId id, const JointDefinition& joint) {
  parts_->release_joints();
  const bool connected = parts_->connections.connect(id, joint, parts_->rigid, parts_->gels);
  parts_->stream.hits.resize(parts_->rigid.bodies().list.size());
  return connected;
}

void World::adjust(JointId id, const JointSettings& settings) { parts_->rigid.adjust(id, settings); }
void World::disconnect(JointId id) { parts_->rigid.disconnect(id, false); }
JointState World::state(JointId id) const { return state_of(parts_->rigid.state(), parts_->rigid.state()[id]); }

ZoneId World::add_zone() { return parts_->zones.add(); }
void World::set_zone(ZoneId id, const std::optional<Zone>& zone) { parts_->zones.set(id, zone); }

std::size_t World::add_blast(const Blast& blast) { return parts_->blasts.add(blast); }
void World::detonate() {
  parts_->liquids.fill_pending(parts_->rigid, parts_->bounds, parts_->gels);
  parts_->blasts.detonate(seconds_at(tick()), parts_->rigid, parts_->gels, parts_->liquids, parts_->stream);
}
std::span<const Rubble> World::rubble_of(std::size_t blast) const { return parts_->blasts.rubble[blast]; }

bool World::is_vacant(Vec3 centre, double radius) {
  const Bodies& bodies = parts_->rigid.bodies();
  const auto is_clear_of = [&](const Proxy& proxy) {
    const Body& body = bodies.list[proxy.owner];
    return body.filter.category != CollisionFilter::ordinary ||
           physics::distance_to(body.shape.colliders[proxy.index], bodies.pose(body).to_local(centre)) >= radius;
  };
  return std::ranges::all_of(parts_->rigid.broad_phase().cast(centre, centre, radius, Proxy::Kind::collider),
                             is_clear_of);
}

std::optional<Vec3> World::cast(Vec3 from, Vec3 to, double radius, ObjectId ignored) {
  CollisionFilter filter{.ignored = with_object({}, ignored), .mask = CollisionFilter::ordinary};
  for (const auto& [space, category] : parts_->bounds.walls) {
    if (space.normal.y < 0) filter.mask |= category & ~parts_->bounds.behind(from);
  }

  BallCast cast(from, to, radius);
  const Bodies& bodies = parts_->rigid.bodies();
  BroadPhase& broad_phase = parts_->rigid.broad_phase();
  for (const Proxy& proxy : broad_phase.cast(from, to, radius, Proxy::Kind::collider)) {
    const Body& body = bodies.list[proxy.owner];
    if (filter.accepts(body.filter)) cast.against({body.shape.colliders[proxy.index], bodies.pose(body)});
  }

  std::vector<FacetIndex> facets;
  for (const Proxy& proxy : broad_phase.cast(from, to, radius, Proxy::Kind::gel)) {
    const GelBody& gel = (*parts_)[GelId{proxy.owner}];
    if (gel.type() == BodyType::disabled || !filter.accepts(gel.filter())) continue;
    const Surface& surface = gel.surface();
    surface.find(Aabb::between(from, to).grown(radius), {}, facets);
    for (const FacetIndex facet : facets) {
      const std::span<const VertexIndex> ends = surface.corners(facet);
      cast.against({RodShape{surface.positions()[ends[0]], surface.positions()[ends[1]], surface.radius()}, {}});
    }
  }
  return cast.hit();
}

Vec3 World::acceleration_at(Vec3 point, Vec3 velocity, ObjectId object) const {
  constexpr double speck_size = 4;
  Influence influence{gravity()};
  for (const Zone& zone : parts_->zones_at(point, object)) {
    influence.add(zone, point, 1);
    if (zone.water) influence.add(*zone.water, gravity(), 1);
    if (zone.wind) influence.add(*zone.wind, point, velocity, speck_size);
  }
  return influence.over_tick(velocity);
}

bool World::is_under_water(Vec3 point, ObjectId object) const {
  return std::ranges::any_of(parts_->zones_at(point, object), [](const Zone& zone) { return zone.water.has_value(); });
}

void World::step() {
  auto& [rigid, bounds, gels, connections, goals, zones, liquids, blasts, stream, tick, models] = *parts_;
  blasts.begin_tick();
  parts_->release_joints();
  const double time = seconds_at(tick++);
  stream.splashes.clear();
  zones.begin_tick(rigid);
  bounds.close_behind_bodies(rigid);
  liquids.step({time, rigid, bounds, gels, zones, stream});
  rigid.begin_tick();
  zones.apply(time, liquids.immersions(), rigid, stream);
  goals.apply(rigid);
  report(rigid.collide(), time, rigid.bodies(), stream);
  if (!gels.list.empty()) gels.step({time, rigid, bounds, zones, stream});
  rigid.solve();
  goals.withdraw(rigid);
  if (rigid.end_tick()) gels.review(rigid);
  parts_->release_joints();
}

WorldState World::capture() const {
  WorldState state{.hits = parts_->stream.hits, .gravity = gravity()};
  state.bodies.reserve(state.hits.size());
  for (std::size_t i = 0; i < state.hits.size(); ++i) state.bodies.push_back(this->state(static_cast<BodyId>(i)));
  for (const GelBody& gel : parts_->gels.list) state.gels.push_back(gel.state());
  state.liquids = parts_->liquids.capture(parts_->surroundings());
  const RigidState& rigid = parts_->rigid.state();
  for (const Joint& joint : rigid.joints) state.joints.push_back(state_of(rigid, joint));
  return state;
}

void World::interpolate(WorldState& earlier, double share, double time) const {
  for (std::size_t i = 0; i < earlier.bodies.size(); ++i) {
    earlier.bodies[i] = mix(earlier.bodies[i], state(static_cast<BodyId>(i)), share);
    if (const Hit& hit = parts_->stream.hits[i]; hit.time <= time) earlier.hits[i] = hit;
  }
  for (std::size_t i = 0; i < earlier.gels.size(); ++i) earlier.gels[i].approach(parts_->gels.list[i].state(), share);
  const std::vector<LiquidState> liquids = parts_->liquids.capture(parts_->surroundings());
  for (std::size_t i = 0; i < earlier.liquids.size(); ++i) earlier.liquids[i].approach(liquids[i], share);
  const RigidState& rigid = parts_->rigid.state();
  for (std::size_t i = 0; i < earlier.joints.size(); ++i)
    earlier.joints[i] = mix(earlier.joints[i], state_of(rigid, rigid.joints[i]), share);
}

}  // namespace wobble
