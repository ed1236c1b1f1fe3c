#pragma once

#include "kinds/common/body_spec.hpp"
#include "kinds/shape/figure.hpp"

namespace wobble {

/// What gels and solids share.
struct ShapedSpec : BodySpec {
  std::optional<ShapeSpec> shape;
  std::optional<ShapeSize> size;
  double stagger = 0;

  /// The rectangle that `fill` covers, around `position`.
  Aabb frame;
  /// An SVG is drawn as it is, and `fill` is its mean colour.
  bool has_own_colours = false;

  void give_way_to_fill(double /*time*/) { has_own_colours = false; }  // NOLINT(*-shadowing-base-method)

  double start_of(std::size_t piece) const { return start + stagger * static_cast<double>(piece); }
  bool has_started(std::size_t piece, double time) const { return has_reached(time, start_of(piece)); }
  /// Out of so many. The first always counts.
  std::size_t pieces_started(std::size_t pieces, double time) const;
  /// Under a firm goal a piece passes through all the others.
  PieceFilter filter_at(PieceFilter written, double time) const;
  /// Round all of it at its start, if it is not all there then. Its `frame` is `built_scale` times as large as written.
  Aabb room_for_later_pieces(const Transform& to_world, double built_scale = 1) const;

  /// For a finishing step: makes the figure of its `shape`, and takes from that its `frame`, its usual position and,
  /// unless it `is_filled` otherwise, its colours. Throws InputError.
  Figure take_figure(const FigureOptions& options, bool is_filled, const Written& written);
  /// For a finishing step: warns of a `stagger` that does nothing, or takes longer than the object lasts.
  void check_stagger(std::size_t pieces, const Written& written) const;
};

/// All but `shape`, which a kind may require.
Fields<ShapedSpec> shaped_fields();

}  // namespace wobble
