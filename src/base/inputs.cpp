#include "base/inputs.hpp"

#include <fmt/core.h>

#include <mutex>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

struct Inputs {
  std::mutex mutex;
  std::set<fs::path> paths;
  FileStamps stamps;
};

Inputs& inputs() {
  static Inputs files;
  return files;
}

/// Empty for what is missing, and for a terminal or a pipe, where writing destroys nothing.
fs::path true_name(const fs::path& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing) ? fs::canonical(path, missing) : fs::path();
}

}  // namespace

void remember_input(const fs::path& path) {
  const fs::path name = true_name(path);
  const std::scoped_lock lock(inputs().mutex);
  if (!name.empty()) inputs().paths.insert(name);
  inputs().stamps.add(path);
}

FileStamps input_stamps() {
  const std::scoped_lock lock(inputs().mutex);
  return inputs().stamps;
}

void forget_input_stamps() {
  const std::scoped_lock lock(inputs().mutex);
  inputs().stamps = {};
}

bool has_changed_since_read(const fs::path& path) {
  const std::scoped_lock lock(inputs().mutex);
  return inputs().stamps.has_changed(path);
}

void refuse_to_replace_input(const fs::path& output) {
  const fs::path name = true_name(output);
  const std::scoped_lock lock(inputs().mutex);
  if (!inputs().paths.contains(name)) return;
  throw InputError(fmt::format("{} is a scene or a file that one names, and would be lost; write to another name",
                               quote(output.string())));
}

}  // namespace wobble
