#include "raster/rasterizer.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "base/parallel.hpp"
#include "raster/band.hpp"
#include "raster/fill.hpp"
#include "raster/mesh/prepared_mesh.hpp"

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

/// Plays commands into one band of an image. There is a `play` for each kind of command.
class BandPlayer {
 public:
  BandPlayer(const DisplayList& list, const PreparedOutlines& outlines, std::span<const PreparedMesh> meshes,
             Image& image, int top)
      : list_(list), outlines_(outlines), meshes_(meshes), image_(image) {
    const PixelBox box{0, top, image.width(), std::min(top + Band::max_rows, image.height())};
    // Rows that need no padding are painted where they belong.
    base_ = {image.row(top).data(), box};
    if (base_.stride() != image.width()) base_ = scratch(0);
    target_ = base_;
  }

  void play(const Bin& bin) {
    if (!list_.opaque()) erase(base_, base_.box);
    for (std::size_t i = 0; i < bin.size(); ++i) {
      // A band's commands lie far apart in a long list.
      __builtin_prefetch(bin[std::min(i + 4, bin.size() - 1)]);
      const DrawCommand* command = bin[i];
      std::visit([&](const auto& action) { play(action, command->box.within(base_.box)); }, command->action);
    }
    if (!list_.opaque()) straighten_alpha(base_);
    if (base_.stride() == image_.width()) return;
    for (int y = base_.box.top; y < base_.box.bottom; ++y) {
      std::copy_n(base_.row(y), image_.width(), image_.row(y).begin());
    }
  }

 private:
  void play(const FillShape& fill, const PixelBox& box) {
    const Band layer = target_;
    if (std::holds_alternative<LayerInk>(fill.ink)) target_ = --depth_ == 0 ? base_ : scratch(depth_);
    fill_shape(fill, box, list_.inks(), outlines_, target_, layer);
  }

  void play(OpenLayer /*unused*/, const PixelBox& box) {
    target_ = scratch(++depth_);
    erase(target_, box);
  }

  void play(DrawMesh mesh, const PixelBox& box) { meshes_[mesh.index].paint(box, target_); }

  /// This thread's spare band for a depth of layers, with whatever was left in it.
  Band scratch(std::size_t depth) const {
    thread_local std::vector<std::vector<Pixel, LineAligned<Pixel>>> stack;
    if (stack.size() <= depth) stack.resize(depth + 1);
    if (stack[depth].size() < base_.pixel_count()) stack[depth].resize(base_.pixel_count());
    return {stack[depth].data(), base_.box};
  }

  const DisplayList& list_;
  const PreparedOutlines& outlines_;
  std::span<const PreparedMesh> meshes_;
  Image& image_;
  Band base_;
  Band target_;  // the innermost open layer, or else the base
  std::size_t depth_ = 0;
};

}  // namespace

void rasterize(const DisplayList& list, Image& image) {
  image.resize(list.size());
  if (list.size().pixel_count() == 0) return;

  const std::vector<PreparedMesh> meshes = prepare_meshes(list);
  thread_local PreparedOutlines kept_outlines;
  PreparedOutlines& outlines = kept_outlines;
  outlines.prepare(list);
  thread_local std::vector<Bin> kept_bins;
  const std::size_t band_count = (image.height() + Band::max_rows - 1) / Band::max_rows;
  if (kept_bins.size() < band_count) kept_bins.resize(band_count);
  const std::span<Bin> bins(kept_bins.data(), band_count);
  sort_into_bins(list, bins);

  parallel_for(band_count, [&](std::size_t i) {
    BandPlayer(list, outlines, meshes, image, static_cast<int>(i) * Band::max_rows).play(bins[i]);
  });
}

}  // namespace wobble
