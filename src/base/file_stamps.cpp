#include "base/file_stamps.hpp"

#include <sys/stat.h>

namespace wobble {

void FileStamps::add(const std::filesystem::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) status = {};
  // Unlike the time of modification, this one cannot be set back, as `cp -p` and `rsync` do.
  const timespec& changed = status.st_ctim;
  stamps_.emplace(path,
                  Stamp{static_cast<std::int64_t>(status.st_ino), status.st_size, changed.tv_sec, changed.tv_nsec});
}

bool FileStamps::has_changed(const std::filesystem::path& path) const {
  FileStamps now;
  now.add(path);
  return stamps_.contains(path) && stamps_.at(path) != now.stamps_.at(path);
}

FileStamps FileStamps::renewed() const {
  FileStamps now;
  for (const auto& [path, stamp] : stamps_) now.add(path);
  return now;
}

}  // namespace wobble
