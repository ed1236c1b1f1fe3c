// The constraints of gels. Each is found at the start of a tick, and solved in all its substeps.
#pragma once

#include <optional>
#include <variant>

#include "sim/soft/gel.hpp"

namespace wobble::physics {

/// A speculative contact between a weighted sum of lattice points and a rigid body, or between two such sums.
struct GelContactPoint {
  /// One lattice point's column of the Jacobian.
  struct Term {
    PointIndex point = 0;
    /// 0 for the pair's own gel, and 1 for the other.
    std::uint32_t side = 0;
    float weight = 0;
    /// The weight over the point's mass.
    double mobility = 0;
  };

  /// Names its features, so that the next tick's contact can start from its impulses.
  std::uint64_t feature = 0;
  std::uint32_t first_term = 0;
  std::uint32_t term_count = 0;
  Vec3 position;
  /// The way that the pair's own gel is pushed.
  Vec3 normal;
  double separation = 0;
  double friction = 0;
  /// From a dynamic body's centre of mass.
  Vec3 arm;
  /// The part of the relative velocity that no impulse changes: that of pins, kinematic bodies and moving surfaces.
  Vec3 fixed_velocity;
  double normal_mass = 0;
  double tangent_mass = 0;
  /// The speed at which the separation was closing when the tick began.
  double closing = 0;

  /// For one substep.
  double normal_impulse = 0;
  Vec3 tangent_impulse;
  /// It has pushed in this tick.
  bool pressed = false;
};

/// All constraints between a gel and one other thing.
struct GelContactPair {
  /// In the place of another thing: the limits on the gel's own compression.
  struct StrainLimits {
    friend auto operator<=>(StrainLimits, StrainLimits) = default;
  };
  /// A gel is the same one or an earlier one.
  using Other = std::variant<StrainLimits, GelId, BodyId>;

  Other other;
  std::vector<GelContactPoint> points;
  std::vector<GelContactPoint::Term> terms;
  double bounce = 0;
  /// The greatest rolling impulse on a ball for each unit of normal impulse, and that impulse.
  double rolling_resistance = 0;
  Vec3 rolling_impulse;
  /// How many a tick had when the impulses were found.
  int substeps = 1;
  /// Until then they count as touching still, so no contact is a hit.
  double touching_until = -1;
  /// A vertex of one gel is deep inside the other.
  bool entangled = false;
  /// While two gels that were written inside each other are parting: the way that the pair's own gel goes.
  std::optional<Vec3> parting;

  std::span<const GelContactPoint::Term> terms_of(const GelContactPoint& point) const {
    return std::span(terms).subspan(point.first_term, point.term_count);
  }
};

}  // namespace wobble::physics
