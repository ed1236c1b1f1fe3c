// The container of PNG: a signature, then chunks with a length, a type and a checksum each.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/byte_order.hpp"

namespace wobble {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

/// The bytes of a chunk.
std::string png_chunk(std::string_view type, std::string_view payload);

/// A view of one chunk in a file.
struct PngChunk {
  std::string_view bytes;

  std::string_view type() const { return bytes.substr(4, 4); }
  std::string_view payload() const { return bytes.substr(8, bytes.size() - 12); }
  std::uint32_t stored_checksum() const { return read_big_endian(bytes.substr(bytes.size() - 4)); }
  bool matches_checksum() const;
};

/// From IHDR to IEND. None if the file does not begin with the one, or ends before the other.
std::vector<PngChunk> png_chunks(std::string_view file);

}  // namespace wobble
