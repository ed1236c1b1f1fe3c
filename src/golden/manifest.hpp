// The record beside a scene's golden frames. docs/testing.md describes the format.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "base/error.hpp"
#include "base/version.hpp"
#include "golden/frame_state.hpp"
#include "image/image.hpp"

namespace wobble {

/// A golden frame or manifest that cannot be read, and that --update may replace.
class DamagedGolden : public InputError {
 public:
  explicit DamagedGolden(const std::string& problem)
      : InputError(problem + "; restore it from version control, or replace it with --update") {}
};

struct Manifest {
  static constexpr int format_version = 1;

  struct Frame {
    FrameState state;
    /// The `pixel_hash` of the stored picture.
    std::string pixels;

    friend bool operator==(const Frame&, const Frame&) = default;
  };

  /// Throws DamagedGolden, or a plain InputError for a newer version or another program's file. Both call it `name`.
  static Manifest parse(std::string_view text, std::string_view name);
  /// JSON, with a line for each fact.
  std::string to_string() const;

  /// For a manifest inside another document. Reading throws an InputError as `parse` does, or for damage any other
  /// std::exception.
  static Manifest from_json(const nlohmann::json& root, std::string_view name);
  nlohmann::ordered_json to_json() const;

  int revision = engine_revision;
  std::map<int, Frame> frames;

  friend bool operator==(const Manifest&, const Manifest&) = default;
};

/// The same for any encoding of the picture.
std::string pixel_hash(const Image& image);

}  // namespace wobble
