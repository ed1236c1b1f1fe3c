#include "image/compare.hpp"

#include <gtest/gtest.h>

namespace wobble {
namespace {

constexpr Pixel grey{100, 100, 100, 255};

TEST(Compare, CountsAndPlacesThePixelsBeyondTheTolerance) {
  const Image expected({20, 10}, grey);
  Image actual = expected;
  actual.at(7, 2).r = 101;
  actual.at(3, 4).a = 250;
  actual.at(12, 8).b = 97;
  const Difference exact = compare(expected, actual);
  EXPECT_EQ(exact.to_string(), "3 pixels (1.50%) differ by up to 5 levels, in 10x7 at (3, 2)");
  EXPECT_EQ(std::pair(exact.worst_x, exact.worst_y), std::pair(3, 4));
  EXPECT_TRUE(exact.exceeds({.max_pixels = 2}));
  EXPECT_FALSE(exact.exceeds({.max_pixels = 3}));
  EXPECT_EQ(compare(expected, actual, 3).to_string(), "1 pixel differs by 5 levels, at (3, 4)");
  EXPECT_FALSE(compare(expected, actual, 5).exceeds({}));
}

TEST(Compare, IgnoresHiddenColourButNeverTheSize) {
  EXPECT_EQ(compare(Image({2, 2}, {9, 9, 9, 0}), Image({2, 2})).pixels, 0);
  EXPECT_EQ(compare(Image({2, 2}, {0, 0, 0, 1}), Image({2, 2})).pixels, 4);
  const Difference turned = compare(Image({2, 3}), Image({3, 2}), 255);
  EXPECT_TRUE(turned.exceeds({255, 1000}));
  EXPECT_EQ(turned.to_string(), "the size is 3x2, and was 2x3");
}

TEST(Compare, DrawsBothPicturesAndMarksEvenOneLevel) {
  const Image expected({4, 2}, grey);
  Image actual({3, 3}, grey);
  actual.at(1, 1).g = 101;
  const Image marks = draw_difference(expected, actual);
  ASSERT_EQ(marks.size(), (Size{4, 3}));
  EXPECT_EQ(marks.at(0, 0).r, marks.at(0, 0).b);
  EXPECT_GT(marks.at(1, 1).r - marks.at(1, 1).b, 200);
  EXPECT_EQ(marks.at(3, 0), marks.at(0, 2));
  EXPECT_NE(marks.at(3, 0), marks.at(0, 0));

  const Image sheet = draw_comparison(expected, actual);
  EXPECT_EQ(sheet.at(1, 1), grey);
  EXPECT_EQ(sheet.at(13, 1), actual.at(1, 1));
  EXPECT_EQ(sheet.at(25, 1), marks.at(1, 1));
}

}  // namespace
}  // namespace wobble
