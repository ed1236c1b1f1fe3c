#pragma once

#include <filesystem>
#include <span>
#include <string_view>

namespace wobble {

/// Whether a file reaches the disk before it takes its name. If not, a power cut may leave it empty under that name,
/// which suits only what is written by the thousand and checked before it is used.
enum class Durability { flushed, cached };

/// A file that appears whole or not at all. It is written under a hidden name beside its destination, and `commit`
/// renames it; otherwise it is removed, and whatever was at the destination stays. Every failure is an OutputError that
/// names the destination.
///
/// A symbolic link is followed and kept. A device or named pipe cannot be replaced, so it is written directly.
class AtomicFile {
 public:
  /// Makes missing folders.
  explicit AtomicFile(std::filesystem::path destination);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  void commit(Durability durability = Durability::flushed);

  /// Open for reading and writing, for those who need to seek.
  int descriptor() const { return descriptor_; }
  const std::filesystem::path& destination() const { return destination_; }

 private:
  [[noreturn]] void fail(int error_number) const;

  std::filesystem::path destination_;
  std::filesystem::path resolved_;
  std::filesystem::path temporary_;  // empty once committed, and when writing directly
  int descriptor_ = -1;
};

void write_file(const std::filesystem::path& destination, std::string_view bytes,
                Durability durability = Durability::flushed);

/// The absolute path, free of links, of the file that writing to `destination` would make or replace.
std::filesystem::path file_behind(const std::filesystem::path& destination);

/// Removes the temporary files that a killed process left on its way to these destinations. Those of other
/// destinations, and those that a living process is writing, stay.
void remove_leftovers(std::span<const std::filesystem::path> destinations);
/// The same for all destinations in a folder whose names end so.
void remove_leftovers(const std::filesystem::path& folder, std::string_view ending);

/// From now on the signals that stop a job, and an exception that nothing catches, remove every unfinished AtomicFile
/// before they end the process, and a closed pipe or a file size limit is a failed write rather than a signal. Call it
/// before any thread starts.
void clean_up_on_signals();

}  // namespace wobble
