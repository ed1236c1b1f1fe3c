#include "raster/mesh/prepared_mesh.hpp"

#include <variant>

#include "raster/mesh/faceting.hpp"
#include "raster/mesh/tile.hpp"

namespace wobble {
PreparedMesh::PreparedMesh(const FlatMesh& mesh, const Affine& to_pixels, Size picture)
    : tiles_(mesh::facets_of(mesh, to_pixels, picture), picture, mesh::tile_width_bits, mesh::tile_height_bits),
      continuous_(mesh.triangle_colours.empty() && !mesh.folds) {}

PreparedMesh::PreparedMesh(const Space& space, const Affine& to_pixels, Size picture)
    : PreparedMesh(space, mesh::Projection::of(space.scenery(), to_pixels, picture)) {}

PreparedMesh::PreparedMesh(const Space& space, const mesh::Projection& projection)
    : tiles_(mesh::facets_of(space.solids(), projection), projection.size, mesh::tile_width_bits,
             mesh::tile_height_bits),
      lighting_(std::in_place, space, projection) {}

void PreparedMesh::paint(const PixelBox& box, const Band& band) const {
  for_each_tile(box, band,
                [&](const mesh::TileJob& job) { (continuous_ ? mesh::draw_continuous_tile : mesh::draw_tile)(job); });
}

void PreparedMesh::for_each_tile(const PixelBox& box, const Band& band,
                                 FunctionRef<void(const mesh::TileJob&)> draw) const {
  using mesh::tile_width;
  const bool has_floor = lighting_ && lighting_->ground;
  const int top = band.box.top;
  for (int column = box.left / tile_width; column * tile_width < box.right; ++column) {
    const auto facets = tiles_.at(column, top / mesh::tile_height);
    if (facets.empty() && !has_floor) continue;
    const PixelBox tile{column * tile_width, top, (column + 1) * tile_width, top + mesh::tile_height};
    const PixelBox wanted = tile.within({Band::round_down(box.left), box.top, box.right, box.bottom});
    draw({tile, wanted, facets, lighting_ ? &*lighting_ : nullptr, band});
  }
}

std::vector<PreparedMesh> prepare_meshes(const DisplayList& list) {
  std::vector<PreparedMesh> prepared;
  prepared.reserve(list.meshes().size());
  for (const PlacedMesh& mesh : list.meshes()) {
    std::visit([&](const auto& contents) { prepared.emplace_back(*contents, mesh.to_pixels, list.size()); },
               mesh.contents);
  }
  return prepared;
}

}  // namespace wobble
