// Blend modes, blurs, glows and what goes over a finished picture.
#include <gtest/gtest.h>

#include "pictures.hpp"
#include "raster/filter/plane.hpp"
#include "raster/filter/post_process.hpp"
#include "support/checks.hpp"

namespace wobble::testing {
namespace {

constexpr Size sheet_size{200, 120};

void draw_disc(Canvas canvas, const Colour& colour) { canvas.fill(Ellipse::circle({100, 60}, 20), colour); }

Image glowing_disc(const Colour& background, const Colour& colour, const Glow& glow) {
  return picture(sheet_size, [&](Canvas canvas) {
    canvas.fill_all(background);
    canvas.glow(glow, [&](Canvas source) { draw_disc(source, colour); });
  });
}

Image processed(Image image, const Post& post) {
  post_process(post, image);
  return image;
}

TEST(Plane, ABlurKeepsTheSumAndTheCentreAndHasItsVariance) {
  for (const double deviation : {0.3, 0.7, 2.5, 2.7, 9.0, 23.0}) {
    Plane plane({301, 299});
    plane.row(147)[153] = 1;
    const Plane result = blurred(plane, std::array{Gaussian{deviation, 2}});
    Vec3 moments;
    for (int y = 0; y < result.height(); ++y) {
      for (int x = 0; x < result.width(); ++x) moments += Vec3{1, x - 153.0, square(x - 153.0)} * result.row(y)[x];
    }
    EXPECT_NEAR(moments.x, 2, 1e-4) << deviation;
    EXPECT_NEAR(moments.y, 0, 1e-2) << deviation;
    EXPECT_NEAR(std::sqrt(moments.z / 2), deviation, 0.03 * deviation);
  }
}

TEST(BlendModes, FollowTheFormulasOfCssAtAnyAlphas) {
  Random random(3);
  for (int round = 0; round < 60; ++round) {
    const BlendMode blend = std::array{BlendMode::add, BlendMode::multiply, BlendMode::screen}[round % 3];
    const Colour under{random.unit(), 0, 0, round < 30 ? 1 : random.between(0.5, 1)};
    const Colour over{random.unit(), 0, 0, random.unit()};
    const double opacity = random.unit();
    const Pixel pixel = picture({3, 3}, [&](Canvas canvas) {
                          canvas.fill_all(under);
                          canvas.group(opacity, blend, [&](Canvas layer) { layer.fill_all(over); });
                        }).at(1, 1);
    const double a = over.a * opacity;
    const double both = blend == BlendMode::multiply ? over.r * under.r : 1 - (1 - over.r) * (1 - under.r);
    const double alpha = blend == BlendMode::add ? std::min(a + under.a, 1.0) : a + under.a - a * under.a;
    const double premultiplied = blend == BlendMode::add
                                     ? std::min(over.r * a + under.r * under.a, 1.0)
                                     : a * under.a * both + a * (1 - under.a) * over.r + (1 - a) * under.a * under.r;
    EXPECT_NEAR(pixel.a, 255 * alpha, 1.5) << round;
    EXPECT_NEAR(pixel.r * pixel.a / 255.0, 255 * premultiplied, 2.5) << round;
  }
}

TEST(Blur, AnEdgeFollowsTheErrorFunctionAndKeepsItsColour) {
  for (const double blur : {3.0, 8.0, 30.0}) {
    const Image image = picture(sheet_size, [&](Canvas canvas) {
      canvas.blurred(blur,
                     [](Canvas sharp) { sharp.fill(Path::rectangle({-900, 60}, {2000, 900}), Colour{1, 0.5, 0}); });
    });
    for (int x = 0; x < sheet_size.width; ++x) {
      const Pixel pixel = image.at(x, 0);
      EXPECT_NEAR(pixel.a, 127.5 * std::erfc((x + 0.5 - 100) / (blur / 2 * std::numbers::sqrt2)), 3)
          << blur << ' ' << x;
      if (pixel.a > 30) {
        EXPECT_TRUE(pixel.r == 255 && std::abs(pixel.g - 128) <= 5) << blur << ' ' << x;
      }
    }
  }
}

TEST(Glow, FallsOffToNothingInItsColourWithoutAFringe) {
  const Image image = glowing_disc(colours::transparent, red, {.radius = 40});
  EXPECT_GT(image.at(121, 60).a, 120);
  EXPECT_EQ(image.at(180, 60).a, 0);
  for (int x = 110; x < 180; ++x) {
    EXPECT_GE(image.at(x, 60).a, image.at(x + 1, 60).a);
    EXPECT_NEAR(image.at(x, 60).a, image.at(199 - x, 60).a, 2);
    EXPECT_EQ(image.at(x, 60).r, image.at(x, 60).a > 0 ? 255 : 0);
  }
  EXPECT_LE(difference(glowing_disc(colours::black, red, {.radius = 40}),
                       glowing_disc(colours::black, blue, {.radius = 40, .colour = red})),
            1);
}

TEST(Glow, AddsToTheDarkAndTintsWhite) {
  const Pixel on_blue = glowing_disc(blue, red, {.radius = 40}).at(124, 60);
  EXPECT_TRUE(on_blue.r > 80 && on_blue.b == 255);
  const Pixel on_white = glowing_disc(colours::white, red, {.radius = 40}).at(124, 60);
  EXPECT_TRUE(on_white.r == 255 && on_white.b < 175);
}

TEST(Glow, ReachesInFromBeyondThePicture) {
  const auto glow_at = [](double x) {
    return picture(sheet_size, [&](Canvas canvas) {
      canvas.transformed(Affine::translation({x, 0})).glow({.radius = 50}, [](Canvas source) {
        draw_disc(source, red);
      });
    });
  };
  EXPECT_NEAR(glow_at(-125).at(3, 60).a, glow_at(0).at(128, 60).a, 3);
}

TEST(Post, BloomSpillsOnlyWhatIsBrightAndBringsItsOwnAlpha) {
  const auto disc = [](const Colour& colour) {
    return picture(sheet_size, [&](Canvas canvas) { draw_disc(canvas, colour); });
  };
  const Image dim = disc({0.5, 0.5, 0.5});
  EXPECT_EQ(processed(dim, {.bloom = 1}).at(123, 60), Pixel{});
  const Image bright = processed(disc(red), {.bloom = 1});
  EXPECT_GT(bright.at(123, 60).a, 30);
  EXPECT_GT(bright.at(123, 60).a, bright.at(133, 60).a);
  EXPECT_TRUE(bright.at(123, 60).r == 255 && bright.at(123, 60).g == 0);
}

TEST(Post, AVignetteDarkensTheCornersAlikeAndLeavesAlpha) {
  const Image image = processed(Image({101, 57}, {200, 200, 200, 128}), {.vignette = 0.5});
  EXPECT_EQ(image.at(50, 28), (Pixel{200, 200, 200, 128}));
  EXPECT_NEAR(image.at(0, 0).r, 112, 3);
  EXPECT_NEAR(image.at(100, 56).r, image.at(0, 0).r, 1);
  EXPECT_EQ(image.at(0, 0).a, 128);
}

TEST(Post, GrainKeepsTheMeanAndFollowsItsSeed) {
  const Image grey(sheet_size, {128, 128, 128, 255});
  const Image grainy = processed(grey, {.grain = 0.5, .grain_seed = 1});
  double sum = 0;
  double squares = 0;
  for (const Pixel pixel : grainy.pixels()) {
    sum += pixel.r - 128;
    squares += square(pixel.r - 128);
  }
  EXPECT_NEAR(sum / sheet_size.pixel_count(), 0, 0.3);
  EXPECT_NEAR(std::sqrt(squares / sheet_size.pixel_count()), 7, 2);
  EXPECT_NE(grainy, processed(grey, {.grain = 0.5, .grain_seed = 2}));
}

TEST(Filters, AreTheSameEverywhereAtAnySize) {
  for (const Size any : {Size{1, 1}, Size{7, 40}, Size{611, 403}}) {
    expect_same_everywhere([&] {
      Random random(8);
      const Image image = picture(any, [&](Canvas canvas) {
        for (int i = 0; i < 12; ++i) {
          const Ellipse ellipse = ellipse_at({random.unit() * any.width, random.unit() * any.height}, 30, 4, 30.0 * i);
          const Colour colour{random.unit(), random.unit(), random.unit(), random.between(0.7, 1.3)};
          const auto draw = [&](Canvas on) { on.fill(ellipse, colour); };
          canvas.glow({random.between(0, 90), 3, i % 2 == 0 ? std::optional(blue) : std::nullopt}, draw);
          canvas.group(0.9, static_cast<BlendMode>(i % 4),
                       [&](Canvas layer) { layer.blurred(random.between(0, 9), draw); });
        }
      });
      return processed(image, {0.7, 0.4, 0.3, 1.5, 9});
    });
  }
}

}  // namespace
}  // namespace wobble::testing
