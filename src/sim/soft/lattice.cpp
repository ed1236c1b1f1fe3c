// How a lattice is stepped and measured.
#include "sim/soft/lattice.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/hash.hpp"
#include "base/time.hpp"

namespace wobble::physics {
namespace {

using enum LatticePoints::Column;

/// A step t is stable while stiffness t² + 2 damping t stays under 4. The rest is a margin for changes of shape.
constexpr double stability_limit = 3.6;
constexpr double most_substeps = 1000;

double step_load(double stiffness, double damping, double seconds) {
  return (stiffness * seconds + 2 * damping) * seconds;
}

/// How far the cells of a group, with their shards, are from a place along any axis. Loops of a fixed length vectorize.
std::array<float, PointRun::group> gaps_to(Vec3 place, const LatticePoints& points, std::size_t first,
                                           std::span<const PointIndex> corners) {
  // A shard is up to a cell outside its carrier, where a corner's weight is at most 2 along each axis.
  const auto most_weight = static_cast<float>(corners.size());
  std::array<float, PointRun::group> gaps{};
  for (int axis = 0; axis < points.dimensions; ++axis) {
    const float* rests = points[rest + axis] + first;
    const float* shifts = points[displacement + axis] + first;
    std::array<float, PointRun::group> spans{};
    for (const std::size_t offset : corners.subspan(1)) {
      for (std::size_t i = 0; i < spans.size(); ++i)
        spans[i] += std::abs(rests[i + offset] - rests[i] + (shifts[i + offset] - shifts[i]));
    }
    const auto middle = static_cast<float>(place[axis] - points.frame.origin[axis]);
    for (std::size_t i = 0; i < gaps.size(); ++i) {
      const float gap = std::abs(rests[i] + shifts[i] - middle) - most_weight * spans[i];
      gaps[i] = gap > gaps[i] ? gap : gaps[i];
    }
  }
  return gaps;
}

}  // namespace

Lattice::Wetting Lattice::feel(Vec3 gravity, std::span<const Zone> zones, ObjectId owner) {
  CellPressure::Findings cells;
  for (const Findings& found : findings_) {
    cells.error += found.cells.error;
    cells.spread = std::max(cells.spread, found.cells.spread);
    cells.tightest = std::min(cells.tightest, found.cells.tightest);
  }
  pressure_.begin_tick(cells, bearing_);
  springs_.end_tick();
  hardening_ = std::clamp(std::exchange(wanted_hardening_, 1), hardening_ * 0.995, hardening_ * 1.15);
  recentre_frame();
  first_of_tick_ = true;
  ticks_until_tearing_ = std::max(ticks_until_tearing_ - 1, 0);

  std::vector<const Zone*> acting;
  for (const Zone& zone : zones)
    if (zone.acts_on(owner)) acting.push_back(&zone);
  const std::vector<double> wet = points_.feel(gravity, acting, mass_, density_);
  if (shares_ == 0) return {};
  Wetting wetting;
  for (const double part : wet) wetting.share = saturate(wetting.share + part / shares_);
  if (wetting.share > 0) wetting.water = acting[std::ranges::max_element(wet) - wet.begin()]->owner;
  return wetting;
}

void Lattice::recentre_frame() {
  if (!exists(frame_point_)) return;
  const Vec3 away = points_.get(displacement, frame_point_);
  const Vec3 faster = pins_.empty() ? points_.get(LatticePoints::velocity, frame_point_) : Vec3{};
  if (length(away) > 2 * points_.grid.spacing || length(faster) > 200) points_.rebase(away, faster);
}

void Lattice::steer(const Pose& next) {
  for (const PointIndex pin : pins_) {
    // Differences from the frame, so that a pin that stays put has no velocity at all.
    const Vec3 written = points_.grid.rest_position(pin);
    const Vec3 turned = next.vector_to_world(written) - points_.frame.vector_to_world(written);
    const Vec3 way = next.origin - points_.frame.origin + turned - points_.get(displacement, pin);
    points_.set(LatticePoints::velocity, pin, way * ticks_per_second - points_.drift);
  }
}

/// Springs are linear, so a load of many times Young's modulus would squeeze cells to slivers, and store enough energy
/// to shoot a light gel out from under it. Rubber stiffens as it strains. So does the whole of a gel that a far heavier
/// body has begun to crush, until the stress is about that modulus. One that can tear does that instead.
void Lattice::bear(double mass, double gravity, int contacts) {
  constexpr double least_mass_ratio = 50;
  constexpr double most_hardening = 1000;
  const bool can_harden = points_.grid.rank() == points_.dimensions && std::isinf(strength_);
  if (!can_harden || mass < least_mass_ratio * mass_ || contacts == 0) return;
  const bool is_crushed = std::ranges::any_of(
      findings_, [](const Findings& found) { return found.strain > 0.25 || found.cells.tightest < 0.5; });
  const double stress_over_modulus = mass * gravity * inner_inverse_mass_ / (rate_ * points_.grid.spacing * contacts);
  wanted_hardening_ =
      std::max(wanted_hardening_, std::min(stress_over_modulus, is_crushed ? most_hardening : hardening_));
}

int Lattice::substeps() const {
  const double stiffness = (springs_.highest_stiffness() + pressure_.highest_stiffness()) * hardening_;
  const double damping = (springs_.highest_damping() + pressure_.highest_damping()) * hardening_;
  const double per_second = (damping + std::sqrt(damping * damping + stability_limit * stiffness)) / stability_limit;
  return static_cast<int>(std::min(most_substeps, std::floor(per_second * tick_seconds) + 1));
}

void Lattice::lift(const Settlement& settlement) {
  for (const PointIndex point : settlement.spanned)
    points_.add(force, point, settlement.gravity * -points_[share][point]);
  if (settlement.sprung == 1) return;
  const Vec3 up = settlement.gravity * (settlement.sprung - 1);
  for (std::size_t point = 0; point < settlement.held.size(); ++point) {
    if (settlement.held[point] != 0) points_.add(force, point, up * points_[share][point]);
  }
}

void Lattice::accelerate(double seconds) {
  const double spare =
      stability_limit / hardening_ - step_load(springs_.highest_stiffness(), springs_.highest_damping(), seconds);
  const double needed = step_load(pressure_.highest_stiffness(), pressure_.highest_damping(), seconds);
  const double headroom = std::clamp(spare / (needed + 1e-12), 1e-6, 1e6);

  if (springs_.holds_means()) springs_.average(points_);
  points_.each_run_apart([&](std::size_t number) {
    const PointRun run = points_.runs()[number];
    const Findings found{springs_.add_forces(points_, run, first_of_tick_),
                         pressure_.add_forces(points_, run, seconds, headroom, first_of_tick_)};
    if (first_of_tick_) findings_[number] = found;
  });
  if (hardening_ > 1) {
    for (float& part : std::span(points_[force], points_.dimensions * points_.stride()))
      part *= static_cast<float>(hardening_);
  }
  if (settlement_) lift(*settlement_);
  points_.accelerate(seconds);
  first_of_tick_ = false;
}

void Lattice::halt() {
  points_.drift = {};
  std::fill_n(points_[LatticePoints::velocity], points_.dimensions * points_.stride(), 0.0F);
}

void Lattice::for_each_corner(bool everywhere, FunctionRef<void(std::span<const PointIndex>)> visit) const {
  const Grid& grid = points_.grid;
  for (std::size_t number = 0; number < findings_.size(); ++number) {
    if (!everywhere && findings_[number].cells.tightest >= 0.5) continue;
    const PointRun run = points_.runs()[number];
    for (auto cell = static_cast<CellIndex>(run.begin); cell < run.end; ++cell) {
      if (points_[bearing][cell] == 0) continue;
      for (int corner = 0; corner < grid.corners_per_cell(); ++corner) {
        std::array points{grid.corner(cell, corner), grid.corner(cell, corner ^ 1), grid.corner(cell, corner ^ 2),
                          grid.corner(cell, corner ^ 4)};
        if (std::popcount(static_cast<unsigned>(corner)) % 2 != 0) std::swap(points[1], points[2]);
        visit(std::span(points).first(grid.rank() + 1));
      }
    }
  }
}

GridBox Lattice::cells_near(Vec3 place, double distance) const {
  const Grid& grid = points_.grid;
  std::vector<PointIndex> corners(grid.corners_per_cell());
  for (int corner = 0; corner < grid.corners_per_cell(); ++corner) corners[corner] = grid.corner(0, corner);
  GridBox box;
  for (const PointRun run : points_.runs()) {
    for (std::size_t first = run.begin; first < run.end; first += PointRun::group) {
      const std::array gaps = gaps_to(place, points_, first, corners);
      for (std::size_t i = 0; i < gaps.size(); ++i) {
        if (gaps[i] <= distance && points_[bearing][first + i] > 0) box.include(grid.coordinates(first + i));
      }
    }
  }
  return box;
}

Lattice::Centre Lattice::centre() const {
  Centre sum;
  for (const PointRun run : points_.runs()) {
    for (std::size_t point = run.begin; point < run.end; ++point) {
      const double weight = points_[share][point];
      sum.position += (points_.get(rest, point) + points_.get(displacement, point)) * weight;
      sum.velocity += points_.get(LatticePoints::velocity, point) * weight;
    }
  }
  if (shares_ == 0) return {points_.frame.origin, {}};
  return {points_.frame.origin + sum.position / shares_, points_.drift + sum.velocity / shares_};
}

void Lattice::measure(GelState& state) const {
  const std::size_t size = points_.grid.size();
  state.exists.resize(size);
  state.points.resize(size);
  for (PointIndex point = 0; point < size; ++point) {
    state.exists[point] = exists(point) ? 1 : 0;
    state.points[point] = position(point);
  }
  state.strains = springs_.strains(points_);
  state.stress = 0;
  for (const double strain : state.strains) state.stress = std::max(state.stress, std::abs(strain));

  const Centre middle = centre();
  state.mass = mass_;
  state.position = middle.position;
  state.velocity = middle.velocity;
  state.volume = relative_volume(points_);
  state.springs = springs_.count();
  state.hidden = Hash()
                     .add_all(std::span(points_[LatticePoints::velocity], points_.dimensions * points_.stride()))
                     .add_all(springs_.slack())
                     .add(points_.drift, pressure_.state(), ticks_until_tearing_)
                     .value();
}

}  // namespace wobble::physics
