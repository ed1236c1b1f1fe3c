#include "encode/strip_deflater.hpp"

#include <isa-l/igzip_lib.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace wobble {
namespace {

constexpr std::size_t strip_bytes = std::size_t{128} << 10;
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
  Bytes blocks;

  /// Deflate blocks that end on a whole byte and refer to nothing before them, so they can stand anywhere in a stream.
  std::span<const std::uint8_t> pack(Bytes& data) {
    // Data that will not shrink is stored, at five bytes for every 64 KiB.
    blocks.resize(std::max(blocks.size(), data.size() + 1024));
    isal_deflate_stateless_init(&stream);
    stream.level = 1;
    stream.level_buf = tables.data();
    stream.level_buf_size = tables.size();
    stream.flush = FULL_FLUSH;
    stream.next_in = data.data();
    stream.avail_in = data.size();
    stream.next_out = blocks.data();
    stream.avail_out = blocks.size();
    if (isal_deflate_stateless(&stream) != COMP_OK) throw std::logic_error("ISA-L failed to compress a frame");
    return std::span(blocks).first(stream.total_out);
  }
};

StripDeflater::StripDeflater() : compressor_(std::make_unique<Compressor>()) {}
StripDeflater::~StripDeflater() = default;

void StripDeflater::start() {
  strip_.clear();
  stream_ = {0x78, 0x01};  // deflate with a window of 32 KiB
  checksum_ = checksum_of_nothing;
}

void StripDeflater::add_row(std::uint8_t filter, std::span<const std::uint8_t> row) {
  if (strip_.size() >= strip_bytes) end_strip();
  strip_.push_back(filter);
  strip_.insert(strip_.end(), row.begin(), row.end());
}

void StripDeflater::end_strip() {
  if (strip_ != earlier_strip_) {
    earlier_blocks_ = compressor_->pack(strip_);
    earlier_checksum_ = isal_adler32(checksum_of_nothing, strip_.data(), strip_.size());
    earlier_strip_.swap(strip_);
  }
  stream_.insert(stream_.end(), earlier_blocks_.begin(), earlier_blocks_.end());
  checksum_ = joined_checksum(checksum_, earlier_checksum_, earlier_strip_.size());
  strip_.clear();
}

Bytes& StripDeflater::finish() {
  end_strip();
  stream_.insert(stream_.end(), {0x03, 0x00});  // an empty last block
  for (const int shift : {24, 16, 8, 0}) stream_.push_back(static_cast<std::uint8_t>(checksum_ >> shift));
  return stream_;
}

}  // namespace wobble
