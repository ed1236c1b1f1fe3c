// A node's four numbers make one vector, so a bilinear transfer is four multiplications for all of them.
#include <algorithm>

#include "base/simd_kernel.hpp"
#include "sim/liquid/flow.hpp"
#define HWY_TARGET_INCLUDE "sim/liquid/transfer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::liquid::HWY_NAMESPACE::transfer {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

constexpr hn::Full128<float> d;
using Floats = hn::Vec<hn::Full128<float>>;

struct alignas(16) Node {
  std::array<float, 4> values{};

  HWY_INLINE static Node of(Floats vector) {
    Node node;
    hn::Store(vector, d, node.values.data());
    return node;
  }
  HWY_INLINE Floats vector() const { return hn::Load(d, values.data()); }
  HWY_INLINE void add(Floats more) { hn::Store(vector() + more, d, values.data()); }
};
using Nodes = std::vector<Node>;

/// Four nodes round a particle: two from `top` on, and two from `bottom` on.
struct Patch {
  Cell top;
  Cell bottom;
  Floats weights;

  HWY_INLINE void scatter(Floats values, Node* nodes) const {
    nodes[top].add(values * hn::Broadcast<0>(weights));
    nodes[top + 1].add(values * hn::Broadcast<1>(weights));
    nodes[bottom].add(values * hn::Broadcast<2>(weights));
    nodes[bottom + 1].add(values * hn::Broadcast<3>(weights));
  }
  HWY_INLINE Node gather(const Node* nodes) const {
    return Node::of(
        (nodes[top].vector() * hn::Broadcast<0>(weights) + nodes[top + 1].vector() * hn::Broadcast<1>(weights)) +
        (nodes[bottom].vector() * hn::Broadcast<2>(weights) + nodes[bottom + 1].vector() * hn::Broadcast<3>(weights)));
  }
  HWY_INLINE void keep(unsigned mask) { weights = Node{in_sight(Node::of(weights).values, mask)}.vector(); }
  /// Keeps the open faces in a mask, and returns whether there are any.
  HWY_INLINE bool keep_open(unsigned mask, const Field& open) {
    mask &= (open[top] != 0 ? 1U : 0) | (open[top + 1] != 0 ? 2U : 0) | (open[bottom] != 0 ? 4U : 0) |
            (open[bottom + 1] != 0 ? 8U : 0);
    keep(mask);
    return mask != 0;
  }
};

/// The centres and the faces round a particle.
struct Surroundings {
  Patch centres;
  std::array<Patch, 2> faces;
  /// By axis. In a crevice there may be no face that it can use.
  std::array<bool, 2> has_faces{true, true};

  HWY_INLINE Surroundings(const Particle& particle, Cell cell, Float2 corner, const Flow& flow) {
    const auto across = [](float x) HWY_ATTR {
      return Node{{1, 0, 1, 0}}.vector() + Node{{-1, 1, -1, 1}}.vector() * hn::Set(d, x);
    };
    const auto down = [](float y) HWY_ATTR {
      return Node{{1, 1, 0, 0}}.vector() + Node{{-1, -1, 1, 1}}.vector() * hn::Set(d, y);
    };
    const float x = particle.position.x - corner.x;
    const float y = particle.position.y - corner.y;
    const Cell below = flow.grid.below(cell);
    const std::array rows{below, cell, flow.grid.above(cell)};
    const Cell left = x < 0.5F ? 1 : 0;
    const Cell high = y < 0.5F ? 1 : 0;
    centres = {cell, below, across(x) * down(y)};
    faces[0] = {cell - left, below - left, across(x - 0.5F + static_cast<float>(left)) * down(y)};
    faces[1] = {rows[high + 1], rows[high], across(x) * down(y - 0.5F + static_cast<float>(high))};
    if (particle.sight == clear_sight) return;

    // It uses the open faces of the cells that it can see. Close to a wall, those may all be on the cells' far sides.
    const unsigned sight = particle.sight;
    const std::array beside{sight | (sight & 10) >> 1, sight | (sight & 5) << 1};
    const std::array over{sight | sight >> 2, sight | (sight & 3) << 2};
    centres.keep(sight);
    if (!faces[0].keep_open(beside[left], flow.boundary.open[0])) {
      faces[0] = {cell + left - 1, below + left - 1, across(0.5F) * down(y)};
      has_faces[0] = faces[0].keep_open(beside[1 - left], flow.boundary.open[0]);
    }
    if (!faces[1].keep_open(over[high], flow.boundary.open[1])) {
      faces[1] = {rows[2 - high], rows[1 - high], across(x) * down(0.5F)};
      has_faces[1] = faces[1].keep_open(over[1 - high], flow.boundary.open[1]);
    }
  }
};

