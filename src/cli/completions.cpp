#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/files.hpp"
#include "cli/commands.hpp"

namespace wobble {
namespace {

using Commands = std::vector<Command>;

/// With a backslash before each of the `special` characters, and on one line.
std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += '\\';
    result += c == '\n' ? ' ' : c;
  }
  return result;
}

/// One word, which bash, zsh and fish all read alike.
std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char c : escaped(text, "")) {
    word += c == '\'' || c == '\\' ? std::string{'\'', '\\', c, '\''} : std::string{c};
  }
  return word + "'";
}

template <class Words>
std::string joined_by(std::string_view separator, const Words& words) {
  return fmt::to_string(fmt::join(words, separator));
}

bool takes_path(const Parameter& parameter) {
  constexpr std::array<std::string_view, 5> paths{"FILE", "DIR", "OUT", "CLIP", "DIFF"};
  return parameter.choices.empty() &&
         (parameter.is_positional() || std::ranges::count(paths, parameter.value_name) > 0);
}

std::string bash_cases(const Command& command) {
  std::string flags = "--help";
  std::string values;
  std::string positional = "choices=";
  for (const Parameter& parameter : command.parameters) {
    const std::string offer =
        takes_path(parameter) ? "paths=1" : "choices=" + shell_word(joined_by(" ", parameter.choices));
    if (parameter.is_positional()) {
      positional = offer;
      continue;
    }
    flags += " " + joined_by(" ", parameter.spellings());
    if (parameter.is_flag()) continue;
    values += fmt::format("        {}) {} ;;\n", joined_by(" | ", parameter.spellings()), offer);
  }
  return fmt::format(R"(    {})
      case $previous in
{}        *) if [[ $word == -* ]]; then choices='{}'; else {}; fi ;;
      esac
      ;;
)",
                     command.name, values, flags, positional);
}

std::string bash_script(const Commands& all) {
  std::string names;
  std::string cases;
  for (const Command& command : all) {
    names += command.name + " ";
    cases += bash_cases(command);
  }
  return fmt::format(R"sh(# shellcheck shell=bash
_wobble() {{
  local word=$2 previous=$3 choices='' paths=''
  [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  case ${{COMP_WORDS[1]}} in
{}  esac
  ((COMP_CWORD > 1)) || choices='{}--help --version' paths=''
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  [[ -z $paths ]] || compopt -o default
}}
complete -F _wobble wobble
)sh",
                     cases, names);
}

std::string zsh_specifications(const Parameter& parameter) {
  const std::string action = takes_path(parameter)       ? "_files"
                             : parameter.choices.empty() ? " "
                                                         : "(" + joined_by(" ", parameter.choices) + ")";
  const char* const repeats = parameter.repeats() ? "*" : "";
  if (parameter.is_positional()) {
    return " \\\n      " + shell_word(fmt::format("{}:{}:{}", repeats, parameter.names, action));
  }
  const std::string value =
      parameter.is_flag() ? "" : fmt::format(":{}:{}", escaped(parameter.value_name, ":"), action);
  std::string text;
  for (const std::string_view name : parameter.spellings()) {
    text +=
        " \\\n      " + shell_word(fmt::format("{}{}[{}]{}", repeats, name, escaped(parameter.help, "[]:\\"), value));
  }
  return text;
}

std::string zsh_script(const Commands& all) {
  std::string summaries;
  std::string cases;
  for (const Command& command : all) {
    summaries += fmt::format("  {}\n", shell_word(command.name + ":" + command.summary));
    cases += fmt::format("  {})\n    _arguments '--help[Print the help]'", command.name);
    for (const Parameter& parameter : command.parameters) cases += zsh_specifications(parameter);
    cases += "\n    ;;\n";
  }
  return fmt::format(R"sh(#compdef wobble
local -a summaries=(
{})
if ((CURRENT == 2)); then
  _describe command summaries
  compadd -- --help --version
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     summaries, cases);
}

std::string fish_line(const Command& command, const Parameter& parameter) {
  std::string line = fmt::format("complete -c wobble -n '__fish_seen_subcommand_from {}'", command.name);
  if (!parameter.is_positional()) {
    for (const std::string_view name : parameter.spellings()) {
      line += name.starts_with("--") ? fmt::format(" -l {}", name.substr(2)) : fmt::format(" -s {}", name.substr(1));
    }
    if (!parameter.is_flag()) line += takes_path(parameter) ? " -r" : " -x";
  }
  if (takes_path(parameter)) line += " -F";
  if (!parameter.choices.empty()) line += " -a " + shell_word(joined_by(" ", parameter.choices));
  return fmt::format("{} -d {}\n", line, shell_word(parameter.help));
}

std::string fish_script(const Commands& all) {
  std::string script =
      "complete -c wobble -f -l help -d 'Print the help'\n"
      "complete -c wobble -f\n"
      "complete -c wobble -n __fish_use_subcommand -l version -d 'Print the versions'\n";
  for (const Command& command : all) {
    script += fmt::format("complete -c wobble -n __fish_use_subcommand -a {} -d {}\n", command.name,
                          shell_word(command.summary));
    for (const Parameter& parameter : command.parameters) script += fish_line(command, parameter);
  }
  return script;
}

ExitCode completions(const Arguments& arguments) {
  const std::string shell = arguments.choice("SHELL", {"bash", "zsh", "fish"});
  write_standard_output((shell == "bash" ? bash_script : shell == "zsh" ? zsh_script : fish_script)(commands()));
  return ExitCode::done;
}

}  // namespace

Command completions_command() {
  return {"completions",
          "Print a script that completes commands and flags in a shell",
          {{"SHELL", "", Parameter::Count::required, "bash, zsh or fish", {"bash", "zsh", "fish"}}},
          {"source <(wobble completions bash)"},
          completions};
}

}  // namespace wobble
