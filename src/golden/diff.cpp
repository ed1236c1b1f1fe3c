#include "golden/diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/atomic_file.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "encode/png.hpp"
#include "golden/footage.hpp"
#include "image/read_image.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

/// One side of a pair. A file is decoded later, on any thread. Both are empty if the frame is missing.
struct Side {
  fs::path file;
  std::optional<Image> image;

  bool missing() const { return file.empty() && !image; }
};

struct Pair {
  int number = 0;
  std::string name;
  std::array<Side, 2> sides;
  Difference difference;
  /// A PNG file, if it has been drawn ahead.
  std::string sheet;

  bool complete() const { return !sides[0].missing() && !sides[1].missing(); }
};

/// The number at the end of a file's stem.
std::optional<int> number_in(const fs::path& file) {
  constexpr std::size_t most_digits = 9;
  const std::string stem = file.stem().string();
  const std::string digits = stem.substr(stem.find_last_not_of("0123456789") + 1);
  if (digits.empty() || digits.size() > most_digits) return std::nullopt;
  return std::stoi(digits);
}

class Pairing {
 public:
  explicit Pairing(const DiffJob& job) : footage_{Footage(job.expected), Footage(job.actual)} {
    if (!footage_[0].is_clip() && !footage_[1].is_clip()) return;
    std::array<Holds, 2> holds = match_holds({footage_[0].timing(), footage_[1].timing()});
    for (std::size_t side = 0; side < 2; ++side) footage_[side].hold(std::move(holds[side]));
  }

  bool of_pictures() const { return footage_[0].is_picture() && footage_[1].is_picture(); }

  bool next(Pair& pair) {
    pair = {};
    std::array<fs::path, 2> files{upcoming(0), upcoming(1)};
    if (footage_[0].is_folder() && footage_[1].is_folder() && !files[0].empty() && !files[1].empty()) {
      if (comes_before(files[0], files[1])) {
        files[1].clear();
      } else if (comes_before(files[1], files[0])) {
        files[0].clear();
      }
    }
    for (std::size_t side = 0; side < 2; ++side) {
      pair.sides[side] = {files[side], footage_[side].next_clip_frame()};
      if (!files[side].empty()) ++taken_[side];
    }
    const fs::path& file = files[1].empty() ? files[0] : files[1];
    // Numbers always rise, so that no two frames share a sheet.
    pair.number = last_number_ = std::max(number_in(file).value_or(0), last_number_ + 1);
    pair.name = file.empty() ? fmt::format("frame {:04}", pair.number) : file.filename().string();
    return !pair.sides[0].missing() || !pair.sides[1].missing();
  }

 private:
  fs::path upcoming(std::size_t side) const {
    const std::vector<fs::path>& files = footage_[side].files();
    return taken_[side] < files.size() ? files[taken_[side]] : fs::path();
  }

  std::array<Footage, 2> footage_;
  std::array<std::size_t, 2> taken_{};
  int last_number_ = -1;
};

void check_sheets(const DiffJob& job) {
  if (!job.sheets) return;
  const Destination& sheets = *job.sheets;
  if (sheets.format != Format::png) {
    throw InputError(fmt::format("-o takes a PNG file, or a folder such as diff/, and not {}", quote(sheets.out)));
  }
  std::error_code absent;
  const fs::path first = fs::absolute(sheets.path_of(0), absent);
  for (const fs::path& input : {job.expected, job.actual}) {
    if (fs::equivalent(first, input, absent) || fs::equivalent(first.parent_path(), input, absent)) {
      throw InputError(fmt::format("-o {} would write into {}, which is being compared; name another place",
                                   quote(sheets.out), quote(input.string())));
    }
  }
}

std::string sheet_of(const Pair& pair, const DiffJob& job) {
  return encode_png(draw_comparison(*pair.sides[0].image, *pair.sides[1].image, job.allowance.tolerance),
                    PngEffort::fast);
}

void examine(Pair& pair, const DiffJob& job) {
  for (Side& side : pair.sides) {
    if (!side.file.empty()) side.image = read_image(side.file);
  }
  if (!pair.complete()) return;
  pair.difference = compare(*pair.sides[0].image, *pair.sides[1].image, job.allowance.tolerance);
  if (job.sheets && job.sheets->is_sequence() && pair.difference.exceeds(job.allowance)) {
    pair.sheet = sheet_of(pair, job);
  }
}

std::string line_for(const Pair& pair, const DiffJob& job) {
  if (pair.complete()) return fmt::format("{}: {}", pair.name, pair.difference.to_string());
  return fmt::format("{}: only in {}", pair.name,
                     quote((pair.sides[0].missing() ? job.actual : job.expected).string()));
}

}  // namespace

DiffTotals run_diff(const DiffJob& job, FunctionRef<void(const std::string&)> on_difference) {
  check_sheets(job);
  Pairing pairing(job);
  DiffTotals totals;
  bool wants_sheet = job.sheets.has_value();
  const auto conclude = [&](const Pair& pair) {
    const bool differs = !pair.complete() || pair.difference.exceeds(job.allowance);
    ++totals.frames;
    if (differs) {
      ++totals.different;
      on_difference(line_for(pair, job));
    }
    if (!wants_sheet || !pair.complete() || !(differs || pairing.of_pictures())) return;
    write_file(job.sheets->path_of(pair.number), pair.sheet.empty() ? sheet_of(pair, job) : pair.sheet,
               Durability::cached);
    wants_sheet = job.sheets->is_sequence();
  };

  constexpr int most_slots = 8;
  std::vector<Pair> slots(std::min(thread_count() + 1, most_slots));
  run_pipeline(
      slots.size(), [&](std::size_t i) { return pairing.next(slots[i]); },
      [&](std::size_t i) { examine(slots[i], job); }, [&](std::size_t i) { conclude(slots[i]); });
  if (totals.frames == 0) {
    throw InputError(fmt::format("there is no PNG frame in {} or {}; name the folders that hold the frames",
                                 quote(job.expected.string()), quote(job.actual.string())));
  }
  return totals;
}

}  // namespace wobble
