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
#include "render/clip_mixer.hpp"
#include "render/render.hpp"

namespace wobble {
namespace {

/// Until a scene is read its frames are unknown, so a number that none has stands for them.
constexpr std::array any_frame{-1};

/// With each `{word}` replaced for which `text_for` has a text. That is not searched again.
std::string with_placeholders(std::string_view name,
                              FunctionRef<std::optional<std::string>(std::string_view)> text_for) {
  std::string filled;
  for (std::size_t close = 0; (close = name.find('}')) != std::string_view::npos; name.remove_prefix(close + 1)) {
    const std::size_t open = name.rfind('{', close);
    const auto text = open != std::string_view::npos ? text_for(name.substr(open + 1, close - open - 1)) : std::nullopt;
    filled.append(name.substr(0, text ? open : close + 1)).append(text.value_or(""));
  }
  return filled.append(name);
}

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
      sheets_(arguments),
      checkpoints_(cache_from(arguments)) {
  if (!checkpoints_ && arguments.has("--watch")) checkpoints_ = CheckpointStore::in_memory();
  TakenFiles taken;
  const std::vector<std::string>& scenes = arguments.all("SCENE");
  for (std::size_t scene = 0; scene < scenes.size(); ++scene) {
    const std::vector<Destination> outputs = destinations({scene});
    sheets_.check(outputs);
    const auto single = std::ranges::find_if_not(outputs, &Destination::is_sequence);
    if (arguments.has("--shard") && single != outputs.end()) {
      throw InputError(
          fmt::format("--shard is for PNG sequences, and {} is none; render each shard with -o frames/, "
                      "then run: wobble encode frames -o CLIP",
                      quote(single->out)));
    }
    take_files({scene}, any_frame, taken);
  }
}

void RenderJob::Variant::print(const std::vector<std::string>& lines) const {
  rows != nullptr ? rows->print_once(lines) : print_warnings(lines);
}

void RenderJob::take_files(const Variant& variant, std::span<const int> frames, TakenFiles& taken) const {
  std::vector<Destination> files = destinations(variant);
  if (arguments_.has("--atlas")) files.push_back({atlas_of(variant)});
  for (std::size_t output = 0; output < files.size(); ++output)
    taken.take(files[output], frames, {variant.scene, output, variant.row});
}

void RenderJob::run(const std::string& path, FunctionRef<void()> poll) {
  const std::vector<std::string>& scenes = arguments_.all("SCENE");
  const std::size_t place = std::ranges::find(scenes, path) - scenes.begin();
  if (arguments_.has("--watch")) taken_.release(place);
  if (arguments_.has("--data")) return run_rows(place, poll);
  render_variant(load_scene(path, overrides_from(arguments_)), {place}, poll);
}

void RenderJob::run_rows(std::size_t scene, FunctionRef<void()> poll) {
  DataRows rows(arguments_, arguments_.all("SCENE")[scene], columns_in_outputs());
  std::vector<std::string> names = arguments_.all("--output");
  if (arguments_.has("--atlas")) names.push_back(*arguments_.text("--atlas"));
  for (const std::string& name : names) {
    if (rows.size() == 1 || filled_in(name, {scene, &rows}) != filled_in(name, {scene})) continue;
    throw InputError(fmt::format("every row would write {}; put {{row}} or a column's {{name}} into it", quote(name)));
  }

  // In order, so that it is always the later of two rows that fails.
  std::map<std::size_t, InputError> clashes;
  TakenFiles taken;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    try {
      take_files({scene, &rows, row}, any_frame, taken);
    } catch (const InputError& clash) {
      clashes.emplace(row, clash);
    }
  }

