// The studio's light, and depth of field.
#include <gtest/gtest.h>

#include "draw/space/space.hpp"
#include "pictures.hpp"
#include "support/checks.hpp"

namespace wobble::testing {
namespace {

constexpr Size shot_size{240, 160};
constexpr Colour pale = Colour::hex(0xc8c8c8);

/// With a right angle of view, what is 80 ahead is drawn at its own size.
Scenery studio_from(Vec3 position, Vec3 target = {}) {
  return {.viewpoint = {position, target, Angle{90}},
          .size = shot_size.extent(),
          .light = {.model = Light::Model::studio, .sun = colours::white, .ambient = colours::white}};
}

/// Far above the floor, which it shows at its own size with z down the picture, under a sun at 45 degrees on the left.
Scenery studio_from_above() {
  Scenery scenery = studio_from({0, 800, 0});
  scenery.viewpoint.field_of_view = angle_of({800, 80}) * 2;
  scenery.light.sun_direction = {-1, 1, 0};
  scenery.floor = FloorLook{pale, 0};
  return scenery;
}

Image shot(const Scenery& scenery, FunctionRef<void(Space&)> fill, const Paint& background = colours::black,
           Size pixels = shot_size) {
  Space space(scenery);
  fill(space);
  return picture(pixels, [&](Canvas canvas) {
    canvas.transformed(Affine::scaling(pixels.height / scenery.size.y)).draw_offscreen(space, background);
  });
}

/// How many pixels of a row, from `left` up to `right`, are between a tenth and nine tenths of the way from the one to
/// the other.
int edge_width(const Image& image, int y, int left, int right) {
  const double from = image.at(left, y).g;
  const double to = image.at(right, y).g;
  int width = 0;
  for (int x = left; x < right; ++x) width += std::abs((image.at(x, y).g - from) / (to - from) - 0.5) < 0.4 ? 1 : 0;
  return width;
}

TEST(Studio, ShowsALevelMatteFaceWithinATenthOfItsOwnColour) {
  Scenery scenery = studio_from({0, 80, 0});
  for (const Colour colour : {Colour::hex(0x808080), Colour::hex(0xc04020), Colour::hex(0x2060b0)}) {
    const Pixel pixel =
        shot(scenery, [&](Space& space) { space.add(Prism::box({}, {90, 2, 90}), {colour, 0}); }).at(120, 80);
    EXPECT_NEAR(pixel.r, 255 * colour.r, 255 * colour.r / 10 + 2);
    EXPECT_NEAR(pixel.b, 255 * colour.b, 255 * colour.b / 10 + 2);
  }
}

TEST(Studio, LightAddsUpLinearlyAndRollsOffBelowWhite) {
  const auto level_under = [](double sun) {
    Scenery scenery = studio_from({0, 80, 0});
    scenery.light.sun_strength = sun;
    scenery.light.ambient_strength = 0;
    scenery.walls = colours::black;
    return shot(scenery, [](Space& space) { space.add(Prism::box({}, {90, 2, 90}), {pale, 0}); }).at(120, 80).g / 255.0;
  };
  const auto linear = [](double level) { return std::pow((level + 0.055) / 1.055, 2.4); };
  EXPECT_NEAR(linear(level_under(0.4)) / linear(level_under(0.2)), 2, 0.06);
  EXPECT_LT(level_under(1.5), level_under(3));
  EXPECT_LT(level_under(3), 1);
}

TEST(Studio, APenumbraGrowsWithTheGapAndIsCentredOnTheHardShadow) {
  Scenery scenery = studio_from_above();
  scenery.light.ambient_strength = 0;
  std::vector<int> widths;
  for (const double height : {20, 60}) {
    // Its edge is at x = -height, so that of its shadow is at 0.
    const Image image =
        shot(scenery, [&](Space& space) { space.add(Prism::box({-height - 200, height, 0}, {400, 0.1, 900}), {}); });
    const auto reach = static_cast<int>(height * 0.6);
    widths.push_back(edge_width(image, 80, 120 - reach, 120 + reach));
    EXPECT_NEAR(square(image.at(120, 80).g / static_cast<double>(image.at(120 + reach, 80).g)), 0.5, 0.13) << height;
    // The gap along the sun is √2 times the height, and the floor cuts the penumbra aslant.
    const double expected = scenery.light.softness / Light::softness_gap * 2 * height;
    EXPECT_NEAR(widths.back(), expected, 0.4 * expected);
  }
  EXPECT_GT(widths[1], 2 * widths[0]);
}

TEST(Studio, AShadowMovesEvenlyWithItsCaster) {
  const auto level = [](double shift) {
    const Image image =
        shot(studio_from_above(), [&](Space& space) { space.add(Ellipsoid::sphere({shift - 70, 70, 0}, 25), {}); });
    return static_cast<int>(image.at(155, 80).g);
  };
  for (int step = 0, last = level(0); step < 16; ++step) {
    const int next = level(0.5 * step);
    EXPECT_TRUE(next - last <= 1 && next - last >= -4) << step << ": " << last << " to " << next;
    last = next;
  }
}

TEST(Studio, ASlopeDoesNotShadeItself) {
  for (const double degrees : {0, 20, 55, 80}) {
    Scenery scenery = studio_from({0, 0, 80});
    scenery.light.sun_direction = {sin({degrees}), 0, cos({degrees})};
    const auto fill = [](Space& space) {
      space.add(Prism::box({-50, 0, 0}, {80, 120, 2}), {pale, 0});
      space.add(Ellipsoid::sphere({50, 0, -40}, 35), {pale, 0});
    };
    const Image shaded = shot(scenery, fill);
    scenery.light.shadows = 0;
    EXPECT_LE(difference(shaded, shot(scenery, fill)), 3) << degrees;
  }
}

TEST(Studio, HollowsAndContactsAreDarkWithoutAnySun) {
  Scenery scenery = studio_from_above();
  scenery.light.sun_strength = 0;
  const Image image = shot(scenery, [](Space& space) {
    space.add(Prism::box({-40, 5, 0}, {120, 10, 100}), {pale, 0});
    space.add(Prism::box({-40, 16, 0}, {20, 12, 20}), {pale, 0});
  });
  EXPECT_LT(image.at(142, 80).g, image.at(230, 80).g - 25);
  EXPECT_LT(image.at(91, 80).g, image.at(125, 80).g - 8);
  EXPECT_NEAR(image.at(80, 80).g, image.at(125, 80).g, 2);
}

TEST(Studio, MetalMirrorsTheFloorAndPaintDoesSoOnlyAtAGlance) {
  Scenery scenery = studio_from({0, 140, 80}, {0, 140, 0});
  scenery.floor = FloorLook{red, 0};
  const auto ball = [&](const Material& material) {
    return shot(scenery, [&](Space& space) { space.add(Ellipsoid::sphere({0, 140, 0}, 48), material); });
  };
  // The ball's radius in the picture is 60.
  const Image chrome = ball({colours::white, 1, 1});
  EXPECT_TRUE(chrome.at(120, 105).r > 200 && chrome.at(120, 105).g < 60);
  EXPECT_NEAR(chrome.at(120, 70).r, chrome.at(120, 70).g, 10);
  const Image lacquer = ball({colours::black, 1});
  EXPECT_GT(lacquer.at(120, 138).r, lacquer.at(120, 105).r + 30);
}

TEST(Studio, TheFloorMirrorsABallAtItsMirrorImage) {
  Scenery scenery = studio_from({0, 40, 80}, {0, 40, 0});
  scenery.floor = FloorLook{colours::black, 0, 1};
  const Image image = shot(scenery, [](Space& space) { space.add(Ellipsoid::sphere({0, 25, 0}, 8), {red, 0}); });
  EXPECT_GT(image.at(120, 80 + 65).r, 80);
  EXPECT_LT(image.at(120, 80 + 50).r, 5);
  EXPECT_LT(image.at(135, 80 + 65).r, 5);
}

TEST(Studio, GlassMovesWhatIsBehindItAsSnellSays) {
  const Gradient halves{.stops = {{0.5, colours::black}, {0.5, colours::white}}, .placement = Affine::scaling(240)};
  Scenery scenery = studio_from({0, 0, 800});
  scenery.viewpoint.field_of_view = angle_of({800, 80}) * 2;
  const Image image = shot(
      scenery,
      [](Space& space) {
        space.add(Prism::box({}, {150, 100, 40}, Rotation::about({0, 1, 0}, Angle{30})), {{1, 1, 1, 0.3}, 1});
      },
      halves);
  int edge = 100;
  while (edge < 140 && image.at(edge, 80).g < 150) ++edge;
  const double inside = std::asin(0.5 / 1.38);
  EXPECT_NEAR(std::abs(edge - 120), 40 * std::sin(pi / 6 - inside) / std::cos(inside), 2);
}

TEST(Studio, GlassDeepensWithThicknessAndCastsItsColour) {
  const Colour amber{1, 0.7, 0.2, 0.6};
  const Image ball = shot(
      studio_from({0, 0, 80}), [&](Space& space) { space.add(Ellipsoid::sphere({}, 48), {amber, 0.01}); },
      colours::white);
  EXPECT_LT(ball.at(120, 80).g / (ball.at(120, 80).r + 0.0), ball.at(120, 130).g / (ball.at(120, 130).r + 0.0) - 0.05);

  const Image floor =
      shot(studio_from_above(), [&](Space& space) { space.add(Ellipsoid::sphere({-70, 70, 0}, 30), {amber}); });
  EXPECT_GT(floor.at(120, 80).r, floor.at(120, 80).b + 40);
}

TEST(Studio, AFadeIsNotGlassAndAClearBackgroundStaysClear) {
  const auto ball = [](double opacity) {
    return shot(
        studio_from({0, 0, 80}),
        [&](Space& space) { space.group(opacity, [&] { space.add(Ellipsoid::sphere({}, 30), {red}); }); },
        colours::transparent);
  };
  const Pixel half = ball(0.5).at(120, 80);
  EXPECT_NEAR(half.a, 128, 1);
  EXPECT_NEAR(half.r, ball(1).at(120, 80).r, 3);
  EXPECT_EQ(ball(0.5).at(10, 10), Pixel{});
}

TEST(Studio, AStrokeFollowsSilhouettesAndCreases) {
  const Image image = shot(studio_from({0, 0, 80}), [](Space& space) {
    space.finished({.stroke = blue, .stroke_width = 4}, [&] {
      space.add(Prism::box({-70, 0, -20}, {40, 40, 40}), {red});
      space.add(Capsule{{0, -30, 0}, {0, 30, 0}, 12}, {red});
      space.add(Ellipsoid::sphere({0, 0, -500}, 410), {red});
    });
  });

  for (const auto& [x, y] : {std::pair(70, 80), std::pair(50, 60), std::pair(132, 80), std::pair(200, 80)})
    EXPECT_TRUE(image.at(x, y).b > 150 && image.at(x, y).r < 50) << x;
  for (const int x : {50, 120, 170}) EXPECT_GT(image.at(x, 80).r, 100) << x;
}

TEST(Lens, BlursByTheCircleOfConfusionAndLeavesTheFocusSharp) {
  for (const Light::Model model : {Light::Model::simple, Light::Model::studio}) {
    Scenery scenery = studio_from({0, 0, 80});
    scenery.light.model = model;
    scenery.light.shadows = 0;
    scenery.lens = {80, 40};
    const Image image = shot(scenery, [](Space& space) {
      space.add(Prism::box({-100, 40, 0}, {200, 60, 0.01}), {pale, 0});
      space.add(Prism::box({-200, -100, -80}, {400, 160, 0.01}), {pale, 0});
    });
    EXPECT_LE(edge_width(image, 40, 95, 145), 1);
    // At twice the distance the circle is half the aperture across.
    EXPECT_NEAR(edge_width(image, 130, 95, 145), 0.7 * 20, 5);
  }
}

TEST(Studio, IsTheSameEverywhereAtAnySize) {
  Scenery scenery = studio_from({30, 70, 130}, {0, 30, 0});
  scenery.floor = FloorLook{pale.faded(0.8), 30, 0.5};
  scenery.lens = {120, 9};
  const auto fill = [](Space& space) {
    Random random(4);
    for (int i = 0; i < 24; ++i) {
      const Vec3 place{random.between(-120, 120), random.between(-10, 90), random.between(-100, 140)};
      const Material material{{random.unit(), random.unit(), random.unit(), random.between(0.2, 2)}, random.unit()};
      space.finished({random.between(-1, 1), red, i % 5 == 0 ? 2.0 : 0.0}, [&] {
        if (i % 3 == 0) space.add(Ellipsoid::sphere(place, 18), material);
        if (i % 3 == 1)
          space.add(Prism::box(place, {30, 20, 40}, Rotation::about({0, 1, 0}, Angle{9.0 * i})), material);
        if (i % 3 == 2) space.add(Capsule{place, place + Vec3{40, 20, 0}, 7}, material);
      });
    }
  };
  for (const Size pixels : {Size{1, 1}, Size{5, 3}, Size{203, 131}})
    expect_same_everywhere([&] { return shot(scenery, fill, colours::transparent, pixels); });
}

}  // namespace
}  // namespace wobble::testing
