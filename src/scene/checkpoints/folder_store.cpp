// One file for each checkpoint. A file appears whole or not at all, so processes need no lock.
#include <fmt/core.h>

#include <charconv>
#include <utility>

#include "base/atomic_file.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "scene/checkpoints/store.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view checkpoint_ending = ".checkpoint";

std::string file_name_of(const CheckpointId& id) {
  return fmt::format("{:016x}-{}-{}{}", id.motion, id.tick, id.has_events ? "events" : "state", checkpoint_ending);
}

/// Nothing for any other file, which is then never read or removed.
std::optional<CheckpointId> checkpoint_named(std::string_view name) {
  const auto parts = split(name, "-");
  if (parts.size() != 3) return std::nullopt;
  CheckpointId id{.has_events = parts[2].starts_with("events")};
  std::from_chars(parts[0].data(), parts[0].data() + parts[0].size(), id.motion, 16);
  std::from_chars(parts[1].data(), parts[1].data() + parts[1].size(), id.tick);
  return name == file_name_of(id) ? std::optional(id) : std::nullopt;
}

class FolderStore : public CheckpointStore {
 public:
  FolderStore(fs::path folder, std::function<void(const std::string&)> on_failure, Policy policy)
      : CheckpointStore(policy), folder_(std::move(folder)), on_failure_(std::move(on_failure)) {}

 private:
  std::vector<Entry> list() override {
    std::vector<Entry> entries;
    std::error_code failure;
    for (fs::directory_iterator file(folder_, failure); file != fs::directory_iterator(); file.increment(failure)) {
      const std::optional<CheckpointId> id = checkpoint_named(file->path().filename().native());
      if (!id || !file->is_regular_file(failure)) continue;
      const std::uintmax_t bytes = file->file_size(failure);
      if (!failure) entries.push_back({*id, bytes, file->last_write_time(failure)});
    }
    return entries;
  }

  std::string read(const CheckpointId& id) override {
    const fs::path file = folder_ / file_name_of(id);
    std::error_code read_only;
    fs::last_write_time(file, std::chrono::file_clock::now(), read_only);
    try {
      return read_file(file, policy().most_bytes);
    } catch (const InputError&) {
      return {};
    }
  }

  void write(const CheckpointId& id, std::string bytes) override {
    remove_leftovers(folder_, checkpoint_ending);
    // A link or a pipe of that name would be written through.
    remove(id);
    try {
      write_file(folder_ / file_name_of(id), bytes, Durability::cached);
    } catch (const OutputError& error) {
      if (!std::exchange(has_failed_, true)) on_failure_(error.what());
    }
  }

  void remove(const CheckpointId& id) override {
    std::error_code gone;
    fs::remove(folder_ / file_name_of(id), gone);
  }

  fs::path folder_;
  std::function<void(const std::string&)> on_failure_;
  bool has_failed_ = false;
};

}  // namespace

std::unique_ptr<CheckpointStore> CheckpointStore::in_folder(fs::path folder,
                                                            std::function<void(const std::string&)> on_failure,
                                                            Policy policy) {
  return std::make_unique<FolderStore>(std::move(folder), std::move(on_failure), policy);
}

}  // namespace wobble
