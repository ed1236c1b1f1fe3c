// A lattice point is far lighter than most things that it meets, and a soft constraint is only as stiff as its lighter
// end is heavy. So these constraints are rigid. Springs are explicit, so they affect one another only through the
// points and bodies that they share, and agree after a few iterations; at rest the warm start leaves nothing to
// correct.
#include "sim/soft/gel_solver.hpp"

#include <algorithm>

#include "sim/dynamics/constraints/softness.hpp"

namespace wobble::physics {
namespace {

constexpr int most_iterations = 8;
/// A change of speed too small to be worth another iteration.
constexpr double converged = 0.02;
/// Baumgarte stabilization: a penetration deeper than `slop` shrinks at this rate, in 1/s.
constexpr double stabilization_rate = 60;
constexpr double slop = 0.02;

/// Solves one pair. It holds the body's twist in doubles while it does, and then writes it back to the rows.
class PairSolver {
 public:
  PairSolver(const GelIsland::Link& link, Bodies& bodies) : link_(link), pair_(*link.pair), bodies_(bodies) {
    if (link.body != nullptr) start_ = twist_ = bodies.solver_twist(link.body->slot);
  }
  ~PairSolver() {
    if (twist_ != start_) bodies_.set_solver_twist(link_.body->slot, twist_);
  }
  PairSolver(const PairSolver&) = delete;
  PairSolver& operator=(const PairSolver&) = delete;

  void warm_start() {
    for (const GelContactPoint& point : pair_.points) {
      if (point.normal_impulse > 0) apply(point, point.normal * point.normal_impulse + point.tangent_impulse);
    }
    if (pair_.rolling_resistance > 0) twist_.spin += pair_.rolling_impulse * link_.body->inverse_inertia;
  }

  /// Returns whether it has changed any speed by much.
  bool iterate(double seconds) {
    double change = pair_.rolling_resistance > 0 ? resist_rolling() : 0;
    for (GelContactPoint& point : pair_.points) {
      const double least_speed = point.separation > 0
                                     ? -point.separation / seconds
                                     : std::clamp(-(point.separation + slop) * stabilization_rate, 0.0, fastest_push);
      change = std::max(change, correct(point, least_speed));
    }
    return change >= square(converged);
  }

  /// Returns whether there is anything for `relax` to do.
  bool track_separations(double seconds) {
    bool to_relax = false;
    for (GelContactPoint& point : pair_.points) {
      point.separation += dot(velocity(point), point.normal) * seconds;
      to_relax = to_relax || (point.normal_impulse != 0 && (is_hit(point) || is_sunk(point)));
      point.pressed = point.pressed || (point.normal_impulse != 0 && !is_hit(point));
    }
    return to_relax;
  }

  /// Also bounces the hits that have just arrived.
  void relax() {
    for (GelContactPoint& point : pair_.points) {
      if (point.normal_impulse == 0) continue;
      const bool hits = is_hit(point);
      point.pressed = true;
      if (hits && pair_.bounce > 0) {
        correct(point, pair_.bounce * point.closing);
      } else if (is_sunk(point)) {
        correct(point, 0);
      }
      // What stopped a hit is no guess for the next substep.
      if (hits) std::tie(point.normal_impulse, point.tangent_impulse) = std::pair(0.0, Vec3{});
    }
  }

 private:
  bool is_hit(const GelContactPoint& point) const { return !point.pressed && point.closing > link_.slowest_hit; }
  static bool is_sunk(const GelContactPoint& point) { return point.separation < -2 * slop; }

  /// Of the pair's own gel, seen from the other end.
  Vec3 velocity(const GelContactPoint& point) const {
    Vec3 sum = point.fixed_velocity;
    for (const GelContactPoint::Term& term : pair_.terms_of(point))
      sum += link_.lattices[term.side]->velocity(term.point) * term.weight;
    return link_.body != nullptr ? sum - twist_.at(point.arm) : sum;
  }

  void apply(const GelContactPoint& point, Vec3 impulse) {
    for (const GelContactPoint::Term& term : pair_.terms_of(point))
      link_.lattices[term.side]->add_velocity(term.point, impulse * term.mobility);
    if (link_.body == nullptr) return;
    twist_.velocity -= impulse * link_.body->inverse_mass;
    twist_.spin -= link_.inverse_inertia * cross(point.arm, impulse);
  }

