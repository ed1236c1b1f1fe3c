#include "sim/liquid/solids.hpp"

#include <algorithm>

#include "base/overloaded.hpp"

namespace wobble::physics::liquid {
namespace {

constexpr double usual_tolerance = 0.1;
/// A dynamic body with a smaller radius could lie between the centres of four cells.
constexpr double speck_radius = 0.75;
/// A corner that goes further in a step has jumped.
constexpr double longest_sweep = 24;

/// With the disc's area, and within a fortieth of a cell of it.
void add_disc(Vec2 centre, double radius, std::vector<Vec2>& corners) {
  const int sides = 8 * static_cast<int>(std::clamp(std::ceil(1.4 * std::sqrt(radius)), 2.0, 512.0));
  const Vec2 step = direction(Angle::from_turns(1.0 / sides));
  Vec2 arm{radius * std::sqrt(2 * pi / sides / step.y), 0};
  for (int i = 0; i < sides; ++i, arm = rotated(arm, step)) corners.push_back(centre + arm);
}

}  // namespace

void Solids::Draft::close_loop(std::size_t first) {
  for (std::size_t i = first; i < corners.size(); ++i)
    links.push_back(
        {static_cast<std::uint32_t>(i), static_cast<std::uint32_t>(i + 1 < corners.size() ? i + 1 : first)});
}

Solids::Draft Solids::draft_of(BodyId id, const Bodies& bodies, const Units& units) {
  const Body& body = bodies[id];
  const Pose pose = bodies.pose(body);
  const auto& [velocity, spin] = bodies.motion(id).twist;
  Draft draft{{.id = id,
               .owner = body.filter.object,
               .is_dynamic = body.is_dynamic(),
               .speed = (length(velocity) + std::abs(spin.z) * body.shape.bounding_radius) / units.speed(),
               .tolerance = std::min(usual_tolerance, body.shape.inner_radius / units.cell)}};
  const auto ball = [&](const BallShape& shape) {
    add_disc(units.to_grid(pose.origin.xy()), shape.radius / units.cell, draft.corners);
    draft.close_loop(0);
  };
  const auto polygon = [&](const ConvexPolygon& shape) {
    const std::size_t first = draft.corners.size();
    for (const Vec2 corner : flattened(shape))
      draft.corners.push_back(units.to_grid(pose.to_world(to_vec3(corner)).xy()));
    draft.close_loop(first);
    for (std::size_t side = 0; shape.radius == 0 && side < shape.sides.size(); ++side) {
      if (shape.sides[side].inner) draft.seams.push_back(first + side);
    }
  };
  const auto wall = [&](const HalfSpace& shape) {
    const Vec2 middle = units.to_grid(shape.normal.xy() * shape.offset);
    const Vec2 half = perpendicular(shape.normal.xy()) * (2 * farthest_cell);
    draft = {{.id = id, .is_endless = true, .tolerance = usual_tolerance}, {middle - half, middle + half}, {{0, 1}}};
  };
  for (const Collider& collider : body.shape.colliders)
    std::visit(Overloaded{ball, polygon, wall, [](const auto&) {}}, collider);
  return draft;
}

Solids::Draft Solids::draft_of(GelId id, const GelBody& gel, const Units& units) {
  const Topology& topology = gel.surface().topology();
  const CollisionMesh& mesh = topology.collision_mesh;
  Draft draft{{.id = id,
               .owner = gel.definition().owner,
               .is_dynamic = gel.type() == BodyType::dynamic,
               .speed = gel.surface().fastest() / units.speed(),
               .tolerance = usual_tolerance}};
  for (const Anchor& vertex : mesh.vertices) {
    const Vec3 place =
        blended(topology.grid.blend(vertex), [&](PointIndex point) { return gel.lattice().position(point); });
    draft.corners.push_back(units.to_grid(place.xy()));
  }
  draft.links = mesh.edges;
  if (!gel.surface().thin()) return draft;

  // A string gets a corner on either side of each vertex, and a cap at each end.
  const double radius = gel.surface().radius() / units.cell;
  const std::vector<Vec2> middles = std::exchange(draft.corners, {});
  std::vector<Vec2> normals(middles.size());
  std::vector<int> balances(middles.size());
  for (const auto& [from, to] : std::exchange(draft.links, {})) {
    const Vec2 normal = Segment::between(middles[from], middles[to]).normal;
    normals[from] += normal;
    normals[to] += normal;
    ++balances[from];
    --balances[to];
    draft.links.insert(draft.links.end(), {{2 * from, 2 * to}, {2 * to + 1, 2 * from + 1}});
  }
  for (std::uint32_t i = 0; i < middles.size(); ++i) {
    const Vec2 side = normalized(normals[i]) * radius;
    draft.corners.insert(draft.corners.end(), {middles[i] + side, middles[i] - side});
    if (balances[i] > 0) draft.links.push_back({2 * i + 1, 2 * i});
    if (balances[i] < 0) draft.links.push_back({2 * i, 2 * i + 1});
  }
  draft.corners_per_vertex = 2;
  draft.solid.tolerance = std::min(usual_tolerance, radius);
  return draft;
}

Solids::Solids(const SolidSources& sources, const Units& units, const Aabb& box,
               std::span<const CollisionFilter> filters, const Outlines& before) {
  const auto collides = [&](const CollisionFilter& filter) {
    return std::ranges::all_of(filters, [&](const CollisionFilter& own) { return own.collides_with(filter); });
  };
  const Aabb area = units.to_world(box.grown(longest_sweep));
  const Bodies& bodies = sources.rigid.bodies;
  std::vector<Proxy> near = sources.rigid.broad_phase.overlap(area, Proxy::Kind::collider);
  near.erase(std::ranges::unique(near, {}, &Proxy::owner).begin(), near.end());
  for (const Proxy& proxy : near) {
    const BodyId id{proxy.owner};
    if (!collides(bodies[id].filter)) continue;
    if (bodies[id].is_dynamic() && bodies[id].shape.bounding_radius < speck_radius * units.cell) {
      specks.push_back(id);
    } else {
      add(draft_of(id, bodies, units), before);
    }
  }
  for (std::uint32_t i = 0; i < sources.gels.list.size(); ++i) {
    const GelBody& gel = sources.gels.list[i];
    // One that has had no tick yet has no proxy, and its surface is not where it was placed.
    const bool may_be_near = gel.proxy == ProxyId::none || gel.surface().bounds().meets(area);
    if (gel.type() != BodyType::disabled && may_be_near && collides(gel.filter()))
      add(draft_of(GelId{i}, gel, units), before);
  }

  std::vector<FloatAabb> boxes;
  for (const Edge& edge : edges) {
    Aabb swept;
    for (const Vec2 end : {edge.now.from, edge.now.to, edge.before.from, edge.before.to}) swept.include(to_vec3(end));
    boxes.push_back(FloatAabb::around(swept.grown(usual_tolerance)));
  }
  order_ = Bvh::spatial_order(boxes);
  std::vector<FloatAabb> sorted(boxes.size());
  std::ranges::transform(order_, sorted.begin(), [&](std::uint32_t edge) { return boxes[edge]; });
  if (!sorted.empty()) tree_.build(sorted);
}

void Solids::add(Draft draft, const Outlines& before) {
  auto& [solid, corners, links, corners_per_vertex, seams] = draft;
  const auto known = before.find(solid.id);
  const auto is_near = [](Vec2 a, Vec2 b) { return dot(a - b, a - b) < square(longest_sweep); };
  solid.is_new = known == before.end() || !std::ranges::equal(corners, known->second, is_near);
  const std::vector<Vec2>& last = solid.is_new ? corners : known->second;
  solid.first_edge = static_cast<std::uint32_t>(edges.size());
  for (const auto& [from, to] : links) {
    if (corners[from] == corners[to]) continue;
    edges.push_back({Segment::between(corners[from], corners[to]),
                     Segment::between(last[from], last[to]),
                     static_cast<std::uint32_t>(list.size()),
                     {from / corners_per_vertex, to / corners_per_vertex},
                     std::ranges::binary_search(seams, from)});
    solid.box.include(to_vec3(corners[from])).include(to_vec3(corners[to]));
  }
  solid.end_edge = static_cast<std::uint32_t>(edges.size());
  list.push_back(solid);
  outlines[solid.id] = std::move(corners);
}

void Solids::find(const Aabb& box, EdgeList& found) const {
  found.clear();
  if (!edges.empty()) tree_.find(FloatAabb::around(box), found);
  for (std::uint32_t& edge : found) edge = order_[edge];
}

/// By the winding number along a ray to the right.
bool Solids::contain(Vec2 point) const {
  thread_local EdgeList found;
  const Vec2 far{4 * farthest_cell, point.y};
  find({to_vec3(point), to_vec3(far)}, found);
  int winding = 0;
  for (const std::uint32_t index : found) {
    const Segment& edge = edges[index].now;
    if (list[edges[index].solid].is_endless || (edge.from.y > point.y) == (edge.to.y > point.y)) continue;
    if (edge.distance(point) * edge.normal.x < 0) winding += edge.normal.x > 0 ? 1 : -1;
  }
  return winding > 0;
}

bool Solids::block(Vec2 from, Vec2 to, std::uint32_t ignored) const {
  thread_local EdgeList found;
  find(Aabb::between(to_vec3(from), to_vec3(to)), found);
  return std::ranges::any_of(found, [&](std::uint32_t index) {
    const Segment& edge = edges[index].now;
    return edges[index].solid != ignored && edge.distance(from) > -list[edges[index].solid].tolerance &&
           edge.distance(to) < 0 && edge.straddles(from, to);
  });
}

}  // namespace wobble::physics::liquid
