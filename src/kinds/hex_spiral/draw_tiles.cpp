#include "kinds/hex_spiral/draw_tiles.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <utility>

#include "draw/mesh/mesh.hpp"
#include "draw/space/space.hpp"

namespace wobble {
namespace {

using FillBy = HexSpiralSpec::FillBy;

/// The tiles' colours at one time.
class Materials {
 public:
  Materials(const HexSpiralSpec& spec, const Tiles& tiles, double time)
      : spec_(spec), tiles_(tiles), wall_(spec.wall_fill.at(time)), uneven_(spec.jitter.at(time) > 0) {
    const Paint paint = spec.fill.paint(time, {}, {1, 1});
    const auto* gradient = std::get_if<Gradient>(&paint);
    stops_ = gradient != nullptr ? gradient->stops : std::vector<ColourStop>{{0, spec.fill.colour(time)}};
  }

  Colour of(int tile, double arrival) const {
    Colour colour = tile >= spec_.first_wall() ? wall_ : along_gradient(share_of(tile));
    if (uneven_) {
      const double relief = (tiles_.luck(tile) - 0.5) * 0.16;
      colour = relief > 0 ? colour.lighter(relief) : colour.darker(-relief);
    }
    // New tiles glow, which draws the eye along the spiral.
    return colour.lighter(0.75 * square(1 - arrival));
  }

 private:
  double share_of(int tile) const {
    if (spec_.fill_by == FillBy::height) return uneven_ ? tiles_.luck(tile) : 0;
    const auto rank = [&](int which) {
      return spec_.fill_by == FillBy::ring ? HexCell::along_spiral(which).ring() : which;
    };
    return static_cast<double>(rank(tile)) / std::max(rank(spec_.first_wall() - 1), 1);
  }

  Colour along_gradient(double share) const {
    const auto next = std::ranges::upper_bound(stops_, share, {}, &ColourStop::at);
    if (next == stops_.begin()) return next->colour;
    const ColourStop& before = next[-1];
    return next == stops_.end() ? before.colour
                                : mix(before.colour, next->colour, (share - before.at) / (next->at - before.at));
  }

