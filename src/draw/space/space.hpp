#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "base/aabb.hpp"
#include "base/function_ref.hpp"
#include "draw/mesh/mesh.hpp"
#include "draw/space/scenery.hpp"

namespace wobble {

struct Material {
  /// With an alpha below 1 the solid is translucent, and so is its shadow.
  Colour colour = colours::white;
  /// From 0, matte, to 1, with the small bright highlight of something wet.
  double gloss = 0.3;
  /// In the studio: from 0 to 1, where it only reflects, in its own colour.
  double metal = 0;
};

/// What the studio adds to all the solids of an object.
struct Finish {
  double metal = 0;
  /// Of lines along their outlines and creases.
  Colour stroke = colours::transparent;
  double stroke_width = 0;
};

/// What is painted on an ellipsoid, in the space of the unit ball, so that it turns and stretches with it.
struct Markings {
  /// All but the panels of a footbag are seen squarely from +z.
  enum class Pattern { none, panels, beach, stripe, quarters, dot, star };

  Pattern pattern = Pattern::none;
  /// Panels take two and a beach ball three; the others take the first.
  std::array<Colour, 3> inks{colours::white, colours::white, colours::white};
  /// Spans the diameter, upright when seen from +z, and goes through to the back.
  std::shared_ptr<const Texture> picture;
};

/// The unit ball under a transform. It is drawn exactly, not as triangles.
struct Ellipsoid {
  Affine3 from_unit_ball;
  Markings markings;

  static Ellipsoid sphere(Vec3 centre, double radius) {
    return {Affine3::translation(centre) * Affine3::scaling(radius)};
  }
};

/// A convex outline in the xz plane, drawn out from y = 0 to y = 1, under a transform.
struct Prism {
  static constexpr std::size_t max_sides = 6;

  /// Anticlockwise when seen from above. It is borrowed, so it should be a constant.
  std::span<const Vec2> outline;
  Affine3 placement;
  /// Cuts the top's edges off: the shares of the outline's size and of the height that are taken.
  double bevel_width = 0;
  double bevel_height = 0;

  static Prism box(Vec3 centre, Vec3 size, const Rotation& turn = {});
  /// Standing on `foot`, with corners `radius` away along z before the turn.
  static Prism hexagonal(Vec3 foot, double radius, double height, const Rotation& turn = {});
};

struct Capsule {
  Vec3 from;
  Vec3 to;
  double radius = 1;
};

/// Collects the solids of one 3D picture, in any order. A Canvas then draws it as one command.
class Space {
 public:
  struct Solid {
    /// In the studio, what is translucent, glossy and one-sided is glass. Ink is not lit, and casts no shadow.
    enum class Substance : std::uint8_t { plain, glass, ink };

    std::variant<Ellipsoid, Prism, std::shared_ptr<const SolidMesh>> shape;
    /// A mesh's own colours are multiplied by its colour.
    Material material;
    /// Of translucent solids with the same number, which are consecutive, only the nearest surface shows.
    std::size_t group = 0;
    Substance substance = Substance::plain;
    /// The part of its colour's alpha that is a fade, not clarity.
    float opacity = 1;
    /// Of glass: about how far it is through its middle.
    float thickness = 0;

    bool is_opaque() const;

    /// A box round it, once it is transformed.
    Aabb bounds(const Affine3& transform = {}) const;
  };

  explicit Space(const Scenery& scenery) : scenery_(scenery) {}

  void add(const Ellipsoid& ellipsoid, const Material& material);
  void add(const Prism& prism, const Material& material);
  void add(const Capsule& capsule, const Material& material);
  void add(SolidMesh mesh, double gloss);

  /// Fades what `contents` adds as one object: its parts do not show through each other.
  void group(double opacity, FunctionRef<void()> contents);

  /// Gives what `contents` adds a finish.
  void finished(const Finish& finish, FunctionRef<void()> contents);

  SolidMesh mesh_of(const Capsule& capsule) const;

  /// How many facets a quarter circle needs there.
  int steps_for_arc(Vec3 centre, double radius) const;

  const Scenery& scenery() const { return scenery_; }
  std::span<const Solid> solids() const { return solids_; }

 private:
  void add(Solid solid);

  Scenery scenery_;
  std::vector<Solid> solids_;
};

}  // namespace wobble
