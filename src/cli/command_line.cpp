#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/about.hpp"
#include "cli/commands.hpp"

namespace wobble {
namespace {

void declare(CLI::App& app, const Parameter& parameter) {
  if (parameter.is_flag()) {
    app.add_flag(parameter.names)->description(parameter.help)->disable_flag_override();
    return;
  }
  CLI::Option* option = app.add_option(parameter.names)->description(parameter.help);
  option->required(parameter.is_needed());
  // As with other tools, a later value replaces an earlier one, so a script can append to its defaults.
  option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (parameter.is_positional() && parameter.repeats()) {
    option->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
  }
  option->option_text(parameter.is_positional() ? " " : parameter.value_name);
}

void declare(CLI::App& app, const Command& command) {
  CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
  for (const Parameter& parameter : command.parameters) declare(*subcommand, parameter);
  std::string footer = "Examples:";
  for (const std::string& example : command.examples) footer += "\n  " + example;
  subcommand->footer(footer);
}

Arguments arguments_of(const CLI::App& app, const Command& command) {
  std::map<std::string, std::vector<std::string>> values;
  for (const Parameter& parameter : command.parameters) {
    const std::string name(parameter.spellings().back());
    values[name] = app.get_option(name)->results();
  }
  return Arguments(std::move(values));
}

/// The first word that was not understood, with the nearest that would have been.
void refuse_leftovers(const CLI::App& app) {
  const CLI::App& used = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
  std::vector<std::string> leftovers = app.remaining(true);
  std::erase(leftovers, "--");
  if (leftovers.empty()) return;

  std::vector<std::string> names;
  for (const CLI::Option* option : used.get_options()) names.push_back(option->get_name());
  for (const CLI::App* command : used.get_subcommands({})) names.push_back(command->get_name());
  const std::string& word = leftovers.front();
  const auto near = nearest_word(split(word, "=").front(), std::vector<std::string_view>(names.begin(), names.end()));
  if (&used == &app && !near && word.find('.') != std::string::npos) {
    throw InputError(fmt::format("a command comes before {}, as in: wobble render SCENE -o clip.mp4", quote(word)));
  }
  const char* what = word.starts_with("-") ? "unknown flag" : &used == &app ? "unknown command" : "unexpected argument";
  throw InputError(fmt::format("{} {}; {}", what, quote(word),
                               near ? fmt::format("did you mean {}?", quote(*near))
                                    : fmt::format("see wobble {}--help", &used == &app ? "" : used.get_name() + " ")));
}

/// The words in reverse, as CLI11 takes them, with `help COMMAND` read as `COMMAND --help`.
std::vector<std::string> words_to_parse(int count, char** words) {
  std::vector<std::string> given(words + 1, words + count);
  if (!given.empty() && given.front() == "help") {
    given.erase(given.begin());
    given.emplace_back("--help");
  }
  return {given.rbegin(), given.rend()};
}

std::string complaint_of(const CLI::ParseError& error) {
  const std::string complaint = error.what();
  const std::size_t missing = complaint.find(": 1 required");
  return missing != std::string::npos ? complaint.substr(0, missing) + " needs a value after it" : complaint;
}

}  // namespace

ExitCode run_command_line(int count, char** words) {
  CLI::App app(std::string(program_summary), "wobble");
  app.require_subcommand(0, 1)->allow_extras();
  app.get_formatter()->column_width(26);
  app.set_version_flag("--version", std::function(version_report));
  const std::vector<Command> all = commands();
  for (const Command& command : all) declare(app, command);
  app.footer(
      "Examples:\n"
      "  wobble render scenes/hacky_sack.yaml -o hacky_sack.mp4\n"
      "  wobble render --help\n\n"
      "Exit status: " +
      std::string(exit_statuses));

  try {
    app.parse(words_to_parse(count, words));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    write_standard_output(text.str());
    return ExitCode::done;
  } catch (const CLI::ParseError& error) {
    refuse_leftovers(app);
    const std::string command = app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + " ";
    throw InputError(fmt::format("{}; see wobble {}--help", complaint_of(error), command));
  }
  refuse_leftovers(app);

  for (const Command& command : all) {
    const CLI::App& subcommand = *app.get_subcommand(command.name);
    if (subcommand.parsed()) return command.run(arguments_of(subcommand, command));
  }
  std::fputs(app.help().c_str(), stderr);
  return ExitCode::bad_input;
}

}  // namespace wobble
