#pragma once

#include <optional>
#include <set>

#include "base/hash.hpp"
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

  bool chases(ObjectId object) const {
    return type_ == BodyType::kinematic && object != ObjectId::none && object == definition_.leader;
  }

  void set_type(BodyType type);
  void place(const BodyState& state);
  void steer(const BodyState& next) { aim_ = Pose::of(next, flat_); }

  /// Where a vertex of the hull was when the gel was placed.
  Vec3 rest_position(VertexIndex vertex) const;

  /// Takes in the tick's outside forces, and brings the surface up to date.
  void begin_tick(double time, Vec3 gravity, std::span<const Zone> zones, std::vector<Splash>& splashes);
  /// Tears what is overstrained.
  void end_tick(double time, std::vector<Event>& events);

  /// Removes what lies in a disc.
  void carve(Vec2 centre, double radius);

  GelState state() const;

  /// It has been set free, and has not had a tick yet.
  bool is_new = false;
  /// A bit for each wall of the bounds that it has not come inside of yet.
  std::uint8_t outside = 0;
  /// The fixed bodies that a pinned gel was written into. They let the buried part be.
  std::set<BodyId> beds;
  /// The free bodies that appeared with their centres inside it, and have not come out yet.
  std::set<BodyId> swallowed;

 private:
  /// A piece that is in water, and one of its wet vertices.
  struct Dip {
    PointIndex piece = 0;
    double level = 0;
    Vec3 velocity;
    /// Only of a piece that was dry.
    Aabb extent;
  };
  std::vector<Dip> dips_in(const Zone& water);

  const std::vector<PointIndex>& pieces();
  void ruffle();
  void right_pieces(Vec3 gravity);
  void become(TopologyPtr topology);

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
