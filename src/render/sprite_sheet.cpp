#include "render/sprite_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/atomic_file.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "encode/outputs.hpp"
#include "render/packing.hpp"
#include "render/still.hpp"

namespace wobble {
namespace {

namespace fs = std::filesystem;
// Engines play a map's frames in the order in which they are written.
using Json = nlohmann::ordered_json;

/// An empty frame keeps one pixel, since engines divide by a sprite's size.
PixelBox visible_part(const Image& image) {
  PixelBox part;
  for (int y = 0; y < image.height(); ++y) {
    const std::span<const Pixel> row = image.row(y);
    int left = 0;
    int right = image.width();
    while (left < right && row[left].a == 0) ++left;
    while (left < right && row[right - 1].a == 0) --right;
    part = part.joined({left, y, right, y + 1});
  }
  return part.empty() ? PixelBox{0, 0, 1, 1} : part;
}

Json json_of(Size size) { return {{"w", size.width}, {"h", size.height}}; }
Json json_of(const PixelBox& box) { return {{"x", box.left}, {"y", box.top}, {"w", box.width()}, {"h", box.height()}}; }

class SpriteSheet final : public Output {
 public:
  SpriteSheet(const Destination& destination, const ClipSettings& settings, Atlas atlas)
      : atlas_(std::move(atlas)),
        picture_path_(destination.out),
        size_(settings.size),
        fps_(settings.fps),
        picture_file_(destination),
        atlas_file_(atlas_.file) {
    if (!settings.transparent) {
      add_note("an opaque background leaves nothing to trim; use --set background=transparent");
    }
  }

  void prepare(OutgoingFrame& /*frame*/) const override {}

  void write(const OutgoingFrame& frame) override {
    const PixelBox part = visible_part(*frame.image);
    Image sprite({part.width(), part.height()});
    copy_pixels(*frame.image, part, sprite, 0, 0);
    frames_.push_back({frame.number, part, index_of(std::move(sprite))});
  }

  void finish() override {
    std::vector<Size> sizes(sprites_.size());
    std::ranges::transform(sprites_, sizes.begin(), &Image::size);
    const std::optional<Packing> packing = pack_rectangles(sizes, atlas_.padding);
    if (!packing) throw too_large();

    Image sheet(packing->sheet);
    for (std::size_t i = 0; i < sprites_.size(); ++i) {
      copy_pixels(sprites_[i], PixelBox::whole(sizes[i]), sheet, packing->boxes[i].left, packing->boxes[i].top);
    }
    // Both are on the disk before either takes its place, so a full disk cannot part the pair.
    atlas_file_.write(describe(*packing).dump(1, ' ', false, Json::error_handler_t::replace) + "\n");
    picture_file_.write(sheet);
    atlas_file_.commit();
  }

 private:
  struct Frame {
    int number;
    PixelBox part;
    std::size_t sprite;
  };

  std::size_t index_of(Image sprite) {
    std::vector<std::size_t>& alike = sprites_by_hash_[Hash().add_all<Pixel>(sprite.pixels()).value()];
    for (const std::size_t i : alike) {
      if (sprites_[i] == sprite) return i;
    }
    pixels_ += sprite.size().pixel_count();
    if (pixels_ > Size{Size::max_side, Size::max_side}.pixel_count()) throw too_large();
    alike.push_back(sprites_.size());
    sprites_.push_back(std::move(sprite));
    return alike.back();
  }

  InputError too_large() const {
    return InputError(fmt::format(
        "the sprites of {} do not fit in {} px a side; use fewer --frames, a lower --fps or a smaller --scale",
        quote(picture_path_.string()), Size::max_side));
  }

  /// Whole milliseconds that add up to the clip's true length. As in a clip, selected frames follow one another.
  std::int64_t duration_of(std::int64_t i) const {
    return nearest_whole(1000 * (i + 1) / fps_) - nearest_whole(1000 * i / fps_);
  }

  Json describe(const Packing& packing) const {
    Json list = Json::array();
    Json::object_t by_name;
    Json names = Json::array();
    for (int i = 0; i < std::ssize(frames_); ++i) {
      const Frame& frame = frames_[i];
      const std::string name = atlas_.layout == Atlas::Layout::aseprite
                                   ? std::to_string(i)
                                   : fmt::format("{}_{:04}", atlas_.name, frame.number);
      Json entry{{"frame", json_of(packing.boxes[frame.sprite])},
                 {"rotated", false},
                 {"trimmed", frame.part != PixelBox::whole(size_)},
                 {"spriteSourceSize", json_of(frame.part)},
                 {"sourceSize", json_of(size_)},
                 {"duration", duration_of(i)}};
      names.push_back(name);
      if (atlas_.layout != Atlas::Layout::array) {
        by_name.emplace_back(name, std::move(entry));  // without the map's search, which is linear
      } else {
        list.emplace_back(Json{{"filename", name}}).update(entry);
      }
    }
    const fs::path picture = fs::proximate(picture_path_, fs::absolute(atlas_.file).parent_path());
    const Json tag{{"name", atlas_.name}, {"from", 0}, {"to", frames_.size() - 1}, {"direction", "forward"}};
    return {{"frames", atlas_.layout != Atlas::Layout::array ? Json(std::move(by_name)) : list},
            {"animations", Json::object({{atlas_.name, names}})},
            {"meta",
             {{"app", "wobble"},
              {"image", picture.string()},
              {"format", "RGBA8888"},
              {"size", json_of(packing.sheet)},
              {"scale", "1"},
              {"frameTags", Json::array({tag})}}}};
  }

  Atlas atlas_;
  fs::path picture_path_;
  Size size_;
  Rational fps_;
  Still picture_file_;
  AtomicFile atlas_file_;

  std::vector<Frame> frames_;
  std::vector<Image> sprites_;
  std::map<std::uint64_t, std::vector<std::size_t>> sprites_by_hash_;
  std::size_t pixels_ = 0;
};

}  // namespace

std::unique_ptr<Output> open_sprite_sheet(const Destination& destination, const ClipSettings& settings, Atlas atlas) {
  return std::make_unique<SpriteSheet>(destination, settings, std::move(atlas));
}

}  // namespace wobble
