#include <fmt/core.h>

#include "base/files.hpp"
#include "cli/about.hpp"
#include "cli/commands.hpp"

namespace wobble {
namespace {

/// One line of roff that shows `text` as it would be typed.
std::string roff(std::string_view text) {
  std::string line = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    switch (c) {
      case '\\':
        line += "\\e";
        break;
      case '-':
        line += "\\-";
        break;
      case '\'':
        line += "\\(aq";
        break;
      case '`':
        line += "\\(ga";
        break;
      default:
        line += c == '\n' ? ' ' : c;
    }
  }
  return line;
}

std::string synopsis(const Command& command) {
  std::string line = fmt::format("\\fBwobble {}\\fR", command.name);
  bool has_options = false;
  for (const Parameter& parameter : command.parameters) {
    if (parameter.is_positional()) {
      const std::string word = fmt::format("\\fI{}\\fR{}", roff(parameter.names), parameter.repeats() ? "..." : "");
      line += parameter.is_needed() ? " " + word : " [" + word + "]";
    } else if (parameter.is_needed()) {
      line += fmt::format(" \\fB{}\\fR \\fI{}\\fR", roff(parameter.spellings().front()), roff(parameter.value_name));
    } else {
      has_options = true;
    }
  }
  return line + (has_options ? " [\\fIOPTION\\fR]...\n" : "\n");
}

std::string entry(const Parameter& parameter) {
  std::string head;
  for (const std::string_view name : parameter.spellings()) {
    head += fmt::format("{}\\f{}{}\\fR", head.empty() ? "" : ", ", parameter.is_positional() ? 'I' : 'B', roff(name));
  }
  if (!parameter.value_name.empty()) head += fmt::format(" \\fI{}\\fR", roff(parameter.value_name));
  return fmt::format(".TP\n{}\n{}\n", head, roff(parameter.help));
}

std::string section(const Command& command) {
  std::string text = fmt::format(".SS {}{}.\n", synopsis(command), roff(command.summary));
  for (const Parameter& parameter : command.parameters) text += entry(parameter);
  text += ".PP\n.EX\n";
  for (const std::string& example : command.examples) text += roff(example) + '\n';
  return text + ".EE\n";
}

ExitCode manual(const Arguments& /*arguments*/) {
  std::string synopses;
  std::string sections;
  for (const Command& command : commands()) {
    synopses += synopsis(command) + ".br\n";
    sections += section(command);
  }
  write_standard_output(fmt::format(R"(.TH WOBBLE 1 "" "{}" "User Commands"
.nh
.ad l
.SH NAME
wobble \- render deterministic physics animation from YAML scenes
.SH SYNOPSIS
{}\fBwobble \-\-help\fR | \fB\-\-version\fR
.SH DESCRIPTION
{}
Data goes to standard output and everything else to standard error.
An output file appears whole or not at all.
.SH COMMANDS
{}.SH EXIT STATUS
{}
.SH FILES
These are under the prefix of the installation, such as /usr.
.TP
.I share/doc/wobble/
The documentation, from README.md on.
.TP
.I share/wobble/scenes/
Example scenes.
.TP
.I share/wobble/wobble.schema.json
The JSON Schema of scenes.
.SH SEE ALSO
\fBwobble\-farm \-\-help\fR, for rendering on a Slurm cluster.
)",
                                    release_name(), synopses, roff(program_summary), sections, roff(exit_statuses)));
  return ExitCode::done;
}

}  // namespace

Command manual_command() { return {"manual", "Print the manual page", {}, {"wobble manual | man -l -"}, manual}; }

}  // namespace wobble
