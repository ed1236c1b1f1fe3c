// Whole scenes round a list of objects, which are written as YAML maps with commas between them.
#pragma once

#include <string>

namespace wobble::testing {

/// In 2D, with no gravity and no bounds.
inline std::string weightless(const std::string& objects) {
  return "{world: {gravity: [0, 0], bounds: none}, objects: [" + objects + "]}";
}

/// On the canvas of 1280 by 720, under gravity.
inline std::string room(const std::string& objects) { return "{objects: [" + objects + "]}"; }

/// In 3D, over the floor and under gravity.
inline std::string space(const std::string& objects) { return "{dimensions: 3, objects: [" + objects + "]}"; }

}  // namespace wobble::testing
