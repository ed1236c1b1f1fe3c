#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "encode/bytes.hpp"

namespace wobble {

/// Makes a zlib stream with ISA-L, a strip at a time. A strip stays in the cache from being filled to being packed, and
/// one of nothing but zeros, as an empty background is once it is filtered, is packed only once.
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

  /// Deflate blocks, with the length and the Adler-32 of what they hold.
  struct Packed {
    Bytes blocks;
    std::size_t length = 0;
    std::uint32_t checksum = 0;
  };

  void fill_strip(std::uint8_t filter, std::span<const std::uint8_t> row);
  void end_blank_rows();
  void end_strip();
  void append(const Packed& packed);

  std::unique_ptr<Compressor> compressor_;
  Bytes strip_;
  Packed packed_;
  /// A row of zeros under the filter in use, a strip of such rows, and how many are still to be added.
  std::uint8_t filter_ = 0;
  Bytes blank_row_;
  Packed blank_strip_;
  std::size_t blank_rows_ = 0;
  Bytes stream_;
  std::uint32_t checksum_ = 0;
};

}  // namespace wobble
