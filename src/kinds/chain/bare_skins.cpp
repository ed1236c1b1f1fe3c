// The skins that show the joints and links just where they are.
#include <vector>

#include "draw/tapered_line.hpp"
#include "kinds/chain/coat.hpp"

namespace wobble::chain {
namespace {

double radius_of(const Creature& creature, std::size_t joint) {
  return creature.spec.profile.at(creature.spec.spacing * static_cast<double>(joint)) / 2;
}

void draw_dots(const Creature& creature, Canvas canvas) {
  const Coat coat(creature);
  const Paint paint = coat.paint();
  for (std::size_t i = creature.joints.size(); i-- > 0;) {
    const Path dot = Path::circle(creature.joints[i], radius_of(creature, i));
    canvas.fill(dot, paint);
    coat.stroke(dot, canvas);
  }
}

void draw_line(const Creature& creature, Canvas canvas) {
  const Coat coat(creature);
  std::vector<Disc> discs(creature.joints.size());
  for (std::size_t i = 0; i < discs.size(); ++i) discs[i] = {creature.joints[i], radius_of(creature, i)};
  const Path line = tapered_line(discs);
  // Underneath, where the fill hides the outline's detours.
  coat.stroke(line, canvas, 2);
  canvas.fill(line, coat.paint());
}

}  // namespace

const Skin& dots_skin() {
  static const Skin skin{
      .name = "dots",
      .profile = [](double length, double spacing) { return Profile({{0, 0.95 * spacing}, {length, 0.5 * spacing}}); },
      .draw = draw_dots};
  return skin;
}

const Skin& line_skin() {
  static const Skin skin{
      .name = "line",
      .profile = [](double length, double spacing) { return Profile({{0, 0.5 * spacing}, {length, 0.5 * spacing}}); },
      .draw = draw_line};
  return skin;
}

}  // namespace wobble::chain
