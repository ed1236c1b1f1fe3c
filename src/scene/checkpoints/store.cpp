#include "scene/checkpoints/store.hpp"

#include <algorithm>
#include <map>

#include "base/hash.hpp"

namespace wobble {
namespace {

/// It also covers the name, so that a checkpoint cannot stand in for another.
std::string checksum_of(const CheckpointId& id, std::string_view bytes) {
  return Hash().add(id.motion, id.tick, id.has_events).add_text(bytes).to_string();
}

class MemoryStore : public CheckpointStore {
 public:
  explicit MemoryStore(Policy policy) : CheckpointStore(policy) {}

 private:
  struct Kept {
    std::string bytes;
    std::filesystem::file_time_type last_used;
  };

  std::vector<Entry> list() override {
    std::vector<Entry> entries;
    entries.reserve(kept_.size());
    for (const auto& [id, kept] : kept_) entries.push_back({id, kept.bytes.size(), kept.last_used});
    return entries;
  }

  std::string read(const CheckpointId& id) override {
    kept_[id].last_used = std::chrono::file_clock::now();
    return kept_[id].bytes;
  }

  void write(const CheckpointId& id, std::string bytes) override {
    bytes.shrink_to_fit();
    kept_[id] = {std::move(bytes), std::chrono::file_clock::now()};
  }

  void remove(const CheckpointId& id) override { kept_.erase(id); }

  std::map<CheckpointId, Kept> kept_;
};

}  // namespace

std::unique_ptr<CheckpointStore> CheckpointStore::in_memory(Policy policy) {
  return std::make_unique<MemoryStore>(policy);
}

std::vector<CheckpointId> CheckpointStore::find(std::uint64_t motion) {
  const std::scoped_lock lock(mutex_);
  std::vector<CheckpointId> found;
  for (const Entry& entry : list()) {
    if (entry.id.motion == motion) found.push_back(entry.id);
  }
  std::ranges::sort(found);
  return found;
}

std::optional<std::string> CheckpointStore::get(const CheckpointId& id) {
  const std::scoped_lock lock(mutex_);
  std::string bytes = read(id);
  const std::size_t size = bytes.size() - std::min(bytes.size(), Hash().to_string().size());
  if (bytes.substr(size) != checksum_of(id, std::string_view(bytes).substr(0, size))) {
    remove(id);
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

void CheckpointStore::put(const CheckpointId& id, std::string bytes) {
  bytes += checksum_of(id, bytes);
  if (bytes.size() > policy_.most_bytes) return;
  const std::scoped_lock lock(mutex_);
  write(id, std::move(bytes));
  trim(id.motion);
}

void CheckpointStore::trim(std::uint64_t motion) {
  // Each search lists them all.
  constexpr std::size_t most_entries = 1000;
  std::vector<Entry> entries = list();
  std::uint64_t total = 0;
  for (const Entry& entry : entries) total += entry.bytes;
  // The other motions' by age, and then this one's by tick.
  std::ranges::sort(entries, {}, [&](const Entry& entry) {
    const bool is_own = entry.id.motion == motion;
    return std::tuple(is_own, is_own ? std::filesystem::file_time_type() : entry.last_used, entry.id);
  });
  while (total > policy_.most_bytes || entries.size() > most_entries) {
    const auto gap_without = [&](std::size_t i) {
      return entries[i + 1].id.tick - (i > 0 ? entries[i - 1].id.tick : 0);
    };
    std::size_t chosen = 0;
    for (std::size_t i = 1; entries.front().id.motion == motion && i + 1 < entries.size(); ++i) {
      if (gap_without(i) < gap_without(chosen)) chosen = i;
    }
    remove(entries[chosen].id);
    total -= entries[chosen].bytes;
    entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(chosen));
  }
}

}  // namespace wobble
