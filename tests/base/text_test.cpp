#include "base/text.hpp"

#include "base/byte_order.hpp"
#include "base/colour.hpp"
#include "base/encoding.hpp"
#include "base/random.hpp"
#include "support/checks.hpp"

namespace wobble {
namespace {

using namespace std::string_literals;
using testing::contains;
using testing::error_of;

TEST(Text, NumbersAreDecimalAndFinite) {
  EXPECT_EQ(parse_number("010"), 10);
  EXPECT_EQ(parse_number(" +1.5e1 "), 15);
  EXPECT_EQ(parse_number("-.5"), -0.5);
  for (const char* bad : {"", "nan", "inf", ".inf", "1e999", "0x10", "1_000", "1,5", "+-1", "3px"}) {
    EXPECT_FALSE(parse_number(bad)) << bad;
  }
}

TEST(PackedNumbers, AreReadInEitherOrderAndAsZeroPastTheEnd) {
  const std::string bytes = big_endian(0x80c1e2f3);
  EXPECT_EQ(bytes, "\x80\xc1\xe2\xf3");
  EXPECT_EQ(read_big_endian(bytes), 0x80c1e2f3);
  EXPECT_EQ((PackedNumbers{bytes, std::endian::little}.at(1, 2)), 0xe2c1);
  EXPECT_EQ(PackedNumbers{bytes}.at(3, 2), 0xf300);
  EXPECT_EQ(PackedNumbers{bytes}.at(99, 4), 0);
}

TEST(Text, SuggestsOnlyWordsThatAreClose) {
  const std::vector<std::string_view> known{"radius", "recover", "end"};
  EXPECT_EQ(nearest_word("RADUIS", known), "radius");
  EXPECT_FALSE(nearest_word("colour", known));
}

TEST(Text, QuotingKeepsAMessageOnOneLine) {
  EXPECT_EQ(quote("a\nb\x1b[2J"), "'a\\nb\\x1b[2J'");
  EXPECT_LT(quote(std::string(9000, 'x')).size(), 300);
}

TEST(Encoding, EveryWayOfSavingGivesTheSameText) {
  for (const std::string& bytes : {"é\n😀"s, "\xef\xbb\xbfé\r\n😀"s, "é\r😀"s,
                                   "\xff\xfe\xe9\0\r\0\n\0\x3d\xd8\x00\xde"s, "\0\xe9\0\n\xd8\x3d\xde\x00"s}) {
    EXPECT_EQ(decode_text(bytes), "é\n😀");
  }
  EXPECT_EQ(decode_text("Gel\xe9 \x80"), "Gelé €");
  EXPECT_EQ(decode_text("Gelé \xe2\x80 \xed\xa0\x80 \x81\xc3"), "Gelé â€ í\u00a0€ \ufffdÃ");
  EXPECT_EQ(decode_text("\xff\xfe\x3d\xd8x\0\n"s), "\ufffdx");
  EXPECT_EQ(decode_text("\ufeffone\r\n\ufefftwo\ufeff"), "one\ntwo\ufeff");
}

TEST(Encoding, AnyBytesBecomeTextThatNeedsNoMoreDecoding) {
  Random random(3);
  for (int round = 0; round < 3000; ++round) {
    std::string bytes = "ab";
    for (int i = random.below(12); i > 0; --i) bytes += static_cast<char>(255 - random.below(140));
    const std::string text = decode_text(bytes);
    ASSERT_EQ(decode_text(text), text);
  }
}

TEST(Colour, EverySpellingMeansTheSame) {
  for (const char* text : {"#f00", "#FF0000", "#f00f", "#ff0000ff", "Red", "rgb(255, 0, 0)", "RGB(100% 0% 0% / 1)",
                           "rgba(255,0,0,100%)", "hsl(0, 100%, 50%)", "hsl(-360deg 100% 50%)"}) {
    EXPECT_EQ(parse_colour(text), Colour::hex(0xff0000)) << text;
  }
  EXPECT_EQ(parse_colour("rebeccapurple"), Colour::hex(0x663399));
  EXPECT_EQ(parse_colour("hsla(210, 100%, 50%, 0.25)"), (Colour{0, 0.5, 1, 0.25}));
}

TEST(Colour, MistakesNameTheCure) {
  EXPECT_TRUE(contains(error_of([] { parse_colour("tomatoe"); }), "'tomato'"));
  EXPECT_TRUE(contains(error_of([] { parse_colour("ff8000"); }), "\"#ff8000\""));
  EXPECT_TRUE(contains(error_of([] { parse_colour("#ff800"); }), "hexadecimal digits"));
  EXPECT_TRUE(contains(error_of([] { parse_colour("rgb(300, 0, 0)"); }), "0 to 255"));
  EXPECT_TRUE(contains(error_of([] { parse_colour("rgb(255"); }), "quotes"));
}

TEST(Colour, DamagedTextIsRefusedOrInRange) {
  Random random(4);
  const std::string letters = "rgbhsla(),/% #0159.-ef";
  for (int round = 0; round < 3000; ++round) {
    std::string text = std::vector{"rgba(1, 2, 3, .5)", "hsl(10 20% 30%)", "#12345678"}[random.below(3)];
    const int at = random.below(static_cast<int>(text.size()));
    text[at] = letters[random.below(static_cast<int>(letters.size()))];
    error_of([&] {
      const Colour c = parse_colour(text);
      for (const double channel : {c.r, c.g, c.b, c.a}) ASSERT_TRUE(channel >= 0 && channel <= 1) << text;
    });
  }
}

TEST(Colour, FadingToTransparentKeepsTheHue) {
  EXPECT_EQ(mix(Colour{1, 0.5, 0}, colours::transparent, 0.75), (Colour{1, 0.5, 0, 0.25}));
}

}  // namespace
}  // namespace wobble
