#include "raster/prepared_outlines.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace wobble {
namespace {

ChainShape add_chains(const PlacedOutline& outline, const DisplayList& list, ChainStore& store) {
  const Polylines& lines = list.outlines().lines();
  const auto& [to_pixels, stroke, tolerance, rule] = outline.style;
  if (!stroke) {
    ChainShape shape = store.add(lines, outline.part, to_pixels, list.size());
    shape.rule = rule;
    return shape;
  }
  thread_local Polylines edges;
  outline_stroke(lines, outline.part, *stroke, tolerance, edges);
  return store.add(edges, edges.whole(), to_pixels, list.size());
}

}  // namespace

void PreparedOutlines::prepare(const DisplayList& list) {
  constexpr std::size_t points_worth_a_thread = 1000;
  const std::span<const PlacedOutline> outlines = list.outlines().all();
  const std::size_t runs =
      std::min<std::size_t>(list.outlines().lines().points().size() / points_worth_a_thread + 1, 8 * thread_count());
  if (stores_.size() < runs) stores_.resize(runs);
  shapes_.resize(outlines.size());
  parallel_for(runs, [&](std::size_t run) {
    stores_[run].clear();
    for (std::size_t i = run * outlines.size() / runs; i < (run + 1) * outlines.size() / runs; ++i) {
      shapes_[i] = add_chains(outlines[i], list, stores_[run]);
    }
  });
}

}  // namespace wobble
