// The small form is put together here because stb_image_write has no palettes, and one filter for the whole process.
#include "encode/png.hpp"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <memory>
#include <new>
#include <optional>

#include "base/parallel.hpp"
#include "encode/bytes.hpp"
#include "encode/png_chunks.hpp"
#include "encode/png_fast.hpp"

namespace wobble {
namespace {

enum class ColourType : std::uint8_t { rgb = 2, palette = 3, rgba = 6 };
enum class Filter : std::uint8_t { none, sub, up, average, paeth, best_for_each_row };

/// A picture in one of PNG's colour types, before filtering.
struct Samples {
  ColourType type = ColourType::rgba;
  std::size_t channels = 4;
  Bytes values;
  std::vector<Pixel> palette;
};

Samples true_colour_samples(const Image& image) {
  Samples samples = image.opaque() ? Samples{ColourType::rgb, 3} : Samples{ColourType::rgba, 4};
  samples.values.resize(image.pixels().size() * samples.channels);
  auto next = samples.values.begin();
  for (const Pixel pixel : image.pixels()) {
    next = std::copy_n(std::bit_cast<std::array<std::uint8_t, 4>>(pixel).begin(), samples.channels, next);
  }
  return samples;
}

/// None if there are more than 256 colours.
std::optional<Samples> palette_samples(const Image& image) {
  Samples samples{ColourType::palette, 1};
  std::vector<Pixel>& palette = samples.palette;
  std::size_t index = 0;
  for (const Pixel pixel : image.pixels()) {
    if (palette.empty() || palette[index] != pixel) index = std::ranges::find(palette, pixel) - palette.begin();
    if (index == 256) return std::nullopt;
    if (index == palette.size()) palette.push_back(pixel);
    samples.values.push_back(static_cast<std::uint8_t>(index));
  }
  return samples;
}

int predict(Filter filter, int left, int above, int corner) {
  switch (filter) {
    case Filter::sub:
      return left;
    case Filter::up:
      return above;
    case Filter::average:
      return (left + above) / 2;
    case Filter::paeth: {
      const int from_left = std::abs(above - corner);
      const int from_above = std::abs(left - corner);
      const int from_corner = std::abs(left + above - 2 * corner);
      if (from_left <= from_above && from_left <= from_corner) return left;
      return from_above <= from_corner ? above : corner;
    }
    default:
      return 0;
  }
}

using Row = std::span<const std::uint8_t>;

/// Writes the filter's number and the row's residuals, and returns their total size, which hints at how they will pack.
int filter_row(Filter filter, Row row, Row above, std::size_t channels, std::uint8_t* out) {
  *out++ = static_cast<std::uint8_t>(filter);
  int total = 0;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const int guess = i < channels ? predict(filter, 0, above[i], 0)
                                   : predict(filter, row[i - channels], above[i], above[i - channels]);
    const int residual = (row[i] - guess) & 255;
    out[i] = static_cast<std::uint8_t>(residual);
    total += std::min(residual, 256 - residual);
  }
  return total;
}

Bytes filter_rows(const Samples& samples, Size size, Filter filter) {
  const std::size_t length = size.width * samples.channels;
  Bytes filtered((length + 1) * size.height);
  const Bytes zeros(length);
  Row above = zeros;
  for (int y = 0; y < size.height; ++y) {
    const Row row = Row(samples.values).subspan(y * length, length);
    const auto apply = [&](Filter one) {
      return filter_row(one, row, above, samples.channels, &filtered[y * (length + 1)]);
    };
    if (filter == Filter::best_for_each_row) {
      const std::array totals{apply(Filter::none), apply(Filter::sub), apply(Filter::up), apply(Filter::average),
                              apply(Filter::paeth)};
      apply(static_cast<Filter>(std::ranges::min_element(totals) - totals.begin()));
    } else {
      apply(filter);
    }
    above = row;
  }
  return filtered;
}

std::string deflate(const Bytes& data, int level) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string packed(libdeflate_zlib_compress_bound(compressor.get(), data.size()), '\0');
  packed.resize(libdeflate_zlib_compress(compressor.get(), data.data(), data.size(), packed.data(), packed.size()));
  return packed;
}

std::string palette_chunks(const std::vector<Pixel>& palette) {
  Bytes colours;
  Bytes alphas;
  for (const Pixel entry : palette) {
    colours.insert(colours.end(), {entry.r, entry.g, entry.b});
    alphas.push_back(entry.a);
  }
  while (!alphas.empty() && alphas.back() == 255) alphas.pop_back();
  return png_chunk("PLTE", as_text(colours)) + (alphas.empty() ? "" : png_chunk("tRNS", as_text(alphas)));
}

std::string assemble(const Samples& samples, Size size, Filter filter, int level) {
  const std::string header =
      big_endian(size.width) + big_endian(size.height) + std::string{8, static_cast<char>(samples.type), 0, 0, 0};
  return std::string(png_signature) + png_chunk("IHDR", header) +
         (samples.type == ColourType::palette ? palette_chunks(samples.palette) : "") +
         png_chunk("IDAT", deflate(filter_rows(samples, size, filter), level)) + png_chunk("IEND", "");
}

/// Tries each colour type and filter with light compression, and compresses the winner hard.
std::string encode_small_png(const Image& image) {
  struct Trial {
    const Samples* samples;
    Filter filter;
    std::size_t bytes = 0;
  };
  const Samples true_colour = true_colour_samples(image);
  const std::optional<Samples> indexed = palette_samples(image);
  std::vector<Trial> trials;
  for (const Filter filter : {Filter::none, Filter::sub, Filter::up, Filter::paeth, Filter::best_for_each_row}) {
    trials.push_back({&true_colour, filter});
    if (indexed) trials.push_back({&*indexed, filter});
  }
  parallel_for(trials.size(), [&](std::size_t i) {
    trials[i].bytes = assemble(*trials[i].samples, image.size(), trials[i].filter, 6).size();
  });
  const Trial best = std::ranges::min(trials, {}, &Trial::bytes);
  return assemble(*best.samples, image.size(), best.filter, 12);
}

}  // namespace

std::string encode_png(const Image& image, PngEffort effort) {
  if (effort == PngEffort::small) return encode_small_png(image);
  Bytes file;
  Bytes scratch;
  encode_fast_png(image, file, scratch);
  return std::string(as_text(file));
}

}  // namespace wobble
