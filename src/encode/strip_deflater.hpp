#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "encode/bytes.hpp"

namespace wobble {

/// Makes a zlib stream with ISA-L, a strip at a time. A strip stays in the cache from being filled to being packed, and
/// one that equals the strip before it, as across an empty background, is not packed again.
class StripDeflater {
 public:
  StripDeflater();
  ~StripDeflater();
  StripDeflater(const StripDeflater&) = delete;
  StripDeflater& operator=(const StripDeflater&) = delete;

  void start();
  /// Strips end between rows.
  void add_row(std::uint8_t filter, std::span<const std::uint8_t> row);
  /// The stream, which lasts until the next start.
  Bytes& finish();

 private:
  struct Compressor;

  void end_strip();

  std::unique_ptr<Compressor> compressor_;
  Bytes strip_;
  /// The strip before, with its deflate blocks and its own Adler-32.
  Bytes earlier_strip_;
  std::span<const std::uint8_t> earlier_blocks_;
  std::uint32_t earlier_checksum_ = 0;
  Bytes stream_;
  std::uint32_t checksum_ = 0;
};

}  // namespace wobble
