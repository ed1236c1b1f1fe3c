#include "base/files.hpp"
#include "cli/commands.hpp"
#include "scene/scene.hpp"

namespace wobble {
namespace {

ExitCode schema(const Arguments& arguments) {
  write_standard_output(arguments.has("--markdown") ? reference_page(scene_form()) : json_schema(scene_form()));
  return ExitCode::done;
}

}  // namespace

Command schema_command() {
  return {"schema",
          "Print the JSON Schema of scenes, for editors",
          {{"--markdown", "", Parameter::Count::flag, "Print the scene reference instead"}},
          {"wobble schema > wobble.schema.json", "wobble schema --markdown | less"},
          schema};
}

}  // namespace wobble
