#include "sim/soft/volume.hpp"

#include <algorithm>

#include "base/simd_kernel.hpp"
#define HWY_TARGET_INCLUDE "sim/soft/volume_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sim/soft/lattice_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wobble::physics::HWY_NAMESPACE::lattice {
namespace {

using enum LatticePoints::Column;

/// An edge along each axis of the grid, in spacings.
template <int rank>
using Edges = std::array<Vectors<rank>, rank>;

/// The box that some edges span.
template <int rank>
struct Spanned {
  /// The gradient of the volume by each edge.
  Edges<rank> faces;
  Floats volume;
  Floats spread;

  HWY_INLINE explicit Spanned(const Edges<rank>& edges) {
    if constexpr (rank == 2) {
      faces = {{{edges[1].y, hn::Neg(edges[1].x), all(0)}, {hn::Neg(edges[0].y), edges[0].x, all(0)}}};
    } else {
      faces = {edges[1].cross(edges[2]), edges[2].cross(edges[0]), edges[0].cross(edges[1])};
    }
    volume = edges[0].dot(faces[0]);
    spread = faces[0].dot(faces[0]) + faces[1].dot(faces[1]);
    if constexpr (rank == 3) spread = spread + faces[2].dot(faces[2]);
  }
};

/// Reads the cells of a run.
template <int rank>
class Cells {
 public:
  using V = Vectors<rank>;
  static constexpr int corners = 1 << rank;

  HWY_INLINE Cells(const LatticePoints& points, PointRun run)
      : per_spacing_(all(1 / points.grid.spacing)),
        shifts_(points[displacement] + run.begin),
        stride_(points.stride()) {
    const std::array axes{points.frame.x, points.frame.y, points.frame.z};
    for (int axis = 0; axis < rank; ++axis) written_[axis] = V::of(axes[axis]);
    for (int corner = 0; corner < corners; ++corner) offsets_[corner] = points.grid.corner(0, corner);
  }

  HWY_INLINE std::size_t offset(int corner) const { return offsets_[corner]; }

  /// Those that meet at a corner, each pointing up its axis.
  HWY_INLINE Edges<rank> edges_at(std::size_t i, int corner) const {
    Edges<rank> edges;
    HWY_UNROLL(3)
    for (int axis = 0; axis < rank; ++axis)
      edges[axis] = (at(i, corner | 1 << axis) - at(i, corner & ~(1 << axis))) * per_spacing_ + written_[axis];
    return edges;
  }

  /// One volume for each cell leaves it free to bend. One for each corner would lock it.
  HWY_INLINE Edges<rank> mean_edges(std::size_t i) const {
    const Floats scale = per_spacing_ * all(2.0 / corners);
    const V main = diagonal(i, 0);
    const V against_x = diagonal(i, 1);
    if constexpr (rank == 2) {
      return {(main - against_x) * scale + written_[0], (main + against_x) * scale + written_[1]};
    } else {
      const V against_y = diagonal(i, 2);
      const V against_both = diagonal(i, 3);
      const V low = main + against_x;
      const V high = against_y + against_both;
      return {(main - against_x + (against_y - against_both)) * scale + written_[0], (low - high) * scale + written_[1],
              (low + high) * scale + written_[2]};
    }
  }

 private:
  HWY_INLINE V at(std::size_t i, int corner) const { return V::at(shifts_ + i + offsets_[corner], stride_); }
  HWY_INLINE V diagonal(std::size_t i, int corner) const { return at(i, corners - 1 - corner) - at(i, corner); }

  Edges<rank> written_;
  Floats per_spacing_;
  const float* shifts_;
  std::size_t stride_;
  std::array<std::size_t, corners> offsets_;
};

}  // namespace

