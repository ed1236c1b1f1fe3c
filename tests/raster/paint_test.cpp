// Colours, gradients, pictures and layers.
#include <gtest/gtest.h>

#include <memory>

#include "pictures.hpp"
#include "support/checks.hpp"

namespace wobble::testing {
namespace {

Colour random_colour(Random& random, double alpha) { return Colour::hex(random.below(1 << 24), alpha); }

Colour over(const Colour& source, const Colour& opaque_backdrop) {
  return mix(opaque_backdrop, {source.r, source.g, source.b}, source.a);
}

double levels_apart(Pixel pixel, const Colour& colour) {
  return std::max({std::abs(pixel.r - colour.r * 255), std::abs(pixel.g - colour.g * 255),
                   std::abs(pixel.b - colour.b * 255), std::abs(pixel.a - colour.a * 255)});
}

template <class PixelAt>
Image image_of(Size size, const PixelAt& pixel_at) {
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) image.at(x, y) = pixel_at(x, y);
  }
  return image;
}

Image noise(Size size, bool opaque) {
  Random random(9);
  const auto level = [&] { return static_cast<std::uint8_t>(random.below(256)); };
  return image_of(size,
                  [&](int, int) { return Pixel{level(), level(), level(), opaque ? std::uint8_t{255} : level()}; });
}

Picture placed(const Image& image, Vec2 corner, double width, double height) {
  return {std::make_shared<Texture>(image), Affine::translation(corner) * Affine::scaling(width, height)};
}

TEST(Blending, AColourIsRoundedToTheNearestLevel) {
  Random random(1);
  for (int i = 0; i < 500; ++i) {
    const Colour backdrop = random_colour(random, 1);
    const double alpha = random.unit();
    const Colour source = random_colour(random, alpha);
    const Image image = picture({8, 8}, [&](Canvas canvas) {
      canvas.fill_all(backdrop);
      canvas.fill(Ellipse::circle({4, 4}, 3), source);
    });
    ASSERT_LE(levels_apart(image.at(4, 4), over(source, backdrop)), 0.52) << i;
  }
}

TEST(Blending, WhiteOnNothingIsWhiteAtEveryAlpha) {
  const Gradient fade{.stops = {{0, colours::transparent}, {1, colours::white}}, .placement = Affine::scaling(300)};
  const Image image = picture({300, 40}, [&](Canvas canvas) {
    canvas.fill(Path::rectangle({150, 5}, {300, 9}), fade);
    canvas.group(0.7, [](Canvas faded) {
      faded.fill(ellipse_at({150, 20}, 140, 6, 1), colours::white);
      faded.fill(Ellipse::circle({40, 25}, 12), colours::white.faded(0.3));
    });
  });
  for (const Pixel pixel : image.pixels()) ASSERT_EQ(pixel, (pixel.a == 0 ? Pixel{} : Pixel{255, 255, 255, pixel.a}));
}

TEST(Blending, TheImageHasStraightAlpha) {
  const Colour colour = Colour::hex(0xc86432, 0.6);
  EXPECT_LE(levels_apart(picture({3, 3}, [&](Canvas canvas) { canvas.fill_all(colour); }).at(1, 1), colour), 1);
}

TEST(Gradients, FollowTheirStopsWithPremultipliedAlpha) {
  const std::vector<ColourStop> stops{{0.1, red}, {0.4, colours::transparent}, {0.7, blue.faded(0.5)}, {0.9, blue}};
  const auto expected = [&](double along) {
    std::size_t i = 1;
    while (i + 1 < stops.size() && stops[i].at < along) ++i;
    const double share = saturate((along - stops[i - 1].at) / (stops[i].at - stops[i - 1].at));
    return over(mix(stops[i - 1].colour, stops[i].colour, share), colours::white);
  };
  const Affine placement = ellipse_at({20, 10}, 70, 40, 25).from_unit_disc;
  for (const auto shape : {Gradient::Shape::linear, Gradient::Shape::radial}) {
    const Image image = picture({101, 50}, [&](Canvas canvas) {
      canvas.fill_all(colours::white);
      canvas.fill_all(Gradient{shape, stops, placement});
    });
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        const Vec2 at = placement.inverse() * Vec2{x + 0.5, y + 0.5};
        ASSERT_LE(levels_apart(image.at(x, y), expected(shape == Gradient::Shape::linear ? at.x : length(at))), 1.1);
      }
    }
  }
}

