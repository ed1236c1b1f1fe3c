#include "raster/backdrop.hpp"

#include <algorithm>
#include <functional>
#include <mutex>
#include <optional>

#include "base/parallel.hpp"
#include "raster/fill.hpp"

namespace wobble {
namespace {

/// Enough for a render with several sizes of output, up to 4K each.
constexpr std::size_t most_sightings = 4;
constexpr std::size_t most_pixels = std::size_t{4096} * 2304;

struct SeenPicture {
  std::weak_ptr<const Texture> texture;
  Affine from_pixels;

  bool operator==(const SeenPicture& other) const {
    return texture.lock() == other.texture.lock() && from_pixels == other.from_pixels;
  }
};

struct SeenGradient {
  PlacedGradient gradient;
  std::vector<GradientRamp> ramps;

  bool operator==(const SeenGradient&) const = default;
};

using SeenShader = std::variant<SeenPicture, SeenGradient>;

struct Sighting {
  SeenShader shader;
  Size size;
  std::shared_ptr<const Backdrop> backdrop;

  bool expired() const {
    const auto* picture = std::get_if<SeenPicture>(&shader);
    return picture != nullptr && picture->texture.expired();
  }
};

/// What the list starts by covering the frame with, if that is slower to paint than to copy.
std::optional<SeenShader> costly_shader_behind(const DisplayList& list) {
  if (list.commands().empty() || list.commands().front().box != PixelBox::whole(list.size())) return {};
  const auto* fill = std::get_if<FillShape>(&list.commands().front().action);
  if (fill == nullptr || !std::holds_alternative<WholeBox>(fill->shape) || fill->opacity != 1) return {};
  if (const auto* shader = std::get_if<PictureShader>(&fill->shader)) {
    return SeenPicture{list.shaders()[*shader].texture, list.shaders()[*shader].from_pixels};
  }
  if (const auto* shader = std::get_if<GradientShader>(&fill->shader);
      shader != nullptr && !list.shaders()[*shader].level()) {
    const std::span<const GradientRamp> ramps = list.shaders().ramps(list.shaders()[*shader]);
    return SeenGradient{list.shaders()[*shader], {ramps.begin(), ramps.end()}};
  }
  return {};
}

}  // namespace

std::shared_ptr<const Backdrop> Backdrop::of(const DisplayList& list) {
  std::optional<SeenShader> shader = costly_shader_behind(list);
  if (!shader || list.size().pixel_count() > most_pixels) return nullptr;

  static std::mutex mutex;
  static std::vector<Sighting> sightings;
  const std::scoped_lock lock(mutex);
  std::erase_if(sightings, std::mem_fn(&Sighting::expired));
  const auto same = std::ranges::find_if(
      sightings, [&](const Sighting& sighting) { return sighting.shader == *shader && sighting.size == list.size(); });
  if (same == sightings.end()) {
    if (sightings.size() == most_sightings) sightings.erase(sightings.begin());
    sightings.push_back({std::move(*shader), list.size()});
    return nullptr;
  }
  if (!same->backdrop) same->backdrop = std::make_shared<const Backdrop>(list);
  return same->backdrop;
}

Backdrop::Backdrop(const DisplayList& list) {
  Band whole{.box = PixelBox::whole(list.size())};
  pixels_.resize(whole.pixel_count());
  whole.pixels = pixels_.data();
  const FillShape fill = std::get<FillShape>(list.commands().front().action);
  parallel_chunks(list.size().height, Band::max_rows, [&](std::size_t top, std::size_t bottom) {
    const PixelBox rows{0, static_cast<int>(top), whole.box.right, static_cast<int>(bottom)};
    fill_shape(fill, rows, list.shaders(), {}, {whole.row(rows.top), rows}, {});
  });
}

void Backdrop::copy_to(const Band& band) const {
  std::copy_n(&pixels_[static_cast<std::size_t>(band.box.top) * band.stride()], band.pixel_count(), band.pixels);
}

}  // namespace wobble
