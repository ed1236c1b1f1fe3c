#include "sim/liquid/loads.hpp"

#include <algorithm>

namespace wobble::physics::liquid {
namespace {

/// A part of an outline, at most a cell long.
struct Stretch {
  std::uint32_t edge = 0;
  double along = 0;
  double size = 0;
  Vec2 middle;
};

/// A pressure at rest, as a function of place.
struct Head {
  double at_origin = 0;
  Vec2 gradient;
  double count = 0;

  void add(const Probe::Reading& reading, Vec2 place, Vec2 gravity) {
    at_origin += reading.pressure - reading.density * dot(gravity, place);
    gradient += gravity * reading.density;
    ++count;
  }
  double at(Vec2 place) const { return count > 0 ? std::max(at_origin + dot(gradient, place), 0.0) / count : 0; }
};

/// Liquid seeps between solids that touch, or a cork would stay on the bottom. Its pressure is that of what lies to
/// either side, so a full cup on a dry floor gets none. Where solids lie there too, it is that on the `wet` outline.
double seepage_at(Vec2 place, const Solid& solid, const Probe& probe, const Head& wet) {
  const Vec2 gravity = probe.flow.gravity;
  const double y = std::clamp(place.y, std::min(solid.box.min.y + 0.5, solid.box.centre().y),
                              std::max(solid.box.max.y - 0.5, solid.box.centre().y));
  Head beside;
  for (const Vec2 point : {Vec2{solid.box.min.x - 0.75, y}, Vec2{solid.box.max.x + 0.75, y}}) {
    if (const auto reading = probe.at(point)) {
      beside.add(*reading, point, gravity);
    } else if (!probe.solids.contain(point)) {
      ++beside.count;
    }
  }
  return (beside.count > 0 ? beside : wet).at(place);
}

/// Over a stretch that the surface may cross, and along which the potential of gravity changes by `fall`. Less exactly,
/// the two ends of a raft would not balance, and it would sail away.
double mean_pressure(const Probe::Reading& reading, double fall) {
  const double above = reading.pressure - reading.least_pressure;
  const double range = reading.density * std::abs(fall);
  return reading.least_pressure +
         (2 * std::abs(above) >= range ? std::max(above, 0.0) : square(above + range / 2) / (2 * range));
}

void press_on_outline(std::uint32_t number, bool is_free, const Probe& probe, Coupling& coupling) {
  const Solids& solids = probe.solids;
  const Solid& solid = solids.list[number];
  const auto press = [&](const Stretch& stretch, double pressure) {
    const Vec2 inwards = -solids.edges[stretch.edge].now.normal;
    for (const auto [freedom, weight] :
         coupling.terms_at(stretch.edge, stretch.along, inwards, Coupling::Stress::pressure))
      coupling.freedoms[freedom].surface_impulse += weight * pressure * stretch.size;
  };
  Head wet;
  std::vector<Stretch> hidden;
  for (std::uint32_t index = solid.first_edge; index < solid.end_edge; ++index) {
    const Segment& edge = solids.edges[index].now;
    const double size = length(edge.to - edge.from);
    const int count = static_cast<int>(std::min(std::ceil(size), 4096.0));
    for (int i = 0; i < count; ++i) {
      const double along = (i + 0.5) / count;
      const Stretch stretch{index, along, size / count, mix(edge.from, edge.to, along)};
      if (const auto reading = probe.at(stretch.middle + edge.normal * 1e-3)) {
        press(stretch, mean_pressure(*reading, dot(probe.flow.gravity, edge.to - edge.from) / count));
        wet.add(*reading, stretch.middle, probe.flow.gravity);
      } else if (is_free && solids.block(stretch.middle, stretch.middle + edge.normal * 1.5, number)) {
        hidden.push_back(stretch);
      }
    }
  }
  for (const Stretch& stretch : hidden) press(stretch, seepage_at(stretch.middle, solid, probe, wet));
}

}  // namespace

std::optional<Probe::Reading> Probe::at(Vec2 point) const {
  const StripGrid& grid = flow.grid;
  const std::optional<Cell> first = grid.cell_at(point);
  if (!first) return {};
  const std::array cells{*first, *first + 1, grid.below(*first), grid.below(*first) + 1};
  unsigned wet = 0;
  for (std::size_t i = 0; i < 4; ++i) wet |= flow.is_liquid(cells[i]) ? 1U << i : 0;
  if (wet == 0) return {};

  thread_local EdgeList near;
  const Vec2 corner = grid.centre(*first);
  solids.find({to_vec3(corner), to_vec3(corner + Vec2{1, 1})}, near);
  const Sight sight = sight_from(point, near, solids);
  if ((sight & wet) == 0) return {};

  const Float2 within = Float2::of(point - corner);
  const Weights seen = in_sight(bilinear(within.x, within.y), sight);
  const Weights weights = in_sight(seen, sight & wet);
  Reading reading;
  for (std::size_t i = 0; i < 4; ++i) {
    const Cell cell = cells[i];
    reading.fill += seen[i] * flow.fill[cell];
    if (weights[i] == 0) continue;
    const auto velocity_at = [&](int axis, Cell face) {
      const Faces& faces = flow.faces[axis];
      return faces.velocity[face] + faces.viscous_change[face] + faces.pressure_change[face] + flow.gravity_along(axis);
    };
    reading.velocity += flow.mean_over_faces(cell, velocity_at) * weights[i];
    reading.density += weights[i] * flow.density[cell];
    reading.pressure +=
        weights[i] * (pressure[cell] + flow.density[cell] * dot(flow.gravity, point - grid.centre(cell)));
    reading.liquid = flow.liquid[cell];
    reading.least_pressure = std::min(reading.least_pressure, double{pressure[cell]});
  }
  reading.viscosity = flow.materials[index_of(reading.liquid)].viscosity;
  return reading;
}

void press_on_outlines(const Probe& probe, const SolidSources& sources, Coupling& coupling) {
  for (std::uint32_t number = 0; number < probe.solids.list.size(); ++number) {
    const Solid& solid = probe.solids.list[number];
    if (!solid.is_dynamic || coupling.wet_counts[number] == 0) continue;
    const auto* gel = std::get_if<GelId>(&solid.id);
    press_on_outline(number, gel == nullptr || sources.gels.list[index_of(*gel)].is_free(), probe, coupling);
  }
}

std::optional<Immersion> immersion_of_speck(BodyId id, const Probe& probe, const Bodies& bodies, const Units& units) {
  const Body& body = bodies[id];
  const MotionState& motion = bodies.motion(id);
  const Vec2 centre = units.to_grid(motion.position.xy());
  const Vec2 gravity = probe.flow.gravity;
  const double radius = std::max(body.shape.bounding_radius / units.cell, 0.05);
  // The pressure under it tells its draught, unless it is deep or weightless.
  std::optional<Probe::Reading> reading = probe.at(centre);
  double share = reading ? saturate((reading->fill - 0.85) / 0.1) : 0;
  if (const auto under = probe.at(centre + normalized(gravity) * radius); under && gravity != Vec2{}) {
    share = std::max(share, saturate(under->pressure / (2 * radius * under->density * length(gravity))));
    reading = reading.value_or(*under);
  }
  if (share == 0) return {};
  const double displaced = share * body.mass * reading->density / body.density;
  const Vec3 flow = to_vec3(reading->velocity * units.speed());
  const double speed = length(flow - motion.twist.velocity) / units.speed();
  // Form drag and Stokes's, as rates, with a little more that stills its bobbing.
  const double rate =
      (0.3 * speed / radius + 4 * reading->viscosity / reading->density / square(radius)) / units.seconds() + 6;
  return Immersion{
      id, to_vec3(probe.flow.gravity * (-displaced * units.acceleration())), {}, displaced, flow, displaced * rate};
}

}  // namespace wobble::physics::liquid
