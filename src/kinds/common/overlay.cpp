#include "kinds/common/overlay.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "assets/font/shaped_text.hpp"

namespace wobble {
namespace {

Vec3 corner_of(const Aabb& area, unsigned which) {
  return {(which & 1) != 0 ? area.max.x : area.min.x, (which & 2) != 0 ? area.max.y : area.min.y,
          (which & 4) != 0 ? area.max.z : area.min.z};
}

}  // namespace

Overlay::Overlay(DisplayList& list, const Affine3& to_picture, DebugLevel level, bool flat)
    : canvas_(list),
      to_picture_(to_picture),
      level_(level),
      flat_(flat),
      pen_(std::max(list.size().height / 540.0, 1.0)) {}

Aabb Overlay::visible() const {
  if (!flat_) return Aabb{{}, {}}.grown(400);
  const Affine to_scene = Affine{to_picture_.x_axis.xy(), to_picture_.y_axis.xy(), to_picture_.origin.xy()}.inverse();
  const Aabb picture{{}, to_vec3(canvas_.list().size().extent())};
  Aabb shown;
  for (unsigned corner = 0; corner < 4; ++corner) shown.include(to_vec3(to_scene * corner_of(picture, corner).xy()));
  return shown;
}

std::optional<Vec2> Overlay::seen(Vec3 point) const {
  const Vec3 place = to_picture_ * point;
  return place.z > 1e-3 ? std::optional(place.xy() / place.z) : std::nullopt;
}

void Overlay::line(Vec3 from, Vec3 to, Colour colour) const {
  if (seen(from) && seen(to)) canvas_.stroke(Path().move_to(*seen(from)).line_to(*seen(to)), {.width = pen_}, colour);
}

void Overlay::arrow(Vec3 from, Vec3 to, Colour colour) const {
  if (!seen(from) || !seen(to)) return;
  const Vec2 tip = *seen(to);
  const Vec2 shaft = tip - *seen(from);
  if (length(shaft) < pen_) return;
  const Vec2 back = normalized(shaft) * -std::min(7 * pen_, length(shaft) / 2);
  Path path;
  path.move_to(tip - shaft).line_to(tip);
  path.move_to(tip + back + perpendicular(back) / 2).line_to(tip).line_to(tip + back - perpendicular(back) / 2);
  canvas_.stroke(path, {.width = 1.5 * pen_}, colour);
}

void Overlay::dot(Vec3 at, Colour colour) const {
  if (seen(at)) canvas_.fill(Ellipse::circle(*seen(at), 2 * pen_), colour);
}

void Overlay::outline(const Aabb& area, Colour colour) const {
  for (unsigned corner = 0; corner < (flat_ ? 4 : 8); ++corner) {
    for (unsigned axis = 1; axis < (flat_ ? 4 : 8); axis *= 2) {
      if ((corner & axis) == 0) line(corner_of(area, corner), corner_of(area, corner | axis), colour);
    }
  }
}

void Overlay::fill(const Aabb& area, Colour colour) const {
  // All faces wind the same way on screen, so together they fill the box's silhouette once.
  constexpr std::array<std::array<unsigned, 4>, 6> faces{
      {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}}};
  Path silhouette;
  for (const auto& face : std::span(faces).first(flat_ ? 1 : 6)) {
    std::vector<Vec2> corners;
    for (const unsigned corner : face) {
      if (const auto place = seen(corner_of(area, corner))) corners.push_back(*place);
    }
    if (corners.size() < face.size()) continue;
    if (cross(corners[2] - corners[0], corners[3] - corners[1]) < 0) std::ranges::reverse(corners);
    silhouette.append(Path::polygon(corners));
  }
  canvas_.fill(silhouette, colour);
}

void Overlay::body(const Aabb& box, Vec3 position, Vec3 velocity) const {
  if (!shows(DebugLevel::motion)) return;
  if (!box.empty()) outline(box, Colour::hex(0x20c060));
  arrow(position, position + velocity / 10, Colour::hex(0xff3070));
}

void Overlay::joints(std::span<const Vec3> points) const {
  if (!shows(DebugLevel::joints)) return;
  for (std::size_t i = 1; i < points.size(); ++i) line(points[i - 1], points[i], Colour::hex(0x00b0ff));
  for (const Vec3 point : points) dot(point, Colour::hex(0xffd000));
}

void Overlay::caption(std::string_view text) const {
  const ShapedText letters(text, Font::built_in(), {.even_digits = true});
  const TextLayout layout{.size = 14, .align = TextLayout::Align::left};
  const Canvas line = canvas_.transformed(Affine::scaling(pen_) * Affine::translation({7, 11}));
  const double width = letters.width(layout);
  line.fill(Path::rectangle({width / 2, 0}, {width + 10, 18}, 3), colours::black.faded(0.65));
  line.fill(letters.outline(layout), colours::white);
}

}  // namespace wobble
