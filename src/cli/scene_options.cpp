#include "cli/scene_options.hpp"

#include <fmt/core.h>

#include <climits>
#include <cstdio>

#include "base/encoding.hpp"
#include "base/frame_rate.hpp"
#include "base/parallel.hpp"
#include "base/simd.hpp"
#include "base/text.hpp"
#include "scene/frame_list.hpp"

namespace wobble {

using enum Parameter::Count;

Parameter scene_parameter() { return {"SCENE", "", required, "A YAML file, or - for standard input"}; }
Parameter scenes_parameter() { return {"SCENE", "", one_or_more, "YAML files, or - for standard input"}; }

Parameters override_parameters() {
  return {{"--set", "PATH=VALUE", any, "Override a value: sack.radius=30, world.gravity=[0,160], vars.wind=200"},
          {"--var", "NAME=TEXT", any, "Set a declared variable to this very text, or number"},
          {"--seed", "N", optional, "Short for --set seed=N"},
          {"--duration", "T", optional, "Short for --set duration=T"}};
}

std::vector<Override> overrides_from(const Arguments& arguments) {
  std::vector<Override> overrides;
  for (const std::string& assignment : arguments.all("--set")) overrides.push_back({"--set " + assignment, assignment});
  for (const std::string& assignment : arguments.all("--var")) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos || equals == 0) {
      throw InputError(fmt::format("--var must be NAME=TEXT, such as title=Hello, not {}", quote(assignment)));
    }
    const std::string text = decode_text(assignment.substr(equals + 1));
    overrides.push_back(
        {.flag = "--var " + assignment, .variable = Override::Variable{assignment.substr(0, equals), text, text}});
  }
  for (const std::string key : {"seed", "duration"}) {
    if (const auto value = arguments.text("--" + key)) {
      if (value->empty()) arguments.refuse("--" + key, "a number");
      overrides.push_back({fmt::format("--{} {}", key, *value), fmt::format("scene.{}={}", key, *value)});
    }
  }
  return overrides;
}

Parameter strict_parameter() { return {"--strict", "", flag, "Treat warnings as errors, and exit with 2"}; }

void print_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) std::fprintf(stderr, "%s\n", warning.c_str());
}

void enforce_strict(const Arguments& arguments, std::size_t warnings) {
  if (warnings > 0 && arguments.has("--strict")) throw strict_failure(warnings);
}

Scene scene_from(const Arguments& arguments) {
  Scene scene = load_scene(*arguments.text("SCENE"), overrides_from(arguments));
  print_warnings(scene.warnings);
  enforce_strict(arguments, scene.warnings.size());
  return scene;
}

Parameters sampling_parameters() {
  return {{"--frames", "LIST", optional, "Only these, counted from 0: 12, 0-99, 1-3,7,10-50:5 or last"},
          {"--fps", "R", optional, "Sample the same motion at another rate"}};
}

std::optional<Rational> fps_from(const Arguments& arguments) {
  if (!arguments.has("--fps")) return std::nullopt;
  const auto fps = parse_frame_rate(*arguments.text("--fps"));
  if (!fps) arguments.refuse("--fps", frame_rate_advice);
  return fps;
}

Sampling sampling_from(const Arguments& arguments, const Scene& scene) {
  const Rational fps = fps_from(arguments).value_or(scene.context.fps);
  const int frame_count = scene.frame_count(fps);
  try {
    return {fps, parse_frame_list(arguments.text("--frames").value_or("0-last"), frame_count)};
  } catch (const InputError& error) {
    throw InputError(fmt::format("--frames, for {}: {}", scene.name, error.what()));
  }
}

Shard shard_from(const Arguments& arguments) {
  constexpr std::string_view expected = "I/N with I from 1 to N, such as 1/4 for the first of four";
  const auto [number, count] = arguments.two_integers("--shard", "/", INT_MAX, expected).value_or(std::pair(1, 1));
  if (number > count) arguments.refuse("--shard", expected);
  return {number, count};
}

Parameter cache_parameter() {
  return {"--cache", "DIR", optional,
          "Keep checkpoints of the simulation here, and start from the nearest.\nNever changes a result"};
}

std::unique_ptr<CheckpointStore> cache_from(const Arguments& arguments) {
  const std::optional<std::string> folder = arguments.text("--cache");
  if (!folder) return nullptr;
  std::error_code missing;
  const std::filesystem::file_status status = std::filesystem::status(*folder, missing);
  if (folder->empty() || (exists(status) && !is_directory(status)))
    throw InputError(
        fmt::format("--cache takes a folder, and {} is none; name another, such as cache/", quote(*folder)));
  return CheckpointStore::in_folder(*folder, [](const std::string& reason) {
    print_warnings({fmt::format("wobble: note: {}; going on without new checkpoints", reason)});
  });
}

Parameters machine_parameters() {
  return {{"--threads", "N", optional, "By default all the cores it may use. Never changes a result"},
          {"--simd", "auto|off", optional, "off runs the portable path. Never changes a result", {"auto", "off"}}};
}

ExitCode on_chosen_machine(const Arguments& arguments, FunctionRef<ExitCode()> work) {
  std::vector<std::string_view> choices{"auto", "off"};
  for (const SimdTarget target : simd_targets()) choices.push_back(name_of(target));
  const std::string simd = arguments.choice("--simd", choices);
  for (const SimdTarget target : simd_targets()) {
    if (simd == name_of(target) || (simd == "off" && target == SimdTarget::portable)) use_simd_target(target);
  }

  ExitCode result = ExitCode::done;
  with_threads(arguments.integer("--threads", 1, 1024).value_or(available_cores()), [&] { result = work(); });
  return result;
}

ExitCode for_each_scene(const std::vector<std::string>& scenes, FunctionRef<void(const std::string&)> work) {
  ExitCode first_failure = ExitCode::done;
  for (const std::string& path : scenes) {
    const ExitCode result = reporting_errors([&] {
      work(path);
      return ExitCode::done;
    });
    if (first_failure == ExitCode::done) first_failure = result;
  }
  return first_failure;
}

}  // namespace wobble
