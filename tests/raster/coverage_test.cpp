// Shapes against their exact coverage.
#include <gtest/gtest.h>

#include <limits>

#include "draw/tapered_line.hpp"
#include "pictures.hpp"

namespace wobble::testing {
namespace {

constexpr Size small{45, 40};

template <class Shape>
Image filled(const Shape& shape, Size size = small) {
  return picture(size, [&](Canvas canvas) { canvas.fill(shape, colours::white); });
}

Image stroked(const Path& path, const Stroke& stroke, Size size = small) {
  return picture(size, [&](Canvas canvas) { canvas.stroke(path, stroke, colours::white); });
}

double polygon_error(const std::vector<Vec2>& corners, Size size = small) {
  return coverage_error(filled(Path::polygon(corners), size), sliced_polygon(corners));
}

double ellipse_error(const Ellipse& ellipse, Size size = small) {
  return coverage_error(filled(ellipse, size), sliced_ellipse(ellipse));
}

/// Everything within `radius` of the line through `points`.
SlicedShape round_stroke(const std::vector<Vec2>& points, double radius) {
  std::vector<SlicedShape> parts;
  for (std::size_t i = 0; i < points.size(); ++i) {
    parts.push_back(sliced_ellipse(Ellipse::circle(points[i], radius)));
    if (i == 0) continue;
    const Vec2 side = perpendicular(normalized(points[i] - points[i - 1])) * radius;
    parts.push_back(sliced_polygon({points[i - 1] + side, points[i] + side, points[i] - side, points[i - 1] - side}));
  }
  return all_of(parts);
}

TEST(Ellipses, SmallOnesAreExactAtAnyShapeAndPlace) {
  Random random(1);
  for (int i = 0; i < 120; ++i) {
    const Vec2 centre = random_points(random, 1, -5, 50)[0];
    const double long_radius = 0.2 + 47 * square(random.unit());
    const double short_radius = long_radius * (0.002 + square(random.unit()));
    const double degrees = i % 4 == 0 ? 45 * random.below(8) : random.between(0, 360);
    EXPECT_LE(ellipse_error(ellipse_at(centre, long_radius, short_radius, degrees)), 1) << "ellipse " << i;
  }
}

TEST(Ellipses, RoundingNeverShowsInsideOrOutside) {
  Random random(2);
  for (int i = 0; i < 60; ++i) {
    const Vec2 centre = random_points(random, 1, 50, 51)[0];
    const double short_radius = random.between(30, 48);
    const Ellipse ellipse = ellipse_at(centre, SmallEllipse::max_reach - 0.01, short_radius, random.between(0, 360));
    const Affine to_disc = ellipse.from_unit_disc.inverse();
    const Image image = filled(ellipse, {104, 104});
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        const double radius = length(to_disc * Vec2{x + 0.5, y + 0.5});
        if (std::abs(radius - 1) < 0.03) continue;
        ASSERT_EQ(image.at(x, y).a, radius < 1 ? 255 : 0) << "ellipse " << i << " at " << x << ", " << y;
      }
    }
  }
}

TEST(Ellipses, LargeAndHugeOnesStayAccurate) {
  for (const double radius : {49.0, 300.0, 1e4, 1e6, 1e9}) {
    const Vec2 centre = Vec2{20, 20} - direction(Angle{37}) * radius;
    EXPECT_LE(ellipse_error(Ellipse::circle(centre, radius)), 3.5) << radius;
    EXPECT_LE(ellipse_error(ellipse_at(centre, radius, std::sqrt(radius), 37)), 3.5) << radius;
    EXPECT_LE(ellipse_error(ellipse_at({20, 20}, radius, 0.3, 20)), 3.5) << radius;
  }
}

TEST(Ellipses, TinyAndThinOnesKeepTheirArea) {
  for (const auto& [a, b] : {std::pair{0.3, 0.3}, {0.6, 0.6}, {30.0, 0.1}, {90.0, 0.1}}) {
    for (const double degrees : {0.0, 17.0, 90.0}) {
      EXPECT_NEAR(painted_area(filled(ellipse_at({100.3, 99.8}, a, b, degrees), {200, 200})) / (pi * a * b), 1, 0.02)
          << a << " by " << b << " at " << degrees;
    }
  }
}

