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

  /// These throw OutputError.
  void write_manifest(const Manifest& manifest) const;
  void write_frame(int frame, const Image& image) const;
  void remove_frame(int frame) const;

 private:
  std::filesystem::path manifest_path() const { return folder_ / "manifest.json"; }

  std::filesystem::path folder_;
};

}  // namespace wobble
