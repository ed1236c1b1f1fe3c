#pragma once

#include <vector>

#include "encode/palette/rgb.hpp"

namespace wobble {

/// Finds the entry of a palette that is nearest to a colour.
class NearestColour {
 public:
  explicit NearestColour(const Palette& palette);

  /// The palette must not be empty.
  int index_for(const Rgb& colour) const;

 private:
  struct Entry {
    int brightness;
    int index;
    Rgb colour;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  std::vector<Entry> by_brightness_;
};

}  // namespace wobble
