#include "batch/assemble.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "base/files.hpp"
#include "base/inputs.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "batch/provenance.hpp"
#include "batch/resume.hpp"
#include "draw/canvas.hpp"
#include "encode/sound_feed.hpp"
#include "image/read_image.hpp"
#include "raster/rasterizer.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

constexpr int usual_fps = 30;

Image read_frame(const FrameSet::Frame& frame) {
  const std::string bytes = read_file(frame.path);
  if (inspect_png(bytes) != frame.facts) {
    throw InputError(fmt::format("{} changed while it was being encoded; wait for the render to finish",
                                 quote(frame.path.string())));
  }
  return decode_image(bytes, frame.path.string());
}

/// For a format that demands a size. The margins are transparent.
Image fitted(const Image& image, Size size) {
  const Vec2 extent = image.size().extent();
  const Paint picture = Picture{std::make_shared<const Texture>(image), Affine::scaling(extent.x, extent.y)};
  DisplayList list(size);
  Canvas(list, View::fitted(image.size(), size).to_pixels).fill(Path::rectangle(extent / 2, extent), picture);
  Image result;
  rasterize(list, result);
  return result;
}

/// Most programs write an alpha channel whether or not they use it. Only where that would change the kind of clip is
/// it worth decoding the frames to find out.
bool may_be_transparent(const FrameSet& set, const std::vector<Destination>& destinations) {
  if (set.record && !set.record->retouched) return set.record->render.transparent;
  if (std::ranges::none_of(set.frames, [](const auto& frame) { return frame.facts->has_alpha; })) return false;
  if (std::ranges::all_of(destinations, is_opaque, &Destination::format)) return true;
  std::atomic<bool> found = false;
  parallel_for(set.frames.size(), [&](std::size_t i) {
    if (!found && set.frames[i].facts->has_alpha && !read_frame(set.frames[i]).opaque()) found = true;
  });
  return found;
}

/// The sound as it was when the frames were rendered.
fs::path recorded_sound_file(const FrameSet& set) {
  const RecordedSound& sound = *set.record->render.sound;
  for (const fs::path& file : set.sound_places) {
    std::error_code missing;
    if (fs::is_regular_file(file, missing) && digest_of_file(file) == sound.digest) return file;
  }
  throw InputError(
      fmt::format("the frames' sound {} has moved or changed since the render; name one with --audio "
                  "FILE, or give --audio none",
                  quote((set.frames.front().path.parent_path() / sound.file).string())));
}

std::optional<Soundtrack> soundtrack_for(const FrameSet& set, const Playback& playback, bool audible) {
  const std::optional<RecordedSound> recorded = set.record ? set.record->render.sound : std::nullopt;
  if (playback.silent || (!playback.sound && !(recorded && audible))) return std::nullopt;
  const fs::path file = playback.sound ? *playback.sound : recorded_sound_file(set);
  if (std::error_code missing; !fs::is_regular_file(file, missing)) {
    throw InputError(fmt::format("--audio: there is no file {}; name a sound file, or none", quote(file.string())));
  }
  remember_input(file);
  const bool same = recorded && (!playback.sound || digest_of_file(file) == recorded->digest);
  return Soundtrack{file, playback.sound_start.value_or(same ? recorded->start : Rational())};
}

}  // namespace

struct Assembly::Slot {
  std::size_t index = 0;
  Image image;
  /// One of each for each target. A picture is empty where `image` has the right size.
  std::vector<Image> fitted;
  std::vector<OutgoingFrame> outgoing;
};

