#include "render/contact_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "assets/font/shaped_text.hpp"
#include "base/error.hpp"
#include "draw/canvas.hpp"
#include "raster/rasterizer.hpp"
#include "render/still.hpp"

namespace wobble {
namespace {

constexpr Colour paper = Colour::hex(0x2b2e36);
constexpr Colour number_ink = Colour::hex(0xf0f2f6);
constexpr Colour time_ink = Colour::hex(0x9aa1b0);

ShapedText label(const std::string& text) { return {text, Font::built_in(), {.even_digits = true}}; }

/// Where the cells go. A sheet is seen shrunk to fit a screen, so the margins grow with it.
class SheetLayout {
 public:
  SheetLayout(SheetGrid grid, Size cell, int last_frame)
      : grid_(grid),
        cell_(cell),
        em_(std::max(12, std::min(grid.columns * cell.width / 100, cell.height / 6))),
        gap_(em_ / 2) {
    const double widest_number = label(std::to_string(last_frame)).width(lettering());
    pitch_ = {std::max(cell.width, static_cast<int>(std::ceil(widest_number))) + gap_, cell.height + 2 * em_};
  }

  Size size() const { return {gap_ + grid_.columns * pitch_.width, gap_ + grid_.rows * pitch_.height}; }

  PixelBox cell(int index) const {
    const int left = gap_ + index % grid_.columns * pitch_.width;
    const int top = gap_ + index / grid_.columns * pitch_.height;
    return {left, top, left + cell_.width, top + cell_.height};
  }

  /// The number, and the time if there is room.
  void draw_labels(Canvas canvas, int index, int frame, double seconds) const {
    const PixelBox box = cell(index);
    const auto under = [&](double x) { return canvas.transformed(Affine::translation({x, box.bottom + 0.85 * em_})); };
    const ShapedText number = label(std::to_string(frame));
    const ShapedText time = label(fmt::format("{:.2f} s", seconds));
    under(box.left).fill(number.outline(lettering()), number_ink);
    const double time_at = box.left + number.width(lettering()) + gap_;
    // It must lie clearly nearer to its own number than to the next cell's.
    if (time_at + time.width(lettering()) + em_ <= box.right) under(time_at).fill(time.outline(lettering()), time_ink);
  }

 private:
  TextLayout lettering() const { return {static_cast<double>(em_), TextLayout::Align::left}; }

  SheetGrid grid_;
  Size cell_;
  int em_;
  int gap_;
  Size pitch_;
};

class ContactSheet final : public Output {
 public:
  ContactSheet(const Destination& destination, const SheetLayout& layout, std::vector<int> frames, Rational fps)
      : layout_(layout), frames_(std::move(frames)), file_(destination) {
    DisplayList list(layout_.size());
    Canvas(list).fill_all(paper);
    for (int i = 0; i < std::ssize(frames_); ++i) {
      layout_.draw_labels(Canvas(list), i, frames_[i], (frames_[i] / fps).to_double());
    }
    rasterize(list, sheet_);
  }

  void prepare(OutgoingFrame& /*frame*/) const override {}

  void write(const OutgoingFrame& frame) override {
    if (next_ == std::ssize(frames_) || frame.number != frames_[next_]) return;
    const PixelBox cell = layout_.cell(next_++);
    copy_pixels(*frame.image, PixelBox::whole(frame.image->size()), sheet_, cell.left, cell.top);
  }

  void finish() override { file_.write(sheet_); }

 private:
  SheetLayout layout_;
  std::vector<int> frames_;
  Still file_;
  Image sheet_;
  int next_ = 0;
};

}  // namespace

std::vector<int> SheetGrid::pick(const std::vector<int>& frames) const {
  const auto cells = static_cast<std::size_t>(columns) * rows;
  if (frames.size() <= cells) return frames;
  const std::size_t steps = std::max<std::size_t>(cells - 1, 1);
  std::vector<int> picked(cells);
  for (std::size_t i = 0; i < cells; ++i) picked[i] = frames[(i * (frames.size() - 1) + steps / 2) / steps];
  return picked;
}

std::unique_ptr<Output> open_contact_sheet(const Destination& destination, const ClipSettings& settings,
                                           SheetGrid grid) {
  const SheetLayout layout(grid, settings.size, settings.frames.back());
  if (const Size size = layout.size(); std::max(size.width, size.height) > Size::max_side) {
    throw InputError(
        fmt::format("the sheet would be {}x{}, and the limit is {} a side; use fewer cells or a smaller --scale",
                    size.width, size.height, Size::max_side));
  }
  return std::make_unique<ContactSheet>(destination, layout, grid.pick(settings.frames), settings.fps);
}

}  // namespace wobble
