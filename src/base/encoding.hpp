#pragma once

#include <string>
#include <string_view>

namespace wobble {

/// The bytes of a text file as valid UTF-8 with \n line ends. They may be UTF-8 or UTF-16, with or without a byte order
/// mark; bytes that are neither are taken as Windows-1252.
std::string decode_text(std::string_view bytes);

void append_utf8(std::string& text, char32_t letter);

}  // namespace wobble
