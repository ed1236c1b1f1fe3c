// The palette, and the formats that have one: GIF, FLC and FLI.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/files.hpp"
#include "encode/clips.hpp"
#include "encode/palette/choose.hpp"
#include "encode/palette/mapper.hpp"
#include "support/checks.hpp"
#include "support/scratch_folder.hpp"

namespace wobble::testing {
namespace {

Pixel opaque(int r, int g, int b) {
  return {static_cast<std::uint8_t>(r), static_cast<std::uint8_t>(g), static_cast<std::uint8_t>(b), 255};
}

/// A different colour for each number below 256, at six bits a channel too.
Pixel numbered(int number) {
  const auto level = [](int of_63) { return of_63 << 2 | of_63 >> 4; };
  return opaque(level(number % 64), level(number / 64 * 21), level(number * 5 % 64));
}

/// Thousands of colours.
Image sunset(Size size) {
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) image.at(x, y) = opaque(255 * x / size.width, 200 * y / size.height, 90);
  }
  return image;
}

/// Paints one of the things that delta coders treat differently: a flat patch, stripes, specks or noise.
void scribble(Image& image, std::span<const Pixel> colours, Random& random) {
  const auto pick = [&] { return colours[random.below(static_cast<int>(colours.size()))]; };
  const auto range = [&](int length) {
    const int begin = random.below(3) == 0 ? 0 : random.below(length);
    return std::pair{begin, random.below(3) == 0 ? length : begin + 1 + random.below(length - begin)};
  };
  const auto [left, right] = range(image.width());
  const auto [top, bottom] = range(image.height());
  const std::array pair{pick(), pick()};
  const int kind = random.below(6);
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      if (kind <= 1) image.at(x, y) = pair[x * kind % 2];
      if (kind == 2 || (kind == 3 && x % 5 == 0) || (kind == 4 && random.below(300) == 0)) image.at(x, y) = pick();
      if (kind == 5 && x == right - 1) image.at(x, y) = pick();
    }
  }
}

Frames scribbled_clip(Size size, int count, int colour_count, bool with_clear, Random& random) {
  std::vector<Pixel> colours;
  colours.reserve(colour_count);
  for (int i = 0; i < colour_count; ++i) colours.push_back(numbered(i));
  if (with_clear) colours.resize(colours.size() * 2, Pixel{});
  Frames frames;
  Image image(size, colours.back());
  for (int frame = 0; frame < count; ++frame) {
    for (int strokes = random.below(4); strokes > 0; --strokes) scribble(image, colours, random);
    if (random.below(12) == 0) image = Image(size, colours.front());
    frames.push_back(image);
  }
  return frames;
}

std::size_t number_at(const std::string& bytes, std::size_t offset, std::size_t length) {
  std::size_t value = 0;
  while (length-- > 0) value = value << 8 | static_cast<std::uint8_t>(bytes.at(offset + length));
  return value;
}

/// The offset and size of each frame of a FLIC file.
std::vector<std::pair<std::size_t, std::size_t>> flic_frames(const std::string& bytes) {
  std::vector<std::pair<std::size_t, std::size_t>> frames;
  for (std::size_t at = 128; at < bytes.size(); at += frames.back().second)
    frames.emplace_back(at, number_at(bytes, at, 4));
  return frames;
}

TEST(ColourCensus, CountsEveryPixelOfEveryFrame) {
  Random random(1);
  for (const bool with_clear : {false, true}) {
    const Frames frames = scribbled_clip({37, 11}, 20, 100, with_clear, random);
    ColourCensus census(std::ssize(frames));
    std::map<Rgb, std::int64_t> expected;
    for (const Image& frame : frames) {
      census.add(frame);
      for (const Pixel pixel : frame.pixels()) {
        if (pixel.a == 255) ++expected[{pixel.r, pixel.g, pixel.b}];
      }
    }
    std::map<Rgb, std::int64_t> counted;
    for (const ColourCount& entry : census.colours()) counted[entry.colour] = entry.count;
    EXPECT_EQ(counted, expected);
    EXPECT_EQ(census.saw_clear(), with_clear);
  }
}