TEST(Gradients, ALongOneTakesEveryLevelInTurn) {
  const std::vector<ColourStop> stops{{0, colours::black}, {1, colours::white}};
  const auto long_gradient = [&](Size size, Vec2 along) {
    return picture(size, [&](Canvas canvas) {
      canvas.fill_all(Gradient{.stops = stops, .placement = Affine::rotation(along) * Affine::scaling(1920)});
    });
  };
  const Image across = long_gradient({1920, 1}, {1, 0});
  const Image down = long_gradient({20, 1920}, {0, 1});
  for (int i = 0; i < 1920; ++i) {
    ASSERT_NEAR(across.at(i, 0).g, (i + 0.5) / 1920 * 255, 0.52);
    ASSERT_EQ(down.at(i % 20, i), across.at(i, 0));
  }
}

TEST(Gradients, TwoStopsAtOnePlaceMakeAHardEdge) {
  const Gradient halves{.stops = {{0.5, red}, {0.5, blue}}, .placement = Affine::scaling(10)};
  const Image image = picture({10, 1}, [&](Canvas canvas) { canvas.fill_all(halves); });
  EXPECT_EQ(image.at(4, 0), (Pixel{255, 0, 0, 255}));
  EXPECT_EQ(image.at(5, 0), (Pixel{0, 0, 255, 255}));
}

TEST(Gradients, OneWithoutLengthIsItsLastColour) {
  const Gradient flat{.stops = {{0, red}, {1, blue}}, .placement = Affine::scaling(0)};
  EXPECT_EQ(picture({4, 4}, [&](Canvas canvas) { canvas.fill_all(flat); }), Image({4, 4}, {0, 0, 255, 255}));
}

TEST(Pictures, PlacedOneToOneTheyAreCopiedAndTheirEdgesContinue) {
  const Image source = noise({37, 21}, true);
  const Image image = picture({50, 40}, [&](Canvas canvas) { canvas.fill_all(placed(source, {5, 9}, 37, 21)); });
  EXPECT_EQ(image, image_of({50, 40}, [&](int x, int y) {
              return source.at(std::clamp(x - 5, 0, 36), std::clamp(y - 9, 0, 20));
            }));
}

TEST(Pictures, ABackgroundIsTheSameEveryTimeWhateverWasDrawnBefore) {
  for (const bool opaque : {true, false}) {
    const Image source = noise({37, 21}, opaque);
    Picture kept = placed(source, {}, 1, 1);
    for (const auto& [width, shift] :
         {std::pair{50, 0.0}, {50, 0.0}, {50, 0.0}, {50, 2.5}, {64, 2.5}, {64, 2.5}, {50, 0.0}}) {
      const auto over_background = [size = Size{width, 70}](const Picture& background) {
        return picture(size, [&](Canvas canvas) {
          canvas.fill_all(background);
          canvas.fill(Ellipse::circle({size.width / 2.0, 30}, 9), colours::white.faded(0.5));
        });
      };
      const Picture fresh = placed(source, {shift, 0}, 61, 83);
      kept.placement = fresh.placement;
      const Image expected = over_background(fresh);
      EXPECT_EQ(over_background(kept), expected);
    }
  }
}

TEST(Gradients, ABackgroundIsTheSameEveryTimeWhateverWasDrawnBefore) {
  const Gradient first{.stops = {{0, red}, {1, blue.faded(0.4)}}, .placement = Affine::scaling(40)};
  std::vector<Gradient> gradients(5, first);
  gradients[1].shape = Gradient::Shape::radial;
  gradients[2].stops[1].colour = colours::white;
  gradients[3].stops[0].colour = blue;
  gradients[4].placement.origin = {3, 0};
  for (const Gradient& gradient : gradients) {
    const Image expected =
        picture({50, 70}, [&](Canvas canvas) { canvas.fill(Path::rectangle({25, 35}, {60, 80}), gradient); });
    for (int i = 0; i < 3; ++i)
      EXPECT_EQ(picture({50, 70}, [&](Canvas canvas) { canvas.fill_all(gradient); }), expected);
  }
}

TEST(Pictures, AQuarterTurnIsExactToo) {
  const Image source = noise({37, 21}, true);
  const Image image = picture({21, 37}, [&](Canvas canvas) {
    canvas.transformed(Affine::translation({21, 0}) * Affine::rotation(Angle{90})).fill_all(placed(source, {}, 37, 21));
  });
  EXPECT_EQ(image, image_of({21, 37}, [&](int x, int y) { return source.at(y, 20 - x); }));
}

