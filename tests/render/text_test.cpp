#include "render/packing.hpp"
#include "support/pictures.hpp"

namespace wobble {
namespace {

using namespace testing;

/// DejaVu's I is a rectangle of 202 x 1493 units, in an em of 2048 and the middle of its advance.
std::string letter_i(const std::string& keys, const std::string& settings = "", const std::string& others = "") {
  return "{size: [320, 180], background: black, " + settings +
         " objects: [{type: text, text: I, font: /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf, font_size: 102.4, " +
         keys + "}, " + others + "]}";
}
constexpr Vec2 stem{10.1, 74.65};

TEST(Text, IsCentredOnItsPositionAndTurns) {
  const Blob ink = blob_of(picture_of(letter_i("position: [100.3, 80.6], angle: 30")));
  EXPECT_NEAR(ink.area, stem.x * stem.y, 1);
  EXPECT_TRUE(near(ink.centre, {100.3, 80.6}, 0.02));
  EXPECT_NEAR(ink.degrees, -60, 0.1);
}

TEST(Text, AStrokeSurroundsTheLettersAndAGradientSpansThem) {
  const Image outlined = picture_of(letter_i("fill: red, stroke: blue, stroke_width: 8, position: [160.05, 90]"));
  EXPECT_NEAR(blob_of(outlined).area, stem.x * stem.y, 1);
  EXPECT_NEAR(blob_of(outlined, &Pixel::b).area, 8 * (stem.x + stem.y) + 16 * 3.1416, 2);
  const Image shaded = picture_of(letter_i("fill: {gradient: [red, blue]}"));
  EXPECT_NEAR(shaded.at(160, 53).r, 255, 4);
  EXPECT_NEAR(shaded.at(160, 126).b, 255, 4);
}

TEST(Text, AJoinedScriptStaysJoinedAndItsOutlineHasNoInnerLines) {
  const auto word = [](const std::string& keys) {
    return picture_of(
        "{size: [320, 180], background: black, objects: [{type: text, text: سلسل, font_size: 80, "
        "font: /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf, " +
        keys + "}]}");
  };
  const Image filled = word("fill: white");
  EXPECT_EQ(word("letter_spacing: 8"), filled);
  const Image hollow = word("fill: none, stroke: white, stroke_width: 1");
  int deep = 0;
  for (int y = 2; y < 178; ++y) {
    for (int x = 2; x < 318; ++x) {
      bool is_deep = true;
      for (int near = 0; near < 25; ++near) is_deep = is_deep && filled.at(x + near % 5 - 2, y + near / 5 - 2).r == 255;
      deep += is_deep ? 1 : 0;
      ASSERT_TRUE(!is_deep || hollow.at(x, y).r == 0) << x << ", " << y;
    }
  }
  EXPECT_GT(deep, 100);
}

TEST(Text, ATranslucentFillShowsNoStrokeThroughIt) {
  const std::string stroked = "stroke: blue, stroke_width: 8, position: [160.05, 90], ";
  const double outer_half = 8 * (stem.x + stem.y) + 16 * 3.1416;
  // The fill tints the pixels that the edge runs through, which costs a little blue.
  EXPECT_NEAR(blob_of(picture_of(letter_i(stroked + "fill: '#f008'")), &Pixel::b).area, outer_half, 8);
  EXPECT_NEAR(blob_of(picture_of(letter_i(stroked + "fill: none")), &Pixel::b).area, 2 * outer_half - 64 - 16 * 3.1416,
              3);
  // The built-in font's contours go round the other way, and these two letters overlap.
  const auto blue = [](const std::string& fill) {
    return blob_of(picture_of("{size: [320, 180], background: black, objects: [{type: text, text: ll, font_size: 150, "
                              "letter_spacing: -30, stroke: blue, stroke_width: 30, fill: '" +
                              fill + "'}]}"),
                   &Pixel::b)
        .area;
  };
  EXPECT_NEAR(blue("#f008"), blue("#f00"), 80);
}

TEST(Text, AGelsLinesAreSpacedAndAligned) {
  const auto ink = [](const std::string& keys) {
    return blob_of(
        picture_of("{size: [320, 180], background: black, objects: [{type: gel, motion: none, fill: red, gloss: 0, "
                   "spacing: 4, shape: {text: \"llll\\nl\", font_size: 60, " +
                   keys + "}}]}"));
  };
  EXPECT_LT(ink("align: left").centre.x, 157);
  EXPECT_GT(ink("align: right").centre.x, 163);
  // Four of the five letters are in the upper line, and each line moves by 15.
  EXPECT_NEAR(ink("line_spacing: 1").centre.y - ink("line_spacing: 1.5").centre.y, 15 * 3 / 5.0, 0.5);
  EXPECT_TRUE(contains(mistakes_in(letter_i("size: 9")), "did you mean 'font_size'?"));
}

TEST(Text, FollowsAndTouchesNothing) {
  Playback playback(letter_i("position: {follow: b}", "world: {bounds: none},",
                             "{type: ball, name: b, position: [50, 0], visible: false}"));
  EXPECT_TRUE(near(blob_of(picture_of(playback.at(0.4))).centre, {50, 78.4}, 0.02));
}

TEST(Text, In3DIsACaptionOrALabel) {
  const std::string settings =
      "dimensions: 3, floor: none, camera: {position: [0, 0, 900], target: [0, 0, 0], fov: 90},";
  const auto ink = [&](const std::string& keys) {
    return blob_of(picture_of(letter_i(keys, settings, "{type: box, fill: black, gloss: 0, position: [0, 0, 400]}")));
  };
  EXPECT_TRUE(near(ink("").centre, {160, 90}, 0.02));
  EXPECT_TRUE(near(ink("position: {keys: [{time: 0, value: [40, 50]}]}").centre, {40, 50}, 0.02));
  EXPECT_TRUE(near(ink("position: [500, 200, 0]").centre, {210, 70}, 0.02));
  EXPECT_NEAR(ink("position: [500, 200, 0]").area, stem.x * stem.y, 1);
  EXPECT_EQ(ink("position: [0, 0, 1000]").area, 0);
  EXPECT_TRUE(near(ink("fill: blue, shadow: {offset: [30, 0], blur: 0, fill: red}").centre, {190, 90}, 0.02));
  EXPECT_TRUE(contains(mistakes_in(letter_i("trail: 1", settings)), "three numbers"));
}

TEST(Text, MistakesPointAtTheirKey) {
  EXPECT_TRUE(
      contains(mistakes_in("objects:\n- type: text\n  text: 水"), "s.yaml:3:3: error: the built-in font has no"));
  EXPECT_TRUE(contains(mistakes_in("objects: [{type: text, text: a, font: Arial}]"),
                       "1:39: error: there is no font file 'Arial'"));
}

TEST(Text, ExtremeValuesDraw) {
  for (const std::string keys : {"font_size: 0", "font_size: 1e-300", "font_size: 1e9", "letter_spacing: -1e9"}) {
    const std::string scene =
        "{size: [64, 36], objects: [{type: text, text: \"Bob\\n8\", stroke: red, fill: {gradient: [red, blue]}, " +
        keys + "}]}";
    EXPECT_TRUE(picture_of(scene).opaque()) << keys;
  }
}

TEST(Packing, KeepsRectanglesApartInLittleRoom) {
  std::vector<Size> sizes;
  double area = 0;
  for (int i = 0; i < 200; ++i) {
    sizes.push_back({10 + i * 37 % 71, 10 + i * 53 % 59});
    area += (sizes.back().width + 3) * (sizes.back().height + 3);
  }
  const Packing packing = *pack_rectangles(sizes, 3);
  EXPECT_LT(packing.sheet.pixel_count(), 1.2 * area);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const PixelBox box = packing.boxes[i];
    const PixelBox padded{box.left - 3, box.top - 3, box.right + 3, box.bottom + 3};
    EXPECT_EQ((Size{box.width(), box.height()}), sizes[i]);
    EXPECT_EQ(padded.within(PixelBox::whole(packing.sheet)), padded);
    for (std::size_t j = 0; j < i; ++j) EXPECT_TRUE(padded.within(packing.boxes[j]).empty());
  }
  EXPECT_TRUE(pack_rectangles(std::vector<Size>{{Size::max_side, 1}}, 0));
  EXPECT_FALSE(pack_rectangles(std::vector<Size>{{Size::max_side, 1}}, 1));
  EXPECT_FALSE(pack_rectangles(std::vector<Size>(2, {9000, 9000}), 0));
}

}  // namespace
}  // namespace wobble
