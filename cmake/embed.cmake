# wobble_embed(TARGET FUNCTION FILE...)
#
# Compiles files into TARGET, as `std::span<const EmbeddedFile> FUNCTION()` (see src/base/embedded_file.hpp).
function(wobble_embed target function)
  set(arrays "")
  set(entries "")
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file STEM stem)
    string(MAKE_C_IDENTIFIER "bytes_of_${stem}" array)
    file(READ ${file} digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
    string(APPEND arrays "alignas(8) const unsigned char ${array}[]{${bytes}};\n")
    string(APPEND entries "{\"${stem}\", {reinterpret_cast<const char*>(${array}), sizeof ${array}}},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()

  set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "base/embedded_file.hpp"

namespace wobble {
@arrays@
std::span<const EmbeddedFile> @function@() {
  static const EmbeddedFile files[]{@entries@};
  return files;
}
}
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
