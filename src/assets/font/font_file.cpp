#include "assets/font/font_file.hpp"

#include <fmt/core.h>
#include <hb.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace wobble {
namespace {

using Blob = std::unique_ptr<hb_blob_t, decltype(&hb_blob_destroy)>;
using Face = std::unique_ptr<hb_face_t, decltype(&hb_face_destroy)>;

Blob blob_of(std::string_view bytes) {
  return {hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr), hb_blob_destroy};
}

Face face_of(std::string_view bytes, int index) {
  return {hb_face_create(blob_of(bytes).get(), index), hb_face_destroy};
}

unsigned table_length(const Face& face, hb_tag_t tag) {
  return hb_blob_get_length(Blob(hb_face_reference_table(face.get(), tag), hb_blob_destroy).get());
}

/// HarfBuzz trims a table to the end of the file, so one that is cut short grows when the file is padded.
bool is_cut_short(std::string_view bytes, int index) {
  const std::string padded_bytes = std::string(bytes) + "    ";  // tables are up to three bytes apart
  const Face face = face_of(bytes, index);
  const Face padded = face_of(padded_bytes, index);
  unsigned count = hb_face_get_table_tags(face.get(), 0, nullptr, nullptr);
  std::vector<hb_tag_t> tags(count);
  hb_face_get_table_tags(face.get(), 0, &count, tags.data());
  return tags.empty() ||
         std::ranges::any_of(tags, [&](hb_tag_t tag) { return table_length(padded, tag) > table_length(face, tag); });
}

}  // namespace

InputError damaged_font(std::string_view name, std::string_view symptom) {
  return InputError(fmt::format("{} is damaged: {}; get a fresh copy", name, symptom));
}

void check_font_file(std::string_view bytes, int index, std::string_view name) {
  if (bytes.starts_with("wOFF") || bytes.starts_with("wOF2")) {
    throw InputError(fmt::format("{} is packed for the web (WOFF); name its .ttf or .otf file", name));
  }
  const std::int64_t faces = hb_face_count(blob_of(bytes).get());
  if (faces == 0) {
    throw InputError(
        fmt::format("{} is not TrueType or OpenType, or is cut short; name a whole .ttf, .otf or .ttc file", name));
  }
  if (index >= faces) {
    throw InputError(
        fmt::format("{} holds {}, counted from 0, so it has no 'index' {}", name, counted(faces, "face"), index));
  }
  if (is_cut_short(bytes, index)) throw damaged_font(name, "it is cut short");

  const Face face = face_of(bytes, index);
  const auto has = [&](const char* table) { return table_length(face, hb_tag_from_string(table, 4)) > 0; };
  for (const char* needed : {"cmap", "head", "hhea", "hmtx", "maxp"}) {
    if (!has(needed)) throw damaged_font(name, fmt::format("it has no '{}' table", needed));
  }
  if (!has("glyf") && !has("CFF ") && !has("CFF2")) {
    throw InputError(
        fmt::format("{} holds no outlines; a font of bitmaps, as most colour emoji are, cannot be drawn", name));
  }
}

}  // namespace wobble
