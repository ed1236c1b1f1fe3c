#include "kinds/gel/legend.hpp"

#include <fmt/core.h>

#include "assets/font/shaped_text.hpp"
#include "kinds/gel/gel_colours.hpp"

namespace wobble {

void draw_stress_legend(double range, Vec2 centre, double canvas_height, Canvas canvas) {
  constexpr double width = 360;
  constexpr int steps = 5;
  const Canvas plate = canvas.transformed(Affine::translation(centre) * Affine::scaling(canvas_height / 720));
  const auto label = [&](const std::string& words, Vec2 at) {
    const ShapedText text(words, Font::built_in());
    plate.transformed(Affine::translation(at)).fill(text.outline({.size = 16}), Colour::hex(0xe8ecf5));
  };

  plate.fill(Path::rectangle({}, {width + 140, 68}, 14), Colour::hex(0x0b0e16, 0.78));
  const Vec2 left{32 - width / 2, -12};
  plate.fill(Path::rectangle(left + Vec2{width / 2, 0}, {width, 16}, 3),
             Gradient{.stops = stress_colours(), .placement = Affine::translation(left) * Affine::scaling(width)});
  label("strain", left - Vec2{44, 0});
  for (int step = 0; step <= steps; ++step) {
    const Vec2 mark = left + Vec2{width * step / steps, 0};
    plate.fill(Path::rectangle(mark + Vec2{0, 13}, {1.5, 6}), Colour::hex(0x9aa3b8));
    label(fmt::format("{:.4g}%", 100 * range * step / steps), mark + Vec2{0, 28});
  }
}

}  // namespace wobble
