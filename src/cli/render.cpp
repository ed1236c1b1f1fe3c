#include "render/render.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "base/inputs.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/scene_options.hpp"
#include "cli/sheets.hpp"
#include "cli/watch.hpp"

namespace wobble {
namespace {

std::string with_scene_name(std::string out, const std::string& scene) {
  constexpr std::string_view placeholder = "{scene}";
  const std::string stem = scene == "-" ? "stdin" : std::filesystem::path(scene).stem().string();
  for (std::size_t at = 0; (at = out.find(placeholder, at)) != std::string::npos; at += stem.size()) {
    out.replace(at, placeholder.size(), stem);
  }
  return out;
}

std::optional<Size> size_from(const Arguments& arguments) {
  const auto text = arguments.text("--size");
  if (!text) return std::nullopt;
  const auto sides = split(*text, "xX");
  const std::int64_t width = parse_integer(sides.front()).value_or(0);
  const std::int64_t height = parse_integer(sides.back()).value_or(0);
  if (sides.size() != 2 || std::min(width, height) < 1 || std::max(width, height) > Size::max_side) {
    arguments.refuse("--size", fmt::format("WIDTHxHEIGHT, such as 1920x1080, and at most {} a side", Size::max_side));
  }
  if (arguments.has("--scale")) throw InputError("--size and --scale both set the resolution; give one of them");
  return Size{static_cast<int>(width), static_cast<int>(height)};
}

Progress::Style progress_from(const Arguments& arguments) {
  const std::string style = arguments.choice("--progress", {"auto", "bar", "json", "none"});
  if (style == "bar" || (style == "auto" && ::isatty(STDERR_FILENO) != 0)) return Progress::Style::bar;
  return style == "json" ? Progress::Style::json : Progress::Style::none;
}

ClipSettings encoding_from(const Arguments& arguments) {
  ClipSettings settings{.crf = arguments.integer("--crf", 0, 63),
                        .preset = arguments.text("--preset").value_or(""),
                        .dither = arguments.has("--dither")};
  if (const auto matte = arguments.text("--matte")) {
    try {
      settings.matte = parse_colour(*matte);
    } catch (const InputError& error) {
      throw InputError(fmt::format("--matte: {}", error.what()));
    }
    if (!settings.matte.opaque()) arguments.refuse("--matte", "an opaque colour");
  }
  return settings;
}

void spare_inputs(const Destination& destination, const std::vector<int>& frames) {
  if (destination.is_standard_output()) return;
  if (!destination.is_sequence()) return refuse_to_replace_input(destination.out);
  for (const int frame : frames) refuse_to_replace_input(destination.path_of(frame));
}

/// The flags, checked before any scene is read.
class RenderJob {
 public:
  explicit RenderJob(const Arguments& arguments)
      : arguments_(arguments),
        scale_(arguments.number("--scale", 0.0001, Size::max_side).value_or(1)),
        size_(size_from(arguments)),
        debug_(static_cast<DebugLevel>(arguments.integer("--debug", 0, 4).value_or(0))),
        progress_(progress_from(arguments)),
        encoding_(encoding_from(arguments)),
        sheets_(arguments) {
    std::set<std::filesystem::path> taken;
    for (const std::string& scene : arguments.all("SCENE")) {
      std::vector<Destination> files = destinations(scene);
      sheets_.check(files);
      if (arguments.has("--atlas")) files.push_back({atlas_of(scene)});
      for (const Destination& destination : files) {
        if (taken.insert(std::filesystem::path(destination.out).lexically_normal()).second) continue;
        throw InputError(
            fmt::format("{} would be written twice; with several scenes, put {{scene}} in each -o and give "
                        "the files different names",
                        quote(destination.out)));
      }
    }
  }

