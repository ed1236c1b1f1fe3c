// Finds the pairs of pieces that could touch.
//
// Each piece has a *bubble*: a box with room for it to move for a while. Every two pieces whose bubbles meet are in the
// ContactSet, so nothing has to be searched while all stay inside theirs. One that is about to leave gets a larger
// bubble and its new neighbours. Once that has cost as much as starting afresh, the bodies are sorted and the bubbles
// drawn tight again.
#pragma once

#include "sim/collision/bvh.hpp"
#include "sim/dynamics/contact_set.hpp"

namespace wobble::physics {

/// The box that a free ball's shift may range over within its bubble.
struct Room {
  /// A ball asks for more once it is within this share of its radius of the edge, since a contact may push it on.
  static constexpr float slack = 0.02F;

  Row min;
  Row max;
};

class Neighbours {
 public:
  /// Too many pairs for the memory, as when thousands of bodies cross the whole scene in a tick.
  struct Crowded {
    BodyId body;
  };

  /// `walls` is the body that holds the bounds.
  explicit Neighbours(BodyId walls) : walls_(walls) {}

  /// Has the next `update` start afresh, because bodies have come, gone or changed their role.
  void invalidate() { valid_ = false; }

  /// Makes sure that the pieces of `suspects` stay in their bubbles for a tick. Returns whether the slots and the
  /// contacts were made anew, which happens only if `may_sort`. Throws Crowded.
  bool update(std::span<const BodyId> suspects, bool may_sort, Bodies& bodies, ContactSet& contacts);

  /// By slot. Endless for a free body that is not a plain ball, which must be among the suspects on every tick.
  std::span<const Room> rooms() const { return rooms_; }
  std::size_t pair_count() const { return pair_count_; }

 private:
  struct Item {
    PieceId piece;
    Slot slot = 0;
    bool free_ball = false;
  };

  void start_afresh(Bodies& bodies, ContactSet& contacts);
  void sort_bodies(Bodies& bodies, ContactSet& contacts);
  void find_all_pairs(const Bodies& bodies, ContactSet& contacts);
  void grow(std::uint32_t index, const Bodies& bodies, ContactSet& contacts);
  void measure_room(std::uint32_t index, const Bodies& bodies);
  /// Calls `meet(PieceId)` for each wall that a free body's bubble reaches.
  template <class Meet>
  void for_each_wall(const Item& item, const FloatAabb& bubble, const Bodies& bodies, const Meet& meet) const;
  std::size_t most_pairs() const;
  void require_space(std::size_t pairs, const Item& item) const;

  BodyId walls_;
  std::vector<Aabb> wall_boxes_;
  bool valid_ = false;
  int age_ = 0;
  std::size_t growths_ = 0;
  std::size_t pair_count_ = 0;

  Bvh tree_;
  /// In the tree's order.
  std::vector<Item> items_;
  /// Where each piece is in the tree: a body's first piece is `first_piece_[id]` in this list.
  std::vector<std::uint32_t> item_of_piece_;
  std::vector<std::uint32_t> first_piece_;
  std::vector<Room> rooms_;
  std::vector<std::uint32_t> found_;
};

}  // namespace wobble::physics
