#include "cli/taken_files.hpp"

#include <fmt/core.h>

#include "base/atomic_file.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble {

void TakenFiles::take(const Destination& destination, std::span<const int> frames, Writer writer) {
  const auto take_file = [&](const std::string& true_name, const std::string& written) {
    const Writer earlier = writers_.emplace(true_name, writer).first->second;
    if (earlier == writer) return;
    if (earlier.scene == writer.scene && earlier.row != writer.row) {
      throw InputError(fmt::format("row {} writes {} too; put {{row}} into -o, or a column whose cells all differ",
                                   earlier.row + 1, quote(written)));
    }
    throw InputError(fmt::format("{} would be written twice; {}", quote(written),
                                 earlier.scene == writer.scene
                                     ? "give each output a name of its own"
                                     : "each scene needs a name of its own, which {scene} puts into each -o"));
  };
  if (destination.is_standard_output()) return take_file("-", "-");
  if (!destination.is_sequence()) return take_file(file_behind(destination.out), destination.out);

  const std::filesystem::path folder = file_behind(destination.folder());
  for (const int frame : frames) {
    const std::filesystem::path path = destination.path_of(frame);
    take_file(folder / path.filename(), frame < 0 ? destination.out : path.string());
  }
}

void TakenFiles::release(std::size_t scene) {
  std::erase_if(writers_, [&](const auto& entry) { return entry.second.scene == scene; });
}

}  // namespace wobble
