#include "kinds/ball/deformation.hpp"

#include <algorithm>
#include <cmath>

namespace wobble {
namespace {

Vec3 scaled_along(Vec3 v, Vec3 axis, double factor, int dimensions) {
  if (factor == 1) return v;
  const Vec3 along = axis * dot(v, axis);
  return along * factor + (v - along) / (dimensions == 2 ? factor : std::sqrt(factor));
}

}  // namespace

Deformation Deformation::of(const BallSpec& spec, const BodyState& state, const Hit& hit, double radius, double time) {
  Deformation result;
  const double stretch = std::max(spec.stretch.at(time), 0.0);
  if (stretch > 0) {
    result.stretch_axis = normalized(state.velocity);
    result.elongation = std::min(1 + stretch * length(state.velocity) / 1000, spec.max_stretch);
  }

  const double age = std::max(time - hit.time, 0.0);
  const double squash = std::clamp(spec.squash.at(time), 0.0, 0.99);
  if (squash == 0 || age > spec.recover + time_slack) return result;

  // The squash springs back fast and eases into the stretch. Blending the exponents keeps the area throughout.
  const double strength = std::min(hit.speed / full_hit_speed, 1.0);
  const double hold = age <= time_slack ? 1 : square(1 - saturate(age / spec.recover));
  result.squash_axis = hit.normal;
  result.thickness = power(1 - squash * strength, hold);
  result.elongation = power(result.elongation, 1 - hold * saturate(4 * strength));  // a touch does not end a stretch
  result.shift = hit.normal * (-radius * (1 - result.thickness));
  return result;
}

Vec3 Deformation::apply(Vec3 offset, int dimensions) const {
  return scaled_along(scaled_along(offset, squash_axis, thickness, dimensions), stretch_axis, elongation, dimensions);
}

}  // namespace wobble
