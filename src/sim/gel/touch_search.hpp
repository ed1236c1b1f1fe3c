#pragma once

#include "sim/gel/piece_pokes.hpp"
#include "sim/gel/touches.hpp"

namespace wobble::physics {

/// Fills `Touches` at the start of each tick.
class TouchSearch {
 public:
  /// Meetings with things that cannot give way come last, so that they have the last word. Visitors get no `gain`.
  /// Throws Diverged.
  void run(std::span<GelBody> gels, const Bodies& bodies, Touches& touches);

 private:
  /// Returns whether their surfaces come close anywhere.
  bool meet_gel(GelId first, GelId second);
  void meet_itself(GelId id);
  void meet_body(GelId id, BodyId other);
  /// Searches near the hull cannot see a body that was written deep inside it.
  std::optional<Poke> way_out_for(BodyId id, GelBody& gel) const;
  void touch_pieces(GelBody& gel, BodyId id, double stir, const Visitor* visitor);
  void touch_body(GelBody& gel, const Poke& poke, const Course& course, Vec3 surface_velocity, const Visitor* visitor);
  /// The vertex is the far side.
  void poke_with_vertex(GelBody& gel, std::span<const FacetIndex> facets, GelBody& owner, VertexIndex vertex);
  void cross_strings(GelBody& first, GelBody& second);

  Touch begin_touch(GelBody& gel, const Poke& poke);
  void add_terms(Touch& touch, GelBody& gel, const Spot& spot, double sign);
  /// Keeps the touch if it can do anything within the tick. `velocity` is the near side's, seen from the far one.
  void end_touch(Touch touch, Vec3 velocity, const Visitor* visitor);
  /// Keeps the touches since the last meeting, if there are any.
  bool end_meeting(Meeting meeting);

  std::span<GelBody> gels_;
  const Bodies* bodies_ = nullptr;
  Touches* touches_ = nullptr;
  /// By body: its place among the visitors.
  std::vector<std::optional<std::uint32_t>> visitor_of_;

  /// By body, as they were on the last tick.
  std::vector<Role> roles_;

  Poker poker_;
  PiecePoker piece_poker_;
  std::vector<FacetIndex> facets_;
};

}  // namespace wobble::physics