TEST(ColourCensus, CountsARunsArrivalOnceHoweverLongItStays) {
  ColourCensus census(4);
  for (const int number : {1, 1, 2, 1}) census.add(Image({9, 1}, numbered(number)));
  for (const ColourCount& entry : census.colours()) EXPECT_EQ(entry.arrivals, entry.count == 27 ? 2 : 1);
}

TEST(ColourCensus, PoolsAFloodOfColoursAndLosesNoPixel) {
  Random random(2);
  ColourCensus census(3);
  for (int frame = 0; frame < 3; ++frame) {
    Image image = noise({400, 300}, random);
    for (Pixel& pixel : image.pixels()) pixel.a = 255;
    census.add(image);
  }
  std::int64_t total = 0;
  for (const ColourCount& entry : census.colours()) total += entry.count;
  EXPECT_EQ(total, 3 * 400 * 300);
  EXPECT_LE(census.colours().size(), 131072 + 32768);
}

TEST(NearestColour, AgreesWithTryingThemAll) {
  Random random(3);
  const auto any_colour = [&] { return Rgb{random.below(256), random.below(256), random.below(256)}; };
  for (const int size : {1, 2, 40, 256}) {
    Palette palette(size);
    std::ranges::generate(palette, any_colour);
    const NearestColour nearest(palette);
    for (int trial = 0; trial < 500; ++trial) {
      const Rgb colour = any_colour();
      const auto distance = [&](const Rgb& entry) { return squared_distance(entry, colour); };
      ASSERT_EQ(distance(palette[nearest.index_for(colour)]), distance(std::ranges::min(palette, {}, distance)));
    }
  }
}

TEST(ChoosePalette, SpacesAnEvenRampEvenly) {
  std::vector<ColourCount> greys;
  greys.reserve(240);
  for (int level = 0; level < 240; ++level) greys.push_back({{level, level, level}, 1});
  const Palette palette = choose_palette(greys, 16, ChannelDepth::eight_bits);
  ASSERT_EQ(palette.size(), 16);
  for (int i = 0; i < 16; ++i) EXPECT_EQ(palette[i][1], 15 * i + 7);
}

TEST(ChoosePalette, KeepsAFlatAreaExactAndASmallBriefThingClose) {
  ColourCensus census(1);
  census.add(sunset({200, 100}));
  std::vector<ColourCount> colours = census.colours();
  for (ColourCount& entry : colours) entry.count *= 1000;
  colours.push_back({{101, 77, 92}, 50'000'000});
  colours.push_back({{0, 255, 255}, 1});
  const Palette palette = choose_palette(colours, 256, ChannelDepth::eight_bits);
  EXPECT_EQ(std::ranges::count(palette, Rgb{101, 77, 92}), 1);
  EXPECT_EQ(std::ranges::count(palette, Rgb{0, 255, 255}), 1);
}

TEST(PaletteMapper, DithersInProportionAndLeavesPaletteColoursAlone) {
  const PaletteMapper mapper({{100, 100, 100}, {116, 116, 116}, {255, 0, 0}}, true);
  for (const int level : {100, 104, 108, 113, 116}) {
    Bytes indices;
    mapper.map(Image({8, 8}, opaque(level, level, level)), indices);
    EXPECT_EQ(std::ranges::count(indices, 1), (level - 100) * 4);
    EXPECT_EQ(std::ranges::count(indices, 2), 0);
  }
}

class PaletteFormats : public ::testing::Test {
 protected:
  ScratchFolder folder_;
  std::filesystem::path gif_ = folder_ / "a.gif";
  std::filesystem::path flc_ = folder_ / "a.flc";
  std::filesystem::path fli_ = folder_ / "a.fli";
  Random random_{4};
};

TEST_F(PaletteFormats, AreExactAt256ColoursEvenIfEachIsInOnePixelOfOneFrame) {
  Frames frames(255, Image({5, 3}, numbered(255)));
  for (int i = 0; i < 255; ++i) frames[i].at(i % 5, i % 3) = numbered(i);
  for (const auto& file : {gif_, flc_}) {
    write_clip(file, frames, {.dither = true});
    EXPECT_TRUE(read_clip(file) == frames) << file;
  }
}

