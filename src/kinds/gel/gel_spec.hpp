#pragma once

#include "kinds/gel/pins.hpp"
#include "kinds/shape/shaped_spec.hpp"
#include "sim/soft/gel.hpp"

namespace wobble {

class Soil;

/// One lattice of a gel. The pieces of a shape share one, unless they start in turn or may overlap.
struct GelPart {
  TopologyPtr topology;
  PieceFilter filter;
  std::vector<PointIndex> pinned;
  /// Only with the colours of an SVG.
  std::shared_ptr<const Decal> decal;
  /// Only with that look.
  std::shared_ptr<const Soil> soil;
};

struct GelSpec : ShapedSpec {
  enum class Show { surface, springs, points, stress };
  enum class Look { plain, soil };

  GelSpec() {
    motion = Motion::dynamic;
    fill = Colour::hex(0xff4f7b);
  }

  std::vector<int> lattice;
  double spacing = 16;
  std::optional<double> thickness;
  int reach = GelMaterial{}.reach;
  double stiffness = GelMaterial{}.stiffness;
  double damping = GelMaterial{}.damping;
  GelMaterial::Volume volume = GelMaterial{}.volume;
  std::optional<double> strength;
  std::vector<Pin> pin;
  bool settle = false;
  double upright = 0;

  std::shared_ptr<const Texture> image;
  Look look = Look::plain;
  Colour grass = Colour::hex(0x6dbb3c);
  double corner_radius = 0;
  Show show = Show::surface;
  double stress_range = 0;
  /// Its default depends on the canvas.
  std::optional<Vec2> legend = Vec2{};

  // These follow from the keys.
  int dimensions = 2;
  /// Its lengths and its topology are those at the largest of its scales, which is this one.
  double built_scale = 1;
  std::vector<GelPart> parts;

  int rank() const { return parts.front().topology->grid.rank(); }
  GelMaterial material() const;
  /// Of its rest shape, against its topology.
  double relative_scale_at(double time) const { return std::clamp(scale_at(time) / built_scale, 0.01, 100.0); }
};

Fields<GelSpec> gel_fields();

}  // namespace wobble
