// With libjpeg-turbo, because stb_image writes outside its tables when a file is damaged; and through libjpeg's own
// interface, because TurboJPEG's reports only the first warning.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <new>
#include <optional>

// clang-format off: these need <cstdio>, and this order
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "base/error.hpp"
#include "base/text.hpp"
#include "image/colour_profile.hpp"
#include "image/decoders.hpp"
#include "image/orientation.hpp"

namespace wobble {
namespace {

/// From cyan, magenta, yellow and black as Adobe stores them, for want of a profile.
Pixel printed(Pixel inks) {
  const auto under_black = [&](int level) { return static_cast<std::uint8_t>((level * inks.a + 127) / 255); };
  return {under_black(inks.r), under_black(inks.g), under_black(inks.b), 255};
}

/// libjpeg's callbacks must not return after an error, and leave by an exception.
class JpegReader {
 public:
  explicit JpegReader(std::string_view name) : name_(name) {
    jpeg_.err = jpeg_std_error(&errors_);
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
    jpeg_.client_data = this;
    jpeg_create_decompress(&jpeg_);
    jpeg_.progress = &progress_;
  }
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;

  DecodedImage read(std::string_view bytes, Colours colours) {
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_save_markers(&jpeg_, exif_marker, 0xffff);
    jpeg_save_markers(&jpeg_, icc_marker, 0xffff);
    jpeg_read_header(&jpeg_, TRUE);
    const Size size = checked_size(jpeg_.image_width, jpeg_.image_height, name_);
    // Each block of 8x8 pixels takes a bit at the least.
    if (size.pixel_count() / 64 > bytes.size() * 8) fail_as_damaged(name_, "too little data");

    const Channels channels = jpeg_.out_color_space == JCS_CMYK        ? Channels::cmyk
                              : jpeg_.out_color_space == JCS_GRAYSCALE ? Channels::grey
                                                                       : Channels::rgb;
    const std::optional<ColourProfile> profile = colours == Colours::srgb ? read_profile(channels) : std::nullopt;
    const std::string exif = read_exif();
    Image image = read_pixels(size, channels);
    if (profile && !profile->is_srgb()) {
      profile->convert(image);
    } else if (channels == Channels::cmyk) {
      std::ranges::transform(image.pixels(), image.pixels().begin(), printed);
    }
    return {upright(std::move(image), exif), warnings()};
  }

 private:
  static constexpr int exif_marker = JPEG_APP0 + 1;
  static constexpr int icc_marker = JPEG_APP0 + 2;

  static JpegReader& owner(j_common_ptr jpeg) { return *static_cast<JpegReader*>(jpeg->client_data); }

  [[noreturn]] void refuse() const {
    throw InputError(fmt::format("{} is damaged, or a rare kind of JPEG; save it again as PNG or as an ordinary JPEG",
                                 quote(name_)));
  }

  static void on_error(j_common_ptr jpeg) {
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    owner(jpeg).refuse();
  }

  static void on_message(j_common_ptr jpeg, int level) {
    if (level >= 0) return;  // not a warning
    JpegReader& self = owner(jpeg);
    switch (jpeg->err->msg_code) {
      case JWRN_EXTRANEOUS_DATA:
        // Between the headers it is padding. After compressed data, the decoder has lost its place and finished early.
        if (self.jpeg_.input_scan_number > 0) self.has_stray_bytes_ = true;
        return;
      case JWRN_BOGUS_ICC:
        self.has_unusable_profile_ = true;
        return;
      case JWRN_NOT_SEQUENTIAL:
      case JWRN_JFIF_MAJOR:
        return;  // cameras and phones write such files, and they are whole
      case JWRN_JPEG_EOF:
        fail_as_damaged(self.name_, "its end is missing");
      default:
        self.refuse();
    }
  }

  /// Each scan of a progressive file is a pass over the picture, so a short file could otherwise take hours.
  static void on_progress(j_common_ptr jpeg) {
    constexpr int most_scans = 500;
    if (owner(jpeg).jpeg_.input_scan_number > most_scans) owner(jpeg).refuse();
  }

  std::optional<ColourProfile> read_profile(Channels channels) {
    JOCTET* bytes = nullptr;
    unsigned size = 0;
    if (jpeg_read_icc_profile(&jpeg_, &bytes, &size) == FALSE) return std::nullopt;
    const std::unique_ptr<void, decltype(&std::free)> allocation(bytes, std::free);
    std::optional<ColourProfile> profile = ColourProfile::from_icc({reinterpret_cast<char*>(bytes), size}, channels);
    has_unusable_profile_ = !profile;
    return profile;
  }

  std::string read_exif() const {
    std::string_view record;
    for (jpeg_saved_marker_ptr marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      const std::string_view segment(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (marker->marker == exif_marker && segment.starts_with(exif_header)) record = segment;
    }
    return std::string(record);
  }

  Image read_pixels(Size size, Channels channels) {
    if (channels != Channels::cmyk) jpeg_.out_color_space = JCS_EXT_RGBA;
    jpeg_.dct_method = JDCT_ISLOW;  // the same pixels with and without SIMD
    Image image(size);
    jpeg_start_decompress(&jpeg_);
    for (int y = 0; y < size.height; ++y) {
      auto* row = reinterpret_cast<JSAMPROW>(image.row(y).data());
      jpeg_read_scanlines(&jpeg_, &row, 1);
    }
    jpeg_finish_decompress(&jpeg_);
    return image;
  }

  std::vector<std::string> warnings() const {
    std::vector<std::string> all;
    if (has_unusable_profile_) all.push_back(unusable_profile_warning(name_));
    if (has_stray_bytes_) {
      all.push_back(
          fmt::format("{} has stray bytes after its compressed pixels, which usually means damage; look at "
                      "the picture, and save or copy it again",
                      quote(name_)));
    }
    return all;
  }

  std::string_view name_;
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{.progress_monitor = on_progress};
  bool has_stray_bytes_ = false;
  bool has_unusable_profile_ = false;
};

}  // namespace

DecodedImage decode_jpeg(std::string_view bytes, std::string_view name, Colours colours) {
  return JpegReader(name).read(bytes, colours);
}

}  // namespace wobble
