#include "raster/mesh/bins.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"

namespace wobble::mesh {

Bins::Bins(std::vector<FacetBatch> batches, Size picture, int width_bits, int height_bits)
    : batches_(std::move(batches)),
      columns_(((picture.width - 1) >> width_bits) + 1),
      rows_(((picture.height - 1) >> height_bits) + 1),
      starts_(static_cast<std::size_t>(columns_) * rows_ + 1) {
  // A counting sort, in which each thread takes a run of the batches.
  constexpr std::size_t batches_worth_a_thread = 4;
  const std::size_t runs = std::clamp<std::size_t>(batches_.size() / batches_worth_a_thread, 1, thread_count());
  const std::size_t cells = starts_.size() - 1;
  std::vector<std::size_t> cursors(runs * cells);
  const auto for_each_filing = [&](const auto& visit) {
    parallel_for(runs, [&](std::size_t run) {
      for (std::size_t i = run * batches_.size() / runs; i < (run + 1) * batches_.size() / runs; ++i) {
        for (const Facet& facet : batches_[i].facets) {
          const PixelBox box = facet.box;
          for (int row = box.top >> height_bits; row <= (box.bottom - 1) >> height_bits; ++row) {
            for (int column = box.left >> width_bits; column <= (box.right - 1) >> width_bits; ++column) {
              visit(cursors[run * cells + (row * columns_ + column)], facet);
            }
          }
        }
      }
    });
  };
  for_each_filing([](std::size_t& count, const Facet&) { ++count; });
  std::size_t total = 0;
  for (std::size_t cell = 0; cell < cells; ++cell) {
    for (std::size_t run = 0; run < runs; ++run) total += std::exchange(cursors[run * cells + cell], total);
    starts_[cell + 1] = total;
  }
  filed_.resize(total);
  for_each_filing([&](std::size_t& cursor, const Facet& facet) { filed_[cursor++] = &facet; });
}

}  // namespace wobble::mesh
