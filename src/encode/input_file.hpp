#pragma once

#include <filesystem>
#include <string>

namespace wobble {

/// A regular file, open for reading. libav is given only its descriptor, so it cannot take the name for an address.
class InputFile {
 public:
  /// Throws InputError.
  explicit InputFile(const std::filesystem::path& path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  int descriptor() const { return descriptor_; }
  const std::filesystem::path& path() const { return path_; }
  /// In quotes, for messages.
  const std::string& name() const { return name_; }

 private:
  std::filesystem::path path_;
  std::string name_;
  int descriptor_;
};

}  // namespace wobble