TEST_F(PaletteFormats, NeverChangeAStillPixelAndRepeatTheirBytes) {
  Frames frames(4, sunset({120, 60}));
  for (int i = 0; i < 4; ++i) std::ranges::fill(frames[i].row(5).subspan(20 * i, 30), opaque(60 * i, 255, 200));
  for (const bool dither : {false, true}) {
    for (const auto& file : {gif_, flc_}) {
      write_clip(file, frames, {.dither = dither});
      const Frames decoded = read_clip(file);
      EXPECT_LT(mean_difference(decoded, frames), 7);
      for (const Image& frame : decoded) {
        EXPECT_TRUE(std::ranges::equal(frame.pixels().subspan(6 * 120), decoded[0].pixels().subspan(6 * 120)));
      }
    }
  }
  expect_same_everywhere([&] {
    write_clip(gif_, frames, {.dither = true});
    return read_file(gif_);
  });
}

TEST_F(PaletteFormats, FlcSurvivesLibavAtAnyWidthWithEveryKindOfChunk) {
  std::set<std::size_t> chunk_types;
  for (const int width : {1, 2, 3, 4, 16, 17, 63, 64, 127, 128, 255, 256, 257, 320, 511, 1001, 1400, 1401, 4100}) {
    const Frames frames = scribbled_clip({width, 1 + random_.below(7)}, 40, 2 + random_.below(255), false, random_);
    write_clip(flc_, frames);
    ASSERT_TRUE(read_clip(flc_) == frames) << width;
    const std::string bytes = read_file(flc_);
    for (const auto& [at, size] : flic_frames(bytes)) {
      EXPECT_EQ(size % 2, 0);
      chunk_types.insert(size > 16 ? number_at(bytes, at + 20, 2) : 0);
    }
  }
  EXPECT_EQ(chunk_types, (std::set<std::size_t>{0, 4, 7, 12, 13, 15, 16}));
}

TEST_F(PaletteFormats, FlcSurvivesPillow) {
  for (const int width : {1, 17, 320, 1401}) {
    const Frames frames = scribbled_clip({width, 5}, 60, 256, false, random_);
    write_clip(flc_, frames);
    EXPECT_TRUE(decode_with_pillow(flc_, {width, 5}).frames == frames) << width;
  }
}

TEST_F(PaletteFormats, FlcHasATrueHeaderAndARingFrame) {
  Frames frames = rolling_disc({50, 20}, 3, opaque(255, 128, 0), opaque(0, 0, 0));
  EXPECT_TRUE(write_clip(flc_, frames, {.fps = 25}).empty());
  const std::string bytes = read_file(flc_);
  const auto stored = flic_frames(bytes);
  ASSERT_EQ(stored.size(), 4);
  EXPECT_EQ(number_at(bytes, 0, 4), bytes.size());
  EXPECT_EQ(number_at(bytes, 6, 2), 3);
  EXPECT_EQ(number_at(bytes, 16, 4), 40);
  EXPECT_EQ(number_at(bytes, 80, 4), stored[0].first);
  EXPECT_EQ(number_at(bytes, 84, 4), stored[1].first);
  frames.push_back(frames[0]);
  EXPECT_TRUE(decode_with_ffmpeg(flc_, {50, 20}) == frames);
}

TEST_F(PaletteFormats, FlicSaysWhenTheRateIsRoundedAndShowsTheMatte) {
  EXPECT_TRUE(
      contains(write_clip(flc_, {Image({2, 2})}, {.transparent = true, .matte = colours::white}).at(0), "30.3 fps"));
  EXPECT_EQ(read_clip(flc_).at(0), Image({2, 2}, opaque(255, 255, 255)));
  EXPECT_TRUE(contains(write_clip(fli_, {Image({320, 200}, numbered(1))}).at(0), "35 fps"));
  EXPECT_TRUE(contains(error_of([&] { write_clip(fli_, {Image({2, 2})}); }), "320x200"));
  EXPECT_TRUE(contains(error_of([&] { write_clip(flc_, Frames(65536, Image({1, 1}))); }), "65535"));
}

