#include "assets/decal.hpp"
#include "assets/svg/svg.hpp"
#include "draw/mesh/extrusion.hpp"
#include "fuzzers/fuzzer.hpp"

void wobble::fuzzing::try_input(std::string_view bytes) {
  const Artwork artwork = parse_svg(bytes, "art.svg").artwork;
  require(is_finite(artwork.size) && artwork.size.x > 0 && artwork.size.y > 0, "it has a size");
  picture_within({{}, to_vec3(artwork.size)}, {32, 32}, [&](Canvas canvas) { artwork.root.draw(canvas); });

  const double scale = 256 / length(artwork.size);
  const Region silhouette(transformed(artwork.root.silhouette(0.2 / scale).contours(), Affine::scaling(scale)));
  const FlatMesh mesh = silhouette.triangles();
  double area = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const double own = cross(mesh.points[b] - mesh.points[a], mesh.points[c] - mesh.points[a]) / 2;
    require(own >= 0, "each triangle is clockwise");
    area += own;
  }
  require(std::abs(area - silhouette.area()) < 0.01 + 1e-4 * perimeter_of(silhouette.contours()),
          "the triangles cover the silhouette");
  for (const Vec3 point : extrusion_of(silhouette, 20, 2).points) require(is_finite(point), "its extrusion is finite");
}
