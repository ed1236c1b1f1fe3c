#include "batch/stale_frames.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

/// The number of the frame that the sequence would write to a file of this name.
std::optional<int> frame_named(const std::string& name, const Destination& destination) {
  const std::size_t before = fs::path(destination.numbering->before).filename().string().size();
  const std::size_t around = before + destination.numbering->after.size();
  if (name.size() <= around) return std::nullopt;
  const std::int64_t number = parse_integer(name.substr(before, name.size() - around)).value_or(-1);
  if (number < 0 || !std::in_range<int>(number)) return std::nullopt;
  const auto frame = static_cast<int>(number);
  return destination.path_of(frame).filename() == name ? std::optional(frame) : std::nullopt;
}

}  // namespace

std::optional<std::string> stale_frames_warning(const Destination& destination, const std::vector<int>& selection,
                                                const RenderRecord& render) {
  std::vector<int> stale;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(destination.folder(), absent)) {
    const std::optional<int> frame = frame_named(entry.path().filename(), destination);
    if (!frame || std::ranges::binary_search(selection, *frame) || !entry.is_regular_file(absent)) continue;
    if (*frame >= render.frame_count || peek_render_digest(entry.path()) != render.digest) stale.push_back(*frame);
  }
  if (stale.empty()) return std::nullopt;

  const auto [first, last] = std::ranges::minmax(stale);
  const auto name_of_frame = [&](int frame) { return quote(destination.path_of(frame).string()); };
  const std::string which = first == last ? name_of_frame(first) + " is"
                                          : fmt::format("{} frames from {} to {} are", stale.size(),
                                                        name_of_frame(first), name_of_frame(last));
  return fmt::format(
      "wobble: warning: {} left from another render, and would be taken for part of this one; remove "
      "{}, or render to an empty folder",
      which, first == last ? "it" : "them");
}

}  // namespace wobble