  /// Corrects a point's impulses so that it parts at `least_speed` or more. Returns the square of the change of speed.
  double correct(GelContactPoint& point, double least_speed) {
    const Vec3 relative = velocity(point);
    const double parting = dot(relative, point.normal);
    const double normal_impulse = std::max(point.normal_impulse + (least_speed - parting) * point.normal_mass, 0.0);
    if (normal_impulse == 0 && point.normal_impulse == 0) return 0;

    const Vec3 slip = relative - point.normal * parting;
    const Vec3 tangent_impulse =
        limited(point.tangent_impulse - slip * point.tangent_mass, point.friction * normal_impulse);
    const Vec3 impulse =
        point.normal * (normal_impulse - point.normal_impulse) + tangent_impulse - point.tangent_impulse;
    apply(point, impulse);
    point.normal_impulse = normal_impulse;
    point.tangent_impulse = tangent_impulse;
    return dot(impulse, impulse) / square(point.normal_mass);
  }

  /// Returns the square of the change of the rim's speed.
  double resist_rolling() {
    double load = 0;
    for (const GelContactPoint& point : pair_.points) load += point.normal_impulse;
    const Body& ball = *link_.body;
    const Vec3 wanted =
        limited(pair_.rolling_impulse - twist_.spin / ball.inverse_inertia, pair_.rolling_resistance * load);
    const Vec3 change = (wanted - std::exchange(pair_.rolling_impulse, wanted)) * ball.inverse_inertia;
    twist_.spin += change;
    return dot(change, change) * square(ball.shape.bounding_radius);
  }

  const GelIsland::Link& link_;
  GelContactPair& pair_;
  Bodies& bodies_;
  Twist start_;
  Twist twist_;
};

/// A pair drops out once it has converged. Strain limits and the two sides of a thin gel unsettle the other pairs of
/// their gel, so where there are any, all go on together.
void iterate(std::span<const GelIsland::Link> links, bool together, Bodies& bodies, double seconds) {
  thread_local std::vector<const GelIsland::Link*> unsettled;
  unsettled.clear();
  for (const GelIsland::Link& link : links) unsettled.push_back(&link);
  for (int round = 0; round < most_iterations && !unsettled.empty(); ++round) {
    bool any = false;
    std::size_t kept = 0;
    for (const GelIsland::Link* link : unsettled) {
      const bool changed = PairSolver(*link, bodies).iterate(seconds);
      any = any || changed;
      if (changed || together) unsettled[kept++] = link;
    }
    unsettled.resize(any ? kept : 0);
  }
}

}  // namespace

GelSolver::GelSolver(const GelIsland& island, std::span<GelBody> gels, Bodies& bodies, int substeps)
    : island_(island),
      gels_(gels),
      bodies_(bodies),
      together_(std::ranges::any_of(island.gels, [&](GelId id) { return gels[index_of(id)].surface().thin(); })) {
  for (const GelIsland::Link& link : island.links) {
    GelContactPair& pair = *link.pair;
    together_ = together_ || std::holds_alternative<GelContactPair::StrainLimits>(pair.other);
    if (pair.substeps == substeps) continue;
    const double scale = static_cast<double>(std::exchange(pair.substeps, substeps)) / substeps;
    pair.rolling_impulse = pair.rolling_impulse * scale;
    for (GelContactPoint& point : pair.points) {
      point.normal_impulse *= scale;
      point.tangent_impulse = point.tangent_impulse * scale;
    }
  }
}

void GelSolver::for_each_attachment(const auto& visit) const {
  for (const GelId id : island_.gels) {
    GelBody& gel = gels_[index_of(id)];
    for (Attachment& attachment : gel.attachments) {
      if (bodies_[attachment.body()].is_dynamic()) visit(attachment, gel.lattice());
    }
  }
}

void GelSolver::integrate_velocities(double seconds) {
  for (const GelId id : island_.gels) {
    if (GelBody& gel = gels_[index_of(id)]; gel.type() == BodyType::dynamic) gel.lattice().accelerate(seconds);
  }
  for_each_attachment([&](Attachment& attachment, Lattice& lattice) { attachment.load(lattice, bodies_); });
}

/// The joints have just been solved.
void GelSolver::solve(Phase phase, double seconds) {
  for_each_attachment([&](Attachment& attachment, Lattice& lattice) { attachment.store(lattice, bodies_); });
  if (phase == Phase::warm_start) {
    for (const GelIsland::Link& link : island_.links) PairSolver(link, bodies_).warm_start();
  } else if (phase == Phase::solve) {
    iterate(island_.links, together_, bodies_, seconds);
  } else {
    for (const GelIsland::Link* link : to_relax_) PairSolver(*link, bodies_).relax();
  }
  for_each_attachment([&](Attachment& attachment, Lattice& lattice) { attachment.load(lattice, bodies_); });
}

void GelSolver::integrate_positions(double seconds) {
  for (const GelId id : island_.gels) gels_[index_of(id)].lattice().move(seconds);
  to_relax_.clear();
  for (const GelIsland::Link& link : island_.links) {
    if (PairSolver(link, bodies_).track_separations(seconds)) to_relax_.push_back(&link);
  }
}

}  // namespace wobble::physics
