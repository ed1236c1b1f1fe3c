#include "kinds/gel/gel_colours.hpp"

#include <algorithm>

namespace wobble {

MeshMaterial material_of(const GelSpec& spec, const GelPart& part, const DeformedMesh& deformed, double time,
                         double pixels_per_unit) {
  if (spec.show == GelSpec::Show::stress) {
    std::vector<double> shares = deformed.strains;
    for (double& share : shares) share /= spec.stress_range;
    return MeshMaterial::mapped(stress_colours(), shares);
  }
  if (spec.has_own_colours) return MeshMaterial::painted(part.decal->picture(pixels_per_unit), deformed.written);
  // A paint has y down.
  const Affine upright = Affine::scaling(1, spec.dimensions == 2 ? 1 : -1);
  return MeshMaterial::painted(spec.fill.paint(time, upright * spec.frame.centre().xy(), spec.frame.size().xy()),
                               deformed.written, upright);
}

/// Each is brighter than the one before, so that the order survives in grey.
const std::vector<ColourStop>& stress_colours() {
  static const std::vector<ColourStop> stops{{0, Colour::hex(0x27348b)},   {0.2, Colour::hex(0x6a3bb5)},
                                             {0.4, Colour::hex(0xc2409a)}, {0.6, Colour::hex(0xf8695a)},
                                             {0.8, Colour::hex(0xffb03b)}, {1, Colour::hex(0xfff6a8)}};
  return stops;
}

Colour deepened(const Colour& colour) {
  const double peak = std::max({colour.r, colour.g, colour.b, 1e-3});
  const auto deep = [&](double channel) { return 0.76 * channel * channel / peak; };
  return {deep(colour.r), deep(colour.g), deep(colour.b), colour.a};
}

Colour glowing(const Colour& colour) {
  return {saturate(colour.r * 1.3 + 0.18), saturate(colour.g * 1.3 + 0.18), saturate(colour.b * 1.3 + 0.1), colour.a};
}

}  // namespace wobble
