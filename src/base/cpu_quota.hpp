#pragma once

#include <filesystem>
#include <optional>

namespace wobble {

/// The CPU time that this process's control groups allow, in cores and rounded up, as `docker run --cpus` or systemd's
/// `CPUQuota` set it. It is the least over version 1 and 2 and over every enclosing group that is visible. `root` is
/// the folder that holds proc/ and sys/.
std::optional<int> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace wobble