TEST(Polygons, RandomOnesAreExactHoweverTheyCrossThemselves) {
  Random random(3);
  for (int i = 0; i < 60; ++i) EXPECT_LE(polygon_error(random_points(random, 3 + i / 3, -10, 55)), 1.5) << i;
}

TEST(Polygons, CornersOnAGridMakeSharedAndLevelEdgesThatAreExactToo) {
  Random random(4);
  for (int i = 0; i < 60; ++i) {
    std::vector<Vec2> corners(4 + i / 4);
    for (Vec2& corner : corners) corner = Vec2{random.below(5) * 1.0, random.below(5) * 1.0} * (i % 2 == 0 ? 8 : 10.5);
    EXPECT_LE(polygon_error(corners), 1.5) << i;
  }
}

TEST(Polygons, OppositeWindingsDoNotCancelAtABowTiesWaist) {
  const Image image = filled(Path::polygon(std::vector<Vec2>{{0.5, 0.5}, {20.5, 20.5}, {20.5, 0.5}, {0.5, 20.5}}));
  EXPECT_NEAR(image.at(10, 10).a, 127.5, 1);
}

TEST(Polygons, AnOutlineGivenTwiceCountsOnce) {
  const Path once = Path::circle({20.3, 20.6}, 12);
  Path twice = once;
  EXPECT_LE(difference(filled(twice.append(twice)), filled(once)), 1);
}

TEST(Polygons, LongNearlyLevelEdgesAreExact) {
  for (const double drop : {1e-4, 0.01, 1.7}) {
    EXPECT_LE(polygon_error({{0.2, 1.5}, {2999.7, 1.5 + drop}, {2999.7, 5.2}, {0.2, 5.2 + drop}}, {3000, 8}), 1);
  }
}

TEST(Polygons, CornersABillionPixelsAwayDoNotBendEdges) {
  EXPECT_LE(polygon_error({{-1e9, -0.7e9}, {1e9, 0.7e9 + 9}, {-1e9, 1e9}}), 1);
  EXPECT_EQ(painted_area(filled(Path::rectangle({}, {1e9, 1e9}))), small.pixel_count());
}

TEST(Polygons, ADenseScribbleIsStillFilledByTheNonzeroRule) {
  Random random(5);
  std::vector<Vec2> corners = random_points(random, 1500, 0, 400);
  for (Vec2& corner : corners) corner.y /= 100;
  EXPECT_LE(polygon_error(corners, {400, 4}), 128);
}

TEST(Paths, CurvedShapesMatchTheirGeometry) {
  const Ellipse large = Ellipse::circle({-960, 20}, 1000);
  EXPECT_LE(coverage_error(filled(Path::circle({-960, 20}, 1000)), sliced_ellipse(large)), 4);
  EXPECT_LE(coverage_error(filled(Path::capsule({10, 9}, {33, 28}, 7)), round_stroke({{10, 9}, {33, 28}}, 7)), 3.5);
  EXPECT_NEAR(painted_area(filled(Path::rectangle({22, 20}, {30, 20}, 6))), 600 - (4 - pi) * 36, 0.4);
  EXPECT_NEAR(painted_area(filled(Path().move_to({5, 35}).quad_to({20, -25}, {35, 35}))), 30 * 30 * 2 / 3.0, 0.5);
}

TEST(Paths, ATaperedLineOfTwoDiscsIsTwoSectorsAndTwoTrapezia) {
  Random random(12);
  for (int i = 0; i < 60; ++i) {
    const std::vector<Vec2> ends = random_points(random, 2, 12, 28);
    const double from = 11 * random.unit();
    const double to = i % 6 == 0 ? 0 : 11 * random.unit();
    const double span = length(ends[1] - ends[0]);
    const double lean = std::clamp((from - to) / span, -1.0, 1.0);
    const double touch = std::acos(lean);
    const double area = square(to) * touch + square(from) * (pi - touch) + (from + to) * span * std::sin(touch);
    const double chords_loss = 0.01 * 2 * pi * std::max(from, to) + 0.1;  // curves are flattened to 0.01 px
    Path path = tapered_line(std::array<Disc, 2>{{{ends[0], from}, {ends[1], to}}});
    EXPECT_NEAR(painted_area(filled(path)), area, chords_loss) << i;
    EXPECT_NEAR(painted_area(filled(path.append(Path::circle(ends[0], from / 2)))), area, chords_loss) << i;
  }
}

