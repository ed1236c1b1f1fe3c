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
  void pack(Bytes& data, Packed& packed) {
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

void StripDeflater::start() {
  strip_.clear();
  blank_rows_ = 0;
  stream_ = {0x78, 0x01};  // deflate with a window of 32 KiB
  checksum_ = checksum_of_nothing;
}

void StripDeflater::add_row(std::uint8_t filter, std::span<const std::uint8_t> row) {
  if (filter != filter_ || row.size() != blank_row_.size()) {
    end_blank_rows();
    filter_ = filter;
    blank_row_.assign(row.size(), 0);
    blank_strip_.length = 0;
  }
  if (std::memcmp(row.data(), blank_row_.data(), row.size()) == 0) {
    ++blank_rows_;
  } else {
    end_blank_rows();
    fill_strip(filter, row);
  }
}

void StripDeflater::fill_strip(std::uint8_t filter, std::span<const std::uint8_t> row) {
  if (strip_.size() >= strip_bytes) end_strip();
  strip_.push_back(filter);
  strip_.insert(strip_.end(), row.begin(), row.end());
}

void StripDeflater::end_blank_rows() {
  const std::size_t rows_in_strip = blank_strip_bytes / (blank_row_.size() + 1) + 1;
  for (; blank_rows_ % rows_in_strip != 0; --blank_rows_) fill_strip(filter_, blank_row_);
  if (blank_rows_ == 0) return;
  end_strip();
  if (blank_strip_.length == 0) {
    for (std::size_t row = 0; row < rows_in_strip; ++row) fill_strip(filter_, blank_row_);
    compressor_->pack(strip_, blank_strip_);
    strip_.clear();
  }
  for (; blank_rows_ > 0; blank_rows_ -= rows_in_strip) append(blank_strip_);
}

void StripDeflater::end_strip() {
  if (strip_.empty()) return;
  compressor_->pack(strip_, packed_);
  append(packed_);
  strip_.clear();
}

void StripDeflater::append(const Packed& packed) {
  stream_.insert(stream_.end(), packed.blocks.begin(), packed.blocks.end());
  checksum_ = joined_checksum(checksum_, packed.checksum, packed.length);
}

Bytes& StripDeflater::finish() {
  end_blank_rows();
  end_strip();
  stream_.insert(stream_.end(), {0x03, 0x00});  // an empty last block
  for (const int shift : {24, 16, 8, 0}) stream_.push_back(static_cast<std::uint8_t>(checksum_ >> shift));
  return stream_;
}

}  // namespace wobble
