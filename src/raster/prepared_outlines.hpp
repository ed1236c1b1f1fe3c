#pragma once

#include <vector>

#include "draw/display_list.hpp"
#include "raster/strands.hpp"

namespace wobble {

/// A list's outlines as strands. It keeps its memory from one list to the next.
class PreparedOutlines {
 public:
  void prepare(const DisplayList& list);

  const StrandShape& operator[](OutlineId id) const { return shapes_[id.index]; }

 private:
  /// One for each run of outlines that a thread takes.
  std::vector<StrandStore> stores_;
  std::vector<StrandShape> shapes_;
};

}  // namespace wobble
