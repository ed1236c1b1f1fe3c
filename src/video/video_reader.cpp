#include <webp/demux.h>

#include <string>

#include "video/decoder.hpp"
#include "video/module.hpp"

extern "C" {
#include <libavutil/intreadwrite.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

namespace wobble::video {
namespace {

[[noreturn]] void fail_as_damaged() { fail("it is damaged or cut short"); }

Size checked_size(std::int64_t width, std::int64_t height) {
  if (width > Size::max_side || height > Size::max_side) {
    fail("it is past the limit of " + std::to_string(Size::max_side) + " pixels a side");
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

class LibavReader final : public VideoReader {
 public:
  explicit LibavReader(int descriptor) : decoder_(descriptor, AVMEDIA_TYPE_VIDEO) {
    if (decoder_.container() != "flic") return;
    const std::string header = decoder_.access().bytes_at(0, 8);
    if (header.size() < 8 || AV_RL32(header.data()) > decoder_.access().size()) fail_as_damaged();
    flic_frames_ = AV_RL16(header.data() + 6);
  }

  Picture read() override {
    // libav would go on to the ring frame, which only leads back to the first.
    if (flic_frames_ > 0 && frames_read_ == flic_frames_) return {};
    const AVFrame* const frame = decoder_.next_frame();
    if (frame == nullptr) {
      if (ended_early()) fail_as_damaged();
      return {};
    }
    ++frames_read_;
    return to_rgba(*frame);
  }

  ClipTiming read_timing() override {
    const std::string_view container = decoder_.container();
    // APNG can hold any fraction, but most of its writers count milliseconds.
    ClipTiming timing{.delay_unit = container == "gif" ? 0.01 : container == "apng" ? 0.001 : 0};
    while (const auto duration = decoder_.skip_packet()) timing.durations.push_back(*duration);
    if (flic_frames_ > 0 && std::ssize(timing.durations) > flic_frames_) timing.durations.resize(flic_frames_);
    return timing;
  }

 private:
  /// libav takes the end of a cut-off file for the end of the clip in these containers.
  bool ended_early() const {
    const std::string_view container = decoder_.container();
    const std::int64_t size = decoder_.access().size();
    if (container == "flic") return frames_read_ < flic_frames_;
    if (container == "yuv4mpegpipe") return decoder_.packets_end() != size;
    if (container == "gif") return decoder_.access().bytes_at(size - 2, 2) != std::string{'\0', ';'};
    if (container == "apng" || container == "png_pipe") return decoder_.access().bytes_at(size - 8, 4) != "IEND";
    if (container.starts_with("mov")) {
      return decoder_.packets_read() < avformat_index_get_entries_count(&decoder_.stream());
    }
    return false;
  }

  /// Without a tag, players go by the size. y4m has no tag, and wobble's is BT.709 at any size.
  int matrix_of(const AVFrame& frame) const {
    if (frame.colorspace != AVCOL_SPC_UNSPECIFIED) return frame.colorspace;
    return frame.height > 576 || decoder_.container() == "yuv4mpegpipe" ? SWS_CS_ITU709 : SWS_CS_ITU601;
  }

  Picture to_rgba(const AVFrame& frame) {
    const Size size = checked_size(frame.width, frame.height);
    if (size != Size{rgba_->width, rgba_->height}) {
      av_frame_unref(rgba_.get());
      rgba_->format = AV_PIX_FMT_RGBA;
      rgba_->width = size.width;
      rgba_->height = size.height;
      check(av_frame_get_buffer(rgba_.get(), 0));
    }
    scaler_.reset(sws_getCachedContext(
        scaler_.release(), size.width, size.height, static_cast<AVPixelFormat>(frame.format), size.width, size.height,
        AV_PIX_FMT_RGBA, SWS_BILINEAR | SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND | SWS_BITEXACT, nullptr, nullptr,
        nullptr));
    if (!scaler_) fail("its pixel format is unknown");
    const int* const matrix = sws_getCoefficients(matrix_of(frame));
    constexpr int unchanged = 1 << 16;
    sws_setColorspaceDetails(scaler_.get(), matrix, frame.color_range == AVCOL_RANGE_JPEG ? 1 : 0, matrix, 1, 0,
                             unchanged, unchanged);
    check(sws_scale(scaler_.get(), frame.data, frame.linesize, 0, size.height, rgba_->data, rgba_->linesize));
    return {size, rgba_->data[0], static_cast<std::size_t>(rgba_->linesize[0])};
  }

  Decoder decoder_;
  Owned<SwsContext, sws_freeContext> scaler_;
  Frame rgba_{allocated(av_frame_alloc())};
  int flic_frames_ = 0;
  int frames_read_ = 0;
};

/// libav writes animated WebP and cannot read it.
class WebpReader final : public VideoReader {
 public:
  explicit WebpReader(std::string bytes) : bytes_(std::move(bytes)) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size()};
    int width = 0;
    int height = 0;
    if (WebPGetInfo(data.bytes, data.size, &width, &height) == 0) fail_as_damaged();
    size_ = checked_size(width, height);
    decoder_.reset(WebPAnimDecoderNew(&data, nullptr));
    if (!decoder_) fail_as_damaged();
  }

  Picture read() override {
    if (WebPAnimDecoderHasMoreFrames(decoder_.get()) == 0) return {};
    std::uint8_t* pixels = nullptr;
    int end_time = 0;
    if (WebPAnimDecoderGetNext(decoder_.get(), &pixels, &end_time) == 0) fail_as_damaged();
    return {size_, pixels, static_cast<std::size_t>(size_.width) * 4};
  }

  ClipTiming read_timing() override {
    ClipTiming timing{.delay_unit = 0.001};
    const WebPDemuxer* const demuxer = WebPAnimDecoderGetDemuxer(decoder_.get());
    WebPIterator frame{};
    for (int more = WebPDemuxGetFrame(demuxer, 1, &frame); more != 0; more = WebPDemuxNextFrame(&frame)) {
      timing.durations.push_back(frame.duration * timing.delay_unit);
    }
    WebPDemuxReleaseIterator(&frame);
    return timing;
  }

 private:
  std::string bytes_;
  Size size_;
  Owned<WebPAnimDecoder, WebPAnimDecoderDelete> decoder_;
};

}  // namespace

std::unique_ptr<VideoReader> open_video_reader(int descriptor) {
  forget_errors();
  const FileAccess file(descriptor, FileAccess::Mode::read);
  if (file.bytes_at(8, 4) == "WEBP") return std::make_unique<WebpReader>(file.bytes_at(0, file.size()));
  return std::make_unique<LibavReader>(descriptor);
}

}  // namespace wobble::video
