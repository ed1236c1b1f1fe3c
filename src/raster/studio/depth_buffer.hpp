// A picture's depths at half its size, and the ambient occlusion that they suggest.
#pragma once

#include "raster/filter/plane.hpp"
#include "raster/mesh/prepared_mesh.hpp"

namespace wobble::mesh {

enum class Seen { opaque_solids, everything };

/// The nearness at each texel; 0 where nothing is seen.
Plane depth_buffer_of(const PreparedMesh& view, Size picture, Seen seen);

/// A texel's offset, which is never upwards. It stands for the opposite one too.
struct OcclusionTap {
  int across = 0;
  int down = 0;
  float length = 0;
};
using OcclusionTaps = std::array<std::array<OcclusionTap, 16>, 3>;

/// The depth buffer of the opaque solids, with the low byte of each nearness replaced: it is how much of the
/// surroundings other solids hide there. `focal_length` is in the picture's pixels.
Plane occlusion_buffer_of(const PreparedMesh& view, Size picture, double focal_length);

}  // namespace wobble::mesh
