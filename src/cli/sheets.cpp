#include "cli/sheets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/inputs.hpp"

namespace wobble {
namespace {

bool is_one_picture(const Destination& destination) {
  return destination.format == Format::png && !destination.is_sequence();
}

std::optional<SheetGrid> grid_from(const Arguments& arguments) {
  constexpr int most = 1000;
  const std::string expected = fmt::format("COLSxROWS, such as 4x3, and each from 1 to {}", most);
  const auto counts = arguments.two_integers("--sheet", "xX", most, expected);
  if (!counts) return std::nullopt;
  return SheetGrid{counts->first, counts->second};
}

std::optional<Atlas> atlas_from(const Arguments& arguments) {
  if (!arguments.has("--atlas")) {
    for (const std::string flag : {"--atlas-format", "--padding"}) {
      if (arguments.has(flag)) throw InputError(flag + " is for a sprite sheet; add --atlas sprites.json");
    }
    return std::nullopt;
  }
  if (arguments.has("--sheet")) {
    throw InputError("--sheet and --atlas each make a sheet of their own; give one of them");
  }
  const std::string& file = arguments.all("--atlas").back();
  if (file == "-" || !std::filesystem::path(file).has_filename()) {
    arguments.refuse("--atlas", "a file's name, such as sprites.json");
  }
  const std::string layout = arguments.choice("--atlas-format", {"hash", "array", "aseprite"});
  return Atlas{.layout = layout == "hash"    ? Atlas::Layout::hash
                         : layout == "array" ? Atlas::Layout::array
                                             : Atlas::Layout::aseprite,
               .padding = arguments.integer("--padding", 0, 256).value_or(Atlas().padding)};
}

}  // namespace

Parameters SheetOptions::parameters() {
  using enum Parameter::Count;
  return {{"--sheet", "COLSxROWS", optional, "Make the PNG a contact sheet of evenly picked, numbered frames"},
          {"--atlas", "FILE", optional, "Make the PNG a packed sprite sheet, and describe it in this JSON file"},
          {"--atlas-format", "NAME", optional, "hash (the default), array or aseprite", {"hash", "array", "aseprite"}},
          {"--padding", "N", optional, "Pixels around each sprite (2)"}};
}

SheetOptions::SheetOptions(const Arguments& arguments) : grid_(grid_from(arguments)), atlas_(atlas_from(arguments)) {}

void SheetOptions::check(const std::vector<Destination>& destinations) const {
  if (!grid_ && !atlas_) return;
  if (std::ranges::count_if(destinations, is_one_picture) != 1) {
    throw InputError(fmt::format("{} makes one picture, so it needs exactly one output such as -o sheet.png",
                                 grid_ ? "--sheet" : "--atlas"));
  }
  if (atlas_ && std::ranges::find_if(destinations, is_one_picture)->is_standard_output()) {
    throw InputError("an atlas names its picture's file; write that with -o sprites.png, and not to standard output");
  }
}

std::vector<int> SheetOptions::frames_to_draw(const std::vector<Destination>& destinations,
                                              const std::vector<int>& selected) const {
  return grid_ && destinations.size() == 1 ? grid_->pick(selected) : selected;
}

std::unique_ptr<Output> SheetOptions::open(const Destination& destination, const ClipSettings& settings,
                                           const std::string& atlas) const {
  if (!is_one_picture(destination) || (!grid_ && !atlas_)) return open_output(destination, settings);
  if (grid_) return open_contact_sheet(destination, settings, *grid_);
  refuse_to_replace_input(atlas);
  Atlas named = *atlas_;
  named.file = atlas;
  named.name = std::filesystem::path(destination.out).stem();
  return open_sprite_sheet(destination, settings, named);
}

}  // namespace wobble
