#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "video/libav.hpp"
#include "video/module.hpp"

extern "C" {
#include <libavutil/imgutils.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
}

namespace wobble::video {
namespace {

void set_options(void* object, const LibavOptions& options) {
  for (const auto& [name, value] : options) {
    // An encoder's own option comes before the general one of the same name.
    if (av_opt_set(object, name.c_str(), value.c_str(), AV_OPT_SEARCH_CHILDREN) < 0) {
      fail("this FFmpeg does not take the option " + name + "; install a newer one");
    }
  }
}

/// One stream of the file, and its encoder.
class Track {
 public:
  Track(AVFormatContext& file, const std::string& encoder_name) : file_(&file) {
    const AVCodec* const encoder = avcodec_find_encoder_by_name(encoder_name.c_str());
    if (encoder == nullptr) {
      fail("this FFmpeg has no " + encoder_name + " encoder; install a full build, or use another format");
    }
    codec_.reset(allocated(avcodec_alloc_context3(encoder)));
    codec_->flags |= AV_CODEC_FLAG_BITEXACT;
    if ((file.oformat->flags & AVFMT_GLOBALHEADER) != 0) codec_->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  }

  AVCodecContext& codec() const { return *codec_; }

  void open(const LibavOptions& options) {
    set_options(codec_.get(), options);
    check(avcodec_open2(codec_.get(), nullptr, nullptr));
    stream_ = allocated(avformat_new_stream(file_, nullptr));
    check(avcodec_parameters_from_context(stream_->codecpar, codec_.get()));
    stream_->time_base = codec_->time_base;
    if (is_picture()) stream_->avg_frame_rate = codec_->framerate;
  }

  /// A null frame ends the stream.
  void encode(AVFrame* frame) {
    forget_errors();
    if (frame != nullptr) {
      frame->pts = time_;
      time_ += is_picture() ? 1 : frame->nb_samples;
    }
    check(avcodec_send_frame(codec_.get(), frame));
    while (true) {
      const int status = avcodec_receive_packet(codec_.get(), packet_.get());
      if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) return;
      check(status);
      if (is_picture()) packet_->duration = 1;  // or the last frame would have no length
      packet_->stream_index = stream_->index;
      av_packet_rescale_ts(packet_.get(), codec_->time_base, stream_->time_base);
      check(av_interleaved_write_frame(file_, packet_.get()));
    }
  }

 private:
  bool is_picture() const { return codec_->codec_type == AVMEDIA_TYPE_VIDEO; }

  AVFormatContext* file_;
  Codec codec_;
  AVStream* stream_ = nullptr;
  Packet packet_{allocated(av_packet_alloc())};
  std::int64_t time_ = 0;
};

class Writer final : public VideoWriter {
 public:
  Writer(int descriptor, const VideoRecipe& recipe) : access_(descriptor, FileAccess::Mode::write) {
    forget_errors();
    open_file(recipe);
    open_pictures(recipe);
    if (recipe.sound_channels > 0) open_sound(recipe);
    check(avformat_write_header(file_.get(), nullptr));
  }

  /// It follows from the size, the rate and the preset's reference frames, and stands in the sequence parameter set:
  /// after a start code, the unit's type, the profile and the constraints.
  int h264_level() const override {
    const AVCodecContext& codec = pictures_->codec();
    constexpr int place = 7;
    return codec.codec_id == AV_CODEC_ID_H264 && codec.extradata_size > place ? codec.extradata[place] : 0;
  }

  void write_picture(std::span<const std::uint8_t> planes) override {
    const AVCodecContext& codec = pictures_->codec();
    const Frame frame(allocated(av_frame_alloc()));
    frame->format = codec.pix_fmt;
    frame->width = codec.width;
    frame->height = codec.height;
    frame->colorspace = codec.colorspace;
    frame->color_range = codec.color_range;
    frame->color_primaries = codec.color_primaries;
    frame->color_trc = codec.color_trc;
    check(
        av_image_fill_arrays(frame->data, frame->linesize, planes.data(), codec.pix_fmt, codec.width, codec.height, 1));
    if (codec.codec_id != AV_CODEC_ID_H264) {
      move_to_pool(*frame);
      return pictures_->encode(frame.get());
    }
    // x264 copies a picture at once, so it may borrow the planes.
    frame->buf[0] = allocated(av_buffer_create(
        const_cast<std::uint8_t*>(planes.data()), planes.size(), [](void*, std::uint8_t*) {}, nullptr,
        AV_BUFFER_FLAG_READONLY));
    pictures_->encode(frame.get());
    if (av_buffer_get_ref_count(frame->buf[0]) > 1) {
      fail("this FFmpeg's H.264 encoder holds on to its pictures; use another format");
    }
  }

  void write_sound(std::span<const float> samples) override {
    const AVCodecContext& codec = sound_->codec();
    const std::size_t block = (codec.frame_size > 0 ? codec.frame_size : 1024) * codec.ch_layout.nb_channels;
    for (const float sample : samples) {
      waiting_samples_.push_back(std::isnan(sample) ? 0 : std::clamp(sample, -1.0F, 1.0F));
      if (waiting_samples_.size() == block) encode_waiting_samples();
    }
  }

  void finish() override {
    pictures_->encode(nullptr);
    if (sound_) {
      if (!waiting_samples_.empty()) encode_waiting_samples();
      sound_->encode(nullptr);
    }
    check(av_write_trailer(file_.get()));
    avio_flush(access_.context());
    check(access_.context()->error);
    if (rereading_) check(rereading_->context()->error);
  }

