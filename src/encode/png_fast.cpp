// stb_image_write, with ISA-L in place of its own deflate.
#include "encode/png_fast.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

#include "base/simd.hpp"
#include "encode/strip_deflater.hpp"

namespace wobble {
namespace {

/// Trying all five filters on each row would take longer than all the rest. "Up" suits drawn pictures best.
constexpr std::uint8_t up_filter = 2;

/// stb's hooks take no context, so each thread has its own.
class Hooks {
 public:
  static Hooks& of_this_thread() {
    thread_local Hooks hooks;
    return hooks;
  }

  void start(const Image& image, Bytes& scratch) {
    deflater_.expect_scanlines(up_filter, image.row(0).size_bytes());
    scratch_ = &scratch;
    scratch_taken_ = false;
  }

  /// The first block is as large as the picture. Fresh pages for it would cost more than all the rest.
  void* allocate(std::size_t size) {
    if (std::exchange(scratch_taken_, true)) return std::malloc(size);
    scratch_->resize(size);
    return scratch_->data();
  }

  void release(void* block) const {
    if (block != scratch_->data()) std::free(block);
  }

  unsigned char* compress(unsigned char* scanlines, int size, int* packed_size, int /*level*/) {
    const Bytes& stream = deflater_.deflate({scanlines, static_cast<std::size_t>(size)});
    auto* const packed = static_cast<unsigned char*>(allocate(stream.size()));  // stb frees it
    if (packed != nullptr) std::ranges::copy(stream, packed);
    *packed_size = static_cast<int>(stream.size());
    return packed;
  }

 private:
  StripDeflater deflater_;
  Bytes* scratch_ = nullptr;
  bool scratch_taken_ = false;
};

}  // namespace
}  // namespace wobble

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS wobble::Hooks::of_this_thread().compress
#define STBIW_MALLOC(size) wobble::Hooks::of_this_thread().allocate(size)
#define STBIW_FREE(block) wobble::Hooks::of_this_thread().release(block)
#define STBIW_REALLOC  // only stb's own deflate would call it
#include <stb/stb_image_write.h>

namespace wobble {
namespace {

bool run_stb(const Image& image, Bytes& file) {
  const auto append = [](void* context, void* data, int size) {
    Bytes& bytes = *static_cast<Bytes*>(context);
    bytes.insert(bytes.end(), static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + size);
  };
  return stbi_write_png_to_func(append, &file, image.width(), image.height(), sizeof(Pixel), image.pixels().data(),
                                0) != 0;
}

/// The same, with stb's filter loops compiled for wider vectors.
#ifdef __x86_64__
[[gnu::target("avx2"), gnu::flatten]]
#endif
bool run_stb_with_avx2(const Image& image, Bytes& file) {
  return run_stb(image, file);
}

}  // namespace

void encode_fast_png(const Image& image, Bytes& file, Bytes& scratch) {
  [[maybe_unused]] static const int filter = stbi_write_force_png_filter = up_filter;
  Hooks::of_this_thread().start(image, scratch);
  file.clear();
  if (!(simd_target() == SimdTarget::avx2 ? run_stb_with_avx2 : run_stb)(image, file)) throw std::bad_alloc();
}

}  // namespace wobble
