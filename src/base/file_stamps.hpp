// Noticing that files have changed. Asking each file works wherever the files are, also on network and container
// mounts that send no notifications, and follows a name through an editor's rename.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>

namespace wobble {

/// Some files as they were at one time. A missing file has a stamp too.
class FileStamps {
 public:
  /// A file that is there already keeps its earlier stamp.
  void add(const std::filesystem::path& path);

  /// The same files as they are now.
  FileStamps renewed() const;
  /// False for a file that has no stamp.
  bool has_changed(const std::filesystem::path& path) const;

  friend bool operator==(const FileStamps&, const FileStamps&) = default;

 private:
  using Stamp = std::array<std::int64_t, 4>;

  std::map<std::filesystem::path, Stamp> stamps_;
};

}  // namespace wobble
