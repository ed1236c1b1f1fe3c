// What a PNG frame says about its making: a line of JSON in a text chunk. docs/batches.md lists the fields.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/rational.hpp"
#include "base/size.hpp"
#include "encode/bytes.hpp"

namespace wobble {

struct RecordedSound {
  /// Relative to the frame's folder.
  std::filesystem::path file;
  Rational start;
  /// Of the file's contents.
  std::string digest;

  friend bool operator==(const RecordedSound&, const RecordedSound&) = default;
};

/// What all the frames of one render record alike, whichever shard drew them.
struct RenderRecord {
  /// Of everything that decides the pixels. Frames belong together if it is the same.
  std::string digest;
  int engine = 0;
  Rational fps{30};
  /// The frames of the whole scene.
  int frame_count = 0;
  /// Those that were selected, before sharding, as `--frames` spells them.
  std::string selection;
  bool transparent = false;
  std::optional<RecordedSound> sound;
  /// In place of that: each frame holds its own part of the mix.
  bool has_mix = false;

  friend bool operator==(const RenderRecord&, const RenderRecord&) = default;
};

struct FrameRecord {
  RenderRecord render;
  int frame = 0;
  /// Whether another program has since rewritten the picture and kept the record.
  bool retouched = false;

  friend bool operator==(const FrameRecord&, const FrameRecord&) = default;
};

/// Puts the record into a PNG file that has none.
void add_record(Bytes& png, const RenderRecord& render, int frame);

/// The chunk that holds a frame's part of the mix: 16-bit stereo, little-endian, without the silence at its end.
std::string mix_chunk(std::span<const std::int16_t> samples);
/// None if the file has no such chunk.
std::optional<std::vector<std::int16_t>> read_mix_chunk(std::string_view png);

/// What a PNG file tells without being decoded.
struct PngFacts {
  Size size;
  /// Whether its colour type allows transparency.
  bool has_alpha = false;
  std::optional<FrameRecord> record;
  bool has_mix_chunk = false;

  friend bool operator==(const PngFacts&, const PngFacts&) = default;
};

/// None unless the bytes are a whole PNG file, within the limit of a side, and every checksum is right.
std::optional<PngFacts> inspect_png(std::string_view bytes);
/// The same for a file, which may also be missing, unreadable or no ordinary file.
std::optional<PngFacts> inspect_png_file(const std::filesystem::path& path);

/// The digest of the render that wrote this file, from its first chunks alone. Empty if it has no record there.
std::string peek_render_digest(const std::filesystem::path& path);

}  // namespace wobble
