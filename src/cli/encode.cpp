#include <fmt/core.h>

#include "base/text.hpp"
#include "batch/assemble.hpp"
#include "cli/commands.hpp"
#include "cli/output_options.hpp"
#include "cli/taken_files.hpp"

namespace wobble {
namespace {

std::vector<Destination> clips_from(const Arguments& arguments) {
  std::vector<Destination> clips = destinations_from(arguments);
  TakenFiles taken;
  for (std::size_t output = 0; const Destination& clip : clips) {
    if (clip.format == Format::png && !clip.is_standard_output()) {
      throw InputError(
          fmt::format("encode writes clips, and {} is none; name one such as clip.mp4 or clip.apng", quote(clip.out)));
    }
    taken.take(clip, {}, {.output = output++});
  }
  return clips;
}

Playback playback_from(const Arguments& arguments) {
  Playback playback{.fps = fps_from(arguments), .silent = arguments.text("--audio") == "none"};
  if (!playback.silent) playback.sound = arguments.text("--audio");
  if (arguments.number("--audio-start", -1e6, 1e6)) {
    playback.sound_start = Rational::parse(*arguments.text("--audio-start"));
  }
  return playback;
}

ExitCode encode(const Arguments& arguments) {
  const std::vector<Destination> clips = clips_from(arguments);
  const Playback playback = playback_from(arguments);
  const ClipSettings quality = quality_from(arguments);
  const Progress::Style style = progress_from(arguments);
  const FrameRequest request{*arguments.text("DIR"), arguments.text("--frames"), arguments.has("--ignore-records")};

  return on_chosen_machine(arguments, [&] {
    const FrameSet set = gather_frames(request);
    Assembly assembly(set, playback, clips, quality);
    print_notes(set.notes);
    print_notes(assembly.notes());
    Progress progress(style, request.place, static_cast<int>(set.frames.size()));
    assembly.write([&](int done) { progress.update(done); },
                   [&](int done, int total) { progress.update_study(done, total); });
    return ExitCode::done;
  });
}

}  // namespace

Command encode_command() {
  using enum Parameter::Count;
  const Parameters own{
      {"DIR", "", required, "A folder of numbered PNG frames, or one sequence in it: out/shot_####.png"},
      {"-o,--output", "CLIP", one_or_more, ".mp4 .webm .mov .mkv .gif .apng .webp .flc .fli or .wav. May repeat"},
      format_parameter(),
      {"--frames", "LIST", optional, "Only these: 12, 0-99, 1-3,7,10-50:5 or last"},
      {"--fps", "R", optional, "By default what the frames record, or else 30"},
      {"--audio", "FILE", optional, "A sound, or none; by default the one that the frames record"},
      {"--audio-start", "SECONDS", optional, "When the sound begins; if negative, that much of it is skipped"},
      {"--ignore-records", "", flag, "Take the frames as they are, whatever made them"}};
  return {"encode",
          "Turn numbered PNG frames into clips, unless one is missing, damaged or from another render",
          joined({own, quality_parameters(), {progress_parameter()}, machine_parameters()}),
          {"wobble encode frames -o clip.mp4", "wobble encode scans -o clip.webm --fps 12 --audio music.wav"},
          encode};
}

}  // namespace wobble
