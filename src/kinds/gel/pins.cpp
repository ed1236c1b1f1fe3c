#include "kinds/gel/pins.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "draw/space/affine3.hpp"
#include "kinds/gel/joins.hpp"
#include "schema/types.hpp"

namespace wobble {
namespace {

class Pinner {
 public:
  Pinner(const Topology& topology, double scale, const BodyState& start)
      : topology_(topology),
        grid_(topology.grid),
        to_scene_(Affine3::translation(start.position) *
                  Affine3::rotation(start.orientation * Rotation::about({0, 0, 1}, start.angle)) *
                  Affine3::scaling(1 / scale)) {}

  /// The gel's own side that faces most nearly that way, so that a tilted block is held along an edge.
  void hold(Vec3 outwards) {
    const Vec3 own = to_scene_.transposed().map_vector(outwards);
    int axis = 0;
    for (int other = 1; other < grid_.rank(); ++other) {
      if (std::abs(own[other]) > std::abs(own[axis])) axis = other;
    }
    // All of a level string is its top.
    const double sign = std::abs(own[axis]) < 1e-9 ? 0 : std::copysign(1.0, own[axis]);
    const auto how_far = [&](const Anchor& vertex) { return grid_.rest_position(vertex)[axis] * sign; };
    const double furthest = how_far(std::ranges::max(topology_.collision_mesh.vertices, {}, how_far));
    for (const Anchor& vertex : topology_.collision_mesh.vertices) {
      if (how_far(vertex) >= furthest - grid_.spacing / 4) hold(vertex);
    }
  }

  void hold(const Aabb& area) {
    const Aabb generous = area.grown(grid_.spacing * 1e-4);
    const std::size_t before = points_.size();
    for (PointIndex point = 0; point < grid_.size(); ++point) {
      if (generous.contains(to_scene_ * grid_.rest_position(point)) && are_joined(topology_, point, {})) {
        points_.push_back(point);
      }
    }
    Aabb whole;
    for (const Anchor& vertex : topology_.collision_mesh.vertices) {
      const Vec3 place = to_scene_ * grid_.rest_position(vertex);
      whole.include(place);
      if (generous.contains(place)) hold(vertex);
    }
    if (points_.size() > before) return;
    const auto corner = [&](Vec3 v) {
      const std::string depth = whole.min.z == 0 && whole.max.z == 0 ? "" : fmt::format(", {:.6g}", v.z);
      return fmt::format("[{:.6g}, {:.6g}{}]", v.x, v.y, depth);
    };
    throw InputError(
        fmt::format("this 'pin' area holds none of the gel's points, which are {} px apart from {} to {} "
                    "in the scene; move or widen it",
                    grid_.spacing, corner(whole.min), corner(whole.max)));
  }

  std::vector<PointIndex> points() && {
    std::ranges::sort(points_);
    points_.erase(std::unique(points_.begin(), points_.end()), points_.end());
    return std::move(points_);
  }

 private:
  /// A place on an outline stays put only if all the points that carry it do.
  void hold(const Anchor& vertex) {
    const Blend blend = grid_.blend(vertex);
    points_.insert(points_.end(), blend.points.begin(), blend.points.begin() + blend.count);
  }

  const Topology& topology_;
  const Grid& grid_;
  Affine3 to_scene_;
  std::vector<PointIndex> points_;
};

/// Whether it is one area, and not a list of them.
bool is_area(const Node& node) {
  return node.is_list() && !node.children.empty() && node.children[0]->is_list() &&
         !node.children[0]->children.empty() && node.children[0]->children[0]->is_scalar();
}

}  // namespace

std::vector<PointIndex> pinned_points(std::span<const Pin> pins, const Topology& topology, double scale,
                                      const BodyState& start, Reader& reader) {
  Pinner pinner(topology, scale, start);
  for (const Pin& pin : pins) {
    reader.diagnostics.attempt(pin.place, [&] { std::visit([&](const auto& what) { pinner.hold(what); }, pin.holds); });
  }
  return std::move(pinner).points();
}

Type<std::vector<Pin>> types::pins() {
  const auto side = choice<Vec3>({{"left", {-1, 0, 0}},
                                  {"right", {1, 0, 0}},
                                  {"top", {0, 1, 0}},
                                  {"bottom", {0, -1, 0}},
                                  {"front", {0, 0, 1}},
                                  {"back", {0, 0, -1}}});
  const Type<Pin> one{any_of({side.form, area().form}), [side](const Node& node, Reader& reader) {
                        if (node.is_list()) return Pin{area().read(node, reader), node.place};
                        Vec3 outwards = side.read(node, reader);
                        if (outwards.z != 0 && reader.context.flat()) {
                          reader.refuse(node, "left, right, top, bottom or an area in a 2D scene");
                        }
                        outwards.y *= reader.context.up().y;
                        return Pin{outwards, node.place};
                      }};
  const auto several = list(one);
  return {any_of({one.form, several.form}), [one, several](const Node& node, Reader& reader) {
            return node.is_scalar() || is_area(node) ? std::vector{one.read(node, reader)} : several.read(node, reader);
          }};
}

}  // namespace wobble
