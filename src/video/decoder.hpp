#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "video/libav.hpp"

namespace wobble::video {

/// Decodes the main picture or sound stream of an open file. It reads nothing but that file: playlists and other
/// containers that point elsewhere are refused.
///
/// Damage to pictures is a failure. Damage to sound is skipped, as players do, since files that people have been
/// listening to for years often have some.
class Decoder {
 public:
  Decoder(int descriptor, AVMediaType type);

  /// Valid until the next call. Null at the end.
  const AVFrame* next_frame();
  /// Passes over the next packet, and gives its duration in seconds. None at the end.
  std::optional<double> skip_packet();

  const FileAccess& access() const { return access_; }
  const AVStream& stream() const { return *stream_; }
  /// libav's name for the container.
  std::string_view container() const { return file_->iformat->name; }
  std::int64_t packets_read() const { return packets_read_; }
  /// The offset just past the latest packet.
  std::int64_t packets_end() const { return packets_end_; }

 private:
  void open_file();
  void open_codec(AVMediaType type);
  /// False at the end.
  bool read_packet();
  void send_packet();
  void report_damage(int status) const;

  FileAccess access_;
  bool strict_;
  Owned<AVFormatContext, avformat_close_input> file_;
  AVStream* stream_ = nullptr;
  Codec codec_;
  Packet packet_{allocated(av_packet_alloc())};
  Frame frame_{allocated(av_frame_alloc())};
  std::int64_t packets_read_ = 0;
  std::int64_t packets_end_ = 0;
  bool draining_ = false;
};

}  // namespace wobble::video
