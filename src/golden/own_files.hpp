// Changing files in a folder that a run owns only in part. These throw OutputError.
#pragma once

#include <filesystem>
#include <string_view>

namespace wobble {

void remove_file(const std::filesystem::path& path);

/// What a link points to may be anyone's, so it is the link that gives way.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

void remove_folder_if_empty(const std::filesystem::path& folder);

}  // namespace wobble
