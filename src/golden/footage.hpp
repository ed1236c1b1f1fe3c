#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "encode/clip_reader.hpp"
#include "golden/frame_holds.hpp"

namespace wobble {

/// A picture, a folder of PNG frames or a clip, as frames in order. Every failure is an InputError.
class Footage {
 public:
  explicit Footage(const std::filesystem::path& path);

  bool is_picture() const { return !is_folder_ && !clip_; }
  bool is_clip() const { return clip_.has_value(); }
  bool is_folder() const { return is_folder_; }
  /// The picture, or a folder's frames in the order of `comes_before`. A clip has none.
  const std::vector<std::filesystem::path>& files() const { return files_; }

  /// Files last as long as the first one's record says, or else 0.
  ClipTiming timing() const;
  /// Makes `next_clip_frame` repeat each picture this often.
  void hold(Holds holds) { holds_ = std::move(holds); }

  /// A clip's next frame, or none after its last.
  std::optional<Image> next_clip_frame();

 private:
  std::filesystem::path path_;
  bool is_folder_ = false;
  std::vector<std::filesystem::path> files_;
  std::optional<ClipReader> clip_;
  bool ended_ = false;
  Holds holds_;
  std::size_t pictures_read_ = 0;
  Image picture_;
  int repeats_left_ = 0;
};

/// Orders frames by their own names, with 9.png before 10.png.
bool comes_before(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace wobble
