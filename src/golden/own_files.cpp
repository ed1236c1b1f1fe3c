#include "golden/own_files.hpp"

#include <fmt/core.h>

#include "base/atomic_file.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace wobble {
namespace fs = std::filesystem;

void remove_file(const fs::path& path) {
  std::error_code failure;
  fs::remove(path, failure);
  if (failure) {
    throw OutputError(fmt::format("cannot remove {}: {}", quote(path.string()), system_reason(failure.value())));
  }
}

void replace_file(const fs::path& path, std::string_view bytes) {
  std::error_code absent;
  if (fs::is_symlink(path, absent)) remove_file(path);
  write_file(path, bytes);
}

void remove_folder_if_empty(const fs::path& folder) {
  std::error_code absent;
  if (is_directory(fs::symlink_status(folder, absent)) && fs::is_empty(folder, absent)) remove_file(folder);
}

}  // namespace wobble
