#include "assets/font/font.hpp"

#include <fmt/core.h>
#include <hb-ot.h>
#include <hb.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "assets/assets.hpp"
#include "assets/font/font_file.hpp"
#include "base/embedded_file.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble {

std::span<const EmbeddedFile> built_in_fonts();

namespace {

/// Draws into the Path that it is given as its data. HarfBuzz passes quadratic curves on only if asked to, and would
/// otherwise raise them in single precision.
hb_draw_funcs_t* path_pen() {
  static hb_draw_funcs_t* const pen = [] {
    const auto move = [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, float x, float y, void*) {
      static_cast<Path*>(path)->move_to({x, y});
    };
    const auto line = [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, float x, float y, void*) {
      static_cast<Path*>(path)->line_to({x, y});
    };
    const auto quad = [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, float x1, float y1, float x, float y, void*) {
      static_cast<Path*>(path)->quad_to({x1, y1}, {x, y});
    };
    const auto cubic = [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, float x1, float y1, float x2, float y2,
                          float x, float y, void*) { static_cast<Path*>(path)->cubic_to({x1, y1}, {x2, y2}, {x, y}); };
    const auto close = [](hb_draw_funcs_t*, void* path, hb_draw_state_t*, void*) { static_cast<Path*>(path)->close(); };
    hb_draw_funcs_t* const functions = hb_draw_funcs_create();
    hb_draw_funcs_set_move_to_func(functions, move, nullptr, nullptr);
    hb_draw_funcs_set_line_to_func(functions, line, nullptr, nullptr);
    hb_draw_funcs_set_quadratic_to_func(functions, quad, nullptr, nullptr);
    hb_draw_funcs_set_cubic_to_func(functions, cubic, nullptr, nullptr);
    hb_draw_funcs_set_close_path_func(functions, close, nullptr, nullptr);
    hb_draw_funcs_make_immutable(functions);
    return functions;
  }();
  return pen;
}

}  // namespace

struct Font::Outlines {
  std::mutex mutex;
  std::map<std::uint32_t, Path> by_glyph;
};

const Font& Font::built_in() {
  static const Font font("the built-in font", built_in_fonts().front().bytes, {});
  return font;
}

Font Font::read(const std::filesystem::path& path, const FontFace& face) {
  return Assets::read(path,
                      [&](std::string_view bytes) { return Font("the font " + quote(path.string()), bytes, face); });
}

Font::Font(std::string name, std::string_view bytes, const FontFace& face)
    : name_(std::move(name)), outlines_(std::make_shared<Outlines>()) {
  check_font_file(bytes, face.index, name_);
  hb_blob_t* const blob = hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr);
  hb_face_t* const tables = hb_face_create(blob, face.index);
  font_.reset(hb_font_create(tables), hb_font_destroy);
  unit_ = 1.0 / hb_face_get_upem(tables);
  const bool has_glyphs = hb_face_get_glyph_count(tables) > 0;
  hb_face_destroy(tables);
  hb_blob_destroy(blob);
  if (!has_glyphs) throw damaged_font(name_, "it holds no glyphs");

  if (face.weight) choose_weight(*face.weight);
  hb_font_make_immutable(harfbuzz());

  // Old fonts do not state the height of their capitals, and some state it wrongly.
  if (hb_codepoint_t glyph = 0; hb_font_get_nominal_glyph(harfbuzz(), 'H', &glyph) != 0) {
    double top = 0;
    for (const Vec2 point : outline(glyph).points()) top = std::max(top, point.y);
    if (top > 0) cap_height_ = top * unit_;
  }
}

void Font::choose_weight(double weight) {
  hb_ot_var_axis_info_t axis;
  if (hb_ot_var_find_axis_info(hb_font_get_face(harfbuzz()), HB_OT_TAG_VAR_AXIS_WEIGHT, &axis) == 0) {
    throw InputError(fmt::format("{} has only one weight; leave 'weight' out, or name a variable font", name_));
  }
  if (weight < axis.min_value || weight > axis.max_value) {
    throw InputError(
        fmt::format("{} has weights from {} to {}, not {}", name_, axis.min_value, axis.max_value, weight));
  }
  const hb_variation_t variation{axis.tag, static_cast<float>(weight)};
  hb_font_set_variations(harfbuzz(), &variation, 1);
}

bool Font::has_letter(char32_t letter) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(harfbuzz(), letter, &glyph) != 0;
}

const Path& Font::outline(std::uint32_t glyph) const {
  const std::scoped_lock lock(outlines_->mutex);
  const auto [entry, fresh] = outlines_->by_glyph.try_emplace(glyph);
  Path& path = entry->second;
  if (!fresh) return path;
#if HB_VERSION_ATLEAST(7, 0, 0)
  hb_font_draw_glyph(harfbuzz(), glyph, path_pen(), &path);
#else
  hb_font_get_glyph_shape(harfbuzz(), glyph, path_pen(), &path);
#endif
  return path;
}

}  // namespace wobble
