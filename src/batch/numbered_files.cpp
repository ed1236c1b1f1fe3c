#include "batch/numbered_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "encode/format.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view digits = "0123456789";

/// What stands before and after the number in each name of a sequence.
struct Affixes {
  std::string before;
  std::string after;

  /// The digits between them. Empty if the name does not fit.
  std::string_view number_in(std::string_view name) const {
    if (name.size() <= before.size() + after.size() || !name.starts_with(before)) return {};
    const std::string_view middle = name.substr(before.size(), name.size() - before.size() - after.size());
    const bool fits = equal_ignoring_case(name.substr(name.size() - after.size()), after);
    return fits && middle.find_first_not_of(digits) == std::string_view::npos ? middle : "";
  }
};

std::vector<std::string> numbered_names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code failure;
  for (const fs::path& path : fs::directory_iterator(folder, failure)) {
    std::string name = path.filename();
    const bool numbered = !name.starts_with('.') && name.find_first_of(digits) != std::string::npos;
    if (numbered && equal_ignoring_case(path.extension().string(), ".png")) names.push_back(std::move(name));
  }
  if (failure) {
    throw InputError(fmt::format("cannot read {}: {}; name a folder of PNG frames", quote(folder.string()),
                                 system_reason(failure.value())));
  }
  std::ranges::sort(names);
  return names;
}

/// Of the numbers in a name, as in take2_0017_v3.png, the one that fits the most of `names`, and the last of equals.
Affixes likeliest_affixes(const std::vector<std::string>& names) {
  const std::string& name = names[names.size() / 2];
  Affixes best;
  std::ptrdiff_t most = 0;
  for (std::size_t end = 0, begin = 0; (begin = name.find_first_of(digits, end)) != std::string::npos;) {
    end = name.find_first_not_of(digits, begin);
    const Affixes affixes{name.substr(0, begin), name.substr(end)};
    const auto fitting =
        std::ranges::count_if(names, [&](const auto& each) { return !affixes.number_in(each).empty(); });
    if (fitting >= most) best = affixes;
    most = std::max(most, fitting);
  }
  return best;
}

/// Nothing for a folder, and for a name without a field such as ####.
std::optional<Destination::Numbering> pattern_in(const std::string& place) {
  std::error_code missing;
  if (fs::is_directory(place, missing) || !lower_case(place).ends_with(".png")) return std::nullopt;
  return Destination::parse(place).numbering;
}

NumberedFile numbered_file(const fs::path& path, std::string_view number) {
  const std::int64_t value = parse_integer(number).value_or(NumberedFile::max_number + 1);
  if (value > NumberedFile::max_number) {
    throw InputError(fmt::format("the number of {} is past the limit of {}; number the frames from 0 or 1",
                                 quote(path.string()), NumberedFile::max_number));
  }
  return {static_cast<int>(value), path};
}

}  // namespace

std::vector<NumberedFile> list_numbered_files(const std::string& folder_or_pattern) {
  const auto pattern = pattern_in(folder_or_pattern);
  const fs::path folder = pattern ? Destination::parse(folder_or_pattern).folder() : fs::path(folder_or_pattern);
  const std::vector<std::string> names = numbered_names_in(folder);

  std::vector<NumberedFile> files;
  const Affixes affixes = pattern         ? Affixes{fs::path(pattern->before).filename(), pattern->after}
                          : names.empty() ? Affixes()
                                          : likeliest_affixes(names);
  for (const std::string& name : names) {
    if (const std::string_view number = affixes.number_in(name); !number.empty()) {
      files.push_back(numbered_file(folder / name, number));
    } else if (!pattern) {
      const std::string others = (folder / (affixes.before + "####" + affixes.after)).string();
      throw InputError(
          fmt::format("{} is not named like the other frames; move it away, or name one sequence in place "
                      "of the folder, as in {}",
                      quote((folder / name).string()), quote(others)));
    }
  }
  if (files.empty()) {
    throw InputError(fmt::format("{} has no numbered PNG frames, such as 0000.png", quote(folder_or_pattern)));
  }

  std::ranges::sort(
      files, [](const auto& a, const auto& b) { return std::tie(a.number, a.path) < std::tie(b.number, b.path); });
  if (const auto twin = std::ranges::adjacent_find(files, {}, &NumberedFile::number); twin != files.end()) {
    throw InputError(fmt::format("{} and {} are both frame {}; move one away", quote(twin[0].path.string()),
                                 quote(twin[1].path.string()), twin->number));
  }
  return files;
}

}  // namespace wobble
