#include "golden/diff.hpp"

#include <fmt/core.h>

#include <climits>

#include "base/files.hpp"
#include "cli/commands.hpp"
#include "cli/scene_options.hpp"
#include "golden/escape.hpp"

namespace wobble {
namespace {

ExitCode diff(const Arguments& arguments) {
  DiffJob job{*arguments.text("A"),
              *arguments.text("B"),
              {arguments.integer("--tolerance", 0, 255).value_or(0),
               arguments.integer("--max-pixels", 0, INT_MAX).value_or(0)}};
  if (const auto out = arguments.text("--output")) {
    try {
      job.sheets = Destination::parse(*out);
    } catch (const InputError&) {
      arguments.refuse("--output", "a PNG file, or a folder such as diff/");
    }
  }

  return on_chosen_machine(arguments, [&] {
    const auto [frames, different] =
        run_diff(job, [](const std::string& line) { write_standard_output(printable(line) + '\n'); });
    if (different == 0) return ExitCode::done;
    if (frames > 1) {
      write_standard_output(fmt::format("{} of {} frames differ{}\n", different, frames, different == 1 ? "s" : ""));
    }
    return ExitCode::different;
  });
}

}  // namespace

Command diff_command() {
  using enum Parameter::Count;
  const Parameters own{{"A", "", required, "The expected picture, folder of PNG frames or clip"},
                       {"B", "", required, "The actual one"},
                       {"-o,--output", "DIFF", optional,
                        "Draw A, B and their difference: diff.png for the first differing frame, diff/ for each"},
                       {"--tolerance", "N", optional, "How far each channel of a pixel may be off (0)"},
                       {"--max-pixels", "N", optional, "How many pixels of a frame may be further off than that (0)"}};
  return {
      "diff",
      "Name the frames that differ between two pictures, folders or clips; silent if none does",
      joined({own, machine_parameters()}),
      {"wobble diff before.png after.png -o diff.png", "wobble diff frames/ clip.mp4 --tolerance 12 --max-pixels 500"},
      diff};
}

}  // namespace wobble
