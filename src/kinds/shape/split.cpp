#include "kinds/shape/split.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>

#include "assets/mesh_interior.hpp"
#include "base/union_find.hpp"

namespace wobble {
namespace {

/// Each is compared with each other.
constexpr std::size_t most_islands = 20'000;

void require_few_enough(std::size_t count) {
  if (count <= most_islands) return;
  throw InputError(
      fmt::format("this shape has {} separate parts, and the limit is {}; simplify it", count, most_islands));
}

/// A region with its box, which spares most pairs an exact test.
struct Patch {
  Region region;
  Aabb box = region.bounds();
};

std::vector<Patch> islands_in(const Region& region) {
  std::vector<Patch> islands;
  for (Region& island : region.islands()) islands.push_back({std::move(island)});
  require_few_enough(islands.size());
  return islands;
}

/// Row by row, and from left to right in each. Islands whose heights overlap are in one row.
void sort_for_reading(std::vector<Patch>& islands, double down) {
  const auto span_of = [&](const Patch& island) {
    return down > 0 ? std::pair(island.box.min.y, island.box.max.y) : std::pair(-island.box.max.y, -island.box.min.y);
  };
  // No two islands share an edge, so this settles any tie.
  const auto first_edge = [](const Patch& island) {
    const Contour& corners = island.region.contours().front();
    return std::array{corners[0].x, corners[0].y, corners[1].x, corners[1].y};
  };
  std::ranges::sort(islands, {}, [&](const Patch& island) { return std::pair(span_of(island), first_edge(island)); });
  for (auto first = islands.begin(); first != islands.end();) {
    auto end = first + 1;
    for (double bottom = span_of(*first).second; end != islands.end() && span_of(*end).first < bottom; ++end)
      bottom = std::max(bottom, span_of(*end).second);
    std::ranges::sort(first, end, {},
                      [&](const Patch& island) { return std::pair(island.box.min.x, first_edge(island)); });
    first = end;
  }
}

/// The one that holds a point, or whose edge passes within `reach` of it.
std::optional<std::uint32_t> island_at(Vec2 point, std::span<const Patch> islands, double reach) {
  std::optional<std::uint32_t> nearest;
  for (std::uint32_t i = 0; i < islands.size(); ++i) {
    const auto& [region, box] = islands[i];
    if (!box.grown(reach).contains(to_vec3(point))) continue;
    const double distance = region.contains(point) ? 0 : length(nearest_on(region.contours(), point) - point);
    if (distance < reach) std::tie(nearest, reach) = std::pair(i, distance);
  }
  return nearest;
}

/// In the order of their first marks. Islands that have marks of one number become one piece, if they `join`.
std::vector<Patch> gathered(std::span<const Patch> islands, std::span<const OutlineMark> marks, bool join,
                            double tolerance) {
  UnionFind joined(islands.size());
  std::vector<std::size_t> firsts(islands.size(), std::numeric_limits<std::size_t>::max());
  std::map<std::size_t, std::uint32_t> by_number;
  for (const auto& [point, number] : marks) {
    const std::optional<std::uint32_t> island = island_at(point, islands, 10 * tolerance);
    if (!island) continue;
    firsts[*island] = std::min(firsts[*island], number);
    if (join) joined.join(*island, by_number.try_emplace(number, *island).first->second);
  }
  std::vector<std::uint32_t> order(islands.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {}, [&](std::uint32_t island) { return std::pair(firsts[island], island); });

  std::map<std::uint32_t, std::size_t> places;
  std::vector<std::vector<Region>> members;
  for (const std::uint32_t island : order) {
    const auto [place, is_new] = places.try_emplace(joined.group(island), members.size());
    (is_new ? members.emplace_back() : members[place->second]).push_back(islands[island].region);
  }
  std::vector<Patch> pieces;
  pieces.reserve(members.size());
  for (const std::vector<Region>& regions : members) pieces.push_back({Region::union_of(regions)});
  return pieces;
}

/// A path may paint several pieces. So each is drawn through a window that is wide enough to leave its edge alone, and
/// keeps clear of the others.
Path window_for(const Patch& own, std::span<const Patch> all) {
  constexpr double margin = 2;
  std::vector<Region> neighbours;
  for (const Patch& other : all) {
    if (&other != &own && other.box.meets(own.box.grown(2 * margin))) neighbours.push_back(other.region);
  }
  const Region window = own.region.grown(margin);
  if (neighbours.empty()) return path_of(window.contours());
  const Region clear = window.without(Region::union_of(neighbours).grown(margin / 2));
  return path_of(Region::union_of(std::array{clear, own.region}).contours());
}

/// Adds a decal for each of `some`, with only the shapes near it. Halving spares most of them a look at most shapes.
void share_out(const Artwork::Group& artwork, const Affine& placement, std::span<const Patch> some,
               std::span<const Patch> all, std::vector<std::shared_ptr<const Decal>>& decals) {
  Aabb box;
  for (const Patch& patch : some) box.include(patch.box);
  Artwork::Group near = artwork.near(box, placement);
  if (some.size() == 1) {
    decals.push_back(
        std::make_shared<const Decal>(std::move(near), placement, some[0].region.contours(), window_for(some[0], all)));
    return;
  }
  share_out(near, placement, some.first(some.size() / 2), all, decals);
  share_out(near, placement, some.subspan(some.size() / 2), all, decals);
}

std::vector<Piece> pieces_of_outline(const Figure& whole, Split split, double tolerance, double down) {
  const Figure::Flat& flat = *whole.flat();
  Region region(flat.contours);
  if (region.empty()) throw InputError("the shape encloses nothing; give it an area");
  std::vector<Patch> patches;
  if (split == Split::one) {
    patches.push_back({std::move(region)});
  } else {
    patches = islands_in(region);
    sort_for_reading(patches, down);
    patches = gathered(patches, flat.marks, split == Split::glyphs, tolerance);
  }
  std::vector<std::shared_ptr<const Decal>> decals;
  if (flat.decal && patches.size() > 1)
    share_out(flat.decal->artwork(), flat.decal->placement(), patches, patches, decals);
  decals.resize(patches.size(), flat.decal);
  std::vector<Piece> pieces;
  pieces.reserve(patches.size());
  for (std::size_t i = 0; i < patches.size(); ++i) {
    pieces.push_back({{Figure::Flat{patches[i].region.contours(), flat.depth, decals[i]}, whole.frame},
                      std::move(patches[i].region),
                      PieceFilter::of(i)});
  }
  return pieces;
}

bool overlap(const Region& a, const Region& b) {
  return a.contains(b.contours()[0][0]) || b.contains(a.contours()[0][0]) || !a.within(b).empty();
}

std::vector<Piece> pieces_of_artwork(const Figure& whole, double tolerance) {
  const Decal& decal = *whole.flat()->decal;
  const std::vector<Artwork::Group> parts = decal.artwork().parts();
  require_few_enough(parts.size());
  std::vector<Piece> pieces;
  std::vector<Aabb> boxes;
  for (const Artwork::Group& part : parts) {
    Figure::Flat flat = painted_by(part, decal.placement(), tolerance);
    Region region(flat.contours);
    if (region.empty()) continue;
    flat.depth = whole.flat()->depth;
    Piece own{{std::move(flat), whole.frame}, std::move(region), PieceFilter::of(pieces.size())};
    boxes.push_back(own.region.bounds());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const Piece& earlier = pieces[i];
      if (boxes[i].meets(boxes.back()) && !own.filter.passes(earlier.filter) && overlap(own.region, earlier.region))
        own.filter.passed |= earlier.filter.bit;
    }
    pieces.push_back(std::move(own));
  }
  if (pieces.empty()) throw InputError("the shape encloses nothing; give it an area");
  return pieces;
}

/// Prim's algorithm on the gaps between the islands' boxes. `nearest(i, point)` is the nearest place on island i.
std::vector<Bridge> spanning_tree(std::span<const Aabb> boxes, FunctionRef<Vec3(std::size_t, Vec3)> nearest) {
  const auto gap = [&](std::size_t a, std::size_t b) {
    Vec3 apart = absolute(boxes[a].centre() - boxes[b].centre());
    const double between_centres = length(apart);
    for (int axis = 0; axis < 3; ++axis)
      apart[axis] = std::max(apart[axis] - (boxes[a].size()[axis] + boxes[b].size()[axis]) / 2, 0.0);
    return length(apart) + between_centres / 100;
  };
  const auto half_width = [&](std::size_t i) { return std::min(boxes[i].size().x, boxes[i].size().y) / 2; };
  struct Link {
    double gap = Aabb::endless;
    std::size_t from = 0;
    std::size_t to = 0;
  };
  std::vector<Link> waiting;
  for (std::size_t i = 1; i < boxes.size(); ++i) waiting.push_back({.to = i});

  std::vector<Bridge> bridges;
  for (std::size_t latest = 0; !waiting.empty();) {
    for (Link& link : waiting) {
      if (const double own = gap(latest, link.to); own < link.gap) link = {own, latest, link.to};
    }
    const auto best = std::ranges::min_element(waiting, {}, &Link::gap);
    const auto [small, large] = half_width(best->from) < half_width(best->to) ? std::pair(best->from, best->to)
                                                                              : std::pair(best->to, best->from);
    const Vec3 end = nearest(small, nearest(large, boxes[small].centre()));
    bridges.push_back({nearest(large, end), end, half_width(small)});
    latest = best->to;
    waiting.erase(best);
  }
  return bridges;
}

}  // namespace

