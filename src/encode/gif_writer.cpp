#include "encode/gif_writer.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <stdexcept>
#include <utility>

namespace wobble {
namespace {

int append_to_string(GifFileType* file, const GifByteType* bytes, int count) {
  try {
    static_cast<std::string*>(file->UserData)->append(reinterpret_cast<const char*>(bytes), count);
    return count;
  } catch (const std::bad_alloc&) {
    return 0;
  }
}

}  // namespace

void GifWriter::Closer::operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }

GifWriter::GifWriter(Size size, const Palette& palette) : file_(EGifOpen(&written_, append_to_string, nullptr)) {
  if (!file_) throw std::bad_alloc();
  std::array<GifColorType, 256> colours{};
  std::ranges::transform(palette, colours.begin(), [](const Rgb& colour) {
    return GifColorType{static_cast<GifByteType>(colour[0]), static_cast<GifByteType>(colour[1]),
                        static_cast<GifByteType>(colour[2])};
  });
  const int spare = std::min(static_cast<int>(palette.size()), 255);
  const int bits = std::max<int>(std::bit_width(static_cast<unsigned>(spare)), 1);
  const ColorMapObject table{1 << bits, bits, false, colours.data()};
  EGifSetGifVersion(file_.get(), true);
  check(EGifPutScreenDesc(file_.get(), size.width, size.height, 8, spare, &table));

  constexpr std::string_view looping = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
  check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
  check(EGifPutExtensionBlock(file_.get(), looping.size(), looping.data()));
  check(EGifPutExtensionBlock(file_.get(), for_ever.size(), for_ever.data()));
  check(EGifPutExtensionTrailer(file_.get()));
  header_ = std::exchange(written_, {});
}

std::string GifWriter::encode(const GifFrame& frame, Bytes& indices) {
  const GraphicsControlBlock control{frame.cleared_after ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false, frame.delay,
                                     frame.see_through ? *frame.see_through : NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> block{};
  EGifGCBToExtension(&control, block.data());
  check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
  const PixelBox& area = frame.area;
  check(EGifPutImageDesc(file_.get(), area.left, area.top, area.width(), area.height(), false, nullptr));
  check(EGifPutLine(file_.get(), indices.data(), static_cast<int>(indices.size())));
  return std::exchange(written_, {});
}

void GifWriter::check(int status) const {
  if (status == GIF_OK) return;
  if (file_->Error == E_GIF_ERR_WRITE_FAILED || file_->Error == E_GIF_ERR_NOT_ENOUGH_MEM) throw std::bad_alloc();
  throw std::logic_error("giflib failed with error " + std::to_string(file_->Error));
}

}  // namespace wobble
