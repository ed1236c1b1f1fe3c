#include "encode/strip_deflater.hpp"

#include <gtest/gtest.h>
#include <libdeflate.h>

#include <random>

namespace wobble {
namespace {

/// Rows whose bytes are zero, but for one in `rarity`, each behind the filter number 0.
Bytes random_rows(std::size_t count, std::size_t length, unsigned rarity) {
  std::minstd_rand random(count * length);
  Bytes rows(count * (length + 1));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i % (length + 1) != 0 && random() % rarity == 0) rows[i] = static_cast<std::uint8_t>(random());
  }
  return rows;
}

Bytes deflated(StripDeflater& deflater, Bytes rows, std::size_t length) {
  deflater.expect_scanlines(0, length);
  return deflater.deflate(rows);
}

TEST(StripDeflater, PacksAlikeWhereverItLiesInMemory) {
  std::vector<StripDeflater> deflaters(12);
  // The tables for short data are small, so a stray entry in them is soon met.
  for (std::size_t length = 20; length < 1000; ++length) {
    Bytes row = random_rows(1, length, 1 + length % 7);
    for (std::uint8_t& byte : row) byte %= 3;
    const Bytes first = deflated(deflaters[0], row, length);
    for (StripDeflater& deflater : deflaters) ASSERT_TRUE(deflated(deflater, row, length) == first) << length;
  }
}

TEST(StripDeflater, AnotherLibraryUnpacksAnyShapeOfData) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  StripDeflater deflater;
  for (const std::size_t length : {4, 300, 65536}) {
    for (const std::size_t count : {1, 2, 11}) {
      for (const unsigned rarity : {1, 9, 100'000}) {
        const Bytes rows = random_rows(count, length, rarity);
        const Bytes packed = deflated(deflater, rows, length);
        Bytes unpacked(rows.size());
        EXPECT_EQ(libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), unpacked.data(),
                                             unpacked.size(), nullptr),
                  LIBDEFLATE_SUCCESS);
        EXPECT_TRUE(unpacked == rows) << count << " rows of " << length << ", one in " << rarity;
      }
    }
  }
}

}  // namespace
}  // namespace wobble
