#pragma once

#include <optional>
#include <vector>

#include "draw/display_list.hpp"
#include "raster/band.hpp"
#include "raster/mesh/bins.hpp"
#include "raster/mesh/tile.hpp"

namespace wobble {

/// A flat mesh or a 3D scene, made ready to be drawn into one picture. It points into what it was made from.
class PreparedMesh {
 public:
  PreparedMesh(const FlatMesh& mesh, const Affine& to_pixels, Size picture);
  PreparedMesh(const Space& space, const Affine& to_pixels, Size picture);
  PreparedMesh(const Space& space, const mesh::Projection& projection);

  /// Draws the part in `box` over a band. Threads may paint different bands at once.
  void paint(const PixelBox& box, const Band& band) const;

  /// Calls `draw` for each tile there that has anything to show.
  void for_each_tile(const PixelBox& box, const Band& band, FunctionRef<void(const mesh::TileJob&)> draw) const;

 private:
  mesh::Bins tiles_;
  std::optional<mesh::Lighting> lighting_;
  bool continuous_ = false;
};

/// One for each of the list's meshes.
std::vector<PreparedMesh> prepare_meshes(const DisplayList& list);

}  // namespace wobble
