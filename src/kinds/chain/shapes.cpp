#include "kinds/chain/shapes.hpp"

namespace wobble::chain {

void add_rounded(Path& path, std::span<const Vec2> corners) {
  path.move_to((corners.back() + corners.front()) / 2);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    path.quad_to(corners[i], (corners[i] + corners[(i + 1) % corners.size()]) / 2);
  }
  path.close();
}

}  // namespace wobble::chain
