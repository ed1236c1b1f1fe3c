#pragma once

#include <span>
#include <string_view>

namespace wobble {

/// A file of the repository that cmake/embed.cmake has compiled into the program.
struct EmbeddedFile {
  /// Its name without folder or extension.
  std::string_view stem;
  std::string_view bytes;
};

}  // namespace wobble
