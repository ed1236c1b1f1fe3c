#include "assets/font/font_file.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <set>

#include "base/byte_order.hpp"
#include "base/text.hpp"

namespace wobble {

InputError damaged_font(std::string_view name, std::string_view symptom) {
  return InputError(fmt::format("{} is damaged: {}; get a fresh copy", name, symptom));
}

void check_font_file(std::string_view bytes, int index, std::string_view name) {
  using namespace std::literals;
  const auto piece = [&](std::uint64_t at, std::uint64_t size) {
    if (at + size > bytes.size()) throw damaged_font(name, "it is cut short");
    return bytes.substr(at, size);
  };
  const auto number = [&](std::uint64_t at, std::uint64_t size) -> std::uint64_t {
    return PackedNumbers{piece(at, size)}.at(0, size);
  };

  const std::string_view signature = bytes.substr(0, 4);
  if (signature == "wOFF" || signature == "wOF2") {
    throw InputError(fmt::format("{} is packed for the web (WOFF); name its .ttf or .otf file", name));
  }
  const bool collection = signature == "ttcf";
  if (!collection && signature != "\0\1\0\0"sv && signature != "OTTO" && signature != "true") {
    throw InputError(fmt::format("{} is not TrueType or OpenType; name a .ttf, .otf or .ttc file", name));
  }
  const auto faces = static_cast<std::int64_t>(collection ? number(8, 4) : 1);
  if (index >= faces) {
    throw InputError(
        fmt::format("{} holds {}, counted from 0, so it has no 'index' {}", name, counted(faces, "face"), index));
  }

  const std::uint64_t directory = collection ? number(12 + 4 * index, 4) : 0;
  std::set<std::string_view> tables;
  for (std::uint64_t table = 0; table < number(directory + 4, 2); ++table) {
    const std::uint64_t entry = directory + 12 + 16 * table;
    if (!piece(number(entry + 8, 4), number(entry + 12, 4)).empty()) tables.insert(piece(entry, 4));
  }
  for (const std::string_view needed : {"cmap", "head", "hhea", "hmtx", "maxp"}) {
    if (!tables.contains(needed)) throw damaged_font(name, fmt::format("it has no '{}' table", needed));
  }
  if (!tables.contains("glyf") && !tables.contains("CFF ") && !tables.contains("CFF2")) {
    throw InputError(
        fmt::format("{} holds no outlines; a font of bitmaps, as most colour emoji are, cannot be drawn", name));
  }
}

}  // namespace wobble