TEST(Pictures, EnlargingIsBilinearWithoutADarkFringe) {
  const Image source =
      image_of({2, 1}, [](int x, int) { return x == 0 ? Pixel{255, 255, 0, 255} : Pixel{0, 0, 9, 0}; });
  const Image image = picture({40, 1}, [&](Canvas canvas) { canvas.fill_all(placed(source, {}, 40, 20)); });
  for (int x = 0; x < 30; ++x) {
    EXPECT_LE(levels_apart(image.at(x, 0), {1, 1, 0, saturate((29.5 - x) / 20)}), 0.52) << x;
  }
}

TEST(Pictures, OneTexelWideIsStretchedAcross) {
  const Image source = noise({1, 9}, true);
  const Image image = picture({2, 9}, [&](Canvas canvas) { canvas.fill_all(placed(source, {}, 20, 9)); });
  EXPECT_EQ(image, image_of({2, 9}, [&](int, int y) { return source.at(0, y); }));
}

TEST(Pictures, AShrunkenCheckerboardIsAnEvenGreyWhereverItIs) {
  const Image board = image_of({128, 128}, [](int x, int y) { return (x + y) % 2 == 0 ? Pixel{.a = 255} : Pixel{}; });
  for (const double side : {64.0, 50.0, 23.7, 3.0}) {
    const Image image =
        picture({16, 16}, [&](Canvas canvas) { canvas.fill_all(placed(board, {0.37, -0.2}, side, side)); });
    EXPECT_EQ(image, Image({16, 16}, {0, 0, 0, 128})) << side;
  }
}

TEST(Pictures, AnOddSizedOneDoesNotShiftAsItShrinks) {
  const Image spot = image_of({129, 65}, [](int x, int y) {
    return Pixel{.a = static_cast<std::uint8_t>(255 * smoothstep(1 - length(Vec2{x - 80.0, y - 32.0}) / 22))};
  });
  for (const double scale : {0.7, 0.5, 0.3, 0.17}) {
    const Image image =
        picture({100, 60}, [&](Canvas canvas) { canvas.fill_all(placed(spot, {3, 4}, 129 * scale, 65 * scale)); });
    Vec2 moment;
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) moment += Vec2{x + 0.5, y + 0.5} * (image.at(x, y).a / 255.0);
    }
    EXPECT_TRUE(near(to_vec3(moment / painted_area(image)), {3 + 80.5 * scale, 4 + 32.5 * scale}, 0.05)) << scale;
  }
}

TEST(Pictures, TurnAndStretchWithTheirEllipse) {
  const Image source =
      image_of({8, 8}, [](int x, int) { return x < 4 ? Pixel{255, 0, 0, 255} : Pixel{0, 0, 255, 255}; });
  const Image image = picture(
      {40, 80}, [&](Canvas canvas) { canvas.fill(ellipse_at({20, 40}, 35, 12, 90), placed(source, {-1, -1}, 2, 2)); });
  EXPECT_EQ(image.at(20, 15), source.at(0, 0));
  EXPECT_EQ(image.at(20, 65), source.at(7, 0));
  EXPECT_EQ(image.at(3, 40), Pixel{});
}

TEST(Layers, AGroupFadesAsOneAndGroupsNest) {
  const Image image = picture({60, 70}, [](Canvas canvas) {
    canvas.fill_all(colours::white);
    canvas.group(0.5, [](Canvas outer) {
      outer.fill(Path::rectangle({20, 35}, {30, 60}), red);
      outer.fill(Ellipse::circle({20, 12}, 6), blue);
      outer.group(0.4, [](Canvas inner) {
        inner.fill(Path::rectangle({35, 50}, {30, 10}), red);
        inner.fill(Path::rectangle({35, 50}, {30, 10}), blue);
      });
    });
  });
  EXPECT_LE(levels_apart(image.at(20, 12), over(blue.faded(0.5), colours::white)), 1);
  EXPECT_LE(levels_apart(image.at(25, 50), over(over(blue.faded(0.4), red).faded(0.5), colours::white)), 1);
  EXPECT_LE(levels_apart(image.at(45, 50), over(blue.faded(0.2), colours::white)), 1);
  EXPECT_EQ(image.at(45, 20), (Pixel{255, 255, 255, 255}));
}

