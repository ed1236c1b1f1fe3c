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
    print_warnings(scene.warnings);
    const Stepper spawned(scene);  // some mistakes show only when the objects are made
    plan_test(scene);
    check_sound(scene);
    enforce_strict(arguments, scene.warnings.size());
  });
}

}  // namespace

Command check_command() {
  return {"check",
          "Report every mistake and warning in scenes and the files they name; silent if there is none",
          joined({{scenes_parameter()}, override_parameters(), {strict_parameter()}}),
          {"wobble check scenes/*.yaml", "wobble check scene.yaml --strict"},
          check};
}

}  // namespace wobble
