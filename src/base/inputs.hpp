// The files that this run's scenes are made from, so that no output takes the place of one and changes are noticed.
#pragma once

#include <filesystem>

#include "base/file_stamps.hpp"

namespace wobble {

/// Call it before reading the file, and also if the file is missing.
void remember_input(const std::filesystem::path& path);

/// Each file remembered since the stamps were last forgotten, as it was then.
FileStamps input_stamps();
void forget_input_stamps();
/// Whether a file, spelt as it was remembered, differs from its stamp.
bool has_changed_since_read(const std::filesystem::path& path);

/// Throws InputError if `output` is a remembered file, however either is spelt or linked.
void refuse_to_replace_input(const std::filesystem::path& output);

}  // namespace wobble
