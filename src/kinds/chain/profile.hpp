#pragma once

#include <span>
#include <vector>

namespace wobble::chain {

/// How wide a body is along its spine: a smooth curve through knots that never overshoots them.
class Profile {
 public:
  struct Knot {
    /// From the head.
    double along = 0;
    double width = 0;
  };

  Profile() : Profile({{0, 0}, {1, 0}}) {}
  /// At least two, from the head to the tail.
  explicit Profile(std::vector<Knot> knots);
  /// At least one width, spread evenly over `length`.
  static Profile even(std::span<const double> widths, double length);

  /// Ahead of the head it levels out gradually, so that a snout joins without a kink.
  double at(double along) const;
  double widest() const { return widest_; }

 private:
  double slope(std::size_t knot) const;

  std::vector<Knot> knots_;
  double widest_;
};

}  // namespace wobble::chain
