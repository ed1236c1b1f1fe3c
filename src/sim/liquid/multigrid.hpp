// Conjugate gradients, preconditioned by a V-cycle of aggregation multigrid with red-black Gauss-Seidel smoothing.
#pragma once

#include "base/function_ref.hpp"
#include "sim/liquid/strip_grid.hpp"

namespace wobble::physics::liquid {

/// A weighted graph Laplacian plus a diagonal: row c gives `excess[c] x[c]` + the sum of `link (x[c] - x[neighbour])`.
/// A cell with no excess and no links is no unknown.
struct Laplacian {
  /// By axis: from each cell to the next.
  std::array<Field, 2> links;
  Field excess;
  /// The excess comes from the mass of cells, and not from a boundary, so coarse levels keep all of it.
  bool has_mass = false;

  explicit Laplacian(const StripGrid& grid) : links{grid.field(), grid.field()}, excess(grid.field()) {}
};

/// Ever coarser copies of a grid.
struct Hierarchy {
  struct Level {
    StripGrid grid;
    std::vector<std::array<Strip, 4>> children;
  };
  const StripGrid& finest;
  std::vector<Level> coarser;

  explicit Hierarchy(const StripGrid& grid);
};

class Multigrid {
 public:
  Multigrid(const Hierarchy& grids, Laplacian matrix, Team& team);

  /// It stops when the norm of the residual is below either bound, or after the most iterations.
  struct Accuracy {
    /// Of the first residual's.
    double share = 0;
    double enough = 0;
    int most_iterations = 0;
  };
  /// Adds a further symmetric term of the matrix, times the first field, to the second.
  using Term = FunctionRef<void(const Field&, Field&)>;

  /// Improves `x`, which must be 0 where there is no unknown, as must `rhs`. Returns the number of iterations.
  int solve(Field rhs, Field& x, const Accuracy& accuracy, Term further);
  int solve(Field rhs, Field& x, const Accuracy& accuracy) {
    return solve(std::move(rhs), x, accuracy, [](const Field&, Field&) {});
  }

  struct Level {
    const StripGrid* grid;
    /// Null on the finest.
    const std::array<Strip, 4>* children;
    Laplacian matrix;
    Field diagonal = grid->field();
    Field inverse = grid->field();
    Field rhs = grid->field();
    Field x = grid->field();
    /// `x` between the two colours of a sweep.
    Field half = grid->field();
  };

 private:
  std::vector<Level> levels_;
  Team& team_;
};

}  // namespace wobble::physics::liquid
