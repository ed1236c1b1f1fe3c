#pragma once

#include <optional>

#include "assets/obj.hpp"
#include "base/aabb.hpp"

namespace wobble {

/// The generalized winding number of a mesh: the solid angle that its triangles fill, over that of a sphere. It is 1
/// inside a closed surface and 0 outside, and passes smoothly from one to the other across a hole. Far triangles are
/// taken together, as in Barill and others, "Fast winding numbers for soups and clouds" (2018).
class WindingField {
 public:
  explicit WindingField(const SurfaceMesh& mesh);

  /// To within a few hundredths.
  double at(Vec3 point) const;
  /// The share of the way at which a segment first meets a triangle.
  std::optional<double> first_hit(Vec3 from, Vec3 to) const;

 private:
  using Corners = std::array<Vec3, 3>;

  /// Of a bounding volume hierarchy, in depth-first order.
  struct Node {
    Aabb box;
    /// Its triangles as one dipole: their centroid, and the sum of their normals times their areas.
    Vec3 centre;
    Vec3 area;
    double far_squared = 0;
    /// A leaf's triangles. Other nodes have none.
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    /// The node after all its descendants.
    std::uint32_t next = 0;
  };

  void build(std::uint32_t first, std::uint32_t end);

  std::vector<Corners> triangles_;
  std::vector<Node> nodes_;
};

}  // namespace wobble
