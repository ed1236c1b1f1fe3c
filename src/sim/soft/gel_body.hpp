#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "base/hash.hpp"
#include "sim/bounds.hpp"
#include "sim/collision/broad_phase.hpp"
#include "sim/event.hpp"
#include "sim/fields/blast.hpp"
#include "sim/goal.hpp"
#include "sim/soft/attachment.hpp"
#include "sim/soft/gel_contacts.hpp"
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
    return {.ignored = definition_.ignored,
            .object = definition_.owner,
            .mask = ~open_walls,
            .piece = piece_filter_,
            .ignored_models = definition_.ignored_models,
            .model = definition_.model};
  }
  void set_ignored(ObjectSet objects) { definition_.ignored = std::move(objects); }

  void set_type(BodyType type);
  void place(const BodyState& state);
  void steer(const BodyState& next);
  void rescale(double scale, std::optional<Vec3> pivot);
  void set_goal(const Goal& goal);
  void set_piece_filter(const PieceFilter& piece);
  bool collides_with_itself() const { return !goal_.is_firm() || surface_.topology().pieces == 1; }
  /// Moves every point by `by`, and adds `velocity` to those that are free.
  void nudge(Vec3 by, Vec3 velocity);
  /// It is dynamic, and has no pins.
  bool is_free() const { return type_ == BodyType::dynamic && definition_.pins.empty(); }

  /// One that has just been disabled is awake for one more tick, in which its pairs end.
  bool is_awake() const { return awake_; }
  void wake() {
    awake_ = true;
    still_reviews_ = trembling_reviews_ = 0;
  }
  /// Whether one of its joints is awake.
  bool is_pulled(const Bodies& bodies) const {
    return std::ranges::any_of(attachments,
                               [&](const Attachment& one) { return physics::is_awake(bodies[one.body()].set); });
  }
  /// Returns whether it has been still for long enough to sleep.
  bool review();
  void put_to_sleep();

  /// Of all the contacts in `pairs`.
  double fastest_closing() const;

  /// Where a vertex of the collision mesh was when the gel was placed.
  Vec3 rest_position(VertexIndex vertex) const;

  /// Opens the walls that a piece has appeared behind, or across if the shape is too large for the room, and closes
  /// those that it has cleared since.
  void admit_pieces(const Bounds& bounds);
  /// Whether a wall of this category is open to the piece that a vertex belongs to.
  bool is_open_to(VertexIndex vertex, std::uint32_t category) const {
    return !open_walls_by_point_.empty() && (open_walls_by_point_[surface_.blends()[vertex].points[0]] & category) != 0;
  }

  /// Steers its pins and brings the surface up to date.
  void begin_tick(Vec3 gravity);
  /// Takes in the outside forces of the tick that starts at `time`.
  void feel(double time, Vec3 gravity, std::span<const Zone> zones, EventStream& stream);
  /// Tears what is overstrained.
  void end_tick(double time, std::vector<Event>& events);

  /// Removes what a blast's crater covers of the cells that are `near`, and adds it to `rubble`.
  void carve(const Blast& blast, const GridBox& near, std::vector<Rubble>& rubble);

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
  /// Sorted by their other ends.
  std::vector<GelContactPair> pairs;
  std::vector<Attachment> attachments;

  static auto members(auto& self) {
    return std::tie(self.is_new, self.open_walls, self.proxy, self.embedded_in, self.enclosed, self.pairs,
                    self.attachments, self.definition_, self.flat_, self.lattice_, self.surface_, self.type_,
                    self.placed_, self.aim_, self.history_, self.pieces_, self.wet_, self.last_splashes_,
                    self.last_tear_, self.awake_, self.still_reviews_, self.reviewed_positions_,
                    self.trembling_reviews_, self.trembling_origins_, self.goal_, self.piece_filter_,
                    self.open_walls_by_point_);
  }

 private:
  void report_splashes(double time, const Zone& water, std::span<const std::uint8_t> was_wet, EventStream& stream);

  const std::vector<PointIndex>& pieces();
  bool only_trembles();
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
  Goal goal_;
  PieceFilter piece_filter_;
  /// Empty if all are closed.
  std::vector<std::uint32_t> open_walls_by_point_;
  /// Of how it was carved and torn.
  Hash history_;
  /// `Pieces::by_point`, once it has been asked for.
  std::vector<PointIndex> pieces_;
  /// By vertex: whether it was in water on the last tick. It is empty if there was none with this topology.
  std::vector<std::uint8_t> wet_;
  /// The time, by piece.
  std::map<PointIndex, double> last_splashes_;
  double last_tear_ = -1;

  bool awake_ = false;
  int still_reviews_ = 0;
  std::vector<Vec3> reviewed_positions_;
  /// For how many reviews it has only trembled, and where it was before them.
  int trembling_reviews_ = 0;
  std::vector<Vec3> trembling_origins_;
};

}  // namespace wobble::physics
