#include "kinds/shape/shaped_spec.hpp"

#include <fmt/core.h>

#include "assets/mask.hpp"

namespace wobble {

std::size_t ShapedSpec::pieces_started(std::size_t pieces, double time) const {
  while (pieces > 1 && stagger > 0 && !has_started(pieces - 1, time)) --pieces;
  return pieces;
}

PieceFilter ShapedSpec::filter_at(PieceFilter written, double time) const {
  if (goal && Goal{.strength = goal->strength.at(time)}.is_firm()) written.passed = ~std::uint64_t{0};
  return written;
}

Aabb ShapedSpec::room_for_later_pieces(const Transform& to_world, double built_scale) const {
  if (stagger == 0) return {};
  BodyState state{.position = position.at(start)};
  turn(state, 3, angle.at(start), {});
  return to_world.to_world(Transform(state, false, largest_own_scale() / built_scale).to_world(frame));
}

Figure ShapedSpec::take_figure(const FigureOptions& options, bool is_filled, const Written& written) {
  if (int{size.has_value()} + int{shape->size.has_value()} + int{shape->hills && shape->hills->size} > 1)
    throw Diagnostic(written.place("shape"), "this shape is given a 'size' more than once; keep one");
  if (size) shape->size = size;
  const Context& context = written.context();
  Figure figure = figure_of(*shape, context, options);
  frame = figure.frame;

  has_own_colours = shape->svg && !is_filled;
  if (has_own_colours) fill = figure.flat()->decal->mean_colour();
  if (shape->mask && !is_filled)
    fill = Fill(Fill::Photo{std::make_shared<const Texture>(colours_of_mask(*shape->mask)), Fill::Photo::Fit::stretch});

  if (has_position) return figure;
  if (!shape->polygon.empty()) position = Vec3{};
  if (shape->hills && !context.nesting.group) {
    const Vec2 canvas = context.size.extent();
    position = context.flat() ? Vec3{canvas.x / 2, canvas.y - frame.max.y} : Vec3{0, frame.max.y};
  }
  return figure;
}

void ShapedSpec::check_stagger(std::size_t pieces, const Written& written) const {
  if (stagger == 0) return;
  if (pieces == 1) return written.no_effect("stagger", "on one piece", "give its 'shape' several with 'pieces'");
  const double last = start_of(pieces - 1);
  if (last < end) return written.reader().note_onset(written.place("stagger"), last, "the last piece starts");
  written.warn("stagger", fmt::format("the last of its {} pieces would start at {:.4g} s, when it is gone; lower "
                                      "'stagger', or make 'end' later",
                                      pieces, last));
}

Fields<ShapedSpec> shaped_fields() {
  return Fields<ShapedSpec>()
      .include(body_fields())
      .add("size", &ShapedSpec::size, types::shape_size(), "The same as the `size` in its `shape`.")
      .add("stagger", &ShapedSpec::stagger, types::time(),
           "Each piece of its `shape` starts this much after the last, in reading or document order.");
}

}  // namespace wobble
