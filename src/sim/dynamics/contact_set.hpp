#pragma once

#include <array>
#include <bit>
#include <vector>

#include "sim/dynamics/ball_batch.hpp"
#include "sim/dynamics/contact.hpp"

namespace wobble::physics {

/// Batches of ball pairs that one thread solves in order.
class BallBatches {
 public:
  /// Each ball has a bit for each colour, or list of batches, that it is already in.
  using Colours = std::uint32_t;

  /// Pairs that are not `pressing` keep to colours of their own where they can, so that most passes skip whole batches
  /// of them. Returns no batch if one of the balls is in every colour.
  BallLane add(Slot first, Slot second, bool pressing, std::span<Colours> used);
  void clear();

  template <class Work>
  void for_each_list(const Work& work) {
    for (Colours rest = in_use_; rest != 0; rest &= rest - 1) work(std::span(colours_[std::countr_zero(rest)].batches));
  }

 private:
  struct Colour {
    std::vector<BallBatch> batches;
    std::size_t pairs = 0;
  };
  std::array<Colour, 32> colours_;
  Colours in_use_ = 0;
};

/// A run of free bodies' slots: a compact part of the world, small enough for a core's cache.
struct Region {
  Slot begin = 0;
  Slot end = 0;
  /// The pairs with both balls inside, which no other region touches.
  BallBatches batches;
};

/// Every pair of pieces that could touch. Regions are solved in parallel, and then the seams between them and all other
/// contacts by one thread. The regions depend on the bodies alone, so the number of threads changes nothing.
class ContactSet {
 public:
  std::vector<Region> regions;
  BallBatches seams;
  std::vector<Contact> others;

  /// Forgets the pairs, and remembers their impulses for when they are added again. Call it before slots change.
  void set_aside(const Bodies& bodies);
  /// `starts` has the first slot of each region, and then the number of free bodies.
  void begin_regions(std::span<const Slot> starts);

  /// Adds a pair of plain, free balls if both are in `region`. It may be called for several regions at once.
  bool add_within(Region& region, Slot a, Slot b, const Bodies& bodies);
  void add(PieceId a, PieceId b, const Bodies& bodies);
  /// Ends the time in which pairs get back their impulses.
  void forget();

 private:
  struct Remembered {
    BodyId second{};
    std::uint32_t next = 0;
    /// The push in w.
    Row grip;
  };

  bool add_balls(BallBatches& batches, std::span<BallBatches::Colours> used, Slot a, Slot b,
                 const Bodies& bodies) const;

  std::vector<BallBatches::Colours> region_colours_;
  std::vector<BallBatches::Colours> seam_colours_;
  /// For each body a linked list, from 1, of its pressing pairs.
  std::vector<std::uint32_t> remembered_heads_;
  std::vector<Remembered> remembered_balls_{1};
  std::vector<Contact> remembered_others_;
};

}  // namespace wobble::physics
