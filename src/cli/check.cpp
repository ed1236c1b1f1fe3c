#include "cli/commands.hpp"
#include "cli/scene_options.hpp"
#include "cli/scene_sound.hpp"
#include "scene/stepper.hpp"
#include "scene/test_plan.hpp"

namespace wobble {
namespace {

ExitCode check(const Arguments& arguments) {
  return for_each_scene(arguments.all("SCENE"), [&](const std::string& path) {
    const Scene scene = load_scene(path, overrides_from(arguments));
    const Stepper spawned(scene);  // some mistakes show only when the objects are made
    plan_test(scene);
    check_sound(scene);
  });
}

}  // namespace

Command check_command() {
  return {"check",
          "Report every mistake in scenes and the files they name; silent if there is none",
          joined({{scenes_parameter()}, override_parameters()}),
          {"wobble check scenes/*.yaml"},
          check};
}

}  // namespace wobble