std::vector<Piece> pieces_of(const Figure& whole, Split split, const Context& context, double tolerance) {
  if (whole.flat() != nullptr) {
    return split == Split::paths ? pieces_of_artwork(whole, tolerance)
                                 : pieces_of_outline(whole, split, tolerance, -context.up().y);
  }
  const auto* mesh = std::get_if<SurfaceMesh>(&whole.form);
  if (mesh == nullptr || split == Split::one) return {{whole}};
  std::vector<Piece> pieces;
  for (SurfaceMesh& island : islands_of(*mesh))
    pieces.push_back({.figure = {std::move(island), whole.frame}, .filter = PieceFilter::of(pieces.size())});
  return pieces;
}

std::vector<Bridge> bridges_of(const Piece& piece) {
  std::vector<Aabb> boxes;
  if (piece.figure.flat() != nullptr) {
    const std::vector<Patch> islands = islands_in(piece.region);
    std::ranges::transform(islands, std::back_inserter(boxes), &Patch::box);
    return spanning_tree(boxes, [&](std::size_t i, Vec3 point) {
      return to_vec3(nearest_on(islands[i].region.contours(), point.xy()));
    });
  }
  const auto* mesh = std::get_if<SurfaceMesh>(&piece.figure.form);
  const std::vector<SurfaceMesh> islands = mesh != nullptr ? islands_of(*mesh) : std::vector<SurfaceMesh>();
  std::ranges::transform(islands, std::back_inserter(boxes), [](const SurfaceMesh& one) { return bounds_of(one); });
  return spanning_tree(boxes, [&](std::size_t i, Vec3 point) {
    return std::ranges::min(islands[i].points, {}, [&](Vec3 own) { return dot(own - point, own - point); });
  });
}

}  // namespace wobble
