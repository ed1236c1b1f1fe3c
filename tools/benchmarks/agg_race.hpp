// Draws one 1080p picture with wobble and with Anti-Grain Geometry, and compares their times and pixels.
#pragma once

#include <agg_pixfmt_rgba.h>
#include <agg_rasterizer_scanline_aa.h>
#include <agg_renderer_base.h>
#include <agg_renderer_scanline.h>
#include <agg_scanline_p.h>
#include <agg_scanline_u.h>
#include <agg_span_allocator.h>

#include <cstdlib>

#include "base/parallel.hpp"
#include "benchmarks/harness.hpp"
#include "draw/canvas.hpp"
#include "raster/rasterizer.hpp"

namespace wobble::bench {

inline constexpr Size full_hd{1920, 1080};
inline constexpr Colour backdrop = Colour::hex(0x10141c);

/// AGG at its fastest for solid shapes: packed scanlines, and no division by alpha.
class AggPainter {
 public:
  AggPainter() { rasterizer_.clip_box(0, 0, full_hd.width, full_hd.height); }

  void clear() { renderer_.clear(to_agg(backdrop)); }

  template <class VertexSource>
  void fill(VertexSource& outline, const Colour& colour) {
    rasterizer_.reset();
    rasterizer_.add_path(outline);
    agg::render_scanlines_aa_solid(rasterizer_, scanline_, renderer_, to_agg(colour));
  }

  /// `spans` is one of AGG's span generators.
  template <class VertexSource, class Spans>
  void fill_with_spans(VertexSource& outline, Spans& spans) {
    rasterizer_.reset();
    rasterizer_.add_path(outline);
    agg::render_scanlines_aa(rasterizer_, unpacked_scanline_, renderer_, span_memory_, spans);
  }

  const Image& image() const { return image_; }

 private:
  static agg::rgba8 to_agg(const Colour& colour) { return agg::rgba(colour.r, colour.g, colour.b, colour.a); }

  Image image_{full_hd};
  agg::rendering_buffer rows_{&image_.at(0, 0).r, full_hd.width, full_hd.height, full_hd.width * 4};
  agg::pixfmt_rgba32 format_{rows_};
  agg::renderer_base<agg::pixfmt_rgba32> renderer_{format_};
  agg::rasterizer_scanline_aa<> rasterizer_;
  agg::scanline_p8 scanline_;
  agg::scanline_u8 unpacked_scanline_;
  agg::span_allocator<agg::rgba8> span_memory_;
};

/// Records and rasterizes whole frames, keeping its memory as a render does.
class WobblePainter {
 public:
  void paint(Canvas::Drawing drawing) {
    list_.reset(full_hd);
    Canvas(list_).fill_all(backdrop);
    drawing(Canvas(list_));
    rasterize(list_, image_);
  }

  /// The fastest of a few frames, so that starting the threads is not counted.
  double seconds_on(int threads, Canvas::Drawing drawing) {
    double seconds = 0;
    with_threads(threads, [&] { seconds = race(3, {[&] { paint(drawing); }}).front(); });
    return seconds;
  }

  const Image& image() const { return image_; }

 private:
  DisplayList list_;
  Image image_;
};

/// In levels, over the colour channels.
inline double mean_difference(const Image& a, const Image& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.pixels().size(); ++i) {
    const Pixel p = a.pixels()[i];
    const Pixel q = b.pixels()[i];
    sum += std::abs(p.r - q.r) + std::abs(p.g - q.g) + std::abs(p.b - q.b);
  }
  return sum / (3.0 * a.pixels().size());
}

/// Both sides start from the shapes' descriptions, and clear the picture first. `tolerance` is for `mean_difference`.
inline void race_agg(Report& report, double target, Canvas::Drawing ours, FunctionRef<void(AggPainter&)> theirs,
                     double tolerance = 1) {
  AggPainter agg;
  WobblePainter wobble;
  const auto agg_frame = [&] {
    agg.clear();
    theirs(agg);
  };
  double agg_seconds = Aabb::endless;
  double one_thread = Aabb::endless;
  double two_threads = Aabb::endless;
  for (int round = 0; round < 8; ++round) {
    agg_seconds = std::min(agg_seconds, race(3, {agg_frame}).front());
    one_thread = std::min(one_thread, wobble.seconds_on(1, ours));
    two_threads = std::min(two_threads, wobble.seconds_on(2, ours));
  }
  const double difference = mean_difference(wobble.image(), agg.image());
  report.figure("AGG", agg_seconds * 1e3, "ms");
  report.figure("wobble, one thread", one_thread * 1e3, "ms");
  report.figure("wobble, two threads", two_threads * 1e3, "ms");
  report.figure("mean difference between the pictures", difference, "levels");
  report.at_least("one thread against AGG", agg_seconds / one_thread, target, "x");
  report.at_least("two threads against one", one_thread / two_threads, 1.7, "x");
  report.require("both drew the same picture", difference < tolerance);
}

}  // namespace wobble::bench
