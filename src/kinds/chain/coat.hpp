#pragma once

#include <array>

#include "kinds/chain/body.hpp"
#include "kinds/chain/chain_spec.hpp"

namespace wobble::chain {

/// The colours of one creature, and the painting of its body.
class Coat {
 public:
  /// `creature` must outlive this.
  explicit Coat(const Creature& creature);

  Colour body() const { return body_; }
  /// The colour that the scene gives to fins and the like, or else `natural`.
  Colour fin(Colour natural) const;
  /// What shadows on it tend to.
  Colour dusk() const;
  /// The body's own paint, with a gradient or picture laid from tail to head.
  Paint paint() const;

  /// Fills, marks, shades and strokes the body, with the head on top where it crosses itself. `details` is drawn on
  /// each piece, above the markings and under the shading.
  void dress(const Body& body, Canvas canvas, Canvas::Drawing details) const;
  void dress(const Body& body, Canvas canvas) const;

  /// Draws the scene's `stroke`, if it has one, `widths` times as wide.
  void stroke(const Path& path, Canvas canvas, double widths = 1) const;

  /// An eye on each side of the head, `aside` as a share of the half width.
  void draw_eyes(const Body& body, Canvas canvas, double along, double aside, double radius, Colour iris,
                 double pupil_width) const;

 private:
  const Creature* creature_;
  Colour body_;
  /// The main colour of its markings, and the accent.
  std::array<Colour, 2> marks_;
};

}  // namespace wobble::chain
