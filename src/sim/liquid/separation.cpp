#include "sim/liquid/separation.hpp"

#include <algorithm>

#include "base/simd_kernel.hpp"
#define HWY_TARGET_INCLUDE "sim/liquid/separation.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::liquid::HWY_NAMESPACE::separation {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 8> d;
constexpr hn::RebindToSigned<decltype(d)> whole;

/// A little under the spacing of particles, which is half a cell.
constexpr float reach = 0.46F;
/// Bounds the work if all are in one place.
constexpr std::uint32_t most_in_a_row = 32;
/// Sums are in fixed point, where their order does not matter.
constexpr float unit = 1 << 16;

/// `xs` and `ys` are the particles' positions, with room for a vector at the end.
void push_apart(const Binning& bins, Strip strip, const Field& xs, const Field& ys, std::span<Particle> particles) {
  const auto lane_numbers = hn::Iota(whole, 0);
  for (Cell cell = strip * StripGrid::width; cell < (strip + 1) * StripGrid::width; ++cell) {
    const Float2 middle = Float2::of(bins.grid.centre(cell) + Vec2{0.5, 0.5});
    const std::array rows{bins.grid.above(cell), cell, bins.grid.below(cell)};
    for (Particle& particle : bins.in(cell, particles)) {
      // The two by two cells that are nearest. Those of one row have their particles together.
      const Cell left = particle.position.x < middle.x ? 1 : 0;
      const std::size_t top = particle.position.y < middle.y ? 0 : 1;
      auto across = hn::Zero(whole);
      auto down = hn::Zero(whole);
      for (const Cell row : {rows[top], rows[top + 1]}) {
        const std::uint32_t first = bins.starts[row - left];
        const std::uint32_t count = std::min(bins.starts[row - left + 2] - first, most_in_a_row);
        for (std::uint32_t i = 0; i < count; i += hn::MaxLanes(d)) {
          const auto x = hn::Set(d, particle.position.x) - hn::LoadU(d, &xs[first + i]);
          const auto y = hn::Set(d, particle.position.y) - hn::LoadU(d, &ys[first + i]);
          const auto overlap = hn::Set(d, unit) - (x * x + y * y) * hn::Set(d, unit / (reach * reach));
          const auto counts = hn::RebindMask(d, lane_numbers < hn::Set(whole, static_cast<int>(count - i)));
          const auto push = hn::IfThenElseZero(hn::And(counts, overlap > hn::Zero(d)), overlap);
          across = across + hn::ConvertTo(whole, x * push);
          down = down + hn::ConvertTo(whole, y * push);
        }
      }
      constexpr float gain = 0.12F / unit;
      particle.move.x += gain * static_cast<float>(hn::GetLane(hn::SumOfLanes(whole, across)));
      particle.move.y += gain * static_cast<float>(hn::GetLane(hn::SumOfLanes(whole, down)));
    }
  }
}

}  // namespace wobble::physics::liquid::HWY_NAMESPACE::separation
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics::liquid {

void separate(const Binning& bins, std::span<Particle> particles, Team& team) {
  Field xs(particles.size() + StripGrid::width);
  Field ys(xs.size());
  team.for_each(particles.size(), 2048, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      xs[i] = particles[i].position.x;
      ys[i] = particles[i].position.y;
    }
  });
  const auto push_apart = WOBBLE_KERNEL(separation::push_apart);
  bins.grid.for_each_run(team, [&](Strip begin, Strip end) {
    for (Strip strip = begin; strip < end; ++strip) push_apart(bins, strip, xs, ys, particles);
  });
}

}  // namespace wobble::physics::liquid
#endif