TEST_F(PaletteFormats, FliKeepsToTheOldChunksAndUnder64KibAFrame) {
  Frames frames = scribbled_clip({320, 200}, 12, 256, false, random_);
  for (const int noisy : {0, 5}) {
    for (Pixel& pixel : frames[noisy].pixels()) pixel = numbered(random_.below(256));
  }
  write_clip(fli_, frames, {.fps = 35});
  EXPECT_TRUE(read_clip(fli_) == frames);
  EXPECT_LE(largest_difference(decode_with_pillow(fli_, {320, 200}).frames, frames), 3);
  const std::string bytes = read_file(fli_);
  for (const auto& [at, size] : flic_frames(bytes)) {
    EXPECT_LT(size, 65536);
    EXPECT_TRUE(size == 16 || number_at(bytes, at + 20, 2) >= 11);
  }
}

TEST_F(PaletteFormats, GifSurvivesLibavWithAndWithoutClearPixels) {
  for (int trial = 0; trial < 40; ++trial) {
    const bool with_clear = trial % 2 == 1;
    const Size size{1 + random_.below(90), 1 + random_.below(30)};
    const int colour_count = trial < 16 ? 1 + trial / 2 : 256 - trial % 2;
    const Frames frames = scribbled_clip(size, 25, colour_count, with_clear, random_);
    write_clip(gif_, frames, {.transparent = with_clear});
    ASSERT_EQ(largest_difference(read_clip(gif_), frames), 0) << trial;
  }
}

TEST_F(PaletteFormats, GifSurvivesPillowWithAndWithoutClearPixels) {
  for (const bool with_clear : {false, true}) {
    const Frames frames = scribbled_clip({80, 30}, 60, with_clear ? 255 : 256, with_clear, random_);
    write_clip(gif_, frames, {.transparent = with_clear});
    const PillowClip clip = decode_with_pillow(gif_, {80, 30});
    EXPECT_EQ(largest_difference(clip.frames, frames), 0) << with_clear;
    EXPECT_TRUE(clip.loops_for_ever);
  }
}

TEST_F(PaletteFormats, GifMayBeWhollyClear) {
  const Frames frames(2, Image({3, 3}));
  write_clip(gif_, frames, {.transparent = true});
  EXPECT_EQ(largest_difference(read_clip(gif_), frames), 0);
}

TEST_F(PaletteFormats, GifStoresOnlyWhatChanged) {
  Frames frames(21, sunset({160, 90}));
  write_clip(gif_, {frames[0]});
  const auto still_size = file_size(gif_);
  for (int i = 1; i < 21; ++i) frames[i].at(i, 5) = frames[i].at(159 - i, 80) = frames[0].at(80, 40);
  write_clip(gif_, frames);
  EXPECT_LT(file_size(gif_), still_size + 20 * 250);
}

TEST_F(PaletteFormats, GifKeepsTheTrueLengthAtAnyRate) {
  for (const auto& [fps, count] :
       std::vector<std::pair<Rational, int>>{{{30000, 1001}, 100}, {50, 7}, {51, 9}, {60, 61}, {240, 250}, {60, 1}}) {
    Frames frames;
    for (int i = 0; i < count; ++i) frames.emplace_back(Size{1, 1}, opaque(i, 0, 0));
    const auto notes = write_clip(gif_, frames, {.fps = fps});
    const PillowClip clip = decode_with_pillow(gif_, {1, 1});
    EXPECT_EQ(notes.empty(), clip.frames.size() == frames.size());
    EXPECT_TRUE(fps > Rational(50) || notes.empty());
    const double period = 1000 / fps.to_double();
    double time = 0;
    for (std::size_t i = 0; i < clip.frames.size(); ++i) {
      EXPECT_NEAR(clip.frames[i].at(0, 0).r * period, time, fps > Rational(50) ? period / 2 + 1e-9 : 5);
      EXPECT_GE(clip.milliseconds[i], 20);
      time += clip.milliseconds[i];
    }
    EXPECT_NEAR(time, count * period, 5);
  }
}

}  // namespace
}  // namespace wobble::testing
