#include "raster/mesh/bins.hpp"

#include <numeric>
#include <utility>

namespace wobble::mesh {

Bins::Bins(std::vector<FacetBatch> batches, Size picture, int width_bits, int height_bits)
    : batches_(std::move(batches)),
      columns_(((picture.width - 1) >> width_bits) + 1),
      rows_(((picture.height - 1) >> height_bits) + 1),
      starts_(static_cast<std::size_t>(columns_) * rows_ + 2) {
  const auto for_each_filing = [&](const auto& visit) {
    for (const FacetBatch& batch : batches_) {
      for (const Facet& facet : batch.facets) {
        const PixelBox box = facet.box;
        for (int row = box.top >> height_bits; row <= (box.bottom - 1) >> height_bits; ++row) {
          for (int column = box.left >> width_bits; column <= (box.right - 1) >> width_bits; ++column) {
            visit(row * columns_ + column, facet);
          }
        }
      }
    }
  };
  // A counting sort. The counts sit two places on, so that filling moves each start into its own place.
  for_each_filing([&](int cell, const Facet&) { ++starts_[cell + 2]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  filed_.resize(starts_.back());
  for_each_filing([&](int cell, const Facet& facet) { filed_[starts_[cell + 1]++] = &facet; });
}

}  // namespace wobble::mesh
