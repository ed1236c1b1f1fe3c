// The flags that several commands share.
#pragma once

#include "batch/shard.hpp"
#include "cli/command.hpp"
#include "scene/checkpoints/store.hpp"
#include "scene/scene.hpp"

namespace wobble {

/// SCENE, and SCENE...
Parameter scene_parameter();
Parameter scenes_parameter();

/// --set, --var, --seed and --duration.
Parameters override_parameters();
std::vector<Override> overrides_from(const Arguments& arguments);

Parameter strict_parameter();
void print_warnings(const std::vector<std::string>& warnings);
/// Throws InputError if there were `warnings` and --strict is given.
void enforce_strict(const Arguments& arguments, std::size_t warnings);

/// Reads the one SCENE with its overrides, prints its warnings and enforces --strict.
Scene scene_from(const Arguments& arguments);

/// --frames and --fps.
Parameters sampling_parameters();
struct Sampling {
  Rational fps;
  std::vector<int> frames;
};
std::optional<Rational> fps_from(const Arguments& arguments);
Sampling sampling_from(const Arguments& arguments, const Scene& scene);

/// --shard, or the whole.
Shard shard_from(const Arguments& arguments);

Parameter cache_parameter();
/// The folder of --cache, or null.
std::unique_ptr<CheckpointStore> cache_from(const Arguments& arguments);

/// --threads and --simd.
Parameters machine_parameters();
/// Runs `work` with the threads and SIMD target that were asked for.
ExitCode on_chosen_machine(const Arguments& arguments, FunctionRef<ExitCode()> work);

/// Runs `work` for each of `scenes`, reporting failures and going on. The result is the first failure's.
ExitCode for_each_scene(const std::vector<std::string>& scenes, FunctionRef<void(const std::string& path)> work);

}  // namespace wobble
