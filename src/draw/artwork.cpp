#include "draw/artwork.hpp"

namespace wobble {

Region Artwork::Shape::region(double tolerance, const Aabb& window) const {
  const double own = tolerance / std::max({length(placement.x_axis), length(placement.y_axis), 1e-30});
  std::vector<Contour> contours = stroke ? contours_of(path, *stroke, own) : contours_of(path, own);
  return Region(clipped_to(transformed(std::move(contours), placement), window), stroke ? FillRule::nonzero : rule);
}

Aabb Artwork::Shape::bounds(const Affine& transform, bool with_stroke) const {
  const Affine whole = transform * placement;
  const Aabb own = tight_bounds(path.transformed(whole));
  const Vec3 rim = with_stroke && stroke ? to_vec3(reach_of(whole) * stroke->reach()) : Vec3{};
  return {own.min - rim, own.max + rim};
}

Aabb Artwork::Group::bounds(const Affine& transform, bool with_strokes) const {
  Aabb box;
  for (const Shape& shape : shapes) box.include(shape.bounds(transform, with_strokes));
  for (const Group& group : groups) box.include(group.bounds(transform, with_strokes));
  return box;
}

Artwork::Group Artwork::Group::near(const Aabb& box, const Affine& transform) const {
  Group kept{.opacity = opacity};
  std::ranges::copy_if(shapes, std::back_inserter(kept.shapes),
                       [&](const Shape& shape) { return shape.bounds(transform).meets(box); });
  for (const Group& group : groups) {
    if (Group inner = group.near(box, transform); !inner.empty()) kept.groups.push_back(std::move(inner));
  }
  if (!kept.empty()) kept.clip = clip;
  return kept;
}

void Artwork::Group::draw(Canvas canvas) const {
  const auto contents = [&](Canvas inside) {
    for (const Shape& shape : shapes) {
      const Canvas placed = inside.transformed(shape.placement);
      shape.stroke ? placed.stroke(shape.path, *shape.stroke, shape.paint)
                   : placed.fill(shape.path, shape.paint, shape.rule);
    }
    for (const Group& group : groups) group.draw(inside);
  };
  canvas.group(opacity, [&](Canvas faded) { clip ? faded.clip(clip->path, contents, clip->rule) : contents(faded); });
}

Region Artwork::Group::silhouette(double tolerance, const Aabb& window) const {
  const Region shown = clip ? Region(clipped_to(contours_of(clip->path, tolerance), window), clip->rule) : Region();
  if (clip && shown.empty()) return {};
  // What lies far outside a clip would cost time, and coarsen the grid that regions are worked out on.
  const Aabb seen = clip ? shown.bounds().grown(tolerance) : window;
  std::vector<Region> regions;
  regions.reserve(shapes.size() + groups.size());
  for (const Shape& shape : shapes) regions.push_back(shape.region(tolerance, seen));
  for (const Group& group : groups) regions.push_back(group.silhouette(tolerance, seen));
  const Region all = Region::union_of(regions);
  return clip ? all.within(shown) : all;
}

std::vector<Artwork::Group> Artwork::Group::parts() const {
  if (!shapes.empty()) return {*this};
  std::vector<Group> found = groups.size() == 1 ? groups.front().parts() : groups;
  if (!clip && opacity == 1) return found;
  for (Group& part : found) part = {.groups = {std::move(part)}, .opacity = opacity, .clip = clip};
  return found;
}

}  // namespace wobble
