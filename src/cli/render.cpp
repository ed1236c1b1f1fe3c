#include "cli/commands.hpp"
#include "cli/render_job.hpp"
#include "cli/watch.hpp"

namespace wobble {
namespace {

ExitCode run_render(const Arguments& arguments) {
  RenderJob job(arguments);
  return on_chosen_machine(arguments, [&] {
    if (arguments.has("--watch")) {
      watch_scenes(arguments, [&](const std::string& path, FunctionRef<void()> poll) { job.run(path, poll); });
    }
    return for_each_scene(arguments.all("SCENE"), [&](const std::string& path) { job.run(path, [] {}); });
  });
}

}  // namespace

Command render_command() {
  using enum Parameter::Count;
  const Parameters files{
      scenes_parameter(),
      {"-o,--output", "OUT", one_or_more,
       "frames/, shot_####.png, still.png, or a clip: .mp4 .webm .mov .mkv .gif .apng .webp\n"
       ".flc .fli. May repeat. {scene} stands for the scene's name;\nwith --data, {row} for the row's number and "
       "{COLUMN} for its cell"},
      format_parameter(),
      {"--watch", "", flag, "Render again whenever a scene or one of its files changes, until stopped"}};
  const Parameters picture{
      {"--scale", "S", optional, "Times the scene's own resolution"},
      {"--size", "WxH", optional, "Fit and centre the scene in this resolution"},
      {"--debug", "LEVEL", optional, "1 frame and time, 2 bounds and velocities, 3 joints, 4 disturbance zones"}};
  const Parameters batch{
      {"--shard", "I/N", optional, "Only the I-th, from 1, of N runs of the selected frames; for PNG sequences"},
      {"--resume", "", flag, "Keep the PNG frames that are whole and came from this very render"},
      cache_parameter(),
      progress_parameter()};
  return {
      "render",
      "Simulate scenes, draw them and write frames or clips",
      joined({files,
              sampling_parameters(),
              override_parameters(),
              {DataRows::parameter(), strict_parameter()},
              picture,
              SheetOptions::parameters(),
              quality_parameters(),
              batch,
              machine_parameters()}),
      {"wobble render scene.yaml -o clip.mp4", "wobble render scene.yaml -o frames/ --frames 0-99:10 --scale 2",
       "wobble render scene.yaml -o still.png --frames last --set sack.fill=tomato",
       "wobble render scene.yaml -o sheet.png --sheet 4x3 --scale 0.3 --watch",
       "wobble render scenes/*.yaml -o 'out/{scene}.gif'", "wobble render scene.yaml -o frames/ --shard 3/8 --resume",
       "wobble render card.yaml --data names.csv -o 'cards/{name}.mp4'"},
      run_render};
}

}  // namespace wobble
