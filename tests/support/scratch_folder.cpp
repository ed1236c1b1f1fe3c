#include "support/scratch_folder.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "base/atomic_file.hpp"

namespace wobble::testing {
namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
  std::string pattern = fs::temp_directory_path() / "wobble-test-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  write_file(path_ / name, bytes, Durability::cached);
  return path_ / name;
}

std::vector<std::string> ScratchFolder::list(std::string_view folder) const {
  std::vector<std::string> names;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(path_ / folder, missing)) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

}  // namespace wobble::testing
