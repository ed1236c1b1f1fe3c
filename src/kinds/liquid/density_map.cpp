#include "kinds/liquid/density_map.hpp"

#include <algorithm>
#include <array>

#include "base/math.hpp"

namespace wobble {
namespace {

constexpr int blob_nodes = 2 * DensityMap::reach;
using BlobProfile = std::array<float, blob_nodes>;

/// The triweight kernel, which is nearly a Gaussian, so that the product of two is nearly round. It is tabulated by
/// the centre's place between two nodes.
constexpr int blob_phases = 64;
constexpr std::array<BlobProfile, blob_phases> blob_profiles = [] {
  std::array<BlobProfile, blob_phases> profiles{};
  for (int phase = 0; phase < blob_phases; ++phase) {
    for (int i = 0; i < blob_nodes; ++i) {
      const double bell = 1 - square((i + 1 - DensityMap::reach - (phase + 0.5) / blob_phases) / DensityMap::reach);
      profiles[phase][i] = static_cast<float>(35.0 / 32 / DensityMap::reach * bell * bell * bell);
    }
  }
  return profiles;
}();

}  // namespace

DensityMap::DensityMap(const Aabb& area, double pitch)
    : pitch_(pitch),
      origin_(Vec2{std::floor(area.min.x / pitch) - 2 * reach, std::floor(area.min.y / pitch) - 2 * reach} * pitch),
      columns_(static_cast<int>(area.size().x / pitch) + 4 * reach + 3),
      rows_(static_cast<int>(area.size().y / pitch) + 4 * reach + 3),
      values_(static_cast<std::size_t>(columns_) * rows_) {}

bool DensityMap::holds(Vec2 place) const {
  return place.x >= reach && place.y >= reach && place.x < columns_ - reach - 1 && place.y < rows_ - reach - 1;
}

void DensityMap::add(Vec2 centre, float amount) {
  const Vec2 place = to_nodes(centre);
  if (!holds(place)) return;
  const auto x = static_cast<std::size_t>(place.x * blob_phases);
  const auto y = static_cast<std::size_t>(place.y * blob_phases);
  const BlobProfile across = blob_profiles[x % blob_phases];
  float* row = &values_[(y / blob_phases + 1 - reach) * columns_ + x / blob_phases + 1 - reach];
  for (const float down : blob_profiles[y % blob_phases]) {
    for (int i = 0; i < blob_nodes; ++i) row[i] += across[i] * (down * amount);
    row += columns_;
  }
}

void DensityMap::add(Vec2 from, Vec2 to, double radius, double height) {
  from = to_nodes(from);
  to = to_nodes(to);
  radius = std::min(radius / pitch_, reach - 1.0);
  if (!holds(from) || !holds(to)) return;
  const Aabb box = Aabb::between(to_vec3(from), to_vec3(to)).grown(radius);
  for (int y = static_cast<int>(box.min.y) + 1; y <= box.max.y; ++y) {
    for (int x = static_cast<int>(box.min.x) + 1; x <= box.max.x; ++x) {
      const Vec2 node{1.0 * x, 1.0 * y};
      const Vec2 apart = node - nearest_on_segment(from, to, node);
      values_[static_cast<std::size_t>(y) * columns_ + x] +=
          static_cast<float>(height * square(saturate(1 - dot(apart, apart) / square(radius))));
    }
  }
}

float DensityMap::at(Vec2 point) const {
  const Vec2 place = to_nodes(point);
  if (!holds(place)) return 0;
  const auto x = static_cast<int>(place.x);
  const auto y = static_cast<int>(place.y);
  const float* top = &values_[static_cast<std::size_t>(y) * columns_ + x];
  const auto along = [&](const float* row) { return mix<double>(row[0], row[1], place.x - x); };
  return static_cast<float>(mix(along(top), along(top + columns_), place.y - y));
}

/// A line is followed from side to side of the squares, as a pair of nodes: one above the level, on its right, and one
/// below it. Each line passes somewhere between a node and the one on its left, and is begun there.
std::vector<Contour> DensityMap::contours(float level) const {
  std::vector<Contour> lines;
  std::vector<bool> passed(values_.size());
  const auto node_of = [&](std::ptrdiff_t index) {
    const auto [y, x] = std::div(index, std::ptrdiff_t{columns_});
    return Vec2{static_cast<double>(x), static_cast<double>(y)};
  };
  for (std::ptrdiff_t start = 1; start < std::ssize(values_); ++start) {
    if (values_[start] <= level || values_[start - 1] > level || passed[start]) continue;
    Contour& line = lines.emplace_back();
    std::ptrdiff_t inside = start;
    std::ptrdiff_t outside = start - 1;
    do {
      const std::ptrdiff_t across = inside - outside;
      if (across == 1) passed[inside] = true;
      const double share = (level - values_[outside]) / (values_[inside] - values_[outside]);
      line.push_back(origin_ + mix(node_of(outside), node_of(inside), share) * pitch_);

      const std::ptrdiff_t ahead = across == 1 ? -columns_ : across == -1 ? columns_ : across / columns_;
      const float right = values_[inside + ahead];
      const float left = values_[outside + ahead];
      // At a saddle, the mean of the square decides.
      if (left > level && (right > level || (left + values_[inside]) + (right + values_[outside]) > 4 * level)) {
        inside = outside + ahead;
      } else if (right > level) {
        inside += ahead;
        outside += ahead;
      } else {
        outside = inside + ahead;
      }
    } while (inside != start || outside != start - 1);
  }
  return lines;
}

}  // namespace wobble
