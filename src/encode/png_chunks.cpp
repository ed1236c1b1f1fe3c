#include "encode/png_chunks.hpp"

#include <libdeflate.h>

namespace wobble {
namespace {

std::uint32_t checksum(std::string_view bytes) { return libdeflate_crc32(0, bytes.data(), bytes.size()); }

}  // namespace

std::string png_chunk(std::string_view type, std::string_view payload) {
  const std::string body = std::string(type).append(payload);
  return big_endian(payload.size()) + body + big_endian(checksum(body));
}

bool PngChunk::matches_checksum() const { return checksum(bytes.substr(4, bytes.size() - 8)) == stored_checksum(); }

std::vector<PngChunk> png_chunks(std::string_view file) {
  if (!file.starts_with(png_signature)) return {};
  file.remove_prefix(png_signature.size());
  std::vector<PngChunk> chunks;
  while (chunks.empty() || chunks.back().type() != "IEND") {
    const std::size_t size = std::size_t{12} + read_big_endian(file);
    if (size > file.size()) return {};
    chunks.push_back({file.substr(0, size)});
    file.remove_prefix(size);
  }
  if (chunks.front().type() != "IHDR" || chunks.front().payload().size() != 13) return {};
  return chunks;
}

}  // namespace wobble
