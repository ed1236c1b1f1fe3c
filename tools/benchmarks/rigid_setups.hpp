// The 2D scenes that the rigid-body benchmarks give to each engine. The floor is at y = 0, and y points down.
#pragma once

#include <cmath>
#include <vector>

#include "base/random.hpp"
#include "sim/body.hpp"

namespace wobble::bench {

/// A convex shape: a ball if it has no corners, a capsule if it has two, and otherwise a polygon, clockwise on screen.
struct Convex {
  std::vector<Vec2> corners;
  double radius = 0;

  static Convex box(Vec2 half, Vec2 centre = {}) {
    return {{centre - half, centre + Vec2{half.x, -half.y}, centre + half, centre + Vec2{-half.x, half.y}}};
  }
};

struct Setup {
  static constexpr double gravity = 980;

  struct Body {
    Convex shape;
    Vec2 position;
    Angle angle;
  };

  /// The usual width of a body, which is a metre to Box2D.
  double unit = 20;
  double friction = 0.6;
  /// Between the walls, of which one is at x = 0.
  double width = 0;
  std::vector<Body> bodies;
  /// The parts of a kinematic body, round its centre, and the degrees that it turns by each second.
  std::vector<Convex> drum;
  Vec2 drum_centre;
  double drum_spin = 0;
};

/// Fifty loose rows of balls, as wide as the count needs.
inline Setup ball_pile(int count) {
  Setup setup{.unit = 10, .friction = 0.4, .width = 0.21 * count + 10};
  Random random(1);
  const int columns = count / 50;
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    const double x = 5 + 10.5 * (i % columns + 0.5 * (row % 2)) + random.between(0, 0.4);
    setup.bodies.push_back({{.radius = 5}, {x, -5 - 10.5 * row}});
  }
  return setup;
}

/// Boxes that are written at rest.
inline Setup pyramid(int rows) {
  Setup setup{.width = 21.0 * rows + 200};
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i < rows - row; ++i)
      setup.bodies.push_back({Convex::box({10, 10}), {100 + 21 * i + 10.5 * row, -10.0 - 20 * row}});
  }
  return setup;
}

/// Forty rows of tilted boxes that fall into a heap.
inline Setup heap(int count) {
  const int columns = count / 40;
  Setup setup{.width = 30.0 * columns + 10};
  Random random(1);
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    setup.bodies.push_back(
        {Convex::box({10, 10}), {20.0 + 30 * (i % columns), -20.0 - 30 * row}, {random.between(0, 90)}});
  }
  return setup;
}

/// A thousand boxes, balls, capsules and hexagons in a square drum that turns.
inline Setup drum() {
  constexpr double half = 500;
  Setup setup{.width = 4 * half, .drum_centre = {2 * half, -2 * half}, .drum_spin = 20};
  for (const double side : {-half - 20, half + 20}) {
    setup.drum.push_back(Convex::box({half + 40, 20}, {0, side}));
    setup.drum.push_back(Convex::box({20, half}, {side, 0}));
  }
  Convex hexagon;
  for (int i = 0; i < 6; ++i) hexagon.corners.push_back(direction({60.0 * i}) * 11);
  const std::vector<Convex> shapes{Convex::box({10, 10}), {.radius = 10}, {{{-7, 0}, {7, 0}}, 6}, hexagon};
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const int row = i / 32;
    const Vec2 place{-465.0 + 30 * (i % 32), 465.0 - 30 * row};
    setup.bodies.push_back({shapes[random.below(4)], setup.drum_centre + place, {random.between(0, 90)}});
  }
  return setup;
}

}  // namespace wobble::bench
