#pragma once

#include <optional>
#include <set>

#include "base/hash.hpp"
#include "sim/collision/broad_phase.hpp"
#include "sim/event.hpp"
#include "sim/soft/surface.hpp"

namespace wobble::physics {

/// One gel in the world: its points, and the surface that they carry.
class GelBody {
 public:
  GelBody(GelDefinition definition, int dimensions);

  const GelDefinition& definition() const { return definition_; }
  BodyType type() const { return type_; }
  Lattice& lattice() { return lattice_; }
  const Lattice& lattice() const { return lattice_; }
  const Surface& surface() const { return surface_; }

  CollisionFilter filter() const {
    return {.object = definition_.owner, .ignored = definition_.ignored, .mask = ~open_walls};
  }

  void set_type(BodyType type);
  void place(const BodyState& state);
  void steer(const BodyState& next) { aim_ = Pose::of(next, flat_); }

  /// Where a vertex of the collision mesh was when the gel was placed.
  Vec3 rest_position(VertexIndex vertex) const;

  /// Steers its pins and brings the surface up to date.
  void begin_tick(Vec3 gravity);
  /// Takes in the outside forces of the tick that starts at `time`.
  void feel(double time, Vec3 gravity, std::span<const Zone> zones, EventStream& stream);
  /// Tears what is overstrained.
  void end_tick(double time, std::vector<Event>& events);

  /// Removes what lies in a disc.
  void carve(Vec2 centre, double radius);

  GelState state() const;

  /// It has become dynamic, and has not had a tick yet.
  bool is_new = false;
  /// The categories of the walls that it has not come inside of yet.
  std::uint32_t open_walls = 0;
  ProxyId proxy = ProxyId::none;
  /// The kinematic bodies that a pinned gel was written into. What was written inside them has no contacts.
  std::set<BodyId> embedded_in;
  /// The dynamic bodies that appeared with their centres inside it, and have not come out yet.
  std::set<BodyId> enclosed;

  static auto members(auto& self) {
    return std::tie(self.is_new, self.open_walls, self.proxy, self.embedded_in, self.enclosed, self.definition_,
                    self.flat_, self.lattice_, self.surface_, self.type_, self.placed_, self.aim_, self.history_,
                    self.pieces_, self.wet_pieces_, self.last_tear_);
  }

 private:
  /// A piece that is in water, and one of its wet vertices.
  struct WetPiece {
    PointIndex piece = 0;
    double level = 0;
    Vec3 velocity;
    /// Only of a piece that was dry.
    Aabb extent;
  };
  std::vector<WetPiece> wet_pieces_in(const Zone& water);

  const std::vector<PointIndex>& pieces();
  void perturb();
  void right_pieces(Vec3 gravity);
  void set_topology(TopologyPtr topology);

  GelDefinition definition_;
  bool flat_;
  Lattice lattice_;
  Surface surface_;
  BodyType type_ = BodyType::disabled;
  Pose placed_;
  std::optional<Pose> aim_;
  /// Of how it was carved and torn.
  Hash history_;
  /// `Lattice::pieces`, once it has been asked for.
  std::vector<PointIndex> pieces_;
  /// Those that were in water on the last tick, if there was one.
  std::optional<std::vector<PointIndex>> wet_pieces_;
  double last_tear_ = -1;
};

}  // namespace wobble::physics
