#include <algorithm>
#include <cmath>

#include "assets/font/shaped_text.hpp"
#include "assets/outlines.hpp"
#include "base/byte_order.hpp"
#include "base/files.hpp"
#include "base/random.hpp"
#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

namespace wobble {
namespace {

using namespace testing;
using Align = TextLayout::Align;
using Polygons = std::vector<std::vector<Vec2>>;

constexpr const char* dejavu_path = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
constexpr const char* inter_path = WOBBLE_SOURCE_DIR "/src/assets/font/Inter-Bold.otf";
/// At this size DejaVu's units are pixels.
constexpr TextLayout large{.size = 2048, .align = Align::left};

const Font& dejavu() {
  static const Font font = Font::read(dejavu_path);
  return font;
}

ShapedText shaped(std::string_view text, const Font& font = Font::built_in()) { return {text, font}; }
Polygons polygons_of(std::string_view text, const Font& font = Font::built_in()) {
  return shaped(text, font).polygons(large);
}

/// Each outline's area, which does not depend on where it stands, in the order of the page.
std::vector<long> areas_of(std::string_view text) {
  std::vector<long> areas;
  for (const auto& points : polygons_of(text, dejavu())) areas.push_back(std::lround(signed_area(points) / 10));
  return areas;
}

std::vector<long> areas_of_each(std::initializer_list<std::string_view> letters) {
  std::vector<long> all;
  for (const std::string_view letter : letters) std::ranges::copy(areas_of(letter), std::back_inserter(all));
  return all;
}

TEST(Font, OutlinesAreTheFilesOwn) {
  // DejaVu's I is the rectangle from (201, 0) to (403, 1493), and advances 604.
  const ShapedText letter = shaped("I", dejavu());
  EXPECT_EQ(letter.bounds(large), Aabb::between({201, -746.5}, {403, 746.5}));
  EXPECT_EQ(letter.width(large), 604);
}

TEST(Font, AHoleWindsAgainstItsOutline) {
  for (const Font* font : {&Font::built_in(), &dejavu()}) {
    const Polygons ring = polygons_of("O", *font);
    ASSERT_EQ(ring.size(), 2U);
    EXPECT_LT(signed_area(ring[0]) * signed_area(ring[1]), 0);
  }
}

TEST(Font, TheBuiltInOneCoversEurope) {
  EXPECT_EQ(error_of([] { shaped("Žluťoučký İğ Łęß Tiếng Việt Ωμέγα Щёлк Їґ €±→ “…”\t½"); }), "no error");
}

TEST(Shaping, KernsAndJoins) {
  const auto width = [](std::string_view text) { return shaped(text).width(large); };
  EXPECT_LT(width("AV"), width("A") + width("V") - 100);
  EXPECT_EQ(polygons_of("fi", dejavu()), polygons_of("\ufb01", dejavu()));
  EXPECT_NE(ShapedText("fi", dejavu(), {.ligatures = false}).polygons(large), polygons_of("\ufb01", dejavu()));
  const auto even = [](std::string_view text) {
    return ShapedText(text, Font::built_in(), {.even_digits = true}).width(large);
  };
  EXPECT_EQ(even("11"), even("80"));
}

TEST(Shaping, AMarkStaysWithItsLetter) {
  EXPECT_EQ(polygons_of("e\u0301"), polygons_of("é"));
  // No font has a ready-made x with an acute.
  const TextLayout spaced{.size = 2048, .align = Align::left, .letter_spacing = 500};
  const ShapedText marked = shaped("x\u0301", dejavu());
  EXPECT_EQ(marked.width(spaced), shaped("x", dejavu()).width(large));
  EXPECT_EQ(marked.polygons(spaced), marked.polygons(large));
  EXPECT_LT(marked.bounds(large).min.y, shaped("x", dejavu()).bounds(large).min.y - 300);
}

TEST(Shaping, DirectionsMixInOneLine) {
  EXPECT_EQ(areas_of("ab \u05d0\u05d1 cd"), areas_of_each({"a", "b", "\u05d1", "\u05d0", "c", "d"}));
  // A line that starts from the right keeps its numbers' order, and mirrors its brackets.
  EXPECT_EQ(areas_of("\u05d0 12 \u05d1["), areas_of_each({"]", "\u05d1", "1", "2", "\u05d0"}));
}

TEST(Shaping, ArabicLettersTakeTheirJoinedForms) {
  EXPECT_EQ(areas_of("\u0628\u0628\u0628"), areas_of_each({"\ufe90", "\ufe92", "\ufe91"}));
}

TEST(Layout, AlignsSpacesAndCentresLines) {
  const ShapedText lines = shaped("I\r\nIII\n", dejavu());
  const auto box = [&](Align align) { return lines.bounds({2048, align, 1.5, 100}); };
  constexpr double width = 3 * 604 + 2 * 100;
  constexpr double half_height = (1493 + 1.5 * 2048) / 2;
  EXPECT_EQ(box(Align::left), Aabb::between({201, -half_height}, {width - 201, half_height}));
  EXPECT_EQ(box(Align::centre), box(Align::left).moved({-width / 2}));
  EXPECT_EQ(box(Align::right), box(Align::left).moved({-width}));
}

TEST(Layout, BlankTextHasNoOutline) {
  for (const char* blank : {"", " ", "\n\n", "\u200b"}) EXPECT_EQ(polygons_of(blank), Polygons{});
}

TEST(Shaping, NamesWhatTheFontLacks) {
  EXPECT_TRUE(
      contains(error_of([] { shaped("a 水\n水🙂"); }), "the built-in font has no '水' (U+6C34) or '🙂' (U+1F642);"));
  EXPECT_TRUE(contains(error_of([] { shaped("a\u05b4"); }), "(U+05B4)"));
  EXPECT_TRUE(contains(error_of([] { shaped("一二三四五六七"); }), "or 2 more"));
  EXPECT_TRUE(contains(error_of([] { shaped(std::string(10'001, 'a')); }), "the limit is 10000"));
}

class FontFiles : public ::testing::Test {
 protected:
  std::string complaint(const std::string& bytes, const FontFace& face = {}) const {
    return error_of([&] { shaped("Wobble", Font::read(folder.write("f.ttf", bytes), face)).polygons({}); });
  }

  ScratchFolder folder;
};

/// The font as it must read when it starts `by` bytes into a collection.
std::string shifted(std::string font, std::uint32_t by) {
  for (int table = 0; table < font[5]; ++table) {
    const int field = 12 + 16 * table + 8;
    std::uint32_t offset = 0;
    for (const unsigned char byte : font.substr(field, 4)) offset = offset << 8 | byte;
    font.replace(field, 4, big_endian(offset + by));
  }
  return font;
}

TEST_F(FontFiles, ACollectionHoldsSeveralFaces) {
  const std::string first = read_file(inter_path);
  const auto second_at = static_cast<std::uint32_t>(20 + first.size());
  const std::string both = "ttcf" + big_endian(0x10000) + big_endian(2) + big_endian(20) + big_endian(second_at) +
                           shifted(first, 20) + shifted(read_file(dejavu_path), second_at);
  const auto path = folder.write("both.ttc", both);
  EXPECT_EQ(polygons_of("Wave", Font::read(path)), polygons_of("Wave"));
  EXPECT_EQ(polygons_of("Wave", Font::read(path, {.index = 1})), polygons_of("Wave", dejavu()));
  EXPECT_TRUE(contains(complaint(both, {.index = 2}), "holds 2 faces"));
}

TEST_F(FontFiles, EachFaultIsNamed) {
  const std::string good = read_file(inter_path);
  const auto renamed = [&](std::string_view table) { return std::string(good).replace(good.find(table), 4, "zzzz"); };
  EXPECT_TRUE(contains(complaint(""), "f.ttf' is not TrueType or OpenType"));
  EXPECT_TRUE(contains(complaint("wOF2...."), "WOFF"));
  EXPECT_TRUE(contains(complaint(good.substr(0, good.size() - 100)), "is damaged: it is cut short"));
  EXPECT_TRUE(contains(complaint(renamed("hmtx")), "no 'hmtx' table"));
  EXPECT_TRUE(contains(complaint(renamed("CFF ")), "holds no outlines"));
  EXPECT_TRUE(contains(complaint(good.substr(0, 400) + std::string(good.size(), '\0')), "is damaged"));
  EXPECT_TRUE(contains(complaint(good, {.weight = 300}), "only one weight"));
}

TEST_F(FontFiles, ACutIsNoticedAnywhere) {
  const std::string good = read_file(dejavu_path);
  const PackedNumbers numbers{good};
  for (std::uint32_t table = 0; table < numbers.at(4, 2); ++table) {
    const std::uint32_t start = numbers.at(12 + 16 * table + 8, 4);
    for (const std::uint32_t length : {12 + 16 * table, start - 1, start, start + 1}) {
      EXPECT_TRUE(contains(complaint(good.substr(0, length)), "is cut short")) << length;
    }
  }
}

TEST_F(FontFiles, RandomDamageIsDrawnOrRefused) {
  const std::string good = read_file(inter_path);
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    std::string bytes = good;
    for (int flip = 0; flip < 8; ++flip) {
      const int at = random.below(trial % 2 == 0 ? 600 : static_cast<int>(bytes.size()));
      bytes[at] = static_cast<char>(random.below(256));
    }
    const std::string outcome = complaint(bytes);
    EXPECT_TRUE(outcome == "no error" || outcome.starts_with("the font '")) << outcome;
  }
}

}  // namespace
}  // namespace wobble
