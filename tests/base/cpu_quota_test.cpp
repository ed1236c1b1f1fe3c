// The files are as proc(5), cgroups(7) and the kernel's guides to the CPU controllers describe them.
#include "base/cpu_quota.hpp"

#include <gtest/gtest.h>

#include "support/scratch_folder.hpp"

namespace wobble {
namespace {

class CpuQuota : public ::testing::Test {
 protected:
  void describe(const std::string& groups, const std::string& mounts) const {
    root_.write("proc/self/cgroup", groups);
    root_.write("proc/self/mountinfo", "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n" + mounts);
  }
  void limit_v1(const std::string& folder, const std::string& quota, const std::string& period) const {
    root_.write(folder + "/cpu.cfs_quota_us", quota + "\n");
    root_.write(folder + "/cpu.cfs_period_us", period + "\n");
  }
  std::optional<int> cores() const { return cpu_quota(root_.path()); }

  static constexpr const char* unified = "30 22 0:26 / /sys/fs/cgroup rw shared:4 master:2 - cgroup2 cgroup2 rw\n";
  testing::ScratchFolder root_;
};

TEST_F(CpuQuota, IsAbsentWithoutGroupsOrLimits) {
  EXPECT_EQ(cores(), std::nullopt);
  describe("0::/\n", unified);
  EXPECT_EQ(cores(), std::nullopt);
  for (const char* text : {"max 100000\n", "", "100000 0\n", "100000\n"}) {
    root_.write("sys/fs/cgroup/cpu.max", text);
    EXPECT_EQ(cores(), std::nullopt) << text;
  }
}

TEST_F(CpuQuota, RoundsUpToWholeCores) {
  describe("0::/\n", unified);
  for (const auto& [text, expected] :
       {std::pair("1000 100000\n", 1), {"200000 100000\n", 2}, {"200001 100000\n", 3}, {"200000 50000\n", 4}}) {
    root_.write("sys/fs/cgroup/cpu.max", text);
    EXPECT_EQ(cores(), expected) << text;
  }
}

TEST_F(CpuQuota, IsTheLeastOfTheEnclosingGroups) {
  describe("0::/pods/pod:1/job\n", unified);
  root_.write("sys/fs/cgroup/pods/cpu.max", "800000 100000\n");
  root_.write("sys/fs/cgroup/pods/pod:1/cpu.max", "300000 100000\n");
  root_.write("sys/fs/cgroup/pods/pod:1/job/cpu.max", "max 100000\n");
  root_.write("sys/fs/cgroup/pods/other/cpu.max", "100000 100000\n");
  EXPECT_EQ(cores(), 3);
  root_.write("sys/fs/cgroup/pods/pod:1/job/cpu.max", "200000 100000\n");
  EXPECT_EQ(cores(), 2);
}

TEST_F(CpuQuota, ReadsVersionOneBesideVersionTwo) {
  describe("5:cpuset:/decoy\n4:cpu,cpuacct:/slurm/job\n0::/decoy\n",
           "31 22 0:27 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n"
           "32 22 0:28 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
           "33 22 0:29 / /my\\040groups rw - cgroup cgroup rw,cpu,cpuacct\n");
  limit_v1("my groups", "-1", "100000");
  limit_v1("my groups/decoy", "100000", "100000");
  limit_v1("my groups/slurm/job", "-1", "100000");
  EXPECT_EQ(cores(), std::nullopt);
  limit_v1("my groups/slurm", "125000", "50000");
  EXPECT_EQ(cores(), 3);
}

TEST_F(CpuQuota, FindsAContainersGroupAtTheTopOfItsMount) {
  const std::string mount = "33 22 0:29 /docker/abc /sys/fs/cgroup/cpu ro - cgroup cgroup rw,cpu\n";
  limit_v1("sys/fs/cgroup/cpu", "400000", "100000");
  limit_v1("sys/fs/cgroup/cpu/inner", "200000", "100000");
  describe("4:cpu:/docker/abc\n", mount);
  EXPECT_EQ(cores(), 4);
  describe("4:cpu:/docker/abc/inner\n", mount);
  EXPECT_EQ(cores(), 2);
  describe("4:cpu:/docker/abcd\n", mount);
  EXPECT_EQ(cores(), std::nullopt);
}

}  // namespace
}  // namespace wobble