TEST(Paths, ATaperedLineIsTheUnionOfItsLinksHoweverItFolds) {
  const auto on_blue = [](const Path& path) {
    return picture(small, [&](Canvas canvas) {
      canvas.fill_all(blue);
      canvas.fill(path, red);
    });
  };
  Random random(13);
  for (int i = 0; i < 300; ++i) {
    std::vector<Disc> discs;
    for (Vec2 centre : random_points(random, 3 + i % 5, i % 3 == 0 ? 17 : 10, i % 3 == 0 ? 23 : 30)) {
      // On a coarse grid, links double back exactly and discs coincide.
      if (i % 2 == 0) centre = {5 * std::round(centre.x / 5), 10 * std::round(centre.y / 10)};
      discs.push_back({centre, i % 4 == 0 ? 4.0 * random.below(3) : 9 * random.unit()});
    }
    Path links;
    for (std::size_t link = 1; link < discs.size(); ++link) links.append(tapered_line({&discs[link - 1], 2}));
    ASSERT_LE(difference(on_blue(tapered_line(discs)), on_blue(links)), 5) << i;
  }
}

TEST(Strokes, RoundOnesCoverExactlyWhatIsNearTheLine) {
  Random random(6);
  for (int i = 0; i < 30; ++i) {
    std::vector<Vec2> points = random_points(random, 2 + i % 5, i % 3 == 0 ? 18 : 0, i % 3 == 0 ? 24 : 44);
    const double width = 0.1 + 16 * square(random.unit());
    const bool closed = i % 2 == 0;
    const Image image = stroked(closed ? Path::polygon(points) : Path::polyline(points), {width});
    if (closed) points.push_back(points.front());
    EXPECT_LE(coverage_error(image, round_stroke(points, width / 2)), 3.5) << i;
  }
}

TEST(Strokes, JoinsAndCapsAddTheirAreas) {
  const Path corner = Path::polyline(std::vector<Vec2>{{10, 10}, {30, 10}, {30, 30}});
  const auto area = [&](Stroke::Join join, Stroke::Cap cap) { return painted_area(stroked(corner, {8, join, cap})); };
  EXPECT_NEAR(area(Stroke::Join::mitre, Stroke::Cap::butt), 320, 0.05);
  EXPECT_NEAR(area(Stroke::Join::bevel, Stroke::Cap::butt), 312, 0.05);
  EXPECT_NEAR(area(Stroke::Join::round, Stroke::Cap::butt), 304 + 4 * pi, 0.1);
  EXPECT_NEAR(area(Stroke::Join::mitre, Stroke::Cap::round), 320 + 16 * pi, 0.2);
}

TEST(Strokes, ASharpMitreIsBevelled) {
  const Path spike = Path::polyline(std::vector<Vec2>{{2, 18}, {25, 20}, {2, 22}});
  EXPECT_EQ(stroked(spike, {4, Stroke::Join::mitre}), stroked(spike, {4, Stroke::Join::bevel}));
}

TEST(Strokes, ALineWithoutLengthIsItsCaps) {
  const Path dot = Path().move_to({20, 20}).line_to({20, 20});
  EXPECT_NEAR(painted_area(stroked(dot, {10})), 25 * pi, 0.25);
  EXPECT_EQ(painted_area(stroked(dot, {.width = 10, .cap = Stroke::Cap::butt})), 0);
}

TEST(Strokes, HairlinesKeepTheirArea) {
  const Path line = Path().move_to({3, 4}).line_to({43, 34});
  EXPECT_NEAR(painted_area(stroked(line, {.width = 0.05, .cap = Stroke::Cap::butt})), 2.5, 0.05);
}

TEST(Strokes, TranslucentOnesDoNotDarkenWhereTheyOverlap) {
  Random random(7);
  const Path path = Path::polyline(random_points(random, 12, 0, 40));
  const Image image = picture(small, [&](Canvas canvas) { canvas.stroke(path, {5}, colours::white.faded(0.4)); });
  EXPECT_EQ(std::ranges::max(image.pixels(), {}, &Pixel::a).a, 102);
}

