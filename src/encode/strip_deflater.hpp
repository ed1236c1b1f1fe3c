#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "encode/bytes.hpp"

namespace wobble {

/// Makes a zlib stream of a PNG's filtered scanlines with ISA-L, a strip at a time. A strip stays in the cache from
/// being packed to being summed, and one of blank scanlines, as an empty background is once it is filtered, is packed
/// only once.
class StripDeflater {
 public:
  StripDeflater();
  ~StripDeflater();
  StripDeflater(const StripDeflater&) = delete;
  StripDeflater& operator=(const StripDeflater&) = delete;

  /// A blank scanline is the number of this filter and `row_bytes` zeros.
  void expect_scanlines(std::uint8_t filter, std::size_t row_bytes);
  /// The stream, which lasts until the next call.
  const Bytes& deflate(std::span<std::uint8_t> scanlines);

 private:
  struct Compressor;

  /// Deflate blocks, with the length and the Adler-32 of what they hold.
  struct Packed {
    Bytes blocks;
    std::size_t length = 0;
    std::uint32_t checksum = 0;
  };

  void append_strips(std::span<std::uint8_t> data);
  void append(const Packed& packed);

  std::unique_ptr<Compressor> compressor_;
  Packed packed_;
  Bytes blank_scanline_;
  Packed blank_strip_;
  Bytes stream_;
  std::uint32_t checksum_ = 0;
};

}  // namespace wobble
