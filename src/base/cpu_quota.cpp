#include "base/cpu_quota.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <limits>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

enum class CgroupVersion { one, two };

/// A line of /proc/self/mountinfo, which shows the group `group` and those within it at `folder`.
struct CgroupMount {
  CgroupVersion version;
  fs::path group;
  fs::path folder;
};

bool lists_cpu_controller(std::string_view list) { return std::ranges::count(split(list, ","), "cpu") > 0; }

fs::path unescaped_mount_path(std::string_view field) {
  std::string path(field);
  for (const auto& [escape, character] : {std::pair("\\040", " "), {"\\011", "\t"}, {"\\134", "\\"}}) {
    path = replaced(std::move(path), escape, character);
  }
  return path;
}

/// A line is "ID PARENT DEVICE GROUP FOLDER OPTIONS [TAG]... - TYPE SOURCE OPTIONS".
std::vector<CgroupMount> cpu_cgroup_mounts(const fs::path& root) {
  std::vector<CgroupMount> mounts;
  std::ifstream file(root / "proc/self/mountinfo");
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string_view> fields = split(line, " ");
    if (fields.size() < 10) continue;
    const std::string_view type = fields[fields.size() - 3];
    if (type == "cgroup2" || (type == "cgroup" && lists_cpu_controller(fields.back()))) {
      mounts.push_back({type == "cgroup2" ? CgroupVersion::two : CgroupVersion::one, unescaped_mount_path(fields[3]),
                        root / unescaped_mount_path(fields[4]).relative_path()});
    }
  }
  return mounts;
}

/// A line is "ID:CONTROLLERS:GROUP", and version 2 lists no controllers. Empty if the process is in no such group.
fs::path own_cgroup(const fs::path& root, CgroupVersion version) {
  std::ifstream file(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string group;
  while (std::getline(file, id, ':') && std::getline(file, controllers, ':') && std::getline(file, group)) {
    if (version == CgroupVersion::two ? controllers.empty() : lists_cpu_controller(controllers)) return group;
  }
  return {};
}

/// Without a limit, the quota reads "max" in version 2 and -1 in version 1.
std::optional<int> quota_in(const fs::path& folder, CgroupVersion version) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (version == CgroupVersion::two) {
    std::ifstream(folder / "cpu.max") >> quota >> period;
  } else {
    std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::min<std::int64_t>((quota - 1) / period + 1, std::numeric_limits<int>::max()));
}

}  // namespace

std::optional<int> cpu_quota(const fs::path& root) {
  std::optional<int> least;
  for (const CgroupMount& mount : cpu_cgroup_mounts(root)) {
    const fs::path below = own_cgroup(root, mount.version).lexically_relative(mount.group);
    if (below.empty() || *below.begin() == "..") continue;  // this mount shows other groups
    fs::path folder = mount.folder;
    for (const fs::path& name : "." / below) {
      folder /= name;
      const std::optional<int> quota = quota_in(folder, mount.version);
      if (quota && (!least || *quota < *least)) least = quota;
    }
  }
  return least;
}

}  // namespace wobble
