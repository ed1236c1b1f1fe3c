#include "kinds/joint/cords.hpp"

#include "support/pictures.hpp"
#include "support/scenes.hpp"

namespace wobble {
namespace {

using namespace testing;

TEST(Cords, ASlackRopeHasItsLengthAndStaysAboveTheFloor) {
  const std::array<Vec3, 2> ends{{{0, 0}, {300, 0}}};
  const std::vector<Vec3> line = sagging_line(ends, 310, {0, 1}, Aabb::everywhere());
  double sum = 0;
  for (std::size_t i = 1; i < line.size(); ++i) sum += length(line[i] - line[i - 1]);
  EXPECT_NEAR(sum, 310, 0.05);
  // A shallow parabola is longer than its span by 8/3 of the depth squared over the span.
  EXPECT_NEAR(line[line.size() / 2].y, std::sqrt(10 * 300 * 3 / 8.0), 0.7);
  EXPECT_EQ(sagging_line(ends, 300, {0, 1}, Aabb::everywhere()).size(), 2U);
  EXPECT_EQ(std::ranges::max(sagging_line(ends, 900, {0, 1}, {{-1e3, -1e3}, {1e3, 50}}), {}, &Vec3::y).y, 50);
}

TEST(Cords, ACoilKeepsItsTurnsAndRadiusAsItStretches) {
  const auto coil = [](double reach) { return coil_line({{{{0, 0}, {reach, 0}}}, 200, 3}, 12); };
  EXPECT_EQ(coil(100).size(), coil(400).size());
  EXPECT_EQ(coil(400).back(), (Vec3{400, 0}));
  EXPECT_NEAR(std::ranges::max(coil(400), {}, &Vec3::y).y, 12, 1e-9);
}

TEST(Cords, ARopeIsDrawnUntilItBreaksAndAHingeOnlyWithAFill) {
  const auto shows = [](const std::string& joint, double time, int x, int y) {
    Playback playback(
        "{size: [64, 64], background: black, objects: [{type: ball, name: b, position: [32, 50], radius: 4, "
        "mass: 1, visible: false}, " +
        joint + "]}");
    return render_picture(playback.at(time).now(), View::scaled(playback.scene().context.size, 1)).at(x, y).r > 50;
  };
  const std::string rope = "{type: rope, bodies: b, to: [32, 5], break_force: 900}";
  EXPECT_TRUE(shows(rope, 0, 32, 25));
  EXPECT_FALSE(shows(rope, 0.1, 32, 25));
  EXPECT_FALSE(shows("{type: hinge, bodies: b, position: [32, 10]}", 0, 35, 10));
  EXPECT_TRUE(shows("{type: hinge, bodies: b, position: [32, 10], fill: red}", 0, 35, 10));
}

}  // namespace
}  // namespace wobble
