#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "golden/manifest.hpp"

namespace wobble {

/// One scene's folder of goldens. Its own files are the manifest and pictures named like 0012.png; any other is left
/// alone. Each is written whole or not at all. Several threads may work on different frames at once.
class GoldenStore {
 public:
  explicit GoldenStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path frame_path(int frame) const;
  bool has_manifest() const;

  /// None if it is missing. Throws as Manifest::parse does.
  std::optional<Manifest> read_manifest() const;
  /// None if it is missing. Throws DamagedGolden.
  std::optional<Image> read_frame(int frame) const;
  /// The frames that are here and not in `wanted`. Both rise.
  std::vector<int> frames_beyond(const std::vector<int>& wanted) const;
  /// Throws InputError if there are such frames and no manifest, which is all that shows them to be goldens.
  void refuse_foreign_frames(const std::vector<int>& wanted) const;

  /// These throw OutputError.
  void write_manifest(const Manifest& manifest) const;
  void write_frame(int frame, const Image& image) const;
  void remove_frame(int frame) const;
  /// Removes its own files, and the folder if that leaves it empty. Of a link to a folder, only the link goes.
  void remove_all() const;

 private:
  std::filesystem::path manifest_path() const { return folder_ / "manifest.json"; }

  std::filesystem::path folder_;
};

/// What `read` gives, or none if the file is damaged.
template <class Read>
auto unless_damaged(const Read& read) -> decltype(read()) {
  try {
    return read();
  } catch (const DamagedGolden&) {
    return std::nullopt;
  }
}

/// "frame 3", "frames 0, 10, 29". A long list is cut.
std::string frames_in_words(const std::vector<int>& frames);

}  // namespace wobble
