// SVG files and solids in pictures.
#include <fmt/core.h>

#include "support/pictures.hpp"
#include "support/program.hpp"
#include "support/scratch_folder.hpp"

namespace wobble {
namespace {

using namespace testing;

class ArtworkLook : public ::testing::Test {
 protected:
  /// In a view box of 100 by 60: a flag of 80 by 20 that is red and then blue, and a green bar below it.
  std::string file() const {
    return folder_
        .write("flag.svg",
               "<svg viewBox='100 0 100 60'><rect x='110' y='10' width='80' height='20' fill='red'/><rect x='150' "
               "y='10' width='40' height='20' fill='blue'/><rect x='110' y='31' width='80' height='9' "
               "fill='lime'/></svg>")
        .string();
  }

  static std::string scene_of(const std::string& object, const std::string& settings = "") {
    return fmt::format("{{size: [100, 60], background: black, {} objects: [{{{}}}]}}", settings, object);
  }

 private:
  ScratchFolder folder_;
};

TEST_F(ArtworkLook, AnSvgIsSharpAtAnyScaleWhateverCarriesIt) {
  const std::string shape = "shape: {svg: " + file();
  for (const std::string& object :
       {"type: solid, " + shape + "}", "type: solid, motion: none, " + shape + "}",
        "type: solid, " + shape + ", pieces: islands}", "type: solid, " + shape + ", pieces: paths}",
        "type: solid, shape: {mask: " + file() + "}", "type: gel, " + shape + "}",
        "type: gel, " + shape + ", pieces: paths}", "type: box, size: [100, 60], fill: " + file()}) {
    const Image picture = picture_of(Playback(scene_of(object)), 8);
    EXPECT_EQ(picture.at(79, 100), (Pixel{0, 0, 0, 255})) << object;
    EXPECT_EQ(picture.at(80, 100), (Pixel{255, 0, 0, 255})) << object;
    EXPECT_EQ(picture.at(399, 239), (Pixel{255, 0, 0, 255})) << object;
    EXPECT_EQ(picture.at(400, 239), (Pixel{0, 0, 255, 255})) << object;
    EXPECT_NEAR(blob_of(picture, &Pixel::g).area, 64 * 720, 1) << object;
  }
}

TEST_F(ArtworkLook, AFillReplacesItsColoursAndSizeScalesIt) {
  for (const std::string kind : {"solid", "gel"}) {
    const Blob ink =
        blob_of(picture_of(scene_of("type: " + kind + ", fill: red, size: 50, shape: {svg: " + file() + "}")));
    EXPECT_NEAR(ink.area, (1600 + 720) / 4.0, 6);
    EXPECT_TRUE(near(ink.centre, {50, 30 + (1600 * -10 + 720 * 5.5) / 2320 / 2}, 0.05));
  }
}

TEST_F(ArtworkLook, ARuleMayGiveItAFill) {
  Playback playback(scene_of("type: solid, name: s, motion: none, shape: {svg: " + file() + "}",
                             "rules: [{when: {time: 0.1}, do: {set: s.fill, value: red}}],"));
  EXPECT_NEAR(blob_of(picture_of(playback.at(0.2))).area, 1600 + 720, 6);
}

TEST_F(ArtworkLook, ABentGelKeepsItsColoursToItsEdge) {
  Playback playback(scene_of("type: gel, pin: left, spacing: 5, stiffness: 3, shape: {svg: " + file() + "}"));
  const Image picture = picture_of(playback.at(0.15), 4);
  EXPECT_GT(blob_of(picture, &Pixel::b).centre.y, 4 * 22);
  EXPECT_NEAR(blob_of(picture, &Pixel::b).area, 16 * 800, 100);
  EXPECT_NEAR(blob_of(picture, &Pixel::r).area, 16 * 800, 100);
  EXPECT_NEAR(blob_of(picture, &Pixel::g).area, 16 * 720, 100);
}

TEST_F(ArtworkLook, APieceThatHasNotStartedIsNotDrawn) {
  for (const std::string kind : {"solid", "gel"}) {
    Playback playback(
        scene_of("type: " + kind + ", motion: static, stagger: 1, shape: {pieces: islands, svg: " + file() + "}"));
    EXPECT_EQ(blob_of(picture_of(playback), &Pixel::g).area, 0);
    EXPECT_NEAR(blob_of(picture_of(playback.at(1)), &Pixel::g).area, 720, 1);
  }
}

TEST_F(ArtworkLook, ItStandsUprightIn3d) {
  for (const std::string kind : {"solid", "gel"}) {
    const Image picture =
        picture_of(scene_of("type: " + kind + ", gloss: 0, shape: {depth: 10, svg: " + file() + "}",
                            "dimensions: 3, floor: none, camera: {position: [0, 0, 120], target: [0, 0, 0]},"));
    const Vec3 red = blob_of(picture).centre;
    EXPECT_LT(red.x + 20, blob_of(picture, &Pixel::b).centre.x) << kind;
    EXPECT_LT(red.y + 8, blob_of(picture, &Pixel::g).centre.y) << kind;
  }
}

TEST_F(ArtworkLook, ALogoThatHasGatheredIsTheLogoAsDrawn) {
  const std::string logo =
      fmt::format("shape: {{svg: {}, size: 90", (project_folder() / "scenes/assets/bloom.svg").string());
  const std::string sting = scene_of("type: gel, spacing: 3, stiffness: 2, angle: 20, stagger: 0.02, " + logo +
                                     ", pieces: paths}, goal: {strength: {keys: [{time: 0.3, value: 0}, {time: 0.4, "
                                     "value: 1}]}}");
  EXPECT_LE(largest_difference(picture_of(Playback(sting).at(1), 4),
                               picture_of(Playback(scene_of("type: solid, " + logo + "}")), 4)),
            2);
  expect_same_everywhere([&] { return picture_of(sting, 0.2); });
}

}  // namespace
}  // namespace wobble
