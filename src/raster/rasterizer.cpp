#include "raster/rasterizer.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "base/parallel.hpp"
#include "base/prefetch.hpp"
#include "raster/backdrop.hpp"
#include "raster/blend_modes.hpp"
#include "raster/fill.hpp"
#include "raster/filter/blur.hpp"
#include "raster/mesh/prepared_mesh.hpp"
#include "raster/shadow.hpp"
#include "raster/studio/offscreen.hpp"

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
  std::vector<PreparedBlur> blurs;
  std::vector<Framebuffer> offscreens;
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
      // A band's commands lie far apart in a long list, and so do their outlines, and the chains of those.
      const auto ahead = [&](std::size_t steps) { return bin[std::min(i + steps, bin.size() - 1)]; };
      prefetch(ahead(5));
      prefetch(outline_of(*ahead(3)));
      if (const ChainShape* outline = outline_of(*ahead(1))) outline->store->prefetch(*outline);
      const DrawCommand* command = bin[i];
      std::visit([&](const auto& action) { play(action, command->box.within(base_.box)); }, command->action);
    }
  }

 private:
  /// Null if it has none.
  const ChainShape* outline_of(const DrawCommand& command) const {
    const auto* fill = std::get_if<FillShape>(&command.action);
    const auto* outline = fill != nullptr ? std::get_if<OutlineId>(&fill->shape) : nullptr;
    return outline != nullptr ? &prepared_.outlines[*outline] : nullptr;
  }

  void play(const FillShape& fill, const PixelBox& box) {
    const Band layer = target_;
    if (std::holds_alternative<LayerShader>(fill.shader)) close_layer();
    fill_shape(fill, box, list_.shaders(), prepared_.outlines, target_, layer);
  }

  void play(OpenLayer /*unused*/, const PixelBox& box) {
    target_ = scratch(++depth_, base_.box);
    erase(target_, box);
  }

  void play(BlendLayer how, const PixelBox& box) {
    const Band layer = target_;
    close_layer();
    blend_layer(how, box, layer, target_);
  }

  void play(DrawMesh mesh, const PixelBox& box) { prepared_.meshes[mesh.index].paint(box, target_); }
  void play(DrawShadow shadow, const PixelBox& box) { prepared_.shadows[shadow.index].paint(box, target_); }
  void play(DrawBlur blur, const PixelBox& box) { prepared_.blurs[blur.index].paint(box, target_); }
  void play(DrawOffscreen space, const PixelBox& box) { prepared_.offscreens[space.index].copy_to(box, target_); }

  void close_layer() { target_ = --depth_ == 0 ? base_ : scratch(depth_, base_.box); }

  const DisplayList& list_;
  const Prepared& prepared_;
  Band base_;
  Band target_;  // the innermost open layer, or else the base
  std::size_t depth_ = 0;
};

/// Memory that serves one picture after another.
struct Workspace {
  PreparedOutlines outlines;
  std::vector<Bin> bins;
};

/// A list whose bands can be painted, on any thread and in any order.
class Painter {
 public:
  Painter(const DisplayList& list, Workspace& workspace)
      // The first three are pictures themselves, so they come before this thread's workspace is in use.
      : list_(list),
        prepared_{prepare_shadows(list), prepare_blurs(list), draw_offscreens(list), prepare_meshes(list),
                  workspace.outlines},
        backdrop_(Backdrop::of(list)) {
    prepared_.outlines.prepare(list);
    const std::size_t count = (list.size().height + Band::max_rows - 1) / Band::max_rows;
    if (workspace.bins.size() < count) workspace.bins.resize(count);
    bins_ = std::span(workspace.bins).first(count);
    sort_into_bins(list, bins_);
  }

  /// Nothing that is drawn may lie beside `box`.
  void paint(const Band& band, const PixelBox& box) const {
    if (backdrop_) {
      backdrop_->copy_to(band);
    } else if (!list_.opaque()) {
      erase(band, box.within(band.box));
    }
    BandPlayer(list_, prepared_, band).play(std::span(bins_[band.box.top / Band::max_rows]).subspan(backdrop_ ? 1 : 0));
  }

 private:
  const DisplayList& list_;
  Prepared prepared_;
  std::shared_ptr<const Backdrop> backdrop_;
  std::span<Bin> bins_;
};

Workspace& this_threads_workspace() {
  thread_local Workspace workspace;
  return workspace;
}

/// Calls `paint`, in parallel, with the rows of each band that meets `box`.
void for_each_band(Size size, const PixelBox& box, FunctionRef<void(const PixelBox&)> paint) {
  const int first = box.top / Band::max_rows;
  parallel_for((box.bottom - 1) / Band::max_rows + 1 - first, [&](std::size_t i) {
    const int top = (first + static_cast<int>(i)) * Band::max_rows;
    paint({0, top, size.width, std::min(top + Band::max_rows, size.height)});
  });
}

}  // namespace

void rasterize(const DisplayList& list, Image& image) {
  image.resize(list.size());
  const PixelBox whole = PixelBox::whole(list.size());
  if (whole.empty()) return;
  // Rows that need no padding are painted where they belong.
  const bool in_place = Band::round_up(image.width()) == image.width();
  const Painter painter(list, this_threads_workspace());
  for_each_band(list.size(), whole, [&](const PixelBox& rows) {
    const Band band = in_place ? Band{image.row(rows.top).data(), rows} : scratch(0, rows);
    painter.paint(band, whole);
    if (!list.opaque()) straighten_alpha(band);
    if (in_place) return;
    for (int y = rows.top; y < rows.bottom; ++y) std::copy_n(band.row(y), image.width(), image.row(y).begin());
  });
}

void rasterize(const DisplayList& list, const PixelBox& box, FunctionRef<void(const Band&)> take) {
  if (box.empty()) return;
  const Painter painter(list, this_threads_workspace());
  for_each_band(list.size(), box, [&](const PixelBox& rows) {
    const Band band = scratch(0, rows);
    painter.paint(band, box);
    take(band);
  });
}

void rasterize_together(std::span<const DisplayList> lists, FunctionRef<void(const Band&)> take) {
  thread_local std::vector<Workspace> kept;
  if (kept.size() < lists.size()) kept.resize(lists.size());
  const std::span<Workspace> workspaces = kept;
  std::vector<std::optional<Painter>> painters(lists.size());
  parallel_for(lists.size(), [&](std::size_t i) { painters[i].emplace(lists[i], workspaces[i]); });
  const Size size = lists.front().size();
  for_each_band(size, PixelBox::whole(size), [&](const PixelBox& rows) {
    const Band band = scratch(0, rows);
    for (const std::optional<Painter>& painter : painters) {
      painter->paint(band, rows);
      take(band);
    }
  });
}

}  // namespace wobble
