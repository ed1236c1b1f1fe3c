#include "image/jpeg_layout.hpp"

#include <array>
#include <cstddef>

#include "base/byte_order.hpp"

namespace wobble {
namespace {

using namespace std::string_view_literals;

/// An EXIF record is a small TIFF file, whose first directory holds the orientation as a number from 1 to 8.
Orientation orientation_in(std::string_view tiff) {
  constexpr std::size_t orientation_tag = 0x112;
  constexpr std::size_t entry_size = 12;
  constexpr std::array<Orientation, 8> orientations{{{false, false, false},
                                                     {true, false, false},
                                                     {true, true, false},
                                                     {false, true, false},
                                                     {false, false, true},
                                                     {false, true, true},
                                                     {true, true, true},
                                                     {true, false, true}}};
  const PackedNumbers numbers{tiff, tiff.starts_with("MM") ? std::endian::big : std::endian::little};
  const std::size_t directory = numbers.at(4, 4);
  for (std::size_t i = 0; i < numbers.at(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + i * entry_size;
    if (entry >= tiff.size()) break;
    const std::size_t value = numbers.at(entry + 8, 2);
    if (numbers.at(entry, 2) == orientation_tag && value >= 1 && value <= 8) return orientations[value - 1];
  }
  return {};
}

}  // namespace

JpegLayout survey_jpeg(std::string_view bytes) {
  constexpr std::string_view exif_mark = "Exif\0\0"sv;
  const PackedNumbers numbers{bytes};
  JpegLayout layout;
  for (std::size_t at = bytes.find('\xff'); at != std::string_view::npos; at = bytes.find('\xff', at)) {
    const std::size_t marker = numbers.at(++at, 1);
    if (marker == 0xd9) {
      layout.complete = true;
      break;
    }
    const bool has_segment = marker >= 0xc0 && marker != 0xff && (marker < 0xd0 || marker > 0xd8);
    if (!has_segment) continue;

    const std::size_t length = numbers.at(at + 1, 2);
    if (length < 2 || at + 1 + length > bytes.size()) break;
    const std::string_view segment = bytes.substr(at + 3, length - 2);
    if (marker <= 0xc2) {
      layout.size = {static_cast<int>(numbers.at(at + 6, 2)), static_cast<int>(numbers.at(at + 4, 2))};
    } else if (marker == 0xe1 && segment.starts_with(exif_mark)) {
      layout.orientation = orientation_in(segment.substr(exif_mark.size()));
    }
    at += 1 + length;
  }
  return layout;
}

}  // namespace wobble
