#include "video/libav.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <utility>

namespace wobble::video {
namespace {

thread_local std::string logged_error;
/// Shared, because an encoder's own threads log too.
std::atomic<bool> logged_lack_of_memory = false;

[[gnu::format(printf, 3, 0)]] void keep_error(void* /*source*/, int level, const char* format, va_list arguments) {
  if ((level & 0xff) > AV_LOG_ERROR || level < 0) return;
  if (errno == ENOMEM) logged_lack_of_memory = true;
  if (!logged_error.empty()) return;
  std::array<char, 200> line{};
  std::vsnprintf(line.data(), line.size(), format, arguments);
  logged_error = line.data();
  // It may quote the file, which must not get to steer the terminal.
  std::erase_if(logged_error, [](char c) { return c < ' ' || c > '~'; });
  while (logged_error.ends_with('.')) logged_error.pop_back();
}

}  // namespace

void capture_log() { av_log_set_callback(keep_error); }

void forget_errors() {
  logged_error.clear();
  errno = 0;
}

std::string take_logged_error() { return std::exchange(logged_error, {}); }

void check_memory(int status) {
  if (logged_lack_of_memory.exchange(false) || status == AVERROR(ENOMEM) || errno == ENOMEM) throw std::bad_alloc();
}

void fail(const std::string& reason) {
  check_memory();
  throw VideoFailure(reason);
}

std::string reason_for(int status) {
  check_memory(status);
  std::array<char, AV_ERROR_MAX_STRING_SIZE> words{};
  av_strerror(status, words.data(), words.size());
  if (words[0] >= 'A' && words[0] <= 'Z') words[0] += 'a' - 'A';
  const std::string logged = take_logged_error();
  return words.data() + (logged.empty() ? "" : " (" + logged + ")");
}

int check(int status) {
  if (status < 0) fail(reason_for(status));
  return status;
}

FileAccess::FileAccess(int descriptor, Mode mode) : descriptor_(descriptor) {
  struct stat status{};
  seekable_ = ::fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);

  constexpr int buffer_size = 1 << 16;
  auto* const buffer = allocated(static_cast<std::uint8_t*>(av_malloc(buffer_size)));
  const auto on_read = [](void* self, std::uint8_t* bytes, int count) {
    return static_cast<FileAccess*>(self)->read(bytes, count);
  };
  // The bytes are const from FFmpeg 7 on.
  const auto on_write = [](void* self, auto* bytes, int count) -> int {
    return static_cast<FileAccess*>(self)->write(bytes, count);
  };
  const auto on_seek = [](void* self, std::int64_t offset, int whence) {
    return static_cast<FileAccess*>(self)->seek(offset, whence);
  };
  context_ = allocated(avio_alloc_context(buffer, buffer_size, mode == Mode::write ? 1 : 0, this, on_read, on_write,
                                          seekable_ ? +on_seek : nullptr));
}

FileAccess::~FileAccess() {
  av_free(context_->buffer);
  avio_context_free(&context_);
}

std::int64_t FileAccess::size() const {
  struct stat status{};
  return ::fstat(descriptor_, &status) == 0 ? status.st_size : AVERROR(errno);
}

std::string FileAccess::bytes_at(std::int64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  bytes.resize(std::max<ssize_t>(::pread(descriptor_, bytes.data(), count, offset), 0));
  return bytes;
}

int FileAccess::read(std::uint8_t* bytes, int count) {
  const ssize_t done = ::pread(descriptor_, bytes, count, position_);
  if (done <= 0) return done == 0 ? AVERROR_EOF : AVERROR(errno);
  position_ += done;
  return static_cast<int>(done);
}

int FileAccess::write(const std::uint8_t* bytes, int count) {
  for (ssize_t left = count; left > 0;) {
    const ssize_t done = seekable_ ? ::pwrite(descriptor_, bytes, left, position_) : ::write(descriptor_, bytes, left);
    if (done < 0 && errno == EINTR) continue;
    if (done < 0) return AVERROR(errno);
    bytes += done;
    left -= done;
    position_ += done;
  }
  return count;
}

std::int64_t FileAccess::seek(std::int64_t offset, int whence) {
  if ((whence & AVSEEK_SIZE) != 0) return size();
  // libav turns every other kind of seek into one from the start.
  if ((whence & ~AVSEEK_FORCE) != SEEK_SET || offset < 0) return AVERROR(EINVAL);
  return position_ = offset;
}

}  // namespace wobble::video
