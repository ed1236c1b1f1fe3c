#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <new>
#include <system_error>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

[[noreturn]] void fail_to_read(std::string_view name) {
  throw InputError(fmt::format("cannot read {}: {}", name, system_reason(errno)));
}

std::string read_all(int descriptor, std::size_t limit, std::string_view name) {
  const auto check_size = [&](std::size_t size) {
    if (size > limit) throw InputError(fmt::format("{} is larger than the limit of {} MB", name, limit >> 20));
  };
  std::string bytes;
  if (struct stat file{}; ::fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode)) {
    check_size(file.st_size);
    bytes.reserve(file.st_size);
  }
  std::array<char, 65536> block;
  while (true) {
    const ssize_t count = ::read(descriptor, block.data(), block.size());
    if (count == 0) return bytes;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_to_read(name);
    bytes.append(block.data(), count);
    check_size(bytes.size());
  }
}

}  // namespace

std::string digest_of_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string block(1 << 16, '\0');
  Hash hash;
  while (file.read(block.data(), std::ssize(block)) || file.gcount() > 0) {
    hash.add_text(std::string_view(block).substr(0, file.gcount()));
  }
  if (!file.eof()) throw InputError(fmt::format("cannot read {}: {}", quote(path.string()), system_reason(errno)));
  return hash.to_string();
}

std::string read_file(const std::filesystem::path& path, std::size_t limit) {
  const std::string name = quote(path.string());
  const struct Opened {
    int descriptor;
    ~Opened() {
      if (descriptor >= 0) ::close(descriptor);
    }
  } file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  if (file.descriptor < 0) fail_to_read(name);
  try {
    return read_all(file.descriptor, limit, name);
  } catch (const std::bad_alloc&) {
    throw too_large_for_memory(path.string());
  }
}

InputError too_large_for_memory(std::string_view name) {
  return InputError(fmt::format("{} is too large for the memory that is free; use a smaller one", quote(name)));
}

void refuse_lfs_pointer(std::string_view bytes, std::string_view name) {
  if (!bytes.starts_with("version https://git-lfs")) return;
  throw InputError(fmt::format("{} is a Git LFS pointer and not the file itself; run git lfs pull", quote(name)));
}

std::string read_standard_input(std::size_t limit) { return read_all(STDIN_FILENO, limit, "standard input"); }

void write_standard_output(std::string_view bytes) { write_all(STDOUT_FILENO, bytes, "to standard output"); }

void write_all(int descriptor, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw OutputError(fmt::format("cannot write {}: {}", name, system_reason(errno)));
    bytes.remove_prefix(count);
  }
}

std::string system_reason(int error_number) { return lower_case(std::generic_category().message(error_number)); }

}  // namespace wobble
