// stb_image_write, with its memory, deflate and checksum replaced through its hooks, which makes it a hundred times as
// fast.
#include "encode/png_fast.hpp"

#include <isa-l/crc.h>

#include <cstring>
#include <memory>

#include "base/simd.hpp"
#include "encode/strip_deflater.hpp"

namespace wobble {
namespace {

/// What one thread's calls to stb are served from.
class Hooks {
 public:
  static Hooks& of_this_thread() {
    thread_local Hooks hooks;
    return hooks;
  }

  void start(int rows) {
    blocks_in_use_ = 0;
    rows_left_ = rows;
    deflater_.start();
  }

  /// stb asks for the same few blocks for every frame, and fresh pages from the system would cost more than all the
  /// rest. A block lasts until the next start.
  std::uint8_t* allocate(std::size_t size) {
    if (blocks_in_use_ == blocks_.size()) blocks_.emplace_back();
    Block& block = blocks_[blocks_in_use_++];
    if (block.size < size) block = {std::make_unique_for_overwrite<std::uint8_t[]>(size), size};
    return block.bytes.get();
  }

  /// stb's first moves gather the filtered rows, each behind its filter's number, for deflate. They go straight there
  /// instead, while they are still in the cache.
  void move(std::uint8_t* to, const void* from, std::size_t size) {
    if (rows_left_ == 0) {
      std::memmove(to, from, size);
      return;
    }
    --rows_left_;
    deflater_.add_row(*(to - 1), {static_cast<const std::uint8_t*>(from), size});
  }

  static std::uint8_t* deflate(std::uint8_t* /*rows*/, int /*length*/, int* packed_length, int /*level*/) {
    Bytes& stream = of_this_thread().deflater_.finish();
    *packed_length = static_cast<int>(stream.size());
    return stream.data();
  }

 private:
  struct Block {
    std::unique_ptr<std::uint8_t[]> bytes;
    std::size_t size = 0;
  };

  std::vector<Block> blocks_;
  std::size_t blocks_in_use_ = 0;
  int rows_left_ = 0;
  StripDeflater deflater_;
};

}  // namespace
}  // namespace wobble

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS wobble::Hooks::deflate
#define STBIW_CRC32(buffer, length) crc32_gzip_refl(0, buffer, length)
#define STBIW_MEMMOVE(to, from, size) wobble::Hooks::of_this_thread().move(to, from, size)
#define STBIW_MALLOC(size) wobble::Hooks::of_this_thread().allocate(size)
#define STBIW_REALLOC  // only stb's own deflate would need it
#define STBIW_FREE(block) static_cast<void>(block)
#include <stb/stb_image_write.h>

namespace wobble {
namespace {

const unsigned char* run_stb(const Image& image, int& length) {
  return stbi_write_png_to_mem(reinterpret_cast<const unsigned char*>(image.pixels().data()), 0, image.width(),
                               image.height(), sizeof(Pixel), &length);
}

/// The same, with stb's filter loops compiled for wider vectors.
#ifdef __x86_64__
[[gnu::target("avx2"), gnu::flatten]]
#endif
const unsigned char* run_stb_with_avx2(const Image& image, int& length) {
  return run_stb(image, length);
}

}  // namespace

void encode_fast_png(const Image& image, Bytes& file) {
  // Trying all five filters on each row would take longer than all the rest. "Up" suits drawn pictures best.
  [[maybe_unused]] static const int filter = stbi_write_force_png_filter = 2;

  Hooks::of_this_thread().start(image.height());
  int length = 0;
  const unsigned char* const png = (simd_target() == SimdTarget::avx2 ? run_stb_with_avx2 : run_stb)(image, length);
  file.assign(png, png + length);
}

}  // namespace wobble
