#pragma once

#include <memory>
#include <vector>

#include "base/line_aligned.hpp"
#include "draw/display_list.hpp"
#include "raster/band.hpp"

namespace wobble {

/// The pixels of a list's first command, where that spreads a picture over the whole frame just as in earlier frames.
/// Copying them takes a twentieth of the time of sampling the picture again.
class Backdrop {
 public:
  /// Null for any other list, and for the first with each picture and placement, which may be the only one.
  static std::shared_ptr<const Backdrop> of(const DisplayList& list);

  /// Paints the list's first command.
  explicit Backdrop(const DisplayList& list);

  void copy_to(const Band& band) const;

 private:
  std::vector<Pixel, LineAligned<Pixel>> pixels_;
};

}  // namespace wobble
