#include <algorithm>
#include <map>

#include "assets/obj.hpp"
#include "fuzzers/fuzzer.hpp"

void wobble::fuzzing::try_input(std::string_view bytes) {
  const SurfaceMesh mesh = parse_obj(bytes, "mesh.obj");
  require(!mesh.triangles.empty(), "there are triangles");
  for (const Vec3 point : mesh.points) require(is_finite(point), "the points are finite");

  // How much more often each edge is passed upwards than downwards.
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> balance;
  for (const Triangle& triangle : mesh.triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t from = triangle[i];
      const std::uint32_t to = triangle[(i + 1) % 3];
      require(from < mesh.points.size(), "each corner is a point");
      balance[std::minmax(from, to)] += from < to ? 1 : -1;
    }
  }
  for (const auto& [edge, excess] : balance)
    require(excess == 0 || !mesh.is_watertight, "a watertight surface is closed and winds one way");
}
