// libav's headers, with owners for its objects and exceptions for its failures.
#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
}

#include <cstdint>
#include <memory>
#include <new>
#include <string>

#include "encode/video_module.hpp"

namespace wobble::video {

/// Most of libav's destructors take the address of the pointer.
template <auto destroy>
struct Destroyer {
  template <class T>
  void operator()(T* object) const {
    if constexpr (requires { destroy(&object); } && !requires { destroy(object); }) {
      destroy(&object);
    } else {
      destroy(object);
    }
  }
};

template <class T, auto destroy>
using Owned = std::unique_ptr<T, Destroyer<destroy>>;

using Codec = Owned<AVCodecContext, avcodec_free_context>;
using Frame = Owned<AVFrame, av_frame_free>;
using Packet = Owned<AVPacket, av_packet_free>;

template <class T>
T* allocated(T* object) {
  if (object == nullptr) throw std::bad_alloc();
  return object;
}

/// Keeps libav off stderr. What it logs as an error is kept instead, for the thread that caused it.
void capture_log();
/// Call it before each piece of work, so that a failure is not blamed on something earlier.
void forget_errors();
/// The first error logged since the last call, if any.
std::string take_logged_error();

/// Throws std::bad_alloc if the status says so, or if an allocation has failed since `forget_errors`. The codecs'
/// libraries report that as a generic error or as bad data, and only errno tells.
void check_memory(int status = 0);
/// Throws a VideoFailure, unless a lack of memory is behind it.
[[noreturn]] void fail(const std::string& reason);

/// libav's words for a negative status, with whatever it logged. It calls `check_memory` first.
std::string reason_for(int status);
/// Throws a VideoFailure if the status is negative, and otherwise returns it.
int check(int status);

/// Lets libav read and write an open file, with a position of its own.
class FileAccess {
 public:
  enum class Mode { read, write };

  FileAccess(int descriptor, Mode mode);
  ~FileAccess();
  FileAccess(const FileAccess&) = delete;
  FileAccess& operator=(const FileAccess&) = delete;

  AVIOContext* context() const { return context_; }
  int descriptor() const { return descriptor_; }
  /// False for a pipe or a device.
  bool seekable() const { return seekable_; }

  std::int64_t size() const;
  /// Fewer bytes if the file ends first.
  std::string bytes_at(std::int64_t offset, std::size_t count) const;

 private:
  int read(std::uint8_t* bytes, int count);
  int write(const std::uint8_t* bytes, int count);
  std::int64_t seek(std::int64_t offset, int whence);

  int descriptor_;
  bool seekable_ = false;
  std::int64_t position_ = 0;
  AVIOContext* context_ = nullptr;
};

}  // namespace wobble::video
