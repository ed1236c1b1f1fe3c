#include "kinds/ball/scatter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>

#include "base/error.hpp"
#include "base/math.hpp"

namespace wobble {
namespace {

/// Finds the balls near a place, through a hash table of cells as wide as the largest.
class PlacedBalls {
 public:
  PlacedBalls(std::span<const double> radii, double largest, int dimensions)
      : radii_(radii),
        cell_(std::max(2 * largest, 1e-3)),
        depth_(dimensions - 2),
        heads_(std::bit_ceil(2 * radii.size()), -1) {}

  std::vector<Vec3> centres;

  /// Adds the next ball here, if it is clear of the others.
  bool add(Vec3 centre) {
    for (int z = -depth_; z <= depth_; ++z) {
      for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
          if (overlaps(centre, bucket(centre, {x, y, z}))) return false;
        }
      }
    }
    next_.push_back(std::exchange(heads_[bucket(centre, {})], static_cast<int>(centres.size())));
    centres.push_back(centre);
    return true;
  }

 private:
  std::size_t bucket(Vec3 point, std::array<int, 3> step) const {
    constexpr std::array<std::uint64_t, 3> strides{1, 0x9e3779b1, 0x85ebca77};
    std::uint64_t sum = 0;
    for (int axis = 0; axis < 3; ++axis)
      sum += (static_cast<std::int64_t>(std::floor(point[axis] / cell_)) + step[axis]) * strides[axis];
    return sum & (heads_.size() - 1);
  }

  bool overlaps(Vec3 centre, std::size_t bucket) const {
    // Only specks of next to no size crowd a cell like this, and a million of them must not all be compared.
    constexpr int most_compared = 64;
    for (int other = heads_[bucket], i = 0; other >= 0 && i < most_compared; other = next_[other], ++i) {
      const Vec3 apart = centres[other] - centre;
      if (dot(apart, apart) < square(radii_[other] + radii_[centres.size()])) return true;
    }
    return false;
  }

  std::span<const double> radii_;
  double cell_;
  int depth_;
  std::vector<int> heads_;
  std::vector<int> next_;
};

/// As many as find a free place by chance, which fills less than half of an area.
std::vector<Vec3> throw_darts(std::span<const double> radii, double largest, const Aabb& area, int dimensions,
                              Random random) {
  PlacedBalls placed(radii, largest, dimensions);
  for (const double radius : radii) {
    const Aabb room = room_for_centre(area, radius);
    for (int tries = 0; !placed.add(random_point(room, random)); ++tries) {
      if (tries == 300) return std::move(placed.centres);
    }
  }
  return std::move(placed.centres);
}

/// Sites at least `spacing` apart, in rows and layers. Staggered, each sits in the hollows of the one before.
class Packing {
 public:
  Packing(const Aabb& room, double spacing, bool staggered) : room_(room), spacing_(spacing), staggered_(staggered) {}

  /// Stops at the end of the row that makes `enough`. Also lists them if there is a `sites`.
  std::int64_t count(std::int64_t enough, std::vector<Vec3>* sites = nullptr) const {
    const Vec3 step = spacing_ * (staggered_ ? Vec3{1, std::sqrt(3.0) / 2, std::sqrt(2.0 / 3)} : Vec3{1, 1, 1});
    const Vec3 size = room_.size() + Vec3{1e-9, 1e-9, 1e-9};
    std::int64_t total = 0;
    for (int layer = 0; layer * step.z <= size.z && layer < 2 * enough && total < enough; ++layer) {
      const double first_y = staggered_ && layer % 2 == 1 ? step.y / 3 : 0;
      for (int row = 0; first_y + row * step.y <= size.y && row < 2 * enough && total < enough; ++row) {
        const double first_x = staggered_ && (row + layer) % 2 == 1 ? step.x / 2 : 0;
        const auto columns = static_cast<std::int64_t>(std::min(std::floor((size.x - first_x) / step.x) + 1, 1e9));
        total += columns;
        for (std::int64_t column = 0; sites != nullptr && column < columns; ++column) {
          sites->push_back(
              room_.min + Vec3{first_x + static_cast<double>(column) * step.x, first_y + row * step.y, layer * step.z});
        }
      }
    }
    return total;
  }

 private:
  Aabb room_;
  double spacing_;
  bool staggered_;
};

/// Picks sites of the widest packing that has enough, and moves each ball about in the space that leaves it.
std::vector<Vec3> pack(std::span<const double> radii, double largest, const Aabb& room, bool staggered, Random random) {
  const auto wanted = std::ssize(radii);
  double spacing = 2 * largest;
  for (int halving = 0; halving < 16; ++halving) {
    const double wider = spacing + std::ldexp(2 * largest, -halving);
    if (Packing(room, wider, staggered).count(wanted) >= wanted) spacing = wider;
  }
  std::vector<Vec3> sites;
  Packing(room, spacing, staggered).count(2 * wanted, &sites);
  for (int i = 0; i < wanted; ++i) {
    std::swap(sites[i], sites[i + random.below(static_cast<int>(sites.size()) - i)]);
    const double play = (spacing / 2 - radii[i]) / std::sqrt(3.0);
    sites[i] = random_point(Aabb{sites[i], sites[i]}.grown(play), random);
    for (int axis = 0; axis < 3; ++axis) sites[i][axis] = std::clamp(sites[i][axis], room.min[axis], room.max[axis]);
  }
  sites.resize(wanted);
  return sites;
}

}  // namespace

Aabb room_for_centre(const Aabb& area, double radius) {
  Aabb room = area.grown(-radius);
  for (int axis = 0; axis < 3; ++axis) {
    if (room.min[axis] > room.max[axis]) room.min[axis] = room.max[axis] = area.centre()[axis];
  }
  return room;
}

Vec3 random_point(const Aabb& area, Random& random) {
  return {random.between(area.min.x, area.max.x), random.between(area.min.y, area.max.y),
          random.between(area.min.z, area.max.z)};
}

std::vector<Vec3> scatter(std::span<const double> radii, const Aabb& area, int dimensions, Random random) {
  const double largest = std::ranges::max(radii);
  std::vector<Vec3> thrown = throw_darts(radii, largest, area, dimensions, random);
  if (thrown.size() == radii.size()) return thrown;

  const Aabb room = room_for_centre(area, largest);
  auto most = std::ssize(thrown);
  for (const bool staggered : {true, false}) {
    const std::int64_t sites = Packing(room, 2 * largest, staggered).count(std::ssize(radii));
    if (sites >= std::ssize(radii)) return pack(radii, largest, room, staggered, random);
    most = std::max(most, sites);
  }
  throw InputError(
      fmt::format("{} balls do not fit in their area without overlapping, but {} would; lower 'count' or "
                  "'radius', widen 'area', or give a 'rate' to bring them in over time",
                  radii.size(), most));
}

}  // namespace wobble
