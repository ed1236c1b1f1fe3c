#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace wobble {

/// A whole file's bytes. Throws InputError if it cannot be read or is longer than `limit` bytes.
std::string read_file(const std::filesystem::path& path, std::size_t limit = std::size_t{1} << 30);
std::string read_standard_input(std::size_t limit);

/// A hash of a file's contents. Throws InputError.
std::string digest_of_file(const std::filesystem::path& path);

/// For a `std::bad_alloc` while the file `name` is read or decoded.
InputError too_large_for_memory(std::string_view name);

/// Throws InputError for the stand-in that a clone without Git LFS has in a file's place.
void refuse_lfs_pointer(std::string_view bytes, std::string_view name);

/// Throws OutputError, also when the pipe has been closed.
void write_standard_output(std::string_view bytes);

/// Writes all of `bytes` to an open file. Throws an OutputError that calls the file `name`.
void write_all(int descriptor, std::string_view bytes, std::string_view name);

/// The system's words for an errno value, in lower case.
std::string system_reason(int error_number);

}  // namespace wobble
