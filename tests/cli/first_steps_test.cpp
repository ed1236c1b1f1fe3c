// What a newcomer meets first: the starters, the tutorial and the examples of the manual.
#include "base/files.hpp"
#include "base/text.hpp"
#include "kinds/kind.hpp"
#include "support/checks.hpp"
#include "support/program.hpp"

namespace wobble {
namespace {

using namespace testing;

/// By an independent validator, for each YAML file in the folder.
void expect_scenes_fit_the_schema(const ScratchFolder& folder) {
  folder.write("wobble.schema.json", run_wobble(folder, {"schema"}).out);
  const Finished done = run({"/usr/bin/python3", "-c", R"(
import glob, json, jsonschema, yaml
validator = jsonschema.Draft7Validator(json.load(open("wobble.schema.json")))
for path in glob.glob("*.yaml"):
    validator.validate(yaml.safe_load(open(path, encoding="utf-8")))
)"},
                            folder.path());
  EXPECT_EQ(done.status, 0) << done.err;
}

TEST(Starters, EachKindHasOneAndAllRenderAndFitTheSchema) {
  const ScratchFolder folder;
  for (const Kind& kind : kinds()) {
    EXPECT_TRUE(contains(run_wobble(folder, {"new", kind.name()}).out, "type: " + kind.name()))
        << "add src/cli/starters/" << kind.name() << ".yaml";
  }
  const std::string listing = run_wobble(folder, {"new"}).out;
  for (const std::string_view line : split(trim(listing), "\n")) {
    const std::string name(split(line, " ").front());
    const std::string scene = run_wobble(folder, {"new", name}).out;
    EXPECT_TRUE(scene.starts_with("# " + std::string(trim(line.substr(name.size()))) + "\n")) << name;
    EXPECT_TRUE(contains(scene, "\n# yaml-language-server: $schema=wobble.schema.json\n"));
    const Finished done =
        run_wobble(folder, {"render", "-", "--frames", "last", "--scale", "0.1", "-o", "a.png"}, scene);
    EXPECT_EQ(done.status, 0) << name;
    EXPECT_EQ(done.err, "");
    folder.write(name + ".yaml", scene);
  }
  expect_scenes_fit_the_schema(folder);
}

TEST(Starters, AWrongNameGetsAHint) {
  const ScratchFolder folder;
  EXPECT_TRUE(contains(run_wobble(folder, {"new", "chian"}).err, "did you mean 'chain'?"));
  EXPECT_TRUE(contains(run_wobble(folder, {"new", "my.yaml"}).err, "> scene.yaml"));
  EXPECT_EQ(run_wobble(folder, {"new", "my.yaml"}).status, 2);
}

TEST(Manual, TheSceneThatOpensEachPageIsSound) {
  const ScratchFolder folder;
  std::filesystem::create_directory_symlink(project_folder() / "scenes/assets", folder / "assets");
  for (const auto& picture : std::filesystem::directory_iterator(project_folder() / "docs/images")) {
    const std::string name = picture.path().stem();
    const std::string page = read_file(project_folder() / "docs" / (name + ".md"));
    const std::size_t fence = page.find("```yaml " + name + ".yaml\n");
    ASSERT_NE(fence, std::string::npos) << name;
    const std::size_t start = page.find('\n', fence);
    folder.write(name + ".yaml", page.substr(start, page.find("```", start) - start));
    const Finished done = run_wobble(folder, {"check", "--strict", name + ".yaml"});
    EXPECT_EQ(done.status, 0) << done.err;
  }
  expect_scenes_fit_the_schema(folder);
}

/// Follows the page as a reader would: each block is added to its file, and each command is run.
TEST(Tutorial, EveryStepWorks) {
  const ScratchFolder folder;
  const std::string page = read_file(project_folder() / "docs/tutorial.md");
  std::string_view fence;
  std::map<std::string, std::string> files;
  for (const std::string_view line : split(page, "\n")) {
    if (line.starts_with("```")) {
      fence = line.substr(3);
    } else if (fence.starts_with("yaml") || fence.starts_with("csv")) {
      const std::string name(fence == "yaml" ? "strike.yaml" : split(fence, " ").back());
      folder.write(name, files[name].append(line).append("\n"));
    } else if (fence == "sh" && line.starts_with("wobble ")) {
      std::string command(line.substr(0, line.find(" #")));
      if (const auto at = command.find(" --watch"); at != std::string::npos) command.erase(at);
      if (command.starts_with("wobble render")) command += " --scale 0.1 --fps 10";
      const Finished done = run(
          {"bash", "-c", R"(set -o pipefail; wobble() { "$0" "$@"; }; )" + command, wobble_program()}, folder.path());
      EXPECT_EQ(done.status, 0) << command << "\n" << done.err;
    }
  }
  EXPECT_TRUE(std::filesystem::exists(folder / "strike.mp4"));
  EXPECT_TRUE(std::filesystem::exists(folder / "players/Grace.mp4"));
  expect_scenes_fit_the_schema(folder);
}

}  // namespace
}  // namespace wobble
