// All that the rigid bodies carry from one tick to the next. It is plain data without pointers, so copying, hashing and
// saving follow from these declarations; see base/archive.hpp.
#pragma once

#include <ranges>
#include <tuple>

#include "sim/dynamics/constraints/contact_batches.hpp"
#include "sim/dynamics/constraints/hinge_batch.hpp"

namespace wobble::physics {

/// Where a contact's lane is. The first four are constraints, in the order of Colour's lists.
enum class ContactKind : std::uint8_t {
  balls_2d,
  balls_3d,
  general_2d,
  general_3d,
  separated,
  /// It is apart and neither body can move, so it has no lane.
  idle,
};

constexpr bool is_constraint(ContactKind kind) { return kind < ContactKind::separated; }

/// Two colliders whose fat AABBs meet.
struct Contact {
  ColliderPair colliders{};
  /// Its index among each body's edges.
  std::array<std::uint32_t, 2> edges{};
  std::uint32_t lane = 0;
  std::uint32_t colour = 0;
  /// A penetration that no motion caused, as of bodies written inside each other. See depenetration.hpp.
  float overlap = 0;
  SetId set = SetId::none;
  ContactKind kind = ContactKind::idle;
  /// The first body is not dynamic.
  bool grounded = false;

  std::array<BodyId, 2> bodies() const { return {colliders[0].body, colliders[1].body}; }
};

/// Constraints that share no dynamic body, and so can be solved at once.
using Colour =
    std::tuple<LaneList<BallContacts<2>>, LaneList<BallContacts<3>>, LaneList<Contacts2d>, LaneList<Contacts3d>>;

/// Joints that share no dynamic body.
struct JointColour {
  LaneList<Hinges2d> hinges;
  std::vector<JointId> hinge_ids;
  std::vector<JointId> others;
};

/// The order in which a set's joints are solved. Joints rarely come or go, so it is made afresh when they do.
struct JointSchedule {
  bool is_stale = false;
  /// The impulses in its batches are for one of these.
  int substeps = 1;
  std::vector<JointColour> colours;
  /// In 2D.
  std::vector<Slot> jointed_slots;
};

struct SolverSet {
  SetId id = SetId::none;
  /// Its impulses are for one of these.
  int substeps = 1;
  std::vector<Slot> slots;
  /// Those between dynamic bodies, and then the grounded ones, which have the last word so that no crowd presses a body
  /// through a wall.
  std::array<std::vector<Colour>, 2> colours;
  JointSchedule joints;
  /// Those that have broken in this tick.
  std::vector<JointId> broken_joints;
};

/// The colours that each body is in: the n-th list has a word for each body, with the bits of colours 32n and up.
using ColourMasks = std::vector<std::vector<std::uint32_t>>;

/// Dynamic bodies that constraints connect. They take the same substeps, and sleep and wake together.
struct Island {
  std::vector<BodyId> bodies;
  SetId set = SetId::none;
  /// Where it is while it is awake, unless it has a `host`, which is the set of the gels that it touches.
  SetId awake_set = SetId::coarsest;
  SetId host = SetId::none;
  /// It would be crushed in a coarser one, so it takes this whatever it costs.
  SetId least_set = SetId::coarsest;
  /// The reviews in a row that found it needless.
  std::uint8_t light_reviews = 0;
  /// It has lost a constraint or a body, or a mass has changed, so its parts and their sums must be found again.
  bool needs_split = false;
  /// The reviews in a row that found it still.
  std::uint8_t still_reviews = 0;
  /// Contacts and joints.
  std::uint32_t constraints = 0;
  /// Of its fastest point at the last review, if it was still, and the reviews in a row at which that had risen.
  double speed = 0;
  int rising_reviews = 0;
  double mass = 0;
  double lightest = Aabb::endless;
  double heaviest = 0;
};

struct RigidState {
  Bodies bodies;
  BroadPhase broad_phase;
  /// By SensorId.
  std::vector<ProxyId> sensors;

  Pool<ContactId, Contact> contacts;
  std::tuple<LaneList<SeparatedPairs<2>>, LaneList<SeparatedPairs<3>>> separated;
  /// By SetId.
  std::vector<SolverSet> sets;
  /// In the manner of `SolverSet::colours`.
  std::array<ColourMasks, 2> colour_masks;
  Pool<IslandId, Island> islands;

  /// By JointId.
  std::vector<Joint> joints;
  struct EndedJoint {
    JointId id{};
    bool broke = false;
  };
  /// Until somebody takes them.
  std::vector<EndedJoint> ended_joints;

  /// The bodies that were changed from outside, whose fat AABBs and contacts may no longer hold. It may repeat them.
  std::vector<BodyId> disturbed;
  /// At least the contacts that have an `overlap`.
  std::vector<ContactId> overlapping;
  /// The lanes added since the slots were last sorted, and the sum of that over the reviews since.
  std::uint64_t disorder = 0;
  std::uint64_t cost_of_disorder = 0;
  std::uint64_t ticks = 0;
  Vec3 gravity;
  bool may_sleep = true;

  static bool is_at_work(const SolverSet& set) { return is_awake(set.id) && !set.slots.empty(); }
  auto awake_sets() { return sets | std::views::filter(is_at_work); }
  SolverSet& operator[](SetId set) { return sets[index_of(set)]; }
  Joint& operator[](JointId id) { return joints[index_of(id)]; }
  const Joint& operator[](JointId id) const { return joints[index_of(id)]; }
};

}  // namespace wobble::physics
