#include "video/decoder.hpp"

#include <string>

extern "C" {
#include <libavutil/avstring.h>
#include <libavutil/opt.h>
}

namespace wobble::video {
namespace {

/// Containers that hold their own data.
constexpr const char* self_contained =
    "mov,matroska,avi,asf,flv,mpeg,mpegts,mxf,nut,ogg,ivf,h264,hevc,yuv4mpegpipe,gif,apng,png_pipe,flic,"
    "wav,w64,aiff,au,caf,flac,wv,mp3,aac,ac3,eac3";

/// libav's own VP8 and VP9 decoders leave out the alpha.
const AVCodec* decoder_for(const AVStream& stream) {
  const AVCodecID id = stream.codecpar->codec_id;
  if (av_dict_get(stream.metadata, "alpha_mode", nullptr, 0) != nullptr) {
    if (id == AV_CODEC_ID_VP9) return avcodec_find_decoder_by_name("libvpx-vp9");
    if (id == AV_CODEC_ID_VP8) return avcodec_find_decoder_by_name("libvpx");
  }
  return avcodec_find_decoder(id);
}

}  // namespace

Decoder::Decoder(int descriptor, AVMediaType type)
    : access_(descriptor, FileAccess::Mode::read), strict_(type == AVMEDIA_TYPE_VIDEO) {
  forget_errors();
  open_file();
  open_codec(type);
}

void Decoder::open_file() {
  const AVInputFormat* format = nullptr;
  // libav recognises a FLIC file by content only if it is small and fast.
  if (const std::string mark = access_.bytes_at(4, 2); mark == "\x11\xaf" || mark == "\x12\xaf") {
    format = av_find_input_format("flic");
  } else if (av_probe_input_buffer2(access_.context(), &format, "", nullptr, 0, 0) < 0) {
    format = nullptr;
  }
  if (format == nullptr || av_match_list(format->name, self_contained, ',') <= 0) {
    fail(access_.size() == 0 ? "it is empty" : "it is in an unknown format, or a playlist, which is never followed");
  }

  AVFormatContext* file = allocated(avformat_alloc_context());
  file->pb = access_.context();
  file->io_open = [](AVFormatContext*, AVIOContext**, const char*, int, AVDictionary**) { return AVERROR(EPERM); };
  av_opt_set(file, "protocol_whitelist", "none", 0);
  int status = avformat_open_input(&file, "", format, nullptr);  // frees the context if it fails
  file_.reset(file);
  if (status >= 0) status = avformat_find_stream_info(file, nullptr);
  if (status < 0) fail("it is damaged or cut short: " + reason_for(status));
  report_damage(0);
}

void Decoder::open_codec(AVMediaType type) {
  const int index = av_find_best_stream(file_.get(), type, -1, -1, nullptr, 0);
  if (index < 0) fail(type == AVMEDIA_TYPE_VIDEO ? "it holds no pictures" : "it holds no sound");
  stream_ = file_->streams[index];
  const AVCodec* const decoder = decoder_for(*stream_);
  if (decoder == nullptr) {
    fail(std::string("this FFmpeg cannot decode ") + avcodec_get_name(stream_->codecpar->codec_id));
  }
  codec_.reset(allocated(avcodec_alloc_context3(decoder)));
  check(avcodec_parameters_to_context(codec_.get(), stream_->codecpar));
  codec_->pkt_timebase = stream_->time_base;
  codec_->flags |= AV_CODEC_FLAG_BITEXACT;
  codec_->max_pixels = std::int64_t{Size::max_side} * Size::max_side;
  // It keeps to this thread, where what it logs is heard: some decoders report damage in no other way.
  codec_->thread_count = 1;
  if (strict_) codec_->err_recognition = AV_EF_CRCCHECK | AV_EF_EXPLODE;
  check(avcodec_open2(codec_.get(), nullptr, nullptr));
}

const AVFrame* Decoder::next_frame() {
  forget_errors();
  while (true) {
    const int status = avcodec_receive_frame(codec_.get(), frame_.get());
    const bool idle = status == AVERROR(EAGAIN) || status == AVERROR_EOF;
    report_damage(idle ? 0 : status);
    if (status >= 0) break;
    if (draining_) return nullptr;
    send_packet();
  }
  if (frame_->decode_error_flags != 0 || (frame_->flags & AV_FRAME_FLAG_CORRUPT) != 0)
    report_damage(AVERROR_INVALIDDATA);
  return frame_.get();
}

std::optional<double> Decoder::skip_packet() {
  if (!read_packet()) return std::nullopt;
  return static_cast<double>(packet_->duration) * av_q2d(stream_->time_base);
}

bool Decoder::read_packet() {
  int status = 0;
  do {
    av_packet_unref(packet_.get());
    status = av_read_frame(file_.get(), packet_.get());
  } while (status >= 0 && packet_->stream_index != stream_->index);

  if (status < 0) {
    check(access_.context()->error);
    report_damage(status == AVERROR_EOF ? 0 : status);
  }
  return status >= 0;
}

void Decoder::send_packet() {
  if (!read_packet()) {
    draining_ = true;
    avcodec_send_packet(codec_.get(), nullptr);
    return;
  }
  ++packets_read_;
  packets_end_ = packet_->pos + packet_->size;
  if ((packet_->flags & AV_PKT_FLAG_CORRUPT) != 0) report_damage(AVERROR_INVALIDDATA);
  if (packet_->size > 0) report_damage(avcodec_send_packet(codec_.get(), packet_.get()));
}

void Decoder::report_damage(int status) const {
  const std::string reason = status < 0 ? reason_for(status) : take_logged_error();
  if (strict_ && !reason.empty()) fail("it is damaged or cut short: " + reason);
}

}  // namespace wobble::video
