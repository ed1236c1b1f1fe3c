// stb_image_write, with its deflate and checksum replaced by ISA-L's, which are a hundred times as fast.
#include "encode/png_fast.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <new>

namespace wobble {
namespace {

/// Gives a zlib stream in memory from malloc, or null, as stb expects.
unsigned char* deflate_with_isal(unsigned char* data, int length, int* packed_length, int /*level*/) {
  struct Workspace {
    isal_zstream stream;
    std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> tables;
  };
  thread_local const auto workspace = std::make_unique<Workspace>();

  // Data that will not shrink is stored, at five bytes for every 64 KiB.
  const auto capacity = static_cast<std::uint32_t>(length + length / 8192 + 1024);
  auto* const packed = static_cast<unsigned char*>(std::malloc(capacity));
  if (packed == nullptr) return nullptr;

  isal_zstream& stream = workspace->stream;
  isal_deflate_stateless_init(&stream);
  stream.level = 1;
  stream.level_buf = workspace->tables.data();
  stream.level_buf_size = workspace->tables.size();
  stream.gzip_flag = IGZIP_ZLIB;
  stream.end_of_stream = 1;
  stream.next_in = data;
  stream.avail_in = length;
  stream.next_out = packed;
  stream.avail_out = capacity;
  if (isal_deflate_stateless(&stream) != COMP_OK) {
    std::free(packed);
    return nullptr;
  }
  *packed_length = static_cast<int>(stream.total_out);
  return packed;
}

}  // namespace
}  // namespace wobble

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS wobble::deflate_with_isal
#define STBIW_CRC32(buffer, length) crc32_gzip_refl(0, buffer, length)
#include <stb/stb_image_write.h>

namespace wobble {

void encode_fast_png(const Image& image, Bytes& file) {
  // Trying all five filters on each row would take longer than all the rest. "Up" suits drawn pictures best.
  [[maybe_unused]] static const int filter = stbi_write_force_png_filter = 2;

  int length = 0;
  const std::unique_ptr<unsigned char, decltype(&std::free)> png(
      stbi_write_png_to_mem(reinterpret_cast<const unsigned char*>(image.pixels().data()), 0, image.width(),
                            image.height(), sizeof(Pixel), &length),
      std::free);
  if (!png) throw std::bad_alloc();
  file.assign(png.get(), png.get() + length);
}

}  // namespace wobble
