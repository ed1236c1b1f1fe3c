#include "encode/format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

constexpr std::array<std::string_view, 13> format_names{"png",  "mp4", "webm", "mov", "mkv",  "gif", "apng",
                                                        "webp", "flc", "fli",  "y4m", "rgba", "wav"};

std::optional<Format> format_named(std::string_view name) {
  const auto* const found = std::ranges::find(format_names, lower_case(name));
  if (found == format_names.end()) return std::nullopt;
  return static_cast<Format>(found - format_names.begin());
}

std::string choices_instead_of(std::string_view typed) {
  const auto nearest = nearest_word(lower_case(typed), format_names);
  return fmt::format("use {}{}", one_of(format_names), nearest ? fmt::format(" (did you mean {}?)", *nearest) : "");
}

std::string_view file_name_in(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool names_folder(std::string_view out) {
  const std::string_view name = file_name_in(out);
  return name.empty() || name == "." || name == "..";
}

Format format_by_extension(std::string_view out) {
  const std::string_view name = file_name_in(out);
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos) {
    throw InputError(
        fmt::format("the output {} has no extension; end it with a slash for a folder of PNG frames, add an extension "
                    "such as .mp4, or give --format",
                    quote(out)));
  }
  const std::string_view extension = name.substr(dot + 1);
  if (const auto format = format_named(extension)) return *format;
  throw InputError(fmt::format("the output {} has the unknown extension {}; {}, or give --format", quote(out),
                               quote(extension), choices_instead_of(extension)));
}

/// The part of a path that stands for the frame's number.
struct NumberField {
  std::size_t end = 0;
  std::size_t digits = 0;
};

/// `####`, `%04d` or `%d` at this place. The lone `#` of "take #2.png" is only a character.
std::optional<NumberField> field_at(std::string_view path, std::size_t at) {
  const auto skip = [&](std::string_view characters) {
    return std::min(path.find_first_not_of(characters, at + 1), path.size());
  };
  const std::size_t after_digits = skip("0123456789");
  if (path[at] == '#' && after_digits == at + 1) return NumberField{skip("#"), skip("#") - at};
  if (path[at] == '%' && after_digits <= at + 3 && path.substr(after_digits).starts_with('d')) {
    const auto digits = parse_integer(path.substr(at + 1, after_digits - at - 1)).value_or(0);
    return NumberField{after_digits + 1, static_cast<std::size_t>(digits)};
  }
  return std::nullopt;
}

/// The last field in the file's own name counts.
std::optional<Destination::Numbering> numbering_in(std::string_view path) {
  std::optional<Destination::Numbering> last;
  for (std::size_t at = path.size() - file_name_in(path).size(); at < path.size(); ++at) {
    if (const auto field = field_at(path, at)) {
      last = {std::string(path.substr(0, at)), field->digits, std::string(path.substr(field->end))};
      at = field->end - 1;
    }
  }
  return last;
}

}  // namespace

std::string_view name_of(Format format) { return format_names[static_cast<std::size_t>(format)]; }

bool is_opaque(Format format) {
  return format == Format::mp4 || format == Format::flc || format == Format::fli || format == Format::y4m;
}

bool holds_sound(Format format) {
  return format == Format::mp4 || format == Format::webm || format == Format::mov || format == Format::mkv ||
         format == Format::wav;
}

Destination Destination::parse(std::string_view out, std::string_view format_name) {
  if (out.empty())
    throw InputError("the output's name is empty; name a file such as clip.mp4, or a folder such as out/");
  const std::optional<Format> asked = format_named(format_name);
  if (!format_name.empty() && !asked) {
    throw InputError(fmt::format("unknown --format {}; {}", quote(format_name), choices_instead_of(format_name)));
  }

  if (out == "-" && asked != Format::y4m && asked != Format::rgba && asked != Format::png) {
    throw InputError("standard output (-o -) needs --format y4m, rgba or png; write other formats to a file");
  }
  if (names_folder(out)) {
    if (asked.value_or(Format::png) == Format::png) {
      return {std::string(out), Format::png, Numbering{std::filesystem::path(out) / "", 4, ".png"}};
    }
    throw InputError(fmt::format(
        "the output {0} is a folder, which takes PNG frames; for --format {1} name a file, such as clip.{1}",
        quote(out), name_of(*asked)));
  }
  const Format format = asked ? *asked : format_by_extension(out);
  return {std::string(out), format, format == Format::png ? numbering_in(out) : std::nullopt};
}

Destination Destination::filled_in(FunctionRef<std::string(const std::string&)> fill) const {
  Destination filled{fill(out), format};
  if (numbering) filled.numbering = {fill(numbering->before), numbering->digits, fill(numbering->after)};
  return filled;
}

std::optional<Size> Destination::forced_size() const {
  if (format == Format::fli) return Size{320, 200};
  return std::nullopt;
}

std::filesystem::path Destination::path_of(int frame) const {
  if (!numbering) return out;
  return fmt::format("{}{:0>{}}{}", numbering->before, frame, numbering->digits, numbering->after);
}

std::filesystem::path Destination::folder() const {
  const std::filesystem::path first = path_of(0);
  return first.has_parent_path() ? first.parent_path() : ".";
}

std::string Destination::description() const { return is_standard_output() ? "to standard output" : quote(out); }

}  // namespace wobble
