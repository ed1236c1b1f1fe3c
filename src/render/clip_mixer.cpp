#include "render/clip_mixer.hpp"

#include <algorithm>
#include <cmath>

#include "encode/sound_feed.hpp"

namespace wobble {
namespace {

Waveform load_waveform(const std::filesystem::path& path) {
  Sound file(path);
  return {file.read_all(Waveform::max_length), file.channels()};
}

std::int64_t sample_at(double clip_time) { return std::llround(std::clamp(clip_time, -1e9, 1e9) * sound_rate); }

}  // namespace

void check_sounds(const Scene& scene) {
  Diagnostics diagnostics;
  for (const AudioSpec& audio : scene.audio) diagnostics.attempt(audio.place, [&] { check_sound_file(audio.file); });
  for (const SoundAction* sound : actions_in<SoundAction>(scene.rules)) {
    if (const auto* file = std::get_if<std::filesystem::path>(&sound->source))
      diagnostics.attempt(sound->place, [&] { load_waveform(*file); });
  }
  diagnostics.throw_if_any();
}

ClipMixer::ClipMixer(const Scene& scene, Rational fps, std::span<const int> frames)
    : scene_(&scene), fps_(fps), frames_(frames), sounds_(actions_in<SoundAction>(scene.rules)) {
  for (const AudioSpec& audio : scene.audio) {
    const auto file = std::make_shared<Sound>(audio.file);
    const auto read = [file, start = nearest_sample(audio.start)](std::int64_t position, std::span<float> samples) {
      file->read(position - start, samples);
    };
    mixer_.add_track({file->channels(), read, static_cast<float>(audio.volume)});
  }
  if (sounds_.empty()) known_ = std::numeric_limits<std::int64_t>::max();
}

const Waveform& ClipMixer::waveform_of(const SoundSource& source, Note note) {
  const std::pair key(source, note);
  if (const auto known = waveforms_.find(key); known != waveforms_.end()) return known->second;
  const auto* instrument = std::get_if<Instrument>(&source);
  Waveform made = instrument != nullptr ? synthesize(*instrument, note)
                  : note == Note{}      ? load_waveform(std::get<std::filesystem::path>(source))
                                        : waveform_of(source, {}).resampled(note.ratio());
  return waveforms_.emplace(key, std::move(made)).first->second;
}

void ClipMixer::listen(Stepper& stepper) {
  for (const Cue& cue : stepper.take_cues()) {
    if (cue.tick > heard_)
      mixer_.play(waveform_of(sounds_[cue.action]->source, cue.note), sample_at(cue.clip_time), cue.volume, cue.pan);
  }
  heard_ = std::max(heard_, stepper.finished_tick());
  // Less one sample, for rounding in a ramp of `time_scale`.
  known_ = std::max(known_, sample_at(scene_->clip_time(seconds_at(heard_))) - Mixer::look_ahead - 1);
  if (!frames_.empty()) skip_to(std::min(known_, samples_of_frame(frames_.front(), fps_).begin));
}

Rational ClipMixer::needed_time() const {
  return {samples_of_frame(frames_.front(), fps_).end + Mixer::look_ahead + 2, sound_rate};
}

bool ClipMixer::is_ready() const { return samples_of_frame(frames_.front(), fps_).end <= known_; }

std::vector<std::int16_t> ClipMixer::take() {
  WOBBLE_ASSERT(is_ready());
  const SampleRange range = samples_of_frame(frames_.front(), fps_);
  frames_ = frames_.subspan(1);
  skip_to(range.begin);
  std::vector<std::int16_t> samples(2 * range.size());
  mixer_.mix(samples);
  return samples;
}

void ClipMixer::skip_to(std::int64_t sample) {
  std::vector<std::int16_t> unheard;
  while (mixer_.position() < sample) {
    unheard.resize(2 * std::min<std::int64_t>(sample - mixer_.position(), sound_rate));
    mixer_.mix(unheard);
  }
}

}  // namespace wobble
