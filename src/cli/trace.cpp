#include "scene/trace.hpp"

#include "base/files.hpp"
#include "cli/commands.hpp"
#include "cli/scene_options.hpp"
#include "scene/stepper.hpp"

namespace wobble {
namespace {

ExitCode trace(const Arguments& arguments) {
  return on_chosen_machine(arguments, [&] {
    const Scene scene = scene_from(arguments);
    const auto [fps, frames] = sampling_from(arguments, scene);
    const std::unique_ptr<CheckpointStore> cache = cache_from(arguments);
    Stepper stepper(scene, Stepper::Events::keep, Stepper::Cues::discard, cache.get());
    for (const int frame : frames) {
      const Snapshot snapshot = stepper.at(frame / fps);
      write_standard_output(trace_line(frame, snapshot, stepper.take_events(), arguments.has("--points")));
    }
    return ExitCode::done;
  });
}

}  // namespace

Command trace_command() {
  return {"trace",
          "Print the simulated state of each frame as JSON Lines",
          joined({{scene_parameter(),
                   {"--points", "", Parameter::Count::flag, "Also list every point of objects that have many"}},
                  sampling_parameters(),
                  override_parameters(),
                  {strict_parameter(), cache_parameter()},
                  machine_parameters()}),
          {"wobble trace scene.yaml --frames last", "wobble trace scene.yaml | jq '.events[].time'"},
          trace};
}

}  // namespace wobble
