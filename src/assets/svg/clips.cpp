#include "assets/svg/clips.hpp"

namespace wobble::svg {
namespace {

/// The colours that a paint runs through.
std::vector<Colour> colours_in(const Paint& paint) {
  if (const auto* colour = std::get_if<Colour>(&paint)) return {*colour};
  const auto* gradient = std::get_if<Gradient>(&paint);
  if (gradient == nullptr) return {colours::white, colours::transparent};
  std::vector<Colour> all;
  all.reserve(gradient->stops.size());
  for (const ColourStop& stop : gradient->stops) all.push_back(stop.colour);
  return all;
}

struct MaskPainter {
  bool by_alpha;
  double tolerance;
  HardMask mask;

  void paint(const Artwork::Group& group, double opacity, std::optional<Region> window) {
    opacity *= group.opacity;
    if (group.clip) {
      const Region own(contours_of(group.clip->path, tolerance), group.clip->rule);
      window = window ? window->within(own) : own;
    }
    for (const Artwork::Shape& shape : group.shapes) {
      double least = 1;
      double most = 0;
      double cover = 1;
      for (const Colour& colour : colours_in(shape.paint)) {
        const double passed = (by_alpha ? 1 : colour.luma()) * colour.a * opacity;
        least = std::min(least, passed);
        most = std::max(most, passed);
        cover = std::min(cover, colour.a * opacity);
      }
      mask.is_rounded = mask.is_rounded || !(least > 0.98 || (most < 0.02 && cover > 0.98));
      const Region painted = window ? shape.region(tolerance).within(*window) : shape.region(tolerance);
      if (most >= 0.5) {
        mask.region = Region::union_of(std::array{mask.region, painted});
      } else if (cover >= 0.5) {
        mask.region = mask.region.without(painted);
      }
    }
    for (const Artwork::Group& inner : group.groups) paint(inner, opacity, window);
  }
};

}  // namespace

Artwork::Clip clip_of(const Artwork::Group& contents, double tolerance) {
  const Artwork::Group* only = &contents;
  while (!only->clip && only->shapes.empty() && only->groups.size() == 1) only = &only->groups.front();
  if (only->clip || only->shapes.size() != 1) return {path_of(contents.silhouette(tolerance).contours())};
  const Artwork::Shape& shape = only->shapes.front();
  return {shape.path.transformed(shape.placement), shape.rule};
}

HardMask hard_mask_of(const Artwork::Group& contents, bool by_alpha, double tolerance) {
  MaskPainter painter{by_alpha, tolerance};
  painter.paint(contents, 1, {});
  return painter.mask;
}

}  // namespace wobble::svg
