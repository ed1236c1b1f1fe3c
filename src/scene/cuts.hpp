// Jumps, which motion blur must not smear into double exposures.
#pragma once

#include <vector>

#include "scene/snapshot.hpp"

namespace wobble {

/// Whether the whole picture jumps between two clip times, given in either order: the camera, what it follows without
/// a lag, the background or the light.
bool picture_cuts(const Scene& scene, Rational from, Rational to);

/// For each object, whether between them it appears or leaves, or jumps in its place, angle, opacity or fill.
std::vector<bool> objects_that_cut(const Scene& scene, Rational from, Rational to);
/// The same for each object of a frame, between it and one of its samples, with what rules have done in between.
std::vector<bool> objects_that_cut(const Snapshot& sample, const Snapshot& frame);

}  // namespace wobble
