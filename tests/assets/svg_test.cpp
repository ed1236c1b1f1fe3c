#include "assets/svg/svg.hpp"

#include <fmt/core.h>

#include "assets/decal.hpp"
#include "assets/svg/path_data.hpp"
#include "base/files.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "support/checks.hpp"
#include "support/program.hpp"

namespace wobble {
namespace {

using namespace testing;

DecodedArtwork svg_of(const std::string& body, const std::string& prologue = "") {
  return parse_svg(prologue + "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>\n" + body + "</svg>",
                   "a.svg");
}

Image drawn(const Artwork& artwork) {
  return picture_within({{}, to_vec3(artwork.size)}, {100, 100}, [&](Canvas canvas) { artwork.root.draw(canvas); });
}

Pixel pixel_in(const std::string& body, int x = 50, int y = 50) {
  const DecodedArtwork decoded = svg_of(body);
  EXPECT_TRUE(decoded.warnings.empty()) << decoded.warnings.front();
  return drawn(decoded.artwork).at(x, y);
}

TEST(Svg, ShapesStrokesAndClipsPaintTheAreasOfGeometry) {
  const std::string line = "<path d='M20 50H80' stroke='red' stroke-width='10' ";
  const std::string corner = "<path d='M20 20H80V80' fill='none' stroke='red' stroke-width='10' ";
  const std::string nested = "<path d='M10 10h80v80h-80zm20 20h40v40h-40z' ";
  for (const auto& [body, area] : std::vector<std::pair<std::string, double>>{
           {"<rect x='10' y='10%' width='0.5in' height='30pt'/>", 48 * 40},
           {"<rect width='60' height='40' rx='10'/>", 2400 - (4 - pi) * 100},
           {"<circle cx='50' cy='50' r='30'/>", 900 * pi},
           {"<circle r='30'/>", 900 * pi / 4},
           {"<ellipse rx='30' ry='10' transform='translate(50 50)rotate(30)skewX(20)scale(1,2)'/>", 600 * pi},
           {"<path d='M-1e9 10.3H1e9V20H-1e9z'/>", 970},
           {"<polygon points='0,0 80,0 0,50'/>", 2000},
           {"<path d='M10 50a40 40 0 0180 0'/>", 800 * pi},
           {"<path d='M10 50A1 1 0 0 0 90 50'/>", 800 * pi},
           {"<path d='M50 50v-30a30 30 0 1 0 30 30z'/>", 675 * pi},
           {"<path d='M0 50q25-60 50 0t50 0'/>", 2 * 50 * 30 * 2.0 / 3},
           {"<path d='M0 50c0-40 50-40 50 0s50 40 50 0'/>", 2 * 0.6 * 50 * 40},
           {nested + "/>", 6400},
           {nested + "fill-rule='evenodd'/>", 4800},
           {line + "/>", 600},
           {line + "stroke-linecap='square'/>", 700},
           {line + "stroke-linecap='round'/>", 600 + 25 * pi},
           {line + "stroke-dasharray='15 5'/>", 450},
           {line + "stroke-dasharray='1' pathLength='2'/>", 300},
           {corner + "/>", 1200},
           {corner + "stroke-linejoin='bevel'/>", 1187.5},
           {corner + "stroke-miterlimit='1.2'/>", 1187.5},
           {"<defs><rect id='r' width='10' height='10'/></defs><use href='#r' x='5'/><use xlink:href='#r' y='20'/>",
            200},
           {"<symbol id='s' viewBox='0 0 1 1'><rect width='9' height='9'/></symbol><use href='#s' width='20' "
            "height='20'/>",
            400},
           {"<clipPath id='c'><rect width='20' height='20'/><rect x='10' width='20' height='20'/></clipPath>"
            "<rect width='99' height='10' clip-path='url(#c)'/>",
            300},
           {"<mask id='m'><rect width='50' height='50' fill='white'/><rect width='10' height='10'/></mask>"
            "<rect width='99' height='99' mask='url(#m)'/>",
            2400},
           {"<rect width='9' height='9'/><g display='none'><text/><rect width='50' height='50'/></g>", 81},
       }) {
    const auto [artwork, warnings] = svg_of(body);
    EXPECT_TRUE(warnings.empty()) << body;
    EXPECT_NEAR(artwork.root.silhouette(1e-3).area(), area, 0.5) << body;
    double painted = 0;
    const Image image = drawn(artwork);
    for (const Pixel pixel : image.pixels()) painted += pixel.a / 255.0;
    EXPECT_NEAR(painted, area, 1 + area / 300) << body;
  }
}

TEST(Svg, PathDataMayLeaveOutWhatItCan) {
  const svg::PathData data = svg::parse_path_data("m1-2.5.5 1e1,+3 4zl1 1 X 3");
  EXPECT_TRUE(std::ranges::equal(data.path.points().first(3), std::vector<Vec2>{{1, -2.5}, {1.5, 7.5}, {4.5, 11.5}}));
  EXPECT_EQ(data.path.points().back(), (Vec2{2, -1.5}));
  EXPECT_EQ(data.fault, "X 3");
}

TEST(Svg, ItsSizeIsThatOfItsViewBoxOrElseAsStated) {
  const auto size_of = [](const std::string& keys) {
    return parse_svg("<svg " + keys + "><rect x='5' width='30' height='20'/></svg>", "a.svg").artwork.size;
  };
  EXPECT_EQ(size_of("width='10mm' height='5mm' viewBox='-5 -5 80 40'"), (Vec2{80, 40}));
  EXPECT_EQ(size_of("width='1in' height='12pt'"), (Vec2{96, 16}));
  EXPECT_EQ(size_of(""), (Vec2{30, 20}));
}

TEST(Svg, StylesCascadeAsInCss) {
  constexpr Pixel lime{0, 255, 0, 255};
  const std::string rect = "<rect id='r' class='a b' width='100' height='100' ";
  for (const std::string& body : {
           "<g fill='lime'>" + rect + "/></g>",
           "<style>.b{fill:lime}</style>" + rect + "fill='red'/>",
           "<style>#r{fill:lime} rect.a.b{fill:red}</style>" + rect + "/>",
           "<style><![CDATA[.a{fill:red} /* later */ .x,.b{fill:lime}]]></style>" + rect + "/>",
           "<style>svg > rect{fill:red} g rect{fill:lime}</style><g><a>" + rect + "/></a></g>",
           "<style>#r{fill:red}</style>" + rect + "style='fill: lime'/>",
           "<style>*{fill:lime!important}</style>" + rect + "style='fill:red'/>",
           "<g color='lime'>" + rect + "fill='currentColor'/></g>",
           rect + "fill='red' style='fill:#0f0;fill:color(display-p3 0.46 0.99 0.3);fill-opacity:1;'/>",
       }) {
    EXPECT_EQ(pixel_in(body), lime) << body;
  }
  EXPECT_EQ(drawn(svg_of(rect + "style='&st;'/>", "<!DOCTYPE svg [<!ENTITY st 'fill:lime'>]>").artwork).at(9, 9), lime);
}

TEST(Svg, AGroupFadesAsOne) {
  const Pixel pixel =
      pixel_in("<g opacity='.5'><rect width='99' height='99' fill='red'/><circle r='99' fill='blue'/></g>");
  EXPECT_EQ(pixel.r, 0);
  EXPECT_NEAR(pixel.a, 128, 1);
}

TEST(Svg, GradientsRunAsTheirGeometrySays) {
  const auto red_at = [](const std::string& kind, const std::string& keys, int x) {
    return pixel_in(
               fmt::format("<linearGradient id='stops'><stop/><stop offset='100%' stop-color='red'/></linearGradient>"
                           "<{}Gradient id='g' href='#stops' {}/><rect width='100' height='100' fill='url(#g)'/>",
                           kind, keys),
               x)
        .r;
  };
  EXPECT_NEAR(red_at("linear", "", 25), 255 * 0.255, 1.5);
  EXPECT_NEAR(red_at("linear", "gradientUnits='userSpaceOnUse' x1='20' x2='40'", 25), 255 * 0.275, 1.5);
  EXPECT_NEAR(red_at("linear", "x2='.2' spreadMethod='repeat'", 25), 255 * 0.275, 1.5);
  EXPECT_NEAR(red_at("linear", "x2='.2' spreadMethod='reflect'", 25), 255 * 0.725, 1.5);
  EXPECT_NEAR(red_at("linear", "gradientTransform='rotate(90)'", 25), 255 * 0.505, 1.5);
  EXPECT_NEAR(red_at("radial", "", 75), 255 * 0.51, 1.5);
  EXPECT_NEAR(red_at("radial", "fx='.2'", 75), 255 * 55.5 / 80, 1.5);
  EXPECT_NEAR(red_at("radial", "fx='.2'", 9), 255 * 10.5 / 20, 1.5);
}

TEST(Svg, WhatIsNotDrawnIsNamedWithItsCure) {
  const std::string rect = "<rect width='9' height='9' ";
  for (const auto& [body, message] : std::vector<std::pair<std::string, std::string>>{
           {"<text id='t'>a</text><text/>",
            "a.svg:2: <text id='t'>, like 1 more, is live text, which is not drawn; conv"},
           {"\n" + rect + "filter='url(#f)'/>", "a.svg:3: <rect> is drawn without its filter; expand"},
           {"<pattern id='p'/>" + rect + "fill='url(#p)'/>", "is painted with a 'pattern'"},
           {rect + "fill='url(#none)'/>", "names '#none', which is not in the file"},
           {rect + "fill='redd'/>", "has the fill 'redd'"},
           {fmt::format("<mask id='m'>{0}fill='gray'/></mask>{0}mask='url(#m)'/>", rect), "<mask id='m'> is soft"},
           {"<path d='M0 0H9V9 L'/>", "is drawn only as far as 'L'"},
           {"<image href='other.png'/>", "never makes wobble read another file"},
           {"<use href='other.svg#a'/>", "never makes wobble read another file"},
           {"<style>@import 'other.css';</style>", "which is passed over"},
       }) {
    const std::vector<std::string> warnings = svg_of(body).warnings;
    ASSERT_EQ(warnings.size(), 1U) << body;
    EXPECT_TRUE(contains(warnings[0], message));
  }
}

TEST(Svg, WhatWouldGrowWithoutBoundsIsRefused) {
  std::string copies = "<g id='a0'/>";
  std::string entities = "<!DOCTYPE svg [<!ENTITY a0 'ha'>";
  for (int i = 1; i < 30; ++i) {
    copies += fmt::format("<g id='a{0}'><use href='#a{1}'/><use href='#a{1}'/></g>", i, i - 1);
    entities += fmt::format("<!ENTITY a{0} '&a{1};&a{1};'>", i, i - 1);
  }
  const auto refusal = [](const std::string& body, const std::string& prologue = "") {
    return error_of([&] { svg_of(body, prologue); });
  };
  EXPECT_TRUE(contains(refusal(copies), "past 100000 elements"));
  EXPECT_TRUE(contains(refusal("&a29;", entities + "]>"), "a.svg: its entities grow past"));
  EXPECT_TRUE(contains(refusal("&x;", "<!DOCTYPE svg [<!ENTITY x SYSTEM 'other'>]>"), "stands for another file"));
  EXPECT_TRUE(contains(refusal("<g id='a'><use href='#a'/></g>"), "refers to itself"));
  EXPECT_TRUE(contains(refusal("<path d='M0 0H99' stroke='red' stroke-dasharray='1e-7'/>"), "past 64 MB"));
  EXPECT_TRUE(contains(refusal("<g>"), "a.svg:2: this is not valid XML"));
}

TEST(Svg, DamagedFilesAreDrawnOrRefused) {
  const std::string whole = read_file(project_folder() / "tests/assets/svg/features.svg");
  EXPECT_TRUE(parse_svg(whole, "a.svg").warnings.empty());
  expect_same_everywhere([&] { return drawn(parse_svg(whole, "a.svg").artwork); });
  Random random(5);
  constexpr std::string_view letters = "0199e-. ,%#azMc";
  for (int round = 0; round < 200; ++round) {
    std::string text = whole;
    for (int i = 0; i < 1 + round % 5; ++i)
      text[random.below(static_cast<int>(text.size()))] = letters[random.below(letters.size())];
    const std::string error = error_of([&] {
      const Artwork artwork = parse_svg(text, "a.svg").artwork;
      drawn(artwork);
      EXPECT_GE(artwork.root.silhouette(0.1).area(), 0);
    });
    EXPECT_TRUE(error == "no error" || error.starts_with("a.svg")) << error;
  }
}

}  // namespace
}  // namespace wobble
