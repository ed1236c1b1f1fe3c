#pragma once

#include <vector>

#include "draw/display_list.hpp"
#include "raster/monotone_chains.hpp"

namespace wobble {

/// A list's outlines as chains. It keeps its memory from one list to the next.
class PreparedOutlines {
 public:
  void prepare(const DisplayList& list);

  const ChainShape& operator[](OutlineId id) const { return shapes_[id.index]; }

 private:
  /// One for each run of outlines that a thread takes.
  std::vector<ChainStore> stores_;
  std::vector<ChainShape> shapes_;
};

}  // namespace wobble
