#include "raster/rasterizer.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "base/parallel.hpp"
#include "raster/backdrop.hpp"
#include "raster/fill.hpp"
#include "raster/mesh/prepared_mesh.hpp"
#include "raster/shadow.hpp"

namespace wobble {
namespace {

/// The commands that touch one band, in order.
using Bin = std::vector<const DrawCommand*>;

void sort_into_bins(const DisplayList& list, std::span<Bin> bins) {
  for (Bin& bin : bins) bin.clear();
  for (const DrawCommand& command : list.commands()) {
    const int last = (command.box.bottom - 1) / Band::max_rows;
    for (int band = command.box.top / Band::max_rows; band <= last; ++band) bins[band].push_back(&command);
  }
}

void erase(const Band& band, const PixelBox& box) {
  const int left = Band::round_down(box.left);
  const std::size_t size = (Band::round_up(box.right) - left) * sizeof(Pixel);
  for (int y = box.top; y < box.bottom; ++y) std::memset(static_cast<void*>(band.row(y) + left), 0, size);
}

/// This thread's spare band for a depth of layers, with whatever was left in it.
Band scratch(std::size_t depth, const PixelBox& box) {
  thread_local std::vector<std::vector<Pixel, LineAligned<Pixel>>> stack;
  if (stack.size() <= depth) stack.resize(depth + 1);
  const std::size_t count = Band{.box = box}.pixel_count();
  if (stack[depth].size() < count) stack[depth].resize(count);
  return {stack[depth].data(), box};
}

/// What is worked out for a whole picture before any band is painted.
struct Prepared {
  std::vector<PreparedShadow> shadows;
  std::vector<PreparedMesh> meshes;
  PreparedOutlines& outlines;
};

/// Plays commands into one band. There is a `play` for each kind of command.
class BandPlayer {
 public:
  BandPlayer(const DisplayList& list, const Prepared& prepared, const Band& band)
      : list_(list), prepared_(prepared), base_(band), target_(band) {}

  void play(std::span<const DrawCommand* const> bin) {
    for (std::size_t i = 0; i < bin.size(); ++i) {
      // A band's commands lie far apart in a long list.
      __builtin_prefetch(bin[std::min(i + 4, bin.size() - 1)]);
      const DrawCommand* command = bin[i];
      std::visit([&](const auto& action) { play(action, command->box.within(base_.box)); }, command->action);
    }
  }

 private:
  void play(const FillShape& fill, const PixelBox& box) {
    const Band layer = target_;
    if (std::holds_alternative<LayerInk>(fill.ink)) target_ = --depth_ == 0 ? base_ : scratch(depth_, base_.box);
    fill_shape(fill, box, list_.inks(), prepared_.outlines, target_, layer);
  }

  void play(OpenLayer /*unused*/, const PixelBox& box) {
    target_ = scratch(++depth_, base_.box);
    erase(target_, box);
  }

  void play(DrawMesh mesh, const PixelBox& box) { prepared_.meshes[mesh.index].paint(box, target_); }
  void play(DrawShadow shadow, const PixelBox& box) { prepared_.shadows[shadow.index].paint(box, target_); }

  const DisplayList& list_;
  const Prepared& prepared_;
  Band base_;
  Band target_;  // the innermost open layer, or else the base
  std::size_t depth_ = 0;
};

/// Paints the bands that meet `box`, each in the place that `band_for` gives for its rows, and then calls `take`.
void paint_bands(const DisplayList& list, const PixelBox& box, FunctionRef<Band(const PixelBox&)> band_for,
                 FunctionRef<void(const Band&)> take) {
  if (box.empty()) return;
  thread_local PreparedOutlines kept_outlines;
  // Shadows are pictures themselves, so they come before this thread's outlines and bins are in use.
  const Prepared prepared{prepare_shadows(list), prepare_meshes(list), kept_outlines};
  prepared.outlines.prepare(list);
  const std::shared_ptr<const Backdrop> backdrop = Backdrop::of(list);
  const Size size = list.size();
  thread_local std::vector<Bin> kept_bins;
  const std::size_t band_count = (size.height + Band::max_rows - 1) / Band::max_rows;
  if (kept_bins.size() < band_count) kept_bins.resize(band_count);
  const std::span<Bin> bins(kept_bins.data(), band_count);
  sort_into_bins(list, bins);

  const int first = box.top / Band::max_rows;
  parallel_for((box.bottom - 1) / Band::max_rows + 1 - first, [&](std::size_t i) {
    const int top = (first + static_cast<int>(i)) * Band::max_rows;
    const Band band = band_for({0, top, size.width, std::min(top + Band::max_rows, size.height)});
    if (backdrop) {
      backdrop->copy_to(band);
    } else if (!list.opaque()) {
      erase(band, box.within(band.box));
    }
    BandPlayer(list, prepared, band).play(std::span(bins[first + i]).subspan(backdrop ? 1 : 0));
    take(band);
  });
}

}  // namespace

void rasterize(const DisplayList& list, Image& image) {
  image.resize(list.size());
  // Rows that need no padding are painted where they belong.
  const bool in_place = Band::round_up(image.width()) == image.width();
  const auto band_for = [&](const PixelBox& rows) {
    return in_place ? Band{image.row(rows.top).data(), rows} : scratch(0, rows);
  };
  paint_bands(list, PixelBox::whole(list.size()), band_for, [&](const Band& band) {
    if (!list.opaque()) straighten_alpha(band);
    if (in_place) return;
    for (int y = band.box.top; y < band.box.bottom; ++y) std::copy_n(band.row(y), image.width(), image.row(y).begin());
  });
}

void rasterize(const DisplayList& list, const PixelBox& box, FunctionRef<void(const Band&)> take) {
  paint_bands(list, box, [](const PixelBox& rows) { return scratch(0, rows); }, take);
}

}  // namespace wobble
