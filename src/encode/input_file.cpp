#include "encode/input_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace wobble {

// Without O_NONBLOCK, opening a named pipe would wait for a writer.
InputFile::InputFile(const std::filesystem::path& path)
    : path_(path), name_(quote(path.string())), descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ < 0) {
    const std::string reason = system_reason(errno);
    const bool like_address = path.string().find(":/") != std::string::npos;
    throw InputError(fmt::format("cannot read {}: {}{}", name_, reason,
                                 like_address ? "; only local files are read, so download it first" : ""));
  }
  struct stat status{};
  if (::fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
    ::close(descriptor_);
    throw InputError(fmt::format("cannot read {}: it is a folder, a pipe or a device; name a file", name_));
  }
}

InputFile::~InputFile() { ::close(descriptor_); }

}  // namespace wobble
