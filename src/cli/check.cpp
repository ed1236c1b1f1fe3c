#include "cli/commands.hpp"
#include "cli/data_rows.hpp"
#include "cli/scene_options.hpp"
#include "render/clip_mixer.hpp"
#include "scene/stepper.hpp"
#include "scene/test_plan.hpp"

namespace wobble {
namespace {

void check_further(const Scene& scene, const Arguments& arguments) {
  const Stepper spawned(scene);  // some mistakes show only when the objects are made
  plan_test(scene);
  check_sounds(scene);
  enforce_strict(arguments, scene.warnings.size());
}

ExitCode check(const Arguments& arguments) {
  return for_each_scene(arguments.all("SCENE"), [&](const std::string& path) {
    if (!arguments.has("--data")) {
      const Scene scene = load_scene(path, overrides_from(arguments));
      print_warnings(scene.warnings);
      return check_further(scene, arguments);
    }
    DataRows rows(arguments, path);
    rows.for_each("cannot be rendered", [&](std::size_t row) {
      const Scene scene = rows.read(row);
      rows.print_once(scene.warnings);
      check_further(scene, arguments);
    });
  });
}

}  // namespace

Command check_command() {
  return {"check",
          "Report every mistake and warning in scenes and the files they name; silent if there is none",
          joined({{scenes_parameter()}, override_parameters(), {DataRows::parameter(), strict_parameter()}}),
          {"wobble check scenes/*.yaml", "wobble check scene.yaml --strict", "wobble check card.yaml --data names.csv"},
          check};
}

}  // namespace wobble
