#include "sim/soft/gel.hpp"

namespace wobble {

void GelState::approach(const GelState& next, double share) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (next.exists[i] == 0) continue;
    points[i] = mix(points[i], next.points[i], share);
    strains[i] = static_cast<float>(mix<double>(strains[i], next.strains[i], share));
  }
  // With material gone, the sums jump.
  if (topology != next.topology) return;
  position = mix(position, next.position, share);
  velocity = mix(velocity, next.velocity, share);
  bounds = mix(bounds, next.bounds, share);
  volume = mix(volume, next.volume, share);
  stress = mix(stress, next.stress, share);
}

}  // namespace wobble