Assembly::Assembly(const FrameSet& set, const Playback& playback, const std::vector<Destination>& destinations,
                   ClipSettings quality)
    : set_(set) {
  ClipSettings settings = std::move(quality);
  settings.fps = playback.fps.value_or(set.record ? set.record->render.fps : usual_fps);
  if (!set.record && !playback.fps) {
    notes_.push_back(fmt::format("the frames record no rate, so they play at {} fps; --fps sets another", usual_fps));
  }
  fps_ = settings.fps;
  const bool audible = std::ranges::any_of(destinations, holds_sound, &Destination::format);
  settings.soundtrack = soundtrack_for(set, playback, audible);
  settings.has_mix = audible && !playback.silent && !playback.sound && set.record && set.record->render.has_mix;
  if (settings.has_mix) mix_.emplace(set, nearest_sample(playback.sound_start.value_or(Rational())));

  // At any rate but their own, the frames' numbers no longer tell their time: the sound runs on from the first.
  const bool timed = set.record && settings.fps == set.record->render.fps;
  for (const FrameSet::Frame& frame : set.frames) {
    numbers_.push_back(timed ? frame.number : static_cast<int>(numbers_.size()));
    remember_input(frame.path);
  }
  if (set.record && !timed && settings.soundtrack) {
    settings.soundtrack->start = settings.soundtrack->start - set.frames.front().number / set.record->render.fps;
  }
  settings.frames = numbers_;

  const bool transparent = may_be_transparent(set, destinations);
  for (const Destination& destination : destinations) {
    if (!destination.is_standard_output()) refuse_to_replace_input(destination.out);
    clear_leftovers(destination, {});
    settings.size = destination.forced_size().value_or(set.size());
    settings.transparent = transparent || settings.size != set.size();
    targets_.push_back({settings.size, open_output(destination, settings)});
    for (const std::string& note : targets_.back().output->notes()) notes_.push_back(note);
  }
}

void Assembly::write(FunctionRef<void(int)> on_progress, FunctionRef<void(int, int)> on_study) {
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    Output& output = *targets_[i].output;
    const std::vector<int> numbers = output.frames_to_study();
    if (numbers.empty()) continue;
    int done = 0;
    const auto study = [&](const Slot& slot) {
      output.study(*slot.outgoing[i].image);
      on_study(++done, static_cast<int>(numbers.size()));
    };
    read_frames(numbers, [](Slot&) {}, study);
    output.finish_studying();
  }

  const auto prepare = [&](Slot& slot) {
    for (std::size_t i = 0; i < targets_.size(); ++i) targets_[i].output->prepare(slot.outgoing[i]);
  };
  int done = 0;
  read_frames(numbers_, prepare, [&](Slot& slot) {
    const auto sound =
        mix_ ? mix_->next(samples_of_frame(numbers_[slot.index], fps_).size()) : std::span<const std::int16_t>();
    for (std::size_t i = 0; i < targets_.size(); ++i) {
      slot.outgoing[i].sound = sound;
      targets_[i].output->write(slot.outgoing[i]);
    }
    on_progress(++done);
  });
  for (const Target& target : targets_) target.output->finish();
}

void Assembly::read_frames(const std::vector<int>& numbers, FunctionRef<void(Slot&)> prepare,
                           FunctionRef<void(Slot&)> deliver) const {
  constexpr std::size_t pixel_budget = 12 * 1920 * 1080;
  std::vector<Slot> slots(std::clamp<std::size_t>(pixel_budget / set_.size().pixel_count(), 1, thread_count() + 1));
  auto next = numbers.begin();
  const auto pick = [&](std::size_t i) {
    if (next == numbers.end()) return false;
    slots[i].index = std::ranges::lower_bound(numbers_, *next++) - numbers_.begin();
    return true;
  };
  const auto decode = [&](std::size_t i) {
    Slot& slot = slots[i];
    slot.image = read_frame(set_.frames[slot.index]);
    slot.fitted.resize(targets_.size());
    slot.outgoing.resize(targets_.size());
    for (std::size_t target = 0; target < targets_.size(); ++target) {
      const bool fits = targets_[target].size == slot.image.size();
      if (!fits) slot.fitted[target] = fitted(slot.image, targets_[target].size);
      slot.outgoing[target].number = numbers_[slot.index];
      slot.outgoing[target].image = fits ? &slot.image : &slot.fitted[target];
    }
    prepare(slot);
  };
  run_pipeline(slots.size(), pick, decode, [&](std::size_t i) { deliver(slots[i]); });
}

}  // namespace wobble