  const HexSpiralSpec& spec_;
  const Tiles& tiles_;
  std::vector<ColourStop> stops_;
  Colour wall_;
  bool uneven_;
};

/// The share of a tile's radius that its bevel takes.
double bevel_share(const HexSpiralSpec& spec, const Tiles& tiles, double time) {
  const double width = spec.bevel ? spec.bevel->at(time) * spec.scale_at(time) : tiles.grid_radius() / 10;
  return std::min(saturate(width / (tiles.radius() * std::numbers::sqrt3 / 2)), 0.99);
}

/// In a huge spiral, tiles too small to tell apart are drawn as fewer and larger ones, which saves gigabytes: those in
/// every nth row and column, n times as wide. This gives n for a tile of this radius in the picture.
int coarseness(const HexSpiralSpec& spec, double seen_radius) {
  int n = 1;
  while (spec.tile_count() > 50'000 && n < 16 && seen_radius * n < 1.5) n *= 2;
  return n;
}

bool stands_for_others(HexCell cell, int coarseness) { return cell.q % coarseness == 0 && cell.r % coarseness == 0; }

using Hexagon = std::array<Vec2, 6>;

/// Its corners at a share of their distance. At 1 they are exactly those of the neighbours.
Hexagon hexagon_of(const Tiles& tiles, HexCell cell, double scale, Vec2 shift) {
  Hexagon corners;
  for (int i = 0; i < 6; ++i) corners[i] = tiles.place(mix(cell.centre(), cell.corner(i), scale)).xy() + shift;
  return corners;
}

std::uint32_t add_points(FlatMesh& mesh, const Hexagon& corners) {
  mesh.points.insert(mesh.points.end(), corners.begin(), corners.end());
  return mesh.points.size() - corners.size();
}

void add_quad(FlatMesh& mesh, const std::array<std::uint32_t, 4>& corners, const Colour& colour) {
  mesh.add_quad(corners[0], corners[1], corners[2], corners[3]);
  mesh.triangle_colours.resize(mesh.triangles.size(), colour);
}

/// Returns the number of its first point.
std::uint32_t add_top(FlatMesh& mesh, const Hexagon& corners, const Colour& colour) {
  const std::uint32_t first = add_points(mesh, corners);
  add_quad(mesh, {first, first + 1, first + 2, first + 3}, colour);
  add_quad(mesh, {first + 3, first + 4, first + 5, first}, colour);
  return first;
}

/// Joins a top to the tile's outline with slopes that are lit from the upper left.
void add_bevel(FlatMesh& mesh, std::uint32_t top, const Hexagon& outline, const Colour& colour) {
  const std::uint32_t rim = add_points(mesh, outline);
  for (std::uint32_t i = 0; i < 6; ++i) {
    const std::uint32_t next = (i + 1) % 6;
    const double light = dot(normalized(perpendicular(outline[i] - outline[next])), {-0.5, -0.866});
    add_quad(mesh, {rim + i, rim + next, top + next, top + i},
             light > 0 ? colour.lighter(0.3 * light) : colour.darker(-0.28 * light));
  }
}

}  // namespace

void draw_tiles(Canvas canvas, const HexSpiralSpec& spec, const Tiles& tiles, double time) {
  if (tiles.radius() <= 0) return;
  const double seen_radius = tiles.grid_radius() * canvas.pixels_per_unit();
  const double bevel = seen_radius < 2 ? 0 : bevel_share(spec, tiles, time);
  const int coarse = coarseness(spec, seen_radius);
  const bool rises = spec.entrance == HexSpiralSpec::Entrance::rise;
  const Materials materials(spec, tiles, time);
  FlatMesh mesh;
  Path outlines;
  for (int tile = 0; tile < tiles.shown(); ++tile) {
    const HexCell cell = HexCell::along_spiral(tile);
    if (!stands_for_others(cell, coarse)) continue;
    const Vec2 centre = canvas.to_pixels() * tiles.place(cell.centre()).xy();
    const Vec2 reach = Vec2{1, 1} * (3 * seen_radius * coarse);
    if (PixelBox::touched(centre - reach, centre + reach, canvas.list().size()).empty()) continue;

    const double arrival = tiles.arrival(tile);
    const Tiles::Growth growth = tiles.growth(arrival);
    const double scale = coarse * growth.width * tiles.radius() / tiles.grid_radius();
    const Vec2 shift{0, rises ? (1 - growth.height) * tiles.grid_radius() : 0};
    const Colour colour = materials.of(tile, arrival);
    const Hexagon outline = hexagon_of(tiles, cell, scale, shift);
    const std::uint32_t top = add_top(mesh, hexagon_of(tiles, cell, scale * (1 - bevel), shift), colour);
    if (bevel > 0) add_bevel(mesh, top, outline, colour);
    if (spec.stroke && scale > 0) outlines.append(Path::polygon(outline));
  }
  canvas.draw(std::move(mesh));
  if (spec.stroke) canvas.stroke(outlines, {.width = spec.stroke_width_at(time)}, spec.stroke->at(time));
}

void draw_tiles(Space& space, const HexSpiralSpec& spec, const Tiles& tiles, double time) {
  const double bevel = bevel_share(spec, tiles, time);
  const double gloss = spec.gloss.at(time);
  const Viewpoint& eye = space.scenery().viewpoint;
  const double focal_length = eye.focal_length(space.scenery().size.y);
  const Materials materials(spec, tiles, time);
  for (int tile = 0; tile < tiles.shown(); ++tile) {
    const HexCell cell = HexCell::along_spiral(tile);
    const Vec3 centre = tiles.centre(tile);
    const int coarse = coarseness(spec, tiles.grid_radius() * focal_length / length(centre - eye.position));
    if (!stands_for_others(cell, coarse)) continue;

    const double arrival = tiles.arrival(tile);
    const Tiles::Growth growth = tiles.growth(arrival);
    const double radius = coarse * tiles.radius() * growth.width;
    // A tile without height is still a sheet.
    const double height = std::max(tiles.height(tile) * growth.height, 0.01);
    Prism prism = Prism::hexagonal(centre, radius, height, tiles.turn());
    prism.bevel_width = coarse == 1 ? bevel : 0;
    prism.bevel_height = saturate(0.7 * bevel * radius / height);
    space.add(prism, {materials.of(tile, arrival), gloss});
  }
}

}  // namespace wobble
