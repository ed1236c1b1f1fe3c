#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/time.hpp"

namespace wobble {

struct CheckpointId {
  /// The `motion_key`.
  std::uint64_t motion = 0;
  Tick tick = 0;
  /// Whether it lists every event so far, as a trace needs.
  bool has_events = false;

  friend auto operator<=>(const CheckpointId&, const CheckpointId&) = default;
};

/// Holds a bounded amount of checkpoints, and may lose any of them. Threads may share it.
class CheckpointStore {
 public:
  struct Policy {
    std::uint64_t most_bytes;
    /// Seconds of simulating between two checkpoints.
    double interval;
  };
  static constexpr Policy for_memory{std::uint64_t{512} << 20, 0.5};
  static constexpr Policy for_folder{std::uint64_t{2} << 30, 0.5};

  static std::unique_ptr<CheckpointStore> in_memory(Policy policy = for_memory);
  /// Processes may share the folder too. `on_failure` gets the reason, the first time that it cannot be written.
  static std::unique_ptr<CheckpointStore> in_folder(std::filesystem::path folder,
                                                    std::function<void(const std::string&)> on_failure,
                                                    Policy policy = for_folder);
  virtual ~CheckpointStore() = default;

  const Policy& policy() const { return policy_; }

  /// Those of one motion, rising.
  std::vector<CheckpointId> find(std::uint64_t motion);
  /// Nothing if it is gone. A damaged one is removed.
  std::optional<std::string> get(const CheckpointId& id);
  /// Makes room by removing the least recently used of other motions, and then by thinning out this one's evenly.
  void put(const CheckpointId& id, std::string bytes);

 protected:
  struct Entry {
    CheckpointId id;
    std::uint64_t bytes = 0;
    std::filesystem::file_time_type last_used;
  };

  explicit CheckpointStore(Policy policy) : policy_(policy) {}

 private:
  virtual std::vector<Entry> list() = 0;
  /// Empty if it cannot be read.
  virtual std::string read(const CheckpointId& id) = 0;
  virtual void write(const CheckpointId& id, std::string bytes) = 0;
  virtual void remove(const CheckpointId& id) = 0;

  void trim(std::uint64_t motion);

  Policy policy_;
  std::mutex mutex_;
};

}  // namespace wobble