  Progress progress(progress_ == Progress::Style::bar ? progress_ : Progress::Style::none,
                    static_cast<int>(rows.size()));
  int done = 0;
  std::mutex one_at_a_time;
  const auto shared_poll = [&] {
    const std::scoped_lock lock(one_at_a_time);
    poll();
  };
  rows.for_each("is not rendered", [&](std::size_t row) {
    if (clashes.contains(row)) throw InputError(clashes.at(row));
    render_variant(rows.read(row), {scene, &rows, row}, shared_poll);
    const std::scoped_lock lock(one_at_a_time);
    progress.update(++done);
  });
}

void RenderJob::render_variant(const Scene& scene, const Variant& variant, FunctionRef<void()> poll) {
  variant.print(scene.warnings);
  const Sampling sampling = sampling_from(arguments_, scene);
  const std::vector<Destination> outputs = destinations(variant);
  const std::vector<int> frames = shard_.part_of(sheets_.frames_to_draw(outputs, sampling.frames));
  const auto takes_sound = [&](const Destination& out) {
    return holds_sound(out.format) || (out.is_sequence() && scene.needs_mixing());
  };
  if (std::ranges::any_of(outputs, takes_sound)) check_sounds(scene);
  // A lone output cannot clash, and its frames may be a million.
  if (arguments_.all("SCENE").size() * outputs.size() > 1) {
    const std::scoped_lock lock(taking_);
    take_files(variant, sampling.frames, taken_);
  }

  std::vector<ClipSettings> clips;
  std::vector<std::string> stale;
  for (const Destination& destination : outputs) {
    spare_inputs(destination, frames);
    const ClipSettings& clip = clips.emplace_back(settings_for(destination, scene, sampling));
    if (!destination.is_sequence()) continue;
    if (auto warning = stale_frames_warning(destination, sampling.frames, *clip.record)) stale.push_back(*warning);
  }
  variant.print(stale);
  enforce_strict(arguments_, scene.warnings.size() + stale.size());

  if (resume_ && arguments_.has("--atlas")) remove_leftovers(std::vector<std::filesystem::path>{atlas_of(variant)});

  std::vector<RenderTarget> targets;
  std::vector<int> to_draw;
  for (std::size_t output = 0; output < outputs.size(); ++output) {
    const Destination& destination = outputs[output];
    ClipSettings& settings = clips[output];
    settings.frames = frames;
    if (resume_) clear_leftovers(destination, frames);
    if (resume_ && destination.is_sequence()) settings.frames = frames_to_resume(destination, frames, *settings.record);
    to_draw = united(to_draw, settings.frames);
    targets.push_back({view_for(destination, scene), sheets_.open(destination, settings, atlas_of(variant))});
  }
  for (const RenderTarget& target : targets) variant.print(as_notes(target.output->notes()));
  if (resume_ && std::ranges::none_of(outputs, &Destination::is_sequence)) {
    variant.print(as_notes({"--resume keeps only the frames of a PNG sequence, such as -o frames/, so all are drawn"}));
  }

  // Rows have one bar between them.
  const bool is_row = variant.rows != nullptr;
  Progress progress(is_row && progress_ == Progress::Style::bar ? Progress::Style::none : progress_, scene.name,
                    static_cast<int>(frames.size()), static_cast<int>(frames.size() - to_draw.size()),
                    is_row ? std::optional(variant.row + 1) : std::nullopt);
  if (to_draw.empty()) return;
  render(
      scene, sampling.fps, to_draw, targets,
      [&](int done) {
        progress.update(done);
        poll();
      },
      [&](int done, int total) {
        progress.update_study(done, total);
        poll();
      },
      checkpoints_.get());
}

std::vector<std::string> RenderJob::columns_in_outputs() const {
  std::vector<std::string> columns;
  const auto note = [&](std::string_view word) {
    if (word != "scene" && word != "row") columns.emplace_back(word);
    return std::optional<std::string>();
  };
  for (const char* flag : {"--output", "--atlas"}) {
    for (const std::string& name : arguments_.all(flag)) with_placeholders(name, note);
  }
  return columns;
}

std::string RenderJob::filled_in(const std::string& name, const Variant& variant) const {
  return with_placeholders(name, [&](std::string_view word) -> std::optional<std::string> {
    if (word == "scene") return stem_of(arguments_.all("SCENE")[variant.scene]);
    if (variant.rows == nullptr) return std::nullopt;
    return word == "row" ? std::to_string(variant.row + 1) : variant.rows->name_part(variant.row, word);
  });
}

std::vector<Destination> RenderJob::destinations(const Variant& variant) const {
  std::vector<Destination> all = destinations_from(arguments_);
  for (Destination& destination : all)
    destination = destination.filled_in([&](const std::string& name) { return filled_in(name, variant); });
  return all;
}

std::string RenderJob::atlas_of(const Variant& variant) const {
  return filled_in(arguments_.text("--atlas").value_or(""), variant);
}

ClipSettings RenderJob::settings_for(const Destination& destination, const Scene& scene,
                                     const Sampling& sampling) const {
  const View view = view_for(destination, scene);
  ClipSettings settings = quality_;
  settings.size = view.size;
  settings.fps = sampling.fps;
  settings.transparent = !scene.background.opaque();
  if (const AudioSpec* audio = scene.lone_track()) settings.soundtrack = {audio->file, audio->start};
  settings.has_mix = scene.needs_mixing();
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