TEST(Layers, AClipsEdgeIsSmoothedOnceForAllItsContents) {
  const auto check = [](const auto& shape) {
    const Image clipped = picture({90, 90}, [&](Canvas canvas) {
      canvas.fill_all(colours::white);
      canvas.clip(shape, [](Canvas inside) {
        inside.fill_all(red);
        inside.fill(Ellipse::circle({}, 500), blue);
      });
    });
    const Image plain = picture({90, 90}, [&](Canvas canvas) {
      canvas.fill_all(colours::white);
      canvas.fill(shape, blue);
    });
    EXPECT_LE(difference(clipped, plain), 1);
  };
  check(ellipse_at({45, 50}, 30, 17, 60));
  check(ellipse_at({45, 50}, 70, 17, 20));
  check(Path::capsule({20, 20}, {70, 60}, 9));
}

TEST(Layers, NestedClipsShowWhatIsInsideBoth) {
  const Image image = picture({100, 100}, [](Canvas canvas) {
    canvas.clip(Path::rectangle({40, 40}, {40, 40}), [](Canvas outer) {
      outer.clip(Ellipse::circle({60, 60}, 20), [](Canvas inner) { inner.fill_all(red); });
      outer.clip(Ellipse::circle({85, 85}, 9), [](Canvas inner) { inner.fill_all(red); });
    });
  });
  EXPECT_NEAR(painted_area(image), 100 * pi, 0.1);
}

void draw_medley(Canvas canvas, Random& random, const std::vector<Paint>& paints, int depth) {
  for (int i = 0; i < 12 - 4 * depth; ++i) {
    const Paint& paint = paints[random.below(static_cast<int>(paints.size()))];
    const std::vector<Vec2> points = random_points(random, 5, -20, 130);
    const Ellipse ellipse = ellipse_at(points[0], points[1].x / 2, points[1].y / 4, points[2].x);
    const auto contents = [&](Canvas inside) { draw_medley(inside, random, paints, depth + 1); };
    canvas.fill(ellipse, paint);
    if (i % 2 == 0) canvas.stroke(Path::polyline(points), {2.5}, paint);
    if (i % 6 == 1) canvas.group(0.6, contents);
    if (i % 6 == 3) canvas.clip(ellipse, contents);
    if (i % 6 == 5) canvas.clip(Path::polygon(points), contents);
  }
}

Image medley(Size size, std::uint64_t seed) {
  const std::vector<ColourStop> stops{{0, red}, {0.5, blue.faded(0.3)}, {1, colours::white}};
  const std::vector<Paint> paints{red,
                                  blue.faded(0.4),
                                  Gradient{Gradient::Shape::linear, stops, Affine::scaling(90)},
                                  Gradient{Gradient::Shape::radial, stops, Affine::scaling(1)},
                                  placed(noise({33, 20}, false), {-1, -1}, 2, 2),
                                  placed(noise({64, 64}, true), {11, 7}, 64, 64)};
  Random random(seed);
  return picture(size, [&](Canvas canvas) { draw_medley(canvas, random, paints, 0); });
}

TEST(Rasterizer, GivesTheSamePixelsEverywhere) {
  for (const int width : {112, 107}) {
    expect_same_everywhere([&] { return medley({width, 100}, width); });
  }
}

TEST(Rasterizer, EarlierPicturesLeaveNoTrace) {
  const Image first = medley({112, 100}, 1);
  for (int seed = 2; seed < 6; ++seed) {
    medley({97 + seed, 120}, seed);
    EXPECT_EQ(medley({112, 100}, 1), first);
  }
}

TEST(Rasterizer, DrawsSeveralPicturesAtOnce) {
  std::vector<Image> images(6);
  with_threads(3, [&] { parallel_for(images.size(), [&](std::size_t i) { images[i] = medley({112, 100}, i); }); });
  for (std::size_t i = 0; i < images.size(); ++i) EXPECT_EQ(images[i], medley({112, 100}, i));
}

TEST(Rasterizer, PaintsEveryPixelOfAnySize) {
  for (const Size size : {Size{0, 0}, {1, 1}, {7, 33}, {8, 32}, {Size::max_side, 2}, {2, Size::max_side}}) {
    EXPECT_EQ(picture(size, [](Canvas) {}), Image(size));
    EXPECT_EQ(picture(size, [](Canvas canvas) { canvas.fill(Ellipse::circle({}, 1e5), red); }),
              Image(size, {255, 0, 0, 255}));
  }
}

}  // namespace
}  // namespace wobble::testing
