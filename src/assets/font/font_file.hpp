// HarfBuzz treats a broken font as an empty one, so what is wrong with a file is found out here.
#pragma once

#include <string_view>

#include "base/error.hpp"

namespace wobble {

/// Throws InputError unless `bytes` hold a face with this index, whose tables are all there and include outlines.
void check_font_file(std::string_view bytes, int index, std::string_view name);

InputError damaged_font(std::string_view name, std::string_view symptom);

}  // namespace wobble
