#include "image/read_image.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

#include "base/files.hpp"
#include "base/random.hpp"
#include "support/checks.hpp"
#include "support/process.hpp"

namespace wobble {
namespace {

using testing::contains;
using testing::error_of;

/// Files written by Pillow. In the script, `art` is 48x32, with four flat quarters.
class ReadImage : public ::testing::Test {
 protected:
  void python(const std::string& script) const {
    const auto done = testing::run({"/usr/bin/python3", "-c", R"(
from PIL import Image, ImageOps
art = Image.new('RGBA', (48, 32))
for box, colour in [((0, 0, 24, 16), (255, 0, 0, 255)), ((24, 0, 48, 16), (0, 200, 0, 128)),
                    ((0, 16, 24, 32), (0, 0, 255, 0)), ((24, 16, 48, 32), (250, 250, 250, 255))]:
    art.paste(colour, box)
def keep_truth(name):
    open(name + '.rgba', 'wb').write(ImageOps.exif_transpose(Image.open(name)).convert('RGBA').tobytes())
)" + script},
                                   folder_.path());
    ASSERT_EQ(done.status, 0) << done.err;
  }

  /// The mean difference per byte from what `keep_truth` saved.
  double error_in(const std::string& name) const {
    const Image image = read_image(folder_ / name);
    const std::string truth = read_file(folder_ / (name + ".rgba"));
    const auto bytes = std::as_bytes(image.pixels());
    if (bytes.size() != truth.size()) return 255;
    double total = 0;
    for (std::size_t i = 0; i < truth.size(); ++i) {
      total += std::abs(static_cast<int>(bytes[i]) - static_cast<std::uint8_t>(truth[i]));
    }
    return total / static_cast<double>(truth.size());
  }

