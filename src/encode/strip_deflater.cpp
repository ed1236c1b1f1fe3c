#include "encode/strip_deflater.hpp"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

namespace wobble {
namespace {

constexpr std::size_t strip_bytes = std::size_t{256} << 10;
constexpr std::size_t blank_strip_bytes = strip_bytes / 2;
constexpr std::uint32_t checksum_of_nothing = 1;

/// The Adler-32 of two pieces of data in a row. Its low half is 1 plus the sum of the bytes, and its high half the sum
/// of the low half's values along the way.
std::uint32_t joined_checksum(std::uint32_t first, std::uint32_t second, std::uint64_t second_length) {
  constexpr std::uint64_t modulus = 65521;
  const std::uint64_t head_start = (first & 0xffff) + modulus - 1;
  const std::uint64_t low = ((second & 0xffff) + head_start) % modulus;
  const std::uint64_t high = ((first >> 16) + (second >> 16) + second_length * head_start) % modulus;
  return static_cast<std::uint32_t>(high << 16 | low);
}

}  // namespace

struct StripDeflater::Compressor {
  isal_zstream stream;
  std::array<std::uint8_t, ISAL_DEF_LVL1_DEFAULT> tables;
  std::array<std::uint8_t, strip_bytes> blocks;

  /// Deflate blocks that end on a whole byte and refer to nothing before them, so they can stand anywhere in a stream.
  void pack(std::span<std::uint8_t> data, Packed& packed) {
    isal_deflate_init(&stream);
    stream.level = 1;
    stream.level_buf = tables.data();
    stream.level_buf_size = tables.size();
    stream.flush = FULL_FLUSH;
    // With no history, ISA-L 2.30 hashes the stream's address in place of its third byte, and packs differently from
    // run to run. So the first byte goes into a stored block of our own, and is the history of the rest.
    packed.blocks = {0x00, 0x01, 0x00, 0xfe, 0xff, data[0]};
    isal_deflate_set_dict(&stream, data.data(), 1);
    stream.next_in = data.data() + 1;
    stream.avail_in = data.size() - 1;
    do {
      stream.next_out = blocks.data();
      stream.avail_out = blocks.size();
      if (isal_deflate(&stream) != COMP_OK) throw std::logic_error("ISA-L failed to compress a frame");
      packed.blocks.insert(packed.blocks.end(), blocks.data(), stream.next_out);
    } while (stream.avail_out == 0);
    packed.length = data.size();
    packed.checksum = libdeflate_adler32(checksum_of_nothing, data.data(), data.size());
  }
};

StripDeflater::StripDeflater() : compressor_(std::make_unique<Compressor>()) {}
StripDeflater::~StripDeflater() = default;

void StripDeflater::expect_scanlines(std::uint8_t filter, std::size_t row_bytes) {
  if (blank_scanline_.size() == row_bytes + 1 && blank_scanline_[0] == filter) return;
  Bytes scanline(row_bytes + 1);
  scanline[0] = filter;
  Bytes strip;
  while (strip.size() < blank_strip_bytes) strip.insert(strip.end(), scanline.begin(), scanline.end());
  compressor_->pack(strip, blank_strip_);
  blank_scanline_ = std::move(scanline);
}

void StripDeflater::append_strips(std::span<std::uint8_t> data) {
  while (!data.empty()) {
    // The last strip takes the remainder too, so that none is tiny.
    const std::size_t size = data.size() < 2 * strip_bytes ? data.size() : strip_bytes;
    compressor_->pack(data.first(size), packed_);
    append(packed_);
    data = data.subspan(size);
  }
}

void StripDeflater::append(const Packed& packed) {
  stream_.insert(stream_.end(), packed.blocks.begin(), packed.blocks.end());
  checksum_ = joined_checksum(checksum_, packed.checksum, packed.length);
}

const Bytes& StripDeflater::deflate(std::span<std::uint8_t> scanlines) {
  stream_ = {0x78, 0x01};  // deflate with a window of 32 KiB
  checksum_ = checksum_of_nothing;
  const std::size_t length = blank_scanline_.size();
  std::size_t packed_until = 0;
  std::size_t blank_from = 0;
  for (std::size_t end = length; end <= scanlines.size(); end += length) {
    if (std::memcmp(&scanlines[end - length], blank_scanline_.data(), length) != 0) {
      blank_from = end;
    } else if (end - blank_from == blank_strip_.length) {
      append_strips(scanlines.subspan(packed_until, blank_from - packed_until));
      append(blank_strip_);
      packed_until = blank_from = end;
    }
  }
  append_strips(scanlines.subspan(packed_until));
  stream_.insert(stream_.end(), {0x03, 0x00});  // an empty last block
  for (const int shift : {24, 16, 8, 0}) stream_.push_back(static_cast<std::uint8_t>(checksum_ >> shift));
  return stream_;
}

}  // namespace wobble
