#include <numbers>
#include <set>

#include "kinds/hex_spiral/tiles.hpp"
#include "support/pictures.hpp"

namespace wobble {
namespace {

using namespace testing;
using std::numbers::sqrt3;

std::string spiral(const std::string& keys, const std::string& top = "") {
  return "{size: [320, 180], background: transparent, " + top + "objects: [{type: hex_spiral, name: h, " + keys + "}]}";
}

/// One colour and no wall, of hexagons with an area of 150 sqrt(3) each.
std::string plain(const std::string& keys) {
  return spiral("tile: 10, walls: false, jitter: 0, bevel: 0, fill: red, " + keys);
}
double tiles_painted(const Playback& playback) { return blob_of(picture_of(playback), &Pixel::a).area / (150 * sqrt3); }
std::int64_t count_of(const Playback& playback) { return playback.read<std::int64_t>("h", "count"); }

TEST(HexSpiral, EachTileTouchesTheLastAndRingsFillInTurn) {
  std::set<std::pair<int, int>> seen;
  for (const int first : {1, 3'990'000}) {
    for (int tile = first; tile < first + 8000; ++tile) {
      const HexCell cell = HexCell::along_spiral(tile);
      ASSERT_NEAR(length(cell.centre() - HexCell::along_spiral(tile - 1).centre()), sqrt3, 1e-9) << tile;
      ASSERT_LT(tile, HexSpiralSpec::tiles_within(cell.ring()));
      ASSERT_GE(tile, HexSpiralSpec::tiles_within(cell.ring() - 1));
      ASSERT_TRUE(seen.emplace(cell.q, cell.r).second);
    }
  }
}

TEST(HexSpiral, StartsTowardsMinusXAndTurnsClockwise) {
  const std::vector<Vec3> flat = Playback(spiral("tile: 10, progress: 1")).points("h");
  EXPECT_TRUE(near(flat[1], {160 - 10 * sqrt3, 90}));
  EXPECT_TRUE(near(flat[2], {160 - 5 * sqrt3, 75}));
  const std::vector<Vec3> in_3d =
      Playback(spiral("tile: 10, progress: 1, position: [0, 7, 0], angle: 90", "dimensions: 3, ")).points("h");
  EXPECT_TRUE(near(in_3d[1], {0, 7, -10 * sqrt3}));
  EXPECT_TRUE(near(in_3d[2], {15, 7, -5 * sqrt3}));
}

TEST(HexSpiral, OneTileStartsEachFrameAndTheLastRingIsTheWall) {
  Playback playback(spiral("rings: 2", "fps: 24, "));
  for (int frame = 0; frame < 24; ++frame) {
    EXPECT_EQ(count_of(playback.at_exactly({frame, 24})), std::min(frame + 1, 19));
    EXPECT_EQ(playback.read<std::int64_t>("h", "walls"), std::clamp(frame - 6, 0, 12));
  }
}

TEST(HexSpiral, FollowsProgressBothWays) {
  Playback playback(
      plain("rings: 2, grow: 0.2, progress: {keys: [{time: 0, value: 0}, {time: 1, value: 1}, {time: 2, value: 1}, "
            "{time: 2, value: 0}]}"));
  EXPECT_EQ(count_of(playback), 0);
  EXPECT_EQ(count_of(playback.at(0.5)), 10);
  EXPECT_EQ(count_of(playback.at(1)), 19);
  EXPECT_NEAR(tiles_painted(playback.at(1.2)), 19, 0.02);
  EXPECT_EQ(count_of(playback.at(2.15)), 0);
  EXPECT_GT(tiles_painted(playback), 5);
  EXPECT_EQ(tiles_painted(playback.at(2.21)), 0);
}

TEST(HexSpiral, ATilePopsInByItsEasing) {
  Playback playback(plain("rings: 1, rate: 1, grow: 0.5, ease: linear"));
  EXPECT_NEAR(tiles_painted(playback.at(0.25)), 0.25, 0.01);
  EXPECT_NEAR(tiles_painted(playback.at(1.4)), 1 + 0.64, 0.01);
}

TEST(HexSpiral, ARisingTileComesFromBelow) {
  const Image image = picture_of(plain("rings: 0, grow: 1, ease: linear, entrance: rise"), 0.5);
  EXPECT_TRUE(near(blob_of(image, &Pixel::a).centre, {160, 95}, 0.1));
}

TEST(HexSpiral, AGapShrinksTheTiles) {
  EXPECT_NEAR(tiles_painted(Playback(plain("rings: 2, progress: 1, gap: 4"))), 19 * square(1 - 4 / (10 * sqrt3)), 0.15);
}

TEST(HexSpiral, HasNoSeamsAtAnyAngle) {
  for (const std::string angle : {"0", "7", "30", "101.3"}) {
    const Image image =
        picture_of(spiral("rings: 14, tile: 9.7, position: [160.3, 90.6], progress: 1, angle: " + angle));
    EXPECT_TRUE(image.opaque()) << angle;
  }
}

TEST(HexSpiral, AHugeOneOfSpecksKeepsItsAreaAndHasNoHoles) {
  const std::string huge = "rings: 150, tile: 0.3, progress: 1, height: 0, jitter: 0, walls: false";
  const std::string from_above =
      "dimensions: 3, floor: none, camera: {position: [0, 103132, 0], target: [0, 0, 0], fov: 0.1}, ";
  const double area = (1 + 3 * 150 * 151) * 1.5 * sqrt3 * square(0.3);
  for (const std::string& top : {std::string(), from_above}) {
    const Image image = picture_of(spiral(huge, top));
    EXPECT_NEAR(blob_of(image, &Pixel::a).area, area, 0.04 * area);
    for (int x = 100; x < 220; ++x) ASSERT_EQ(image.at(x, 80).a, 255);
  }
}

TEST(HexSpiral, HeightsSpreadOverTheJitterAndDependOnTheSeed) {
  const std::string yaml = spiral("rings: 6, progress: 1, height: 10, jitter: 5, wall_height: 40");
  const auto heights = Playback(yaml).read<std::vector<double>>("h", "heights");
  const auto [lowest, highest] = std::ranges::minmax(std::span(heights).first(91));
  EXPECT_NEAR(lowest, 10.25, 0.25);
  EXPECT_NEAR(highest, 14.75, 0.25);
  EXPECT_GE(std::ranges::min(std::span(heights).subspan(91)), 50);
  EXPECT_NE(heights, Playback(yaml, {"seed=1"}).read<std::vector<double>>("h", "heights"));
}

TEST(HexSpiral, TakesItsColoursFromAGradient) {
  const auto colours_by = [](const std::string& measure, const std::string& jitter) {
    const Playback playback(
        spiral("rings: 3, tile: 15, progress: 1, fill: {gradient: [red, blue]}, wall_fill: lime, fill_by: " + measure +
               ", jitter: " + jitter));
    const Image image = picture_of(playback);
    std::vector<Pixel> colours;
    for (const Vec3 point : playback.points("h"))
      colours.push_back(image.at(static_cast<int>(point.x), static_cast<int>(point.y)));
    return std::pair(colours, playback.read<std::vector<double>>("h", "heights"));
  };
  const std::vector<Pixel> by_ring = colours_by("ring", "0").first;
  const std::vector<Pixel> by_order = colours_by("order", "0").first;
  const auto [by_height, heights] = colours_by("height", "10");
  for (int tile = 0; tile < 19; ++tile) {
    EXPECT_NEAR(by_ring[tile].b, tile == 0 ? 0 : tile < 7 ? 127.5 : 255, 0.5);
    EXPECT_NEAR(by_order[tile].b, 255.0 * tile / 18, 0.5);
    EXPECT_NEAR(by_height[tile].b, 25.5 * (heights[tile] - 10), 12);
  }
  EXPECT_EQ(by_ring[19], (Pixel{0, 255, 0, 255}));
}

TEST(HexSpiral, PrismsStandOnItsPlaneAndRiseToTheirHeight) {
  // From far along +x, at one pixel to one unit.
  Playback playback(
      spiral("rings: 0, tile: 20, height: 60, jitter: 0, bevel: 0, grow: 1, ease: linear, position: [0, 10, 0]",
             "dimensions: 3, floor: none, camera: {position: [103132, 0, 0], target: [0, 0, 0], fov: 0.1}, "));
  for (const double share : {0.5, 1.0}) {
    const Blob blob = blob_of(picture_of(playback.at(share)), &Pixel::a);
    EXPECT_NEAR(blob.area, 40 * 60 * share, 4);
    EXPECT_TRUE(near(blob.centre, {160, 80 - 30 * share}, 0.1));
  }
}

TEST(HexSpiral, RefusesWhatItCannotDo) {
  EXPECT_TRUE(contains(mistakes_in(spiral("rate: 5, progress: 1")), "remove 'rate' or 'progress'"));
  EXPECT_TRUE(contains(mistakes_in(spiral("rings: 100000")), "the limit is 4000000"));
}

TEST(HexSpiral, ExtremeSizesAreHarmless) {
  for (const std::string top : {"", "dimensions: 3, "}) {
    for (const std::string keys : {"tile: 0", "tile: 1e9", "gap: 1e9", "bevel: 1e9", "height: 0, jitter: 0",
                                   "height: 1e9", "rate: 1e9, grow: 1e-9"}) {
      EXPECT_EQ(picture_of(Playback(spiral("rings: 1, " + keys, top)).at(0.3), 0.2).width(), 64) << keys;
    }
  }
}

}  // namespace
}  // namespace wobble