  testing::ScratchFolder folder_;
};

TEST_F(ReadImage, ReadsEveryKindOfPng) {
  python(R"(
for mode in 'RGBA', 'RGB', 'LA', 'L', '1':
    art.convert(mode).save(mode + '.png')
art.quantize(4).save('palette.png', bits=2)
art.convert('RGB').save('keyed.png', transparency=(255, 0, 0))
Image.new('I;16', (3, 2), 0x8080).save('deep.png')
for name in 'RGBA', 'RGB', 'LA', 'L', '1', 'palette', 'keyed':
    keep_truth(name + '.png')
)");
  for (const std::string name : {"RGBA", "RGB", "LA", "L", "1", "palette", "keyed"}) {
    EXPECT_EQ(error_in(name + ".png"), 0) << name;
  }
  EXPECT_EQ(read_image(folder_ / "keyed.png").at(0, 0).a, 0);
  EXPECT_EQ(read_image(folder_ / "deep.png"), Image({3, 2}, {128, 128, 128, 255}));
}

TEST_F(ReadImage, PassesOverAnyTextInAPng) {
  python(R"(
from PIL.PngImagePlugin import PngInfo
notes = PngInfo()
for i in range(3000):
    notes.add_text(f'note {i}', 'remark', zip=i % 2 == 1)
art.save('plain.png')
art.save('notes.png', pnginfo=notes)
)");
  const Image plain = read_image(folder_ / "plain.png");
  std::string noted = read_file(folder_ / "notes.png");
  EXPECT_EQ(decode_image(noted, "notes.png"), plain);
  noted[noted.find("remark")] = 'R';
  EXPECT_EQ(decode_image(noted, "notes.png"), plain);
}

TEST_F(ReadImage, ReadsEveryKindOfJpegWhateverItsName) {
  python(R"(
art.convert('RGB').save('plain.png', 'JPEG')
art.convert('RGB').save('progressive.jpg', progressive=True)
art.convert('L').save('grey.jpg')
art.convert('RGB').convert('CMYK').save('print.jpg')
for name in 'plain.png', 'progressive.jpg', 'grey.jpg', 'print.jpg':
    keep_truth(name)
)");
  for (const char* name : {"plain.png", "progressive.jpg", "grey.jpg", "print.jpg"})
    EXPECT_LT(error_in(name), 1) << name;
}

TEST_F(ReadImage, TurnsPhotographsUpright) {
  python(R"(
for orientation in range(1, 9):
    exif = Image.Exif()
    exif[0x112] = orientation
    exif.endian = '<>'[orientation % 2]
    art.convert('RGB').save(f'{orientation}.jpg', exif=exif)
    art.save(f'{orientation}.png', exif=exif)
    png = open(f'{orientation}.png', 'rb').read()
    record, pixels = png.index(b'eXIf') - 4, png.index(b'IDAT') - 4
    open(f'{orientation}.late.png', 'wb').write(png[:record] + png[pixels:-12] + png[record:pixels] + png[-12:])
    for ending in '.jpg', '.png', '.late.png':
        keep_truth(f'{orientation}{ending}')
)");
  for (int orientation = 1; orientation <= 8; ++orientation) {
    for (const char* ending : {".jpg", ".png", ".late.png"}) {
      const std::string name = std::to_string(orientation) + ending;
      EXPECT_LT(error_in(name), 1) << name;
      EXPECT_EQ(read_image(folder_ / name).width(), orientation <= 4 ? 48 : 32) << name;
    }
  }
}

TEST_F(ReadImage, NoticesEveryCutAndEveryChangedPngByte) {
  python("art.quantize(4).save('a.png'); art.convert('RGB').save('a.jpg')");
  for (const char* name : {"a.png", "a.jpg"}) {
    const std::string whole = read_file(folder_ / name);
    for (std::size_t length = 0; length < whole.size(); ++length) {
      EXPECT_TRUE(contains(error_of([&] { decode_image(whole.substr(0, length), name); }), name)) << length;
    }
  }
  const std::string png = read_file(folder_ / "a.png");
  const Image truth = decode_image(png, "a.png");
  for (std::size_t at = 0; at < png.size(); ++at) {
    std::string changed = png;
    changed[at] ^= 0x10;
    error_of([&] { EXPECT_EQ(decode_image(changed, "a.png"), truth) << at; });
  }
}

TEST_F(ReadImage, GivesAPictureOrAnInputErrorForScrambledJpegs) {
  python("exif = Image.Exif(); exif[0x112] = 6; art.convert('RGB').save('a.jpg', exif=exif)");
  const std::string whole = read_file(folder_ / "a.jpg");
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::string changed = whole;
    const int at = random.below(static_cast<int>(whole.size()));
    changed[at] = static_cast<char>(random.below(256));
    EXPECT_NO_THROW(error_of([&] { decode_image(changed, "a.jpg"); }));
  }
}

TEST_F(ReadImage, RefusesAnOverfullJpegTableAndPassesOverPadding) {
  python("art.convert('RGB').save('a.jpg')");
  const std::string whole = read_file(folder_ / "a.jpg");
  const std::size_t table = whole.find("\xff\xc4");
  EXPECT_EQ(decode_image(std::string(whole).insert(table, "pad"), "a.jpg"), decode_image(whole, "a.jpg"));
  const std::string overfull = std::string(whole).replace(table + 5, 16, 16, '\xfe');
  EXPECT_TRUE(contains(error_of([&] { decode_image(overfull, "a.jpg"); }), "'a.jpg' is damaged"));
}

TEST_F(ReadImage, PaddingInAJpegHidesNoLaterDamage) {
  python("art.convert('RGB').resize((480, 320)).save('a.jpg')");
  std::string padded = read_file(folder_ / "a.jpg");
  padded.insert(padded.find("\xff\xdb"), 2, '\0');
  EXPECT_TRUE(decode_to_srgb(padded, "a.jpg").warnings.empty());
  const std::string half = padded.substr(0, padded.size() / 2) + "\xff\xd9";
  EXPECT_TRUE(contains(error_of([&] { decode_image(half, "a.jpg"); }), "'a.jpg' is damaged"));
}

TEST_F(ReadImage, WarnsOfStrayBytesBeforeAJpegsEndButNotAfterIt) {
  python("art.convert('RGB').save('a.jpg'); art.convert('RGB').save('b.jpg', progressive=True)");
  for (const char* name : {"a.jpg", "b.jpg"}) {
    const std::string whole = read_file(folder_ / name);
    const DecodedImage stray = decode_to_srgb(std::string(whole).insert(whole.size() - 2, 20, 'x'), "a.jpg");
    EXPECT_EQ(stray.image, decode_image(whole, name));
    ASSERT_EQ(stray.warnings.size(), 1U);
    EXPECT_TRUE(contains(stray.warnings[0], "'a.jpg' has stray bytes"));
    EXPECT_TRUE(decode_to_srgb(whole + "a phone's video", name).warnings.empty());
  }
}

TEST_F(ReadImage, NamesWhatItCannotRead) {
  python("art.save('a.gif'); Image.new('L', (16385, 1)).save('wide.png'); Image.new('L', (1, 16385)).save('tall.jpg')");
  const auto complaint = [&](const char* name) { return error_of([&] { read_image(folder_ / name); }); };
  EXPECT_TRUE(contains(complaint("a.gif"), "is a GIF image; use a PNG or JPEG"));
  EXPECT_TRUE(contains(complaint("wide.png"), "16385x1"));
  EXPECT_TRUE(contains(complaint("tall.jpg"), "1x16385"));
  EXPECT_TRUE(contains(complaint("absent.png"), "no such file"));
}

}  // namespace
}  // namespace wobble