TEST(Strokes, ACirclesStrokeIsARingOrADisc) {
  for (const auto& [radius, width] : {std::pair{12.0, 3.0}, {12.0, 0.2}, {3.0, 14.0}, {1.0, 1.0}, {70.0, 110.0}}) {
    const Vec2 centre{21.3, 19.6};
    const Image image = picture(small, [&, r = radius, w = width](Canvas canvas) {
      canvas.stroke(Ellipse::circle(centre, r), w, colours::white);
    });
    std::vector ring{sliced_ellipse(Ellipse::circle(centre, radius + width / 2))};
    if (radius > width / 2) ring.push_back(sliced_ellipse(Ellipse::circle(centre, radius - width / 2), -1));
    EXPECT_LE(coverage_error(image, all_of(ring)), 4) << radius << ", " << width;
  }
}

TEST(Strokes, RoundingNeverShowsInARingsHole) {
  Random random(9);
  for (int i = 0; i < 100; ++i) {
    const Ellipse circle = Ellipse::circle(random_points(random, 1, 50, 51)[0], random.between(40, 46));
    const Image image = picture({104, 104}, [&](Canvas canvas) { canvas.stroke(circle, 3, colours::white); });
    for (int y = 25; y < 76; ++y) ASSERT_EQ(std::ranges::max(image.row(y).subspan(25, 51), {}, &Pixel::a).a, 0) << i;
  }
}

TEST(Strokes, AStretchedEllipseHasAnEvenStrokeInTheCanvasUnits) {
  const Image image = picture(small, [](Canvas canvas) {
    canvas.transformed(Affine::scaling(2)).stroke(ellipse_at({11, 10}, 9, 4.5, 30), 1, colours::white);
  });
  const double perimeter = 18 * 4.84422411;  // of an ellipse half as wide as it is long
  EXPECT_NEAR(painted_area(image), 2 * perimeter, 0.3);
}

TEST(Extremes, GeometryThatIsNotFiniteOrHasNoSizeDrawsNothing) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  for (const double bad : {nan, Aabb::endless, -Aabb::endless, 1e300}) {
    const Image image = picture(small, [&](Canvas canvas) {
      const Path path = Path().move_to({1, 1}).cubic_to({bad, 5}, {9, bad}, {30, 30});
      canvas.fill(path, colours::white);
      canvas.stroke(path, {3}, colours::white);
      canvas.stroke(Path::circle({9, 9}, 5), {bad}, colours::white);
      canvas.fill(Ellipse::circle({bad, 9}, 5), colours::white);
      canvas.fill(Ellipse::circle({9, 9}, bad), colours::white);
      canvas.stroke(Ellipse::circle({9, 9}, bad), 2, colours::white);
      canvas.transformed(Affine::scaling(bad)).fill(Path::circle({9, 9}, 5), colours::white);
      canvas.transformed(Affine::scaling(1, 0)).stroke(Path::circle({9, 9}, 5), {2}, colours::white);
      canvas.clip(path, [](Canvas inside) { inside.fill_all(colours::white); });
      canvas.fill(Ellipse::circle({9, 9}, 0), colours::white);
      canvas.stroke(Path::circle({9, 9}, 5), {0}, colours::white);
      canvas.fill(Path(), colours::white);
    });
    EXPECT_EQ(painted_area(image), 0) << bad;
  }
}

TEST(Extremes, ShapesOfEveryMagnitudeLeaveNothingBehindForTheNext) {
  const Path plain = Path::circle({20, 20}, 15);
  const Image expected = filled(plain);
  Random random(8);
  const auto any = [&] {
    const double size = power(10, random.between(-14, 14));
    return random.below(2) == 0 ? size : -size;
  };
  for (int i = 0; i < 300; ++i) {
    const Affine placement{{any(), any()}, {any(), any()}, {any(), any()}};
    const Affine shape{{any(), any()}, {any(), any()}, {any(), any()}};
    const Path path = Path().move_to({20, 20}).cubic_to(shape.x_axis, shape.y_axis, shape.origin).close();
    const Gradient paint{Gradient::Shape::radial, {{0, colours::black}, {1, colours::white}}, placement};
    const double width = std::abs(any());
    picture(small, [&](Canvas canvas) {
      if (i % 2 == 0) canvas = canvas.transformed(placement);
      canvas.fill(path, paint);
      canvas.stroke(path, {width, static_cast<Stroke::Join>(i % 3)}, colours::white);
      canvas.fill(Ellipse{shape}, paint);
      canvas.stroke(Ellipse{shape}, width, colours::white);
    });
    ASSERT_EQ(filled(plain), expected) << i;
  }
}

}  // namespace
}  // namespace wobble::testing
