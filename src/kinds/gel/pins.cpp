#include "kinds/gel/pins.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "draw/space/affine3.hpp"
#include "kinds/gel/gel_spec.hpp"
#include "kinds/gel/joins.hpp"
#include "schema/types.hpp"

namespace wobble {
namespace {

class Pinner {
 public:
  Pinner(GelSpec& spec, const BodyState& start)
      : parts_(spec.parts),
        rank_(spec.rank()),
        spacing_(spec.spacing),
        to_scene_(Affine3::translation(start.position) *
                  Affine3::rotation(start.orientation * Rotation::about({0, 0, 1}, start.angle)) *
                  Affine3::scaling(1 / spec.built_scale)) {}

  /// The gel's own side that faces most nearly that way, so that a tilted block is held along an edge.
  void hold(Vec3 outwards) {
    const Vec3 own = to_scene_.transposed().map_vector(outwards);
    int axis = 0;
    for (int other = 1; other < rank_; ++other) {
      if (std::abs(own[other]) > std::abs(own[axis])) axis = other;
    }
    // All of a level string is its top.
    const double sign = std::abs(own[axis]) < 1e-9 ? 0 : std::copysign(1.0, own[axis]);
    const Aabb whole = outline_bounds({});
    const double furthest = std::max(whole.min[axis] * sign, whole.max[axis] * sign);
    hold_outline([&](Vec3 place) { return place[axis] * sign >= furthest - spacing_ / 4; });
  }

  void hold(const Aabb& area) {
    const Aabb generous = area.grown(spacing_ * 1e-4);
    bool holds_any = hold_outline([&](Vec3 place) { return generous.contains(to_scene_ * place); });
    for (GelPart& part : parts_) {
      const Grid& grid = part.topology->grid;
      for (PointIndex point = 0; point < grid.size(); ++point) {
        if (!generous.contains(to_scene_ * grid.rest_position(point)) || !are_joined(*part.topology, point, {}))
          continue;
        part.pinned.push_back(point);
        holds_any = true;
      }
    }
    if (holds_any) return;
    const Aabb whole = outline_bounds(to_scene_);
    const auto corner = [&](Vec3 v) {
      const std::string depth = whole.min.z == 0 && whole.max.z == 0 ? "" : fmt::format(", {:.6g}", v.z);
      return fmt::format("[{:.6g}, {:.6g}{}]", v.x, v.y, depth);
    };
    throw InputError(
        fmt::format("this 'pin' area holds none of the gel's points, which are {} px apart from {} to {} "
                    "in the scene; move or widen it",
                    spacing_, corner(whole.min), corner(whole.max)));
  }

 private:
  Aabb outline_bounds(const Affine3& transform) const {
    Aabb box;
    for (const GelPart& part : parts_) {
      for (const Anchor& vertex : part.topology->collision_mesh.vertices)
        box.include(transform * part.topology->grid.rest_position(vertex));
    }
    return box;
  }

  /// A place on an outline stays put only if all the points that carry it do. Returns whether any `is_held`.
  bool hold_outline(FunctionRef<bool(Vec3)> is_held) {
    bool holds_any = false;
    for (GelPart& part : parts_) {
      for (const Anchor& vertex : part.topology->collision_mesh.vertices) {
        if (!is_held(part.topology->grid.rest_position(vertex))) continue;
        const Blend blend = part.topology->grid.blend(vertex);
        part.pinned.insert(part.pinned.end(), blend.points.begin(), blend.points.begin() + blend.count);
        holds_any = true;
      }
    }
    return holds_any;
  }

  std::span<GelPart> parts_;
  int rank_;
  double spacing_;
  Affine3 to_scene_;
};

/// Whether it is one area, and not a list of them.
bool is_area(const Node& node) {
  return node.is_list() && !node.children.empty() && node.children[0]->is_list() &&
         !node.children[0]->children.empty() && node.children[0]->children[0]->is_scalar();
}

}  // namespace

void pin_parts(GelSpec& spec, const BodyState& start, Reader& reader) {
  Pinner pinner(spec, start);
  for (const Pin& pin : spec.pin) {
    reader.diagnostics.attempt(pin.place, [&] { std::visit([&](const auto& what) { pinner.hold(what); }, pin.holds); });
  }
  for (GelPart& part : spec.parts) {
    std::ranges::sort(part.pinned);
    part.pinned.erase(std::unique(part.pinned.begin(), part.pinned.end()), part.pinned.end());
  }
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
