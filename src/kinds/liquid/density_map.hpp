#pragma once

#include "base/contour.hpp"

namespace wobble {

/// A sum of smooth blobs, sampled on a grid that is fixed in the world, and its level lines.
class DensityMap {
 public:
  /// The blobs' radius, in nodes.
  static constexpr int reach = 4;

  /// It is right within `area`, and falls to 0 beyond. `pitch` is the distance between its nodes.
  DensityMap(const Aabb& area, double pitch);

  /// Adds a blob whose integral is `amount` times the area of one of the grid's squares.
  void add(Vec2 centre, float amount);
  /// Adds a sharper one round a segment. It is `height` in the middle, and 0 from `radius` on.
  void add(Vec2 from, Vec2 to, double radius, double height);
  float at(Vec2 point) const;

  /// By marching squares. They run clockwise on screen round what is above the level.
  std::vector<Contour> contours(float level) const;

 private:
  /// Whether a blob there lies wholly within the nodes that are not on the border.
  bool holds(Vec2 place) const;
  Vec2 to_nodes(Vec2 point) const { return (point - origin_) / pitch_; }

  double pitch_;
  Vec2 origin_;
  int columns_;
  int rows_;
  std::vector<float> values_;
};

}  // namespace wobble
