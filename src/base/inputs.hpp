// The files that this run's scenes are made from, so that no output takes the place of one.
#pragma once

#include <filesystem>

namespace wobble {

void remember_input(const std::filesystem::path& path);

/// Throws InputError if `output` is a remembered file, however either is spelt or linked.
void refuse_to_replace_input(const std::filesystem::path& output);

}  // namespace wobble
