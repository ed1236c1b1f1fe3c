// stb_image_write, with its deflate and checksum replaced by ISA-L's, which are a hundred times as fast.
#include "encode/png_fast.hpp"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <array>
#include <memory>
#include <stdexcept>

namespace wobble {
namespace {

/// One thread's memory. stb asks for the same few blocks for every frame, and getting fresh pages from the system each
/// time would take longer than filling them.
struct Workspace {
  struct Block {
    std::unique_ptr<std::uint8_t[]> bytes;
    std::size_t size = 0;
  };

  std::vector<Block> blocks;
  std::size_t blocks_in_use = 0;
  isal_zstream stream;
  std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> deflate_tables;

  /// The block lasts until the next frame.
  std::uint8_t* take(std::size_t size) {
    if (blocks_in_use == blocks.size()) blocks.emplace_back();
    Block& block = blocks[blocks_in_use++];
    if (block.size < size) block = {std::make_unique_for_overwrite<std::uint8_t[]>(size), size};
    return block.bytes.get();
  }
};

Workspace& workspace() {
  thread_local const auto mine = std::make_unique<Workspace>();
  return *mine;
}

unsigned char* deflate_with_isal(unsigned char* data, int length, int* packed_length, int /*level*/) {
  Workspace& memory = workspace();
  // Data that will not shrink is stored, at five bytes for every 64 KiB.
  const auto capacity = static_cast<std::uint32_t>(length + length / 8192 + 1024);
  std::uint8_t* const packed = memory.take(capacity);

  isal_zstream& stream = memory.stream;
  isal_deflate_stateless_init(&stream);
  stream.level = 1;
  stream.level_buf = memory.deflate_tables.data();
  stream.level_buf_size = memory.deflate_tables.size();
  stream.gzip_flag = IGZIP_ZLIB;
  stream.end_of_stream = 1;
  stream.next_in = data;
  stream.avail_in = length;
  stream.next_out = packed;
  stream.avail_out = capacity;
  if (isal_deflate_stateless(&stream) != COMP_OK) throw std::logic_error("ISA-L failed to compress a frame");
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
#define STBIW_MALLOC(size) wobble::workspace().take(size)
#define STBIW_REALLOC  // only stb's own deflate would need it
#define STBIW_FREE(block) static_cast<void>(block)
#include <stb/stb_image_write.h>

namespace wobble {

void encode_fast_png(const Image& image, Bytes& file) {
  // Trying all five filters on each row would take longer than all the rest. "Up" suits drawn pictures best.
  [[maybe_unused]] static const int filter = stbi_write_force_png_filter = 2;

  workspace().blocks_in_use = 0;
  int length = 0;
  const unsigned char* const png = stbi_write_png_to_mem(reinterpret_cast<const unsigned char*>(image.pixels().data()),
                                                         0, image.width(), image.height(), sizeof(Pixel), &length);
  file.assign(png, png + length);
}

}  // namespace wobble
