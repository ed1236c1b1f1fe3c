#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "cli/commands.hpp"
#include "cli/scene_options.hpp"

namespace wobble {
namespace {

ExitCode info(const Arguments& arguments) {
  using Json = nlohmann::ordered_json;
  const Scene scene = scene_from(arguments);
  const Rational fps = fps_from(arguments).value_or(scene.context.fps);
  Json objects = Json::array();
  for (const auto& [kind, spec] : scene.objects) objects.push_back({{"name", spec->name}, {"type", kind->name()}});
  const Json facts = {{"size", {scene.context.size.width, scene.context.size.height}},
                      {"fps", fps.to_string()},
                      {"frames", scene.frame_count(fps)},
                      {"duration", scene.duration.to_double()},
                      {"dimensions", scene.context.dimensions},
                      {"objects", objects}};
  write_standard_output(facts.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
  return ExitCode::done;
}

}  // namespace

Command info_command() {
  return {"info",
          "Print a scene's size, frame rate, frame count and objects as JSON",
          joined({{scene_parameter(), {"--fps", "R", Parameter::Count::optional, "Count the frames at another rate"}},
                  override_parameters(),
                  {strict_parameter()}}),
          {"wobble info scene.yaml | jq .frames"},
          info};
}

}  // namespace wobble
