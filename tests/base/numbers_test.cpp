#include <cmath>

#include "base/affine.hpp"
#include "base/frame_rate.hpp"
#include "base/random.hpp"
#include "base/rational.hpp"
#include "base/rotation.hpp"
#include "support/checks.hpp"

namespace wobble {
namespace {

TEST(Math, AgreesWithLibmToTheLastPlaces) {
  Random random(1);
  for (int i = 0; i < 20'000; ++i) {
    const Angle angle{random.between(-720, 720)};
    ASSERT_NEAR(sin(angle), std::sin(angle.radians()), 3e-15);
    ASSERT_NEAR(cos(angle), std::cos(angle.radians()), 3e-15);
    const Vec2 v{random.between(-9, 9), random.between(-9, 9)};
    ASSERT_NEAR(angle_of(v).radians(), std::atan2(v.y, v.x), 2e-15);
    const double x = random.between(-50, 50);
    ASSERT_NEAR(exponential(x) / std::exp(x), 1, 1e-15);
    ASSERT_NEAR(logarithm(std::exp(x)), x, 2e-14);
    ASSERT_NEAR(arc_cosine(x / 50).radians(), std::acos(x / 50), 2e-15);
  }
}

TEST(Math, RightAnglesAreExactHoweverLarge) {
  EXPECT_EQ(direction({90}), (Vec2{0, 1}));
  EXPECT_EQ(direction({-180}), (Vec2{-1, 0}));
  EXPECT_EQ(direction({360e12 + 270}), (Vec2{0, -1}));
  EXPECT_EQ(angle_of({-3, 3}).degrees, 135);
  EXPECT_EQ(power(0.6, 0), 1);
  EXPECT_EQ(power(0, 2), 0);
}

TEST(Transforms, ComposeAndInvert) {
  const Affine m = Affine::translation({10, 0}) * Affine::rotation(Angle{90}) * Affine::scaling(2, 3);
  EXPECT_EQ((m * Vec2{1, 1}), (Vec2{7, 2}));
  EXPECT_TRUE(testing::near(to_vec3(m.inverse() * Vec2{7, 2}), {1, 1}));

  const Rotation turn = Rotation::about({0, 0, 1}, {90}) * Rotation::about({1, 0, 0}, {90});
  EXPECT_TRUE(testing::near(turn * Vec3{0, 0, 1}, {1, 0, 0}));
  EXPECT_TRUE(testing::near(turn.inverse() * Vec3{1, 0, 0}, {0, 0, 1}));
}

TEST(Rational, ReadsDecimalsExactly) {
  EXPECT_EQ((*Rational::parse("0.1") * 30).ceil(), 3);
  EXPECT_EQ(Rational::parse("-1.25e-2"), Rational(-1, 80));
  EXPECT_EQ(Rational::parse("30000 / 1001"), Rational(30000, 1001));
  EXPECT_EQ(Rational::parse("0." + std::string(44, '0') + "1e46"), Rational(10));
  EXPECT_EQ(Rational(-7, 2).floor(), -4);
  EXPECT_EQ(Rational(7, -2).ceil(), -3);
  for (const char* bad : {"", "1/0", "1/2/3", "nan", "1e99", "0x10", "1,5"}) EXPECT_FALSE(Rational::parse(bad)) << bad;
}

TEST(Rational, RoundsWhatIsTooFineInsteadOfOverflowing) {
  const Rational third = *Rational::parse("0.33333333333333333333333");
  EXPECT_NEAR((third * third * Rational(30000, 1001) + third).to_double(), 30000 / 9009.0 + 1 / 3.0, 1e-12);
}

TEST(Rational, HalvesRoundUp) {
  EXPECT_EQ(nearest_whole({5, 2}), 3);
  EXPECT_EQ(nearest_whole({-5, 2}), -2);
  EXPECT_EQ(nearest_whole({-8, 3}), -3);
}

TEST(FrameRate, KnowsTheNtscRatesByTheirRoundedNames) {
  EXPECT_EQ(parse_frame_rate("23.976"), Rational(24000, 1001));
  EXPECT_EQ(parse_frame_rate("29.97"), Rational(30000, 1001));
  EXPECT_EQ(parse_frame_rate("59.94"), Rational(60000, 1001));
  EXPECT_EQ(parse_frame_rate("2997/100"), Rational(2997, 100));
  EXPECT_EQ(parse_frame_rate("12.5"), Rational(25, 2));
  EXPECT_FALSE(parse_frame_rate("0"));
}

TEST(Random, IsSplitMix64) {
  Random random(1234567);
  EXPECT_EQ(random.bits(), 6457827717110365317U);
  EXPECT_EQ(random.bits(), 3203168211198807973U);
}

TEST(Random, ForksAreIndependentAndEven) {
  const Random parent(5);
  EXPECT_NE(parent.fork("a").bits(), parent.fork("b").bits());
  std::vector<int> counts(6);
  for (std::uint64_t item = 0; item < 60'000; ++item) ++counts.at(parent.fork(item).below(6));
  for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
}

}  // namespace
}  // namespace wobble
