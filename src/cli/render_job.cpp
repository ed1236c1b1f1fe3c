#include "cli/render_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/atomic_file.hpp"
#include "base/inputs.hpp"
#include "base/text.hpp"
#include "batch/provenance.hpp"
#include "batch/resume.hpp"
#include "batch/stale_frames.hpp"
#include "cli/scene_sound.hpp"
#include "render/render.hpp"

namespace wobble {
namespace {

constexpr std::string_view scene_placeholder = "{scene}";

std::string stem_of(const std::string& scene) {
  return scene == "-" ? "stdin" : std::filesystem::path(scene).stem().string();
}

std::optional<Size> size_from(const Arguments& arguments) {
  const std::string expected = fmt::format("WIDTHxHEIGHT, such as 1920x1080, and at most {} a side", Size::max_side);
  const auto sides = arguments.two_integers("--size", "xX", Size::max_side, expected);
  if (!sides) return std::nullopt;
  if (arguments.has("--scale")) throw InputError("--size and --scale both set the resolution; give one of them");
  return Size{sides->first, sides->second};
}

void spare_inputs(const Destination& destination, const std::vector<int>& frames) {
  if (destination.is_standard_output()) return;
  if (!destination.is_sequence()) return refuse_to_replace_input(destination.out);
  for (const int frame : frames) refuse_to_replace_input(destination.path_of(frame));
}

std::vector<int> united(const std::vector<int>& a, const std::vector<int>& b) {
  std::vector<int> both;
  std::ranges::set_union(a, b, std::back_inserter(both));
  return both;
}

}  // namespace

RenderJob::RenderJob(const Arguments& arguments)
    : arguments_(arguments),
      scale_(arguments.number("--scale", 0.0001, Size::max_side).value_or(1)),
      size_(size_from(arguments)),
      debug_(static_cast<DebugLevel>(arguments.integer("--debug", 0, 4).value_or(0))),
      shard_(shard_from(arguments)),
      resume_(arguments.has("--resume")),
      progress_(progress_from(arguments)),
      quality_(quality_from(arguments)),
      sheets_(arguments) {
  // Until a scene is read its frames are unknown, so a number that none has stands for them.
  constexpr std::array any_frame{-1};
  TakenFiles taken;
  const std::vector<std::string>& scenes = arguments.all("SCENE");
  for (std::size_t scene = 0; scene < scenes.size(); ++scene) {
    const std::vector<Destination> outputs = destinations(scenes[scene]);
    sheets_.check(outputs);
    const auto single = std::ranges::find_if_not(outputs, &Destination::is_sequence);
    if (arguments.has("--shard") && single != outputs.end()) {
      throw InputError(
          fmt::format("--shard is for PNG sequences, and {} is none; render each shard with -o frames/, "
                      "then run: wobble encode frames -o CLIP",
                      quote(single->out)));
    }
    take_files(scene, any_frame, taken);
  }
}

void RenderJob::take_files(std::size_t scene, std::span<const int> frames, TakenFiles& taken) const {
  const std::string& path = arguments_.all("SCENE")[scene];
  std::vector<Destination> files = destinations(path);
  if (arguments_.has("--atlas")) files.push_back({atlas_of(path)});
  for (std::size_t output = 0; output < files.size(); ++output) taken.take(files[output], frames, {scene, output});
}

void RenderJob::run(const std::string& path, FunctionRef<void()> checkpoint) {
  const Scene scene = load_scene(path, overrides_from(arguments_));
  print_warnings(scene.warnings);
  const Sampling sampling = sampling_from(arguments_, scene);
  const std::vector<Destination> outputs = destinations(path);
  const std::vector<int> frames = shard_.part_of(sheets_.frames_to_draw(outputs, sampling.frames));
  if (std::ranges::any_of(outputs, holds_sound, &Destination::format)) check_sound(scene);
  const std::vector<std::string>& scenes = arguments_.all("SCENE");
  // A lone output cannot clash, and its frames may be a million.
  if (scenes.size() * outputs.size() > 1) {
    const std::size_t place = std::ranges::find(scenes, path) - scenes.begin();
    if (arguments_.has("--watch")) taken_.release(place);
    take_files(place, sampling.frames, taken_);
  }

  std::vector<ClipSettings> clips;
  std::vector<std::string> stale;
  for (const Destination& destination : outputs) {
    spare_inputs(destination, frames);
    const ClipSettings& clip = clips.emplace_back(settings_for(destination, scene, sampling));
    if (!destination.is_sequence()) continue;
    if (auto warning = stale_frames_warning(destination, sampling.frames, *clip.record)) stale.push_back(*warning);
  }
  print_warnings(stale);
  enforce_strict(arguments_, scene.warnings.size() + stale.size());

  if (resume_ && arguments_.has("--atlas")) remove_leftovers(std::vector<std::filesystem::path>{atlas_of(path)});

  std::vector<RenderTarget> targets;
  std::vector<int> to_draw;
  for (std::size_t output = 0; output < outputs.size(); ++output) {
    const Destination& destination = outputs[output];
    ClipSettings& settings = clips[output];
    settings.frames = frames;
    if (resume_) clear_leftovers(destination, frames);
    if (resume_ && destination.is_sequence()) settings.frames = frames_to_resume(destination, frames, *settings.record);
    to_draw = united(to_draw, settings.frames);
    targets.push_back({view_for(destination, scene), sheets_.open(destination, settings, atlas_of(path))});
  }
  for (const RenderTarget& target : targets) print_notes(target.output->notes());
  if (resume_ && std::ranges::none_of(outputs, &Destination::is_sequence)) {
    print_notes({"--resume keeps only the frames of a PNG sequence, such as -o frames/, so all are drawn"});
  }

  Progress progress(progress_, scene.name, static_cast<int>(frames.size()),
                    static_cast<int>(frames.size() - to_draw.size()));
  if (to_draw.empty()) return;
  render(
      scene, sampling.fps, to_draw, targets,
      [&](int done) {
        progress.update(done);
        checkpoint();
      },
      [&](int done, int total) {
        progress.update_study(done, total);
        checkpoint();
      });
}

std::vector<Destination> RenderJob::destinations(const std::string& scene) const {
  std::vector<Destination> all = destinations_from(arguments_);
  for (Destination& destination : all) destination = destination.filled_in(scene_placeholder, stem_of(scene));
  return all;
}

std::string RenderJob::atlas_of(const std::string& scene) const {
  return replaced(arguments_.text("--atlas").value_or(""), scene_placeholder, stem_of(scene));
}

ClipSettings RenderJob::settings_for(const Destination& destination, const Scene& scene,
                                     const Sampling& sampling) const {
  const View view = view_for(destination, scene);
  ClipSettings settings = quality_;
  settings.size = view.size;
  settings.fps = sampling.fps;
  settings.transparent = !scene.background.opaque();
  if (scene.audio) settings.soundtrack = {scene.audio->file, scene.audio->start};
  if (destination.format == Format::png) {
    settings.record = record_of(scene, view, sampling.fps, sampling.frames, destination);
  }
  return settings;
}

View RenderJob::view_for(const Destination& destination, const Scene& scene) const {
  const std::optional<Size> size = destination.forced_size() ? destination.forced_size() : size_;
  View view = size ? View::fitted(scene.context.size, *size) : View::scaled(scene.context.size, scale_);
  view.debug = debug_;
  return view;
}

}  // namespace wobble