 private:
  /// The encoder may keep the frame. libav's own copy would take fresh pages each time, which costs more than copying.
  void move_to_pool(AVFrame& frame) {
    constexpr int alignment = 64;
    const auto format = static_cast<AVPixelFormat>(frame.format);
    // Encoders may read on to the end of a block.
    const int rows = FFALIGN(frame.height, 32);
    if (!pool_)
      pool_.reset(allocated(av_buffer_pool_init(
          av_image_get_buffer_size(format, frame.width, rows, alignment) + alignment, av_buffer_allocz)));
    std::array<const std::uint8_t*, 4> planes{frame.data[0], frame.data[1], frame.data[2], frame.data[3]};
    const std::array strides{frame.linesize[0], frame.linesize[1], frame.linesize[2], frame.linesize[3]};
    frame.buf[0] = allocated(av_buffer_pool_get(pool_.get()));
    check(av_image_fill_arrays(frame.data, frame.linesize, frame.buf[0]->data, format, frame.width, rows, alignment));
    av_image_copy(frame.data, frame.linesize, planes.data(), strides.data(), format, frame.width, frame.height);
  }

  void open_file(const VideoRecipe& recipe) {
    AVFormatContext* file = nullptr;
    if (avformat_alloc_output_context2(&file, nullptr, recipe.muxer.c_str(), "") < 0) {
      fail("this FFmpeg cannot write " + recipe.muxer + "; install a full build, or use another format");
    }
    file_.reset(file);
    file->pb = access_.context();
    file->flags |= AVFMT_FLAG_BITEXACT | AVFMT_FLAG_CUSTOM_IO;
    set_options(file, recipe.muxer_options);
    if (recipe.muxer == "mp4" || recipe.muxer == "mov") put_index_first();
  }

  /// A player can then start before it has the whole file. To make room, libav opens the file again and shifts it.
  void put_index_first() {
    set_options(file_.get(), {{"movflags", access_.seekable() ? "+faststart" : "+frag_keyframe+delay_moov"}});
    if (!access_.seekable()) return;
    file_->opaque = rereading_.emplace(access_.descriptor(), FileAccess::Mode::read).context();
    file_->io_open = [](AVFormatContext* file, AVIOContext** opened, const char*, int, AVDictionary**) {
      *opened = static_cast<AVIOContext*>(file->opaque);
      return 0;
    };
    file_->io_close2 = [](AVFormatContext*, AVIOContext*) { return 0; };
  }

  void open_pictures(const VideoRecipe& recipe) {
    AVCodecContext& codec = pictures_.emplace(*file_, recipe.encoder).codec();
    codec.width = recipe.size.width;
    codec.height = recipe.size.height;
    codec.sample_aspect_ratio = {1, 1};
    codec.pix_fmt = av_get_pix_fmt(recipe.pixel_format.c_str());
    av_reduce(&codec.framerate.num, &codec.framerate.den, recipe.fps_numerator, recipe.fps_denominator, 1 << 20);
    codec.time_base = av_inv_q(codec.framerate);
    const bool rgb = (av_pix_fmt_desc_get(codec.pix_fmt)->flags & AV_PIX_FMT_FLAG_RGB) != 0;
    codec.colorspace = rgb ? AVCOL_SPC_RGB : AVCOL_SPC_BT709;
    codec.color_range = rgb ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
    codec.color_primaries = AVCOL_PRI_BT709;
    codec.color_trc = rgb || recipe.srgb_transfer ? AVCOL_TRC_IEC61966_2_1 : AVCOL_TRC_BT709;
    if (recipe.pixel_format.ends_with("420p")) codec.chroma_sample_location = AVCHROMA_LOC_CENTER;
    pictures_->open(recipe.encoder_options);
  }

  void open_sound(const VideoRecipe& recipe) {
    AVCodecContext& codec = sound_.emplace(*file_, recipe.sound_encoder).codec();
    codec.sample_rate = sound_rate;
    codec.time_base = {1, sound_rate};
    codec.sample_fmt = codec.codec_id == AV_CODEC_ID_AAC ? AV_SAMPLE_FMT_FLTP : AV_SAMPLE_FMT_S16;
    av_channel_layout_default(&codec.ch_layout, recipe.sound_channels);
    sound_->open(recipe.sound_options);
  }

  void encode_waiting_samples() {
    const AVCodecContext& codec = sound_->codec();
    const std::size_t channels = codec.ch_layout.nb_channels;
    const Frame frame(allocated(av_frame_alloc()));
    frame->format = codec.sample_fmt;
    frame->sample_rate = sound_rate;
    frame->nb_samples = static_cast<int>(waiting_samples_.size() / channels);
    check(av_channel_layout_copy(&frame->ch_layout, &codec.ch_layout));
    check(av_frame_get_buffer(frame.get(), 0));
    for (std::size_t i = 0; i < waiting_samples_.size(); ++i) {
      if (codec.sample_fmt == AV_SAMPLE_FMT_FLTP) {
        reinterpret_cast<float*>(frame->data[i % channels])[i / channels] = waiting_samples_[i];
      } else {
        reinterpret_cast<std::int16_t*>(frame->data[0])[i] =
            static_cast<std::int16_t>(std::min(std::lround(waiting_samples_[i] * 32768), 32767L));
      }
    }
    waiting_samples_.clear();
    sound_->encode(frame.get());
  }

  FileAccess access_;
  std::optional<FileAccess> rereading_;
  Owned<AVFormatContext, avformat_free_context> file_;
  Owned<AVBufferPool, av_buffer_pool_uninit> pool_;
  std::optional<Track> pictures_;
  std::optional<Track> sound_;
  std::vector<float> waiting_samples_;
};

}  // namespace

std::unique_ptr<VideoWriter> open_writer(int descriptor, const VideoRecipe& recipe) {
  return std::make_unique<Writer>(descriptor, recipe);
}

}  // namespace wobble::video
