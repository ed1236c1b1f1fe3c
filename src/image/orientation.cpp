#include "image/orientation.hpp"

#include <libexif/exif-data.h>

#include <memory>
#include <new>

namespace wobble {
namespace {

/// From 1, upright, to 8.
int orientation_in(std::string_view exif) {
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> record(exif_data_new(), exif_data_unref);
  if (!record) throw std::bad_alloc();
  exif_data_unset_option(record.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);  // which would rewrite the entries
  exif_data_load_data(record.get(), reinterpret_cast<const unsigned char*>(exif.data()), exif.size());
  const ExifEntry* const entry = exif_content_get_entry(record->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr || entry->size < 2) return 1;
  const int value = exif_get_short(entry->data, exif_data_get_byte_order(record.get()));
  return value >= 1 && value <= 8 ? value : 1;
}

}  // namespace

Image upright(Image stored, std::string_view exif) {
  const int orientation = orientation_in(exif);
  if (orientation == 1) return stored;
  // First the reversals, then rows and columns change places.
  const bool columns_reversed = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool rows_reversed = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const bool transposed = orientation >= 5;
  const Size size = stored.size();
  Image image(transposed ? Size{size.height, size.width} : size);
  for (int y = 0; y < size.height; ++y) {
    const int row = rows_reversed ? size.height - 1 - y : y;
    for (int x = 0; x < size.width; ++x) {
      const int column = columns_reversed ? size.width - 1 - x : x;
      (transposed ? image.at(row, column) : image.at(column, row)) = stored.at(x, y);
    }
  }
  return image;
}

}  // namespace wobble
