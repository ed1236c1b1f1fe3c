#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/colour.hpp"
#include "base/rational.hpp"
#include "encode/format.hpp"
#include "encode/frame_record.hpp"
#include "image/image.hpp"

namespace wobble {

struct Soundtrack {
  std::filesystem::path file;
  /// The time in the clip at which the sound begins. If negative, that much of the sound's beginning is skipped.
  Rational start;
};

/// The transfer curve that YUV video is tagged with. The samples are the same either way.
enum class Transfer { bt709, srgb };

/// Everything that is known about a clip before its first frame.
struct ClipSettings {
  Size size;
  Rational fps{30};
  /// The numbers of the frames that will come, rising. They may have gaps.
  std::vector<int> frames;
  /// False promises that every pixel is opaque.
  bool transparent = false;
  std::optional<Soundtrack> soundtrack;
  /// In place of that: each frame brings its own `sound`.
  bool has_mix = false;
  /// What each PNG frame is to say about its render.
  std::optional<RenderRecord> record;

  Colour matte = colours::black;
  std::optional<int> crf;
  std::string preset;
  bool dither = false;
  std::optional<Transfer> transfer;
};

/// A frame on its way to one output.
struct OutgoingFrame {
  /// In the scene, from 0.
  int number = 0;
  const Image* image = nullptr;
  /// For `Output::write`: the mix of `samples_of_frame`, in stereo and interleaved.
  std::span<const std::int16_t> sound;
  /// What `Output::prepare` leaves for `Output::write`. Its memory is reused from frame to frame.
  std::vector<std::uint8_t> prepared;
  /// Memory that `Output::prepare` may work in, reused likewise.
  std::vector<std::uint8_t> scratch;
};

/// Writes frames to one destination. Destroying it before `finish` leaves no unfinished file behind.
class Output {
 public:
  virtual ~Output() = default;

  /// If no output does, nothing is drawn; and likewise nothing is mixed.
  virtual bool needs_pictures() const { return true; }
  virtual bool needs_mix() const { return false; }

  /// The frames, among the selected ones, that `study` must see before the first is prepared.
  virtual std::vector<int> frames_to_study() const { return {}; }
  /// Called in rising order, one at a time.
  virtual void study(const Image& /*image*/) {}
  virtual void finish_studying() {}

  /// The work that needs no other frame. Called for several frames at once, in any order.
  virtual void prepare(OutgoingFrame& frame) const = 0;
  /// Called in order, one at a time.
  virtual void write(const OutgoingFrame& frame) = 0;
  virtual void finish() = 0;

  /// What the user should know, such as a rounded frame rate. Known from the start.
  const std::vector<std::string>& notes() const { return notes_; }
  void add_note(std::string note);

 private:
  std::vector<std::string> notes_;
};

/// Checks that the destination can take this clip, and can be written, before any frame is drawn.
/// Throws InputError or OutputError.
std::unique_ptr<Output> open_output(const Destination& destination, const ClipSettings& settings);

}  // namespace wobble
