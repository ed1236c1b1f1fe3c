// From glyphs to outlines on the page.
#include <algorithm>

#include "assets/font/shaped_text.hpp"
#include "draw/flatten.hpp"

namespace wobble {

double ShapedText::width_of(const Line& line, const TextLayout& layout) const {
  return line.glyphs.empty() ? 0 : line.advance * unit_ * layout.size + line.glyphs.back().gaps * layout.letter_spacing;
}

double ShapedText::width(const TextLayout& layout) const {
  double longest = 0;
  for (const Line& line : lines_) longest = std::max(longest, width_of(line, layout));
  return longest;
}

/// Gives each glyph's outline on the page, and the number of its letter.
void ShapedText::for_each_glyph(const TextLayout& layout, FunctionRef<void(const Path&, std::size_t)> visit) const {
  using enum TextLayout::Align;
  const double share_to_the_left = layout.align == left ? 0 : layout.align == centre ? 0.5 : 1;
  const Affine from_units = Affine::scaling(unit_ * layout.size, -unit_ * layout.size);
  const double middle_line = (static_cast<double>(lines_.size()) - 1) / 2;
  std::size_t letters_before = 0;
  for (int row = 0; row < std::ssize(lines_); ++row) {
    const Vec2 start{-share_to_the_left * width_of(lines_[row], layout),
                     (cap_height_ / 2 + (row - middle_line) * layout.line_spacing) * layout.size};
    for (const Glyph& glyph : lines_[row].glyphs) {
      const Vec2 place = start + from_units * glyph.offset + Vec2{glyph.gaps * layout.letter_spacing, 0};
      const double scale = glyph.unit * layout.size;
      visit(glyph.outline->transformed(Affine::translation(place) * Affine::scaling(scale, -scale)),
            letters_before + glyph.cluster);
    }
    letters_before += lines_[row].letters.size();
  }
}

Path ShapedText::outline(const TextLayout& layout) const {
  Path path;
  for_each_glyph(layout, [&](const Path& glyph, std::size_t /*letter*/) { path.append(glyph); });
  return path;
}

std::vector<OutlineMark> ShapedText::marks(const TextLayout& layout) const {
  std::vector<OutlineMark> found;
  for_each_glyph(layout, [&](const Path& glyph, std::size_t letter) {
    for (const Vec2 start : glyph.starts()) found.push_back({start, letter});
  });
  return found;
}

Aabb ShapedText::bounds(const TextLayout& layout) const {
  const Path path = outline(layout);
  Aabb box;
  for (const Vec2 point : path.points()) box.include(to_vec3(point));
  return box;
}

std::vector<std::vector<Vec2>> ShapedText::polygons(const TextLayout& layout, double tolerance) const {
  const Aabb box = bounds(layout);
  if (box.empty()) return {};
  // A Flattener keeps to a hundredth of a pixel inside its picture, so this picture holds the text at that scale.
  const double scale = std::min(0.01 / tolerance, Size::max_side / (1 + length(box.size())));
  const Size picture{static_cast<int>(box.size().x * scale) + 1, static_cast<int>(box.size().y * scale) + 1};
  Polylines lines;
  Flattener(Affine::scaling(scale) * Affine::translation(-box.min.xy()), picture).flatten(outline(layout), lines);

  std::vector<std::vector<Vec2>> result;
  for (std::size_t i = 0; i < lines.count(); ++i) {
    if (lines[i].size() >= 3) result.emplace_back(lines[i].begin(), lines[i].end());
  }
  return result;
}

}  // namespace wobble
