#pragma once

#include "kinds/common/actor.hpp"

namespace wobble {

/// A blast that has been set off, and its look: a flash, fire, smoke and debris, each a function of its age.
class Burst {
 public:
  /// The seconds after which nothing of it shows.
  static constexpr double life = 2;
  static constexpr Colour usual_fire = Colour::hex(0xff8a24);

  Burst() = default;
  /// Sets the blast off.
  Burst(const Blast& blast, const Random& random, const StepContext& tick);

  /// Call it on each later tick. On the first it learns what the blast removed.
  void advance(const StepContext& tick);
  bool is_over(double time) const { return time >= time_ + life; }

  /// In 3D it is a billboard, drawn round the origin.
  void draw(const FrameContext& frame, const Colour& fire, Canvas canvas) const;

  static auto members(auto& self) {
    return std::tie(self.blast_, self.time_, self.random_, self.ticket_, self.gravity_, self.wind_, self.under_water_,
                    self.vent_, self.clods_);
  }

 private:
  /// A bit of debris, as it leaves.
  struct Clod {
    Vec2 position;
    Vec2 velocity;
    /// The gel that it was part of, whose colour it has.
    ObjectId owner = ObjectId::none;
  };

  Vec2 centre() const { return blast_.flat ? blast_.centre.xy() : Vec2{}; }
  void break_up(std::span<const Rubble> rubble);
  void draw_smoke(double age, Canvas canvas) const;
  void draw_debris(double age, const Actors& actors, Canvas canvas) const;
  void draw_fire(double age, const Colour& fire, Canvas canvas) const;
  void draw_sparks(double age, const Colour& fire, Canvas canvas) const;
  void draw_flash(double age, const Colour& fire, Canvas canvas) const;

  Blast blast_;
  double time_ = 0;
  Random random_;
  /// The world's number for the blast, until its rubble has been fetched.
  std::optional<std::size_t> ticket_;
  Vec2 gravity_;
  Vec2 wind_;
  bool under_water_ = false;
  /// Away from the ground that it struck. Shorter the more it is buried, and 0 in mid-air.
  Vec2 vent_;
  std::vector<Clod> clods_;
};

}  // namespace wobble
