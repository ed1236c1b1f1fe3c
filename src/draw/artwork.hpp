#pragma once

#include <optional>

#include "draw/canvas.hpp"
#include "draw/region/region.hpp"

namespace wobble {

/// A vector picture, such as an SVG file holds, with all its styles, units and references settled. It has y down.
struct Artwork {
  /// A path that is filled, or else stroked.
  struct Shape {
    Path path;
    /// From the coordinates of its path, paint and stroke to the artwork's.
    Affine placement;
    Paint paint;
    FillRule rule = FillRule::nonzero;
    std::optional<Stroke> stroke;

    /// What it paints within `window`, in the artwork's coordinates.
    Region region(double tolerance, const Aabb& window = Aabb::everywhere()) const;
    /// Round it under a further transform: with room for its stroke, or round its path alone.
    Aabb bounds(const Affine& transform, bool with_stroke = true) const;
  };

  struct Clip {
    /// In the artwork's coordinates.
    Path path;
    FillRule rule = FillRule::nonzero;
  };

  /// Its shapes and then its groups are drawn in order, and are clipped and faded as one.
  struct Group {
    std::vector<Shape> shapes;
    std::vector<Group> groups;
    double opacity = 1;
    std::optional<Clip> clip;

    bool empty() const { return shapes.empty() && groups.empty(); }
    void draw(Canvas canvas) const;
    /// That of its shapes, whatever the clips leave of them.
    Aabb bounds(const Affine& transform, bool with_strokes = true) const;
    /// Without the shapes that `transform` takes clear of a box.
    Group near(const Aabb& box, const Affine& transform) const;
    /// All that it paints within `window`, however faintly.
    Region silhouette(double tolerance, const Aabb& window = Aabb::everywhere()) const;
    /// Its top groups, or those of the first group in it that has several, each with the clips and opacity round it.
    std::vector<Group> parts() const;
  };

  /// It lies between the origin and this corner.
  Vec2 size;
  Group root;
};

}  // namespace wobble
