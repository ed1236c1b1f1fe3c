#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/size.hpp"
#include "raster/mesh/facet.hpp"

namespace wobble::mesh {

/// A picture's facets, filed under each cell of a grid that their boxes touch, in their first order.
class Bins {
 public:
  /// A cell's sides are 2 to the power of `width_bits` and of `height_bits`.
  Bins(std::vector<FacetBatch> batches, Size picture, int width_bits, int height_bits);

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  std::span<const Facet* const> at(int column, int row) const {
    const std::size_t cell = static_cast<std::size_t>(row) * columns_ + column;
    return std::span(filed_).subspan(starts_[cell], starts_[cell + 1] - starts_[cell]);
  }

 private:
  std::vector<FacetBatch> batches_;
  int columns_;
  int rows_;
  std::vector<std::size_t> starts_;
  std::vector<const Facet*> filed_;
};

}  // namespace wobble::mesh