template <class Item, class Work>
HWY_INLINE void for_each_particle(const Flow& flow, Strip begin, Strip end, std::span<Item> particles,
                                  const Work& work) {
  for (Strip strip = begin; strip < end; ++strip) {
    const Cell first = strip * StripGrid::width;
    Float2 corner = Float2::of(flow.grid.centre(first));
    for (Cell cell = first; cell < first + StripGrid::width; ++cell, ++corner.x) {
      for (Item& particle : flow.bins.in(cell, particles)) work(particle, Surroundings(particle, cell, corner, flow));
    }
  }
}

/// The first strips of bands of four rows, and the end of the last. A particle reaches one row up and one down, so two
/// bands that are not neighbours can be filled at once.
std::vector<Strip> bands_of(const StripGrid& grid) {
  std::vector<Strip> starts{1};
  for (Strip strip = 1; strip <= grid.strips(); ++strip) {
    if (grid.row(strip) >= grid.row(starts.back()) + 4) starts.push_back(strip);
  }
  starts.push_back(static_cast<Strip>(grid.strips() + 1));
  return starts;
}

HWY_INLINE float unit_clamped(float x) { return std::min(std::max(x, 0.0F), 1.0F); }
HWY_INLINE float bounded(float speed) { return std::min(std::max(speed, -fastest_particle), fastest_particle); }

}  // namespace

void to_grid(std::span<const Particle> particles, Flow& flow, Team& team) {
  const StripGrid& grid = flow.grid;
  // Each node sums weights, and their products with the density, a momentum, and the viscosity or the other momentum.
  Nodes centres(grid.cells());
  std::array faces{Nodes(grid.cells()), Nodes(grid.cells())};
  const auto scatter = [&](const Particle& particle, const Surroundings& round) HWY_ATTR {
    const Material& material = flow.materials[index_of(particle.liquid)];
    const float across = particle.velocity.x * material.density;
    const float down = particle.velocity.y * material.density;
    const Floats common = Node{{1, 0, 0, 0}}.vector() + Node{{0, 1, 0, 0}}.vector() * hn::Set(d, material.density);
    const auto with = [&](float third, float fourth) HWY_ATTR {
      return hn::ConcatLowerLower(d, hn::InterleaveLower(d, hn::Set(d, third), hn::Set(d, fourth)), common);
    };
    round.centres.scatter(with(across, down), centres.data());
    round.faces[0].scatter(with(across, material.viscosity), faces[0].data());
    round.faces[1].scatter(with(down, material.viscosity), faces[1].data());
    if (flow.materials.size() == 1) return;
    for (const Cell cell : {round.centres.top, round.centres.bottom})
      flow.liquid[cell] = flow.liquid[cell + 1] = particle.liquid;
  };
  const std::vector<Strip> bands = bands_of(grid);
  for (const std::size_t parity : {0, 1}) {
    team.for_each((bands.size() - parity) / 2, 1, [&](std::size_t begin, std::size_t end) HWY_ATTR {
      for (std::size_t band = 2 * begin + parity; band < 2 * end + parity; band += 2)
        for_each_particle(flow, bands[band], bands[band + 1], particles, scatter);
    });
  }

  grid.for_each_cell(team, [&](Cell cell) HWY_ATTR {
    const std::array<float, 4>& centre = centres[cell].values;
    const float capacity = flow.boundary.capacity[cell] * particles_per_cell;
    flow.fill[cell] = capacity > 0 ? centre[0] / capacity : 0;
    flow.density[cell] = centre[0] > 0 ? centre[1] / centre[0] : 0;
    for (const int axis : {0, 1}) {
      if (!flow.is_open(cell, axis)) continue;
      // A face that no particle is near takes after its two cells.
      const auto [weight, mass, momentum, viscosity] = faces[axis][cell].values;
      const Node near =
          Node::of((centres[cell].vector() + centres[grid.next(cell, axis)].vector()) * hn::Set(d, 1e-4F));
      if (!(weight + near.values[0] > 1e-12F)) continue;
      Faces& face = flow.faces[axis];
      const float inverse = 1 / (weight + near.values[0]);
      face.volume[cell] = weight / particles_per_cell;
      face.density[cell] = (mass + near.values[1]) * inverse;
      face.viscosity[cell] = viscosity * inverse;
      face.velocity[cell] = (momentum + near.values[2 + axis]) / (mass + near.values[1]);
    }
  });
}

