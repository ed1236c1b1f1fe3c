#include "cli/output_options.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "encode/video_recipe.hpp"

namespace wobble {

using enum Parameter::Count;

Parameter format_parameter() {
  Parameter parameter{"--format", "NAME", optional, "In place of the extension; with -o - it is y4m, rgba or png"};
  for (int format = 0; format <= static_cast<int>(Format::rgba); ++format) {
    parameter.choices.emplace_back(name_of(static_cast<Format>(format)));
  }
  return parameter;
}

std::vector<Destination> destinations_from(const Arguments& arguments) {
  const std::vector<std::string>& outs = arguments.all("--output");
  std::vector<Destination> all;
  const bool piped = std::ranges::count(outs, "-") > 0;
  for (const std::string& out : outs) {
    // Standard output cannot do without --format, which must not turn the clip beside it into raw frames.
    const std::string format = piped && out != "-" ? "" : arguments.text("--format").value_or("");
    all.push_back(Destination::parse(out, format));
  }
  return all;
}

Parameters quality_parameters() {
  const std::vector<std::string_view> presets = preset_names();
  return {{"--crf", "N", optional, "Video quality; lower is better and larger"},
          {"--preset", "NAME", optional, "Video effort, from ultrafast to veryslow", {presets.begin(), presets.end()}},
          {"--matte", "COLOUR", optional, "What an opaque format shows behind transparency (black)"},
          {"--dither", "", flag, "Smooth the gradients of GIF, FLC and FLI with a fixed pattern"},
          {"--transfer", "CURVE", optional, "Tag MP4 and WebM as bt709 (the default) or srgb", {"bt709", "srgb"}}};
}

ClipSettings quality_from(const Arguments& arguments) {
  ClipSettings settings{.crf = arguments.integer("--crf", 0, highest_crf),
                        .preset = arguments.text("--preset").value_or(""),
                        .dither = arguments.has("--dither")};
  if (arguments.has("--transfer")) {
    settings.transfer = arguments.choice("--transfer", {"bt709", "srgb"}) == "srgb" ? Transfer::srgb : Transfer::bt709;
  }
  if (const auto matte = arguments.text("--matte")) {
    try {
      settings.matte = parse_colour(*matte);
    } catch (const InputError& error) {
      throw InputError(fmt::format("--matte: {}", error.what()));
    }
  }
  check_quality_settings(settings);
  return settings;
}

Parameter progress_parameter() {
  return {"--progress",
          "STYLE",
          optional,
          "auto (a bar on a terminal), bar, json or none",
          {"auto", "bar", "json", "none"}};
}

Progress::Style progress_from(const Arguments& arguments) {
  const std::vector<std::string> styles = progress_parameter().choices;
  const std::string style = arguments.choice("--progress", {styles.begin(), styles.end()});
  if (style == "bar" || (style == "auto" && ::isatty(STDERR_FILENO) != 0)) return Progress::Style::bar;
  return style == "json" ? Progress::Style::json : Progress::Style::none;
}

std::vector<std::string> as_notes(std::vector<std::string> notes) {
  for (std::string& note : notes) note.insert(0, "wobble: note: ");
  return notes;
}

void print_notes(const std::vector<std::string>& notes) { print_warnings(as_notes(notes)); }

}  // namespace wobble