/// `lead` is the viscosity in substeps. The error is only found if it `tallies`.
template <int rank>
CellPressure::Findings keep_volumes(LatticePoints& points, PointRun run, double bulk, double lead, double widest,
                                    bool tallies) {
  constexpr int diagonals = Cells<rank>::corners / 2;
  const Cells<rank> cells(points, run);
  const float* bearings = points[bearing] + run.begin;
  float* swellings = points[swelling] + run.begin;
  const Floats modulus = all(bulk * points.grid.spacing / diagonals * widest);
  // A higher pressure would also make the cell stiff sideways, which the step does not allow for.
  constexpr double most = 0.2;
  std::array<Pending<rank>, diagonals> pending;
  HWY_ALIGN float volumes[PointRun::block];
  HWY_ALIGN float scales[PointRun::block];
  const std::size_t count = run.size();
  // Short loops, whose rounds the processor can overlap.
  Floats spread = all(0);
  for (std::size_t i = 0; i < count; i += lanes) {
    const Spanned<rank> box(cells.mean_edges(i));
    pending[0].put(i, box.faces[0]);
    pending[1].put(i, box.faces[1]);
    if constexpr (rank == 3) pending[2].put(i, box.faces[2]);
    store(box.volume, volumes + i);
    store(box.spread, scales + i);
  }
  Tally error;
  for (std::size_t i = 0; i < count; i += lanes) {
    const Floats bears = load(bearings + i);
    const auto present = bears > all(0);
    const Floats own_spread = hn::IfThenElseZero(present, load(scales + i));
    const Floats swollen = hn::IfThenElseZero(present, load(volumes + i) - all(1));
    const Floats expected = clamped(swollen + (swollen - load(swellings + i)) * all(lead), all(-most), all(most));
    store(swollen, swellings + i);
    store(expected * (bears * modulus / hn::Max(own_spread, all(widest))), scales + i);
    spread = hn::Max(spread, own_spread);
    if (tallies) error.add(hn::Min(hn::Abs(swollen), all(1)) * bears);
  }
  for (std::size_t i = 0; i < count; i += lanes) {
    const Floats suction = load(scales + i);
    const auto x = pending[0].at(i) * suction;
    const auto y = pending[1].at(i) * suction;
    if constexpr (rank == 2) {
      pending[0].put(i, y + x);
      pending[1].put(i, y - x);
    } else {
      const auto z = pending[2].at(i) * suction;
      pending[0].put(i, z + y + x);
      pending[1].put(i, z + y - x);
      pending[2].put(i, z - y + x);
      pending[3].put(i, z - y - x);
    }
  }
  float* forces = points[force] + run.begin;
  for (int corner = 0; corner < diagonals; ++corner) {
    const int opposite = 2 * diagonals - 1 - corner;
    pending[corner].template hand_over<1>(count, forces + cells.offset(corner), points.stride());
    pending[corner].template hand_over<-1>(count, forces + cells.offset(opposite), points.stride());
  }
  return {.error = error.total(), .spread = largest(spread)};
}

template <int rank>
CellPressure::Findings unfold_corners(LatticePoints& points, PointRun run, double stiffness, double widest) {
  constexpr double folding = 0.3;
  const Cells<rank> cells(points, run);
  const float* bearings = points[bearing] + run.begin;
  float* forces = points[force] + run.begin;
  const Floats modulus = all(stiffness * points.grid.spacing / Cells<rank>::corners);
  std::array<Pending<rank>, rank> pending;
  CellPressure::Findings found;
  for (int corner = 0; corner < Cells<rank>::corners; ++corner) {
    Floats tightest = all(1);
    Floats spread = all(0);
    for (std::size_t i = 0; i < run.size(); i += lanes) {
      const Spanned<rank> box(cells.edges_at(i, corner));
      const Floats bears = load(bearings + i);
      const Floats volume = hn::IfThenElse(bears > all(0), box.volume, all(1));
      tightest = hn::Min(tightest, volume);
      if (stiffness == 0) continue;
      spread = hn::Max(spread, hn::IfThenElseZero(volume < all(folding), box.spread));
      const Floats pressure = clamped(all(folding) - volume, all(0), all(0.5)) * bears * modulus *
                              (all(widest) / hn::Max(box.spread, all(widest)));
      for (int axis = 0; axis < rank; ++axis) pending[axis].put(i, box.faces[axis] * pressure);
    }
    found.tightest = std::min(found.tightest, smallest(tightest));
    found.spread = std::max(found.spread, largest(spread));
    if (stiffness == 0 || smallest(tightest) >= folding) continue;
    for (int axis = 0; axis < rank; ++axis) {
      float* high = forces + cells.offset(corner | 1 << axis);
      float* low = forces + cells.offset(corner & ~(1 << axis));
      pending[axis].template hand_over<1>(run.size(), high, points.stride());
      pending[axis].template hand_over<-1>(run.size(), low, points.stride());
    }
  }
  return found;
}

auto keep_kernel(int rank) { return rank == 2 ? &keep_volumes<2> : &keep_volumes<3>; }
auto unfold_kernel(int rank) { return rank == 2 ? &unfold_corners<2> : &unfold_corners<3>; }

}  // namespace wobble::physics::HWY_NAMESPACE::lattice
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wobble::physics {

CellPressure::Findings CellPressure::add_forces(LatticePoints& points, PointRun run, double seconds, double headroom,
                                                bool first_of_tick) const {
  const double widest = spread_ * headroom;
  Findings found;
  if (bulk_ > 0)
    found =
        WOBBLE_KERNEL(lattice::keep_kernel)(rank_)(points, run, bulk_, viscosity() / seconds, widest, first_of_tick);
  if (crushed_ || (first_of_tick && watches_corners())) {
    const Findings corners =
        WOBBLE_KERNEL(lattice::unfold_kernel)(rank_)(points, run, crushed_ ? unfolding_ : 0, widest);
    found.tightest = corners.tightest;
    found.spread = std::max(found.spread, corners.spread);
  }
  return found;
}

}  // namespace wobble::physics
#endif
