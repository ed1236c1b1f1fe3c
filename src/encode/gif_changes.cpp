#include "encode/gif_changes.hpp"

#include <algorithm>
#include <cstring>

#include "base/parallel.hpp"

namespace wobble {
namespace {

/// The bounds of the pixels that differ and whose index in `after` is `wanted`.
template <class Wanted>
PixelBox bounds_of_changes(Size size, const Bytes& before, const Bytes& after, const Wanted& wanted) {
  PixelBox bounds;
  for (int y = 0; y < size.height; ++y) {
    const std::uint8_t* const old_row = &before[static_cast<std::size_t>(y) * size.width];
    const std::uint8_t* const row = &after[static_cast<std::size_t>(y) * size.width];
    if (std::memcmp(old_row, row, size.width) == 0) continue;
    const auto counts = [&](int x) { return row[x] != old_row[x] && wanted(row[x]); };
    PixelBox span{0, y, size.width, y + 1};
    while (!span.empty() && !counts(span.left)) ++span.left;
    while (!span.empty() && !counts(span.right - 1)) --span.right;
    bounds = bounds.joined(span);
  }
  return bounds;
}

}  // namespace

GifChanges::GifChanges(Size size, const Palette& palette, bool has_clear_pixels)
    : size_(size), palette_size_(palette.size()), has_clear_pixels_(has_clear_pixels) {
  for (auto& writer : writers_) writer = std::make_unique<GifWriter>(size, palette);
}

std::string GifChanges::encode(const Bytes& picture, const Bytes& next, int delay) {
  const PixelBox vanishing = vanishing_area(picture, next);
  GifFrame frame{.area = changed_area(picture).joined(vanishing),
                 .delay = delay,
                 .see_through = free_index(picture),
                 .cleared_after = !vanishing.empty()};
  if (frame.area.empty()) frame.area = {0, 0, 1, 1};
  std::string bytes = screen_.empty() ? encode_as(0, frame, picture) : encode_smallest(frame, picture);

  screen_ = picture;
  for (int y = frame.area.top; frame.cleared_after && y < frame.area.bottom; ++y) {
    std::fill_n(&screen_[static_cast<std::size_t>(y) * size_.width + frame.area.left], frame.area.width(),
                palette_size_);
  }
  return bytes;
}

PixelBox GifChanges::changed_area(const Bytes& picture) const {
  if (screen_.empty()) return PixelBox::whole(size_);
  return bounds_of_changes(size_, screen_, picture, [](std::uint8_t) { return true; });
}

PixelBox GifChanges::vanishing_area(const Bytes& picture, const Bytes& next) const {
  if (!has_clear_pixels_) return {};
  return bounds_of_changes(size_, picture, next, [&](std::uint8_t index) { return index == palette_size_; });
}

/// With a full palette, any index will do that no changed pixel has.
std::optional<std::uint8_t> GifChanges::free_index(const Bytes& picture) const {
  if (screen_.empty() && !has_clear_pixels_) return std::nullopt;
  if (palette_size_ < 256) return palette_size_;
  std::array<bool, 256> needed{};
  for (std::size_t i = 0; i < picture.size(); ++i) {
    if (picture[i] != screen_[i]) needed[picture[i]] = true;
  }
  const auto* const found = std::ranges::find(needed, false);
  if (found == needed.end()) return std::nullopt;
  return found - needed.begin();
}

Bytes GifChanges::cropped(const Bytes& picture, const PixelBox& area) const {
  Bytes part;
  part.reserve(static_cast<std::size_t>(area.width()) * area.height());
  for (int y = area.top; y < area.bottom; ++y) {
    const auto row = picture.begin() + static_cast<std::ptrdiff_t>(y) * size_.width;
    part.insert(part.end(), row + area.left, row + area.right);
  }
  return part;
}

std::string GifChanges::encode_as(std::size_t way, const GifFrame& frame, const Bytes& picture) {
  Bytes indices = cropped(picture, frame.area);
  if (!screen_.empty() && frame.see_through) {
    const Bytes shown = cropped(screen_, frame.area);
    for (std::size_t at = 0; at < indices.size(); ++at) {
      const std::size_t start = at;
      while (at < indices.size() && indices[at] == shown[at]) ++at;
      if (at - start >= ways[way]) std::fill_n(&indices[start], at - start, *frame.see_through);
    }
  }
  return writers_[way]->encode(frame, indices);
}

/// The best way seldom changes from one frame to the next, so the others are tried only now and then.
std::string GifChanges::encode_smallest(const GifFrame& frame, const Bytes& picture) {
  constexpr int frames_between_trials = 6;
  if (frames_done_++ % frames_between_trials != 0) return encode_as(best_way_, frame, picture);
  std::array<std::string, ways.size()> trials;
  parallel_for(ways.size(), [&](std::size_t way) { trials[way] = encode_as(way, frame, picture); });
  auto* const smallest = std::ranges::min_element(trials, {}, [](const std::string& bytes) { return bytes.size(); });
  best_way_ = smallest - trials.begin();
  return std::move(*smallest);
}

}  // namespace wobble