void to_particles(const Flow& flow, const Foaming& foaming, std::span<Particle> particles, Team& team) {
  const StripGrid& grid = flow.grid;
  Nodes centres(grid.cells());
  std::array faces{Nodes(grid.cells()), Nodes(grid.cells())};
  grid.for_each_cell(team, [&](Cell cell) HWY_ATTR {
    centres[cell] = {{flow.fill[cell], flow.fill[cell] * flow.density[cell]}};
    for (const int axis : {0, 1}) {
      const Faces& face = flow.faces[axis];
      faces[axis][cell] = {
          {face.velocity[cell], face.viscous_change[cell], face.pressure_change[cell], face.displacement[cell]}};
    }
  });

  const auto [lightest, heaviest] = std::ranges::minmax(flow.materials, {}, &Material::density);
  const float contrast = heaviest.density - lightest.density;
  const std::array gravity{flow.gravity_along(0), flow.gravity_along(1)};
  const auto gather = [&](Particle& particle, const Surroundings& round) HWY_ATTR {
    const Material& material = flow.materials[index_of(particle.liquid)];
    const Node centre = round.centres.gather(centres.data());
    const float fill = centre.values[0];
    // Spray feels no pressure, and flies on its own.
    const float immersion = unit_clamped((fill - 0.27F) / 0.2F);

    // The grid cannot part liquids that are mixed within a cell, so a particle among others slips up or down.
    float slip = 0;
    if (contrast > 0 && immersion > 0) {
      constexpr float steps = 24;
      const float difference = material.density - centre.values[1] / fill;
      slip = unit_clamped(5 * std::abs(difference) / contrast - 2) * immersion * steps * difference /
             (heaviest.density + material.viscosity);
    }

    std::array velocity{particle.velocity.x, particle.velocity.y};
    std::array<float, 2> move{};
    float agitation = 0;
    for (const int axis : {0, 1}) {
      const auto [before, viscous, pressure, displacement] = round.faces[axis].gather(faces[axis].data()).values;
      const float own = round.has_faces[axis] ? velocity[axis] - before : 0;
      const float changed = velocity[axis] + gravity[axis] + viscous + pressure * immersion;
      velocity[axis] = bounded(changed - own * material.smoothing * (0.25F + 0.75F * immersion));
      move[axis] = bounded(changed + (displacement - own) * immersion + slip * gravity[axis]);
      agitation += std::abs(own);
    }
    particle.velocity = {velocity[0], velocity[1]};
    particle.move = {move[0], move[1]};
    particle.sight = clear_sight;
    particle.exposure = static_cast<std::uint8_t>(most_exposure * unit_clamped((0.75F - fill) / 0.5F));

    const float foam = unit_clamped(agitation / foaming.threshold - 1) * unit_clamped(5 * (1 - fill) + 0.3F);
    particle.foam = static_cast<std::uint8_t>(std::max(particle.foam - foaming.fading, static_cast<int>(255 * foam)));
  };
  grid.for_each_run(team,
                    [&](Strip begin, Strip end) HWY_ATTR { for_each_particle(flow, begin, end, particles, gather); });
}

}  // namespace wobble::physics::liquid::HWY_NAMESPACE::transfer
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics::liquid {

void transfer_to_grid(std::span<const Particle> particles, Flow& flow, Team& team) {
  WOBBLE_KERNEL(transfer::to_grid)(particles, flow, team);
}

void transfer_to_particles(const Flow& flow, const Foaming& foaming, std::span<Particle> particles, Team& team) {
  WOBBLE_KERNEL(transfer::to_particles)(flow, foaming, particles, team);
}

}  // namespace wobble::physics::liquid
#endif
