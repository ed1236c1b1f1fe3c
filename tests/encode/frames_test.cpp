// Destinations, PNG files, and the conversions of single pictures.
#include <gtest/gtest.h>

#include <algorithm>

#include "base/files.hpp"
#include "encode/alpha.hpp"
#include "encode/clips.hpp"
#include "encode/pixel_layout.hpp"
#include "encode/png.hpp"
#include "encode/png_fast.hpp"
#include "image/read_image.hpp"
#include "support/checks.hpp"
#include "support/process.hpp"

namespace wobble::testing {
namespace {

using Names = std::vector<std::string>;

TEST(Destination, TakesTheFormatFromTheExtensionUnlessTold) {
  for (const std::string name :
       {"png", "mp4", "webm", "mov", "mkv", "gif", "apng", "webp", "flc", "fli", "y4m", "rgba"}) {
    EXPECT_EQ(name_of(Destination::parse("a.b/c." + name).format), name);
    EXPECT_EQ(name_of(Destination::parse("clip.dat", name).format), name);
  }
  EXPECT_EQ(Destination::parse("CLIP.MP4").format, Format::mp4);
  EXPECT_EQ(Destination::parse("clip.mp4/").format, Format::png);
  EXPECT_EQ(Destination::parse("-", "Y4M").format, Format::y4m);
  EXPECT_EQ(Destination::parse("a.fli").forced_size(), (Size{320, 200}));
  EXPECT_FALSE(Destination::parse("a.flc").forced_size());
}

TEST(Destination, NumbersOnlyAPngFilesOwnName) {
  const auto twelfth = [](const char* out) { return Destination::parse(out).path_of(12).string(); };
  EXPECT_EQ(twelfth("out/"), "out/0012.png");
  EXPECT_EQ(twelfth("."), "./0012.png");
  EXPECT_EQ(twelfth("out/a_###.png"), "out/a_012.png");
  EXPECT_EQ(twelfth("#.png"), "12.png");
  EXPECT_EQ(twelfth("out/%05d.png"), "out/00012.png");
  EXPECT_EQ(twelfth("%d.png"), "12.png");
  EXPECT_EQ(twelfth("## %d/{take} #2 100% ####.png"), "## %d/{take} #2 100% 0012.png");
  EXPECT_EQ(twelfth("####/"), "####/0012.png");
  for (const char* plain : {"####/still.png", "take #2.png", "100%.png", "%s%n.png", "a####.gif", "%04d.mp4"}) {
    EXPECT_EQ(twelfth(plain), plain);
  }
}

TEST(Destination, ExplainsWhatIsWrong) {
  const auto complaint = [](const char* out, const char* format) {
    return error_of([&] { Destination::parse(out, format); });
  };
  EXPECT_TRUE(contains(complaint("", ""), "empty"));
  EXPECT_TRUE(contains(complaint("frames", ""), "slash"));
  EXPECT_TRUE(contains(complaint("a.wbem", ""), "did you mean webm"));
  EXPECT_TRUE(contains(complaint("a.mp4", "avi"), "--format"));
  EXPECT_TRUE(contains(complaint("-", ""), "y4m, rgba or png"));
  EXPECT_TRUE(contains(complaint("-", "mp4"), "y4m, rgba or png"));
  EXPECT_TRUE(contains(complaint("out/", "gif"), "clip.gif"));
}

TEST(Png, KeepsEveryPixelAtEitherEffort) {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const Size size{1 + random.below(70), 1 + random.below(40)};
    Image image = noise(size, random);
    const Image colours = noise({trial % 3 == 0 ? 250 + random.below(14) : 1 + random.below(9), 1}, random);
    for (Pixel& pixel : image.pixels()) {
      if (trial % 3 != 2) pixel = colours.at(random.below(colours.width()), 0);
      if (trial % 2 == 0) pixel.a = 255;
    }
    for (const PngEffort effort : {PngEffort::fast, PngEffort::small}) {
      ASSERT_EQ(decode_image(encode_png(image, effort), "trial"), image) << trial;
    }
  }
}

TEST(Png, HoldsALargePictureThatWillNotShrink) {
  Random random(2);
  const Image image = noise({700, 600}, random);
  EXPECT_EQ(decode_image(encode_png(image, PngEffort::fast), "noise"), image);
}

TEST(Png, WorksInTheCallersMemoryFromFrameToFrame) {
  Random random(3);
  Bytes file;
  Bytes scratch;
  for (const Size size : {Size{30, 20}, Size{90, 70}, Size{5, 4}}) {
    const Image image = noise(size, random);
    encode_fast_png(image, file, scratch);
    EXPECT_EQ(decode_image(as_text(file), "noise"), image);
    EXPECT_GE(scratch.size(), image.pixels().size_bytes());
  }
}

// zlib itself checks the stream, since libspng may stop reading before the checksum.
TEST(Png, JoinsRepeatedAndFreshStripsIntoOneStream) {
  Random random(7);
  const ScratchFolder folder;
  std::vector<std::string> command{"/usr/bin/python3", "-c", R"(
import sys, zlib
for name in sys.argv[1:]:
    stream = zlib.decompressobj()
    stream.decompress(open(name, 'rb').read()[41:-16])
    assert stream.eof and not stream.unused_data
)"};
  for (const Size size : {Size{1, 1}, Size{1000, 300}, Size{2001, 257}, Size{16384, 9}}) {
    Image image(size, {9, 200, 77, 255});
    for (const int y : {size.height / 3, size.height / 3 + size.height / 9}) {
      std::ranges::copy(noise({size.width, 1}, random).pixels(), image.row(y).begin());
    }
    const std::string png = encode_png(image, PngEffort::fast);
    EXPECT_EQ(decode_image(png, "strips"), image);
    EXPECT_TRUE(encode_png(image, PngEffort::fast) == png);
    command.push_back(folder.write(std::to_string(size.width), png));
  }
  EXPECT_EQ(run(command).err, "");
}

TEST(Png, SmallFormUsesTheLeanestColourType) {
  constexpr std::size_t colour_type = 25;
  Random random(3);
  Image few({64, 64});
  const Image colours = noise({16, 1}, random);
  for (Pixel& pixel : few.pixels()) pixel = colours.at(random.below(16), 0);
  EXPECT_EQ(encode_png(few, PngEffort::small)[colour_type], 3);

  Image ramp({200, 100});
  for (int y = 0; y < 100; ++y) {
    for (int x = 0; x < 200; ++x) ramp.at(x, y) = {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 7, 255};
  }
  const std::string small = encode_png(ramp, PngEffort::small);
  EXPECT_EQ(small[colour_type], 2);
  EXPECT_EQ(decode_image(small, "ramp"), ramp);
  EXPECT_LT(small.size(), 400);
}

TEST(PngFiles, KeepTheirFramesNumbers) {
  const ScratchFolder folder;
  const Frames frames = rolling_disc({40, 24}, 2, {255, 128, 0, 255}, {});
  write_clip(folder / "new/deep/", frames, {.frames = {7, 12345}, .transparent = true});
  EXPECT_EQ(folder.list("new/deep"), (Names{"0007.png", "12345.png"}));
  EXPECT_EQ(read_image(folder / "new/deep/12345.png"), frames[1]);
  write_clip(folder / "still.png", {frames[0]}, {.frames = {7}});
  EXPECT_EQ(read_image(folder / "still.png"), frames[0]);
}

TEST(PngFiles, AStillShowsTheWayOut) {
  const ScratchFolder folder;
  const std::string complaint = error_of([&] { write_clip(folder / "a.png", Frames(3, Image({2, 2}))); });
  EXPECT_TRUE(contains(complaint, "--frames 0"));
  EXPECT_TRUE(contains(complaint, "a_####.png"));
  EXPECT_EQ(folder.list(), Names{});
}

TEST(PngFiles, AnEmptySequenceSucceeds) {
  const ScratchFolder folder;
  open_output(Destination::parse((folder / "out/").string()), {.size = {2, 2}})->finish();
  EXPECT_EQ(folder.list("out"), Names{});
}

TEST(Yuv, FollowsBt709ToWithinRounding) {
  Random random(4);
  const Image colours = noise({500, 1}, random);
  for (const Pixel pixel : colours.pixels()) {
    const double luma = (0.2126 * pixel.r + 0.7152 * pixel.g + 0.0722 * pixel.b) / 255;
    const std::array exact{16 + 219 * luma, 128 + 224 * (pixel.b / 255.0 - luma) / 1.8556,
                           128 + 224 * (pixel.r / 255.0 - luma) / 1.5748};
    Bytes eight;
    Bytes ten;
    convert_pixels(Image({32, 2}, pixel), PixelLayout::yuv420p, {32, 2}, eight);
    convert_pixels(Image({1, 1}, pixel), PixelLayout::yuva444p10le, {1, 1}, ten);
    for (std::size_t plane = 0; plane < 3; ++plane) {
      ASSERT_NEAR(eight[plane == 0 ? 0 : 48 + 16 * plane], exact[plane], 0.51);
      ASSERT_NEAR(ten[2 * plane] + 256 * ten[2 * plane + 1], 4 * exact[plane], 0.52);
    }
  }
}

TEST(Yuv, IsTheSameEverywhere) {
  Random random(5);
  for (const Size size : {Size{1, 1}, Size{15, 3}, Size{16, 2}, Size{31, 5}, Size{77, 9}}) {
    const Image image = noise(size, random);
    expect_same_everywhere([&] {
      Bytes planes;
      convert_pixels(image, PixelLayout::yuva420p, size, planes);
      return planes;
    });
  }
}

TEST(Yuv, DithersASlowGradientToItsTrueMeansAndLeavesFlatColours) {
  Image image({203, 256}, {200, 90, 30, 255});
  for (int y = 0; y < image.height(); ++y)
    std::ranges::fill(image.row(y).first(96), Pixel{20, 30, static_cast<std::uint8_t>(60 + y / 16), 255});
  const Size size{204, 256};
  const auto converted = [&](PixelLayout layout) {
    Bytes planes;
    convert_pixels(image, layout, size, planes);
    return planes;
  };
  const Bytes dithered = converted(PixelLayout::dithered_yuv420p);
  const Bytes plain = converted(PixelLayout::yuv420p);
  for (int top = 0; top < size.height; top += 16) {
    double luma = 0;
    double blue = 0;
    for (int i = 0; i < 64; ++i) {
      luma += dithered[(top + i / 8) * size.width + i % 8] / 64.0;
      blue += dithered[size.pixel_count() + (top / 2 + i / 8) * size.width / 2 + i % 8] / 64.0;
    }
    const double level = image.at(0, top).b;
    const double exact = (0.2126 * 20 + 0.7152 * 30 + 0.0722 * level) / 255;
    EXPECT_NEAR(luma, 16 + 219 * exact, 0.02);
    EXPECT_NEAR(blue, 128 + 224 * (level / 255 - exact) / 1.8556, 0.02);
    for (int x = 96; x < size.width; ++x) ASSERT_EQ(dithered[top * size.width + x], plain[top * size.width + x]);
  }
  expect_same_everywhere([&] { return converted(PixelLayout::dithered_yuv420p); });
}

TEST(Yuv, GrowsByRepeatingTheEdge) {
  Random random(6);
  const Image odd = noise({33, 5}, random);
  Image even({34, 6});
  for (int y = 0; y < 6; ++y) {
    for (int x = 0; x < 34; ++x) even.at(x, y) = odd.at(std::min(x, 32), std::min(y, 4));
  }
  Bytes grown;
  Bytes expected;
  convert_pixels(odd, PixelLayout::yuv420p, even.size(), grown);
  convert_pixels(even, PixelLayout::yuv420p, even.size(), expected);
  EXPECT_EQ(grown, expected);
}

TEST(Alpha, FlattensAsCssBlends) {
  Image flat;
  flatten(Image({1, 1}, {255, 0, 100, 51}), Colour::hex(0x00ff32), flat);
  EXPECT_EQ(flat.at(0, 0), (Pixel{51, 204, 60, 255}));
}

TEST(Alpha, SpreadsTheNearerColourAndChangesNothingVisible) {
  Image image({37, 9});
  image.at(2, 3) = {255, 0, 0, 255};
  image.at(34, 3) = {0, 0, 255, 9};
  Image spread;
  spread_edge_colours(image, spread);
  EXPECT_EQ(largest_difference({spread}, {image}), 0);
  EXPECT_EQ(spread.at(4, 5), (Pixel{255, 0, 0, 0}));
  EXPECT_EQ(spread.at(36, 8), (Pixel{0, 0, 255, 0}));
}

TEST(FrameStream, WritesRawPixelsAndY4m) {
  const ScratchFolder folder;
  const Frames frames(2, Image({3, 1}, {255, 0, 0, 0}));
  write_clip(folder / "a.rgba", frames, {.transparent = true});
  EXPECT_EQ(read_file(folder / "a.rgba"), std::string(as_text(frames[0].pixels())).append(as_text(frames[1].pixels())));

  write_clip(folder / "a.y4m", frames, {.fps = {30000, 1001}, .transparent = true, .matte = colours::white});
  const std::string white = "FRAME\n\xeb\xeb\xeb\x80\x80\x80\x80";
  EXPECT_EQ(read_file(folder / "a.y4m"),
            "YUV4MPEG2 W3 H1 F30000:1001 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n" + white + white);
}

}  // namespace
}  // namespace wobble::testing
