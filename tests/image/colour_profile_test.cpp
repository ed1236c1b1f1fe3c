// The expected colours come from the formulas and the matrix in CSS Color 4, and the profiles are put together here.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/files.hpp"
#include "base/random.hpp"
#include "image/read_image.hpp"
#include "support/checks.hpp"
#include "support/process.hpp"

namespace wobble::testing {
namespace {

double srgb_light(double level) {
  return level <= 0.04045 * 255 ? level / 255 / 12.92 : std::pow((level / 255 + 0.055) / 1.055, 2.4);
}

double srgb_level(double light) {
  light = std::clamp(light, 0.0, 1.0);
  return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055);
}

Vec3 from_display_p3(Pixel stored) {
  const Vec3 light{srgb_light(stored.r), srgb_light(stored.g), srgb_light(stored.b)};
  return {srgb_level(dot({1.22494, -0.22494, 0}, light)), srgb_level(dot({-0.04206, 1.04206, 0}, light)),
          srgb_level(dot({-0.01964, -0.07864, 1.09827}, light))};
}

auto from_gamma(double gamma) {
  return [gamma](Pixel stored) {
    const auto level = [&](double value) { return srgb_level(std::pow(value / 255, gamma)); };
    return Vec3{level(stored.r), level(stored.g), level(stored.b)};
  };
}

class TaggedPictures : public ::testing::Test {
 protected:
  void python(const std::string& script) const {
    const auto done = run({"/usr/bin/python3", "-c", R"(
import random, struct
from PIL import Image, PngImagePlugin
random.seed(1)
art = Image.frombytes('RGBA', (32, 32), random.randbytes(4096))
ramp = Image.frombytes('L', (16, 16), bytes(range(256)))
def fixed(*numbers):
    return struct.pack(f'>{len(numbers)}i', *(round(n * 65536) for n in numbers))
def icc(space, tags, kind=b'mntr', connection=b'XYZ '):
    at, table, body = 132 + 12 * len(tags), b'', b''
    for name, data in tags.items():
        table += name.encode() + struct.pack('>II', at + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    header = struct.pack('>I4xI', at + len(body), 0x02100000) + kind + space + connection + bytes(12) + b'acsp'
    return (header.ljust(68, b'\0') + fixed(.9642, 1, .8249)).ljust(128, b'\0') + struct.pack('>I', len(tags)) + table + body
def curve(*values):
    return b'curv' + struct.pack(f'>4xI{len(values)}H', len(values), *values)
def srgb_curve(count):
    light = lambda v: v / 12.92 if v <= .04045 else ((v + .055) / 1.055) ** 2.4
    return curve(*(round(65535 * light(i / (count - 1))) for i in range(count)))
def rgb(tone, *primaries):
    tags = {c + 'XYZ': b'XYZ \0\0\0\0' + fixed(*xyz) for c, xyz in zip('rgb', primaries)}
    return icc(b'RGB ', tags | {c + 'TRC': tone for c in 'rgb'})
p3 = rgb(srgb_curve(1024), (.51512, .2412, -.00105), (.29198, .69225, .04189), (.1571, .06657, .78407))
srgb_primaries = (.43607, .22249, .01392), (.38515, .71687, .09708), (.14307, .06061, .7141)
def chunks(**named):
    info = PngImagePlugin.PngInfo()
    for name, data in named.items():
        info.add(name.encode(), data if isinstance(data, bytes) else struct.pack(f'>{len(data)}I', *data))
    return info
srgb_chrm = 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000
p3_chrm = 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000
)" + script},
                          folder_.path());
    ASSERT_EQ(done.status, 0) << done.err;
  }

  Image stored(const std::string& name) const { return read_image(folder_ / name); }
  DecodedImage shown(const std::string& name) const { return decode_to_srgb(read_file(folder_ / name), name); }

  /// The largest difference of a channel from what `expected` makes of the stored pixel. Alpha must stay.
  template <class Expected>
  double worst_error(const std::string& name, const Expected& expected) const {
    const Image before = stored(name);
    const DecodedImage after = shown(name);
    EXPECT_TRUE(after.warnings.empty()) << name;
    double worst = 0;
    for (std::size_t i = 0; i < before.pixels().size(); ++i) {
      const Vec3 truth = expected(before.pixels()[i]);
      const Pixel pixel = after.image.pixels()[i];
      if (pixel.a != before.pixels()[i].a) return 255;
      worst = std::max({worst, std::abs(pixel.r - truth.x), std::abs(pixel.g - truth.y), std::abs(pixel.b - truth.z)});
    }
    return worst;
  }

  ScratchFolder folder_;
};

TEST_F(TaggedPictures, DisplayP3IsConvertedHoweverItIsStated) {
  python(R"(
art.save('icc.png', icc_profile=p3)
art.quantize(99).save('palette.png', icc_profile=p3)
art.save('outranked.png', icc_profile=p3, pnginfo=chunks(gAMA=[100000], cHRM=srgb_chrm))
art.save('chrm.png', pnginfo=chunks(gAMA=[45455], cHRM=p3_chrm))
art.convert('RGB').save('icc.jpg', icc_profile=p3)
art.convert('RGB').save('segments.jpg', icc_profile=p3 + bytes(150000))
art.convert('L').save('grey.jpg', icc_profile=p3)
)");
  for (const char* name :
       {"icc.png", "palette.png", "outranked.png", "chrm.png", "icc.jpg", "segments.jpg", "grey.jpg"}) {
    EXPECT_LT(worst_error(name, from_display_p3), 1.5) << name;
  }
  expect_same_everywhere([&] { return shown("icc.png").image; });
}

TEST_F(TaggedPictures, ToneCurvesAreConverted) {
  python(R"(
art.save('linear.png', pnginfo=chunks(gAMA=[100000]))
ramp.save('mac.png', pnginfo=chunks(gAMA=[55556]))
grey = icc(b'GRAY', {'kTRC': curve(448)})
ramp.save('grey.jpg', icc_profile=grey)
art.convert('LA').save('grey.png', icc_profile=grey)
)");
  EXPECT_LT(worst_error("linear.png", from_gamma(1)), 1);
  EXPECT_LT(worst_error("mac.png", from_gamma(1.8)), 1);
  EXPECT_LT(worst_error("grey.jpg", from_gamma(448.0 / 256)), 1);
  EXPECT_LT(worst_error("grey.png", from_gamma(448.0 / 256)), 1);
}

TEST_F(TaggedPictures, SixteenBitsAreRoundedOnlyAfterTheConversion) {
  python(R"(
deep = Image.frombytes('I;16', (64, 2), struct.pack('<128H', *range(0, 512, 4)))
deep.save('gamma.png', pnginfo=chunks(gAMA=[100000]))
deep.save('icc.png', icc_profile=icc(b'GRAY', {'kTRC': curve(256)}))
)");
  for (const char* name : {"gamma.png", "icc.png"}) {
    const Image image = shown(name).image;
    for (int i = 0; i < 128; ++i) {
      ASSERT_NEAR(image.pixels()[i].g, srgb_level(4.0 * i / 65535), 0.6) << name;
      ASSERT_EQ(image.pixels()[i].a, 255) << name;
    }
  }
}

TEST_F(TaggedPictures, InksGoThroughTheirProfile) {
  // In this press only the cyan plate prints, and it prints black.
  python(R"(
table = (b'mft1\0\0\0\0\4\3\2\0' + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + bytes(range(256)) * 4
         + b'\xff\x80\x80' * 8 + b'\0\x80\x80' * 8 + bytes(range(256)) * 3)
inks = Image.new('CMYK', (16, 8), (0, 200, 90, 30))
inks.paste((255, 0, 0, 0), (8, 0, 16, 8))
inks.save('print.jpg', quality=100, icc_profile=icc(b'CMYK', {'A2B0': table}, b'scnr', b'Lab '))
)");
  const Image image = shown("print.jpg").image;
  EXPECT_EQ(image.at(3, 3), (Pixel{255, 255, 255, 255}));
  EXPECT_EQ(image.at(12, 3), (Pixel{0, 0, 0, 255}));
}

TEST_F(TaggedPictures, UntaggedAndSrgbOnesKeepTheirPixels) {
  python(R"(
art.save('untagged.png')
art.convert('RGB').save('untagged.jpg')
art.save('chunk.png', pnginfo=chunks(sRGB=b'\0', gAMA=[100000], cHRM=p3_chrm))
art.save('gamma.png', pnginfo=chunks(gAMA=[45455]))
art.save('both.png', pnginfo=chunks(gAMA=[45454], cHRM=srgb_chrm))
art.save('fine.png', icc_profile=rgb(srgb_curve(1024), *srgb_primaries))
art.convert('RGB').save('coarse.jpg', icc_profile=rgb(srgb_curve(26), *srgb_primaries))
ramp.save('grey.png', icc_profile=icc(b'GRAY', {'kTRC': srgb_curve(26)}))
)");
  for (const std::string& name : folder_.list()) {
    EXPECT_EQ(shown(name).image, stored(name)) << name;
    EXPECT_TRUE(shown(name).warnings.empty()) << name;
  }
}

TEST_F(TaggedPictures, AnUnusableProfileIsIgnoredWithAWarning) {
  python(R"(
art.save('cut.png', icc_profile=p3[:200])
art.save('grey.png', icc_profile=icc(b'GRAY', {'kTRC': curve(256)}))
art.save('zeros.png', pnginfo=chunks(cHRM=[0] * 8))
art.convert('CMYK').save('inks.jpg', icc_profile=p3)
art.convert('RGB').save('part.jpg', icc_profile=p3)
whole = open('part.jpg', 'rb').read()
open('part.jpg', 'wb').write(whole.replace(b'ICC_PROFILE\0\1\1', b'ICC_PROFILE\0\1\2'))
)");
  for (const std::string& name : folder_.list()) {
    const DecodedImage picture = shown(name);
    EXPECT_EQ(picture.image, stored(name)) << name;
    ASSERT_EQ(picture.warnings.size(), 1U) << name;
    EXPECT_TRUE(contains(picture.warnings[0], fmt::format("the colour profile of '{}'", name)));
  }
}

TEST_F(TaggedPictures, AScrambledProfileStillLeavesAPicture) {
  python("art.convert('RGB').save('a.jpg', icc_profile=rgb(curve(448), *srgb_primaries))");
  const std::string whole = read_file(folder_ / "a.jpg");
  const std::size_t profile = whole.find("acsp") - 36;
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    std::string changed = whole;
    const std::size_t at = profile + random.below(300);
    changed[at] = static_cast<char>(random.below(256));
    EXPECT_EQ(decode_to_srgb(changed, "a.jpg").image.size(), (Size{32, 32}));
  }
}

}  // namespace
}  // namespace wobble::testing