  /// `checkpoint` is called after each frame, and may throw to give up.
  void run(const std::string& path, FunctionRef<void()> checkpoint) const {
    const Scene scene = load_scene(path, overrides_from(arguments_));
    Sampling sampling = sampling_from(arguments_, scene);
    sampling.frames = sheets_.frames_to_draw(destinations(path), sampling.frames);
    ClipSettings settings = encoding_;
    settings.fps = sampling.fps;
    settings.frames = sampling.frames;
    settings.transparent = !scene.background.opaque();
    if (scene.audio) settings.soundtrack = {scene.audio->file, scene.audio->start};

    std::vector<RenderTarget> targets;
    for (const Destination& destination : destinations(path)) {
      spare_inputs(destination, sampling.frames);
      const std::optional<Size> size = destination.forced_size() ? destination.forced_size() : size_;
      View view = size ? View::fitted(scene.context.size, *size) : View::scaled(scene.context.size, scale_);
      view.debug = debug_;
      settings.size = view.size;
      targets.push_back({view, sheets_.open(destination, settings, atlas_of(path))});
    }
    for (const RenderTarget& target : targets) {
      for (const std::string& note : target.output->notes()) std::fprintf(stderr, "wobble: note: %s\n", note.c_str());
    }

    Progress progress(progress_, scene.name, static_cast<int>(sampling.frames.size()));
    render(scene, sampling.fps, sampling.frames, targets, [&](int done) {
      progress.update(done);
      checkpoint();
    });
  }

 private:
  std::string atlas_of(const std::string& scene) const {
    return with_scene_name(arguments_.text("--atlas").value_or(""), scene);
  }

  std::vector<Destination> destinations(const std::string& scene) const {
    std::vector<Destination> all;
    const std::vector<std::string>& outs = arguments_.all("--output");
    const bool piped = std::ranges::count(outs, "-") > 0;
    for (const std::string& out : outs) {
      // Standard output cannot do without --format, which must not turn the clip beside it into raw frames.
      const std::string format = piped && out != "-" ? "" : arguments_.text("--format").value_or("");
      all.push_back(Destination::parse(with_scene_name(out, scene), format));
    }
    return all;
  }

  const Arguments& arguments_;
  double scale_;
  std::optional<Size> size_;
  DebugLevel debug_;
  Progress::Style progress_;
  ClipSettings encoding_;
  SheetOptions sheets_;
};

ExitCode run_render(const Arguments& arguments) {
  const RenderJob job(arguments);
  return on_chosen_machine(arguments, [&] {
    if (arguments.has("--watch")) {
      watch_scenes(arguments,
                   [&](const std::string& path, FunctionRef<void()> checkpoint) { job.run(path, checkpoint); });
    }
    return for_each_scene(arguments.all("SCENE"), [&](const std::string& path) { job.run(path, [] {}); });
  });
}

}  // namespace

Command render_command() {
  using enum Parameter::Count;
  const Parameters files{
      {"SCENE", "", one_or_more, "YAML files, or - for standard input"},
      {"-o,--output", "OUT", one_or_more,
       "frames/, shot_####.png, still.png, or a clip: .mp4 .webm .mov .mkv .gif .apng .webp\n"
       ".flc .fli. May repeat. {scene} stands for the scene's name"},
      {"--format", "NAME", optional, "In place of the extension; with -o - it is y4m, rgba or png"},
      {"--watch", "", flag, "Render again whenever a scene or one of its files changes, until stopped"}};
  const Parameters picture{
      {"--scale", "S", optional, "Times the scene's own resolution"},
      {"--size", "WxH", optional, "Fit and centre the scene in this resolution"},
      {"--crf", "N", optional, "Video quality; lower is better and larger"},
      {"--preset", "NAME", optional, "Video effort, from ultrafast to veryslow"},
      {"--matte", "COLOUR", optional, "What an opaque format shows behind transparency (black)"},
      {"--dither", "", flag, "Smooth the gradients of GIF, FLC and FLI with a fixed pattern"},
      {"--debug", "LEVEL", optional, "1 frame and time, 2 bounds and velocities, 3 joints, 4 disturbance zones"},
      {"--progress", "STYLE", optional, "auto (a bar on a terminal), bar, json or none"}};
  return {"render",
          "Simulate scenes, draw them and write frames or clips",
          joined({files, sampling_parameters(), override_parameters(), picture, SheetOptions::parameters(),
                  machine_parameters()}),
          {"wobble render scene.yaml -o clip.mp4", "wobble render scene.yaml -o frames/ --frames 0-99:10 --scale 2",
           "wobble render scene.yaml -o still.png --frames last --set sack.fill=tomato",
           "wobble render scene.yaml -o sheet.png --sheet 4x3 --scale 0.3 --watch",
           "wobble render scenes/*.yaml -o 'out/{scene}.gif'"},
          run_render};
}

}  // namespace wobble
