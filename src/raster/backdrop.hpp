#pragma once

#include <memory>
#include <vector>

#include "base/line_aligned.hpp"
#include "draw/display_list.hpp"
#include "raster/band.hpp"

namespace wobble {

/// The pixels of a list's first command, where that spreads a picture or a slanting or radial gradient over the whole
/// frame just as in earlier frames. Copying them takes a small part of the time of painting them again.
class Backdrop {
 public:
  /// Null for any other list, and for the first with each paint and placement, which may be the only one.
  static std::shared_ptr<const Backdrop> of(const DisplayList& list);

  /// Paints the list's first command.
  explicit Backdrop(const DisplayList& list);

  void copy_to(const Band& band) const;

 private:
  std::vector<Pixel, LineAligned<Pixel>> pixels_;
};

}  // namespace wobble
