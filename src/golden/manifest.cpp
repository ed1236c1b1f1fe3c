#include "golden/manifest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/text.hpp"

namespace wobble {
namespace {

using Json = nlohmann::json;

constexpr std::string_view format_name = "wobble goldens";
constexpr std::size_t cell_digits = 4;

template <class Number>
Number from_hex(std::string_view digits) {
  Number number = 0;
  const auto [end, failure] = std::from_chars(digits.begin(), digits.end(), number, 16);
  if (failure != std::errc() || end != digits.end()) throw std::invalid_argument("not a hash");
  return number;
}

/// A whole number from 0 up. The library's own `get<int>` would cut off a fraction and wrap what does not fit.
int read_count(const Json& number) {
  if (!number.is_number_unsigned() || !std::in_range<int>(number.get<std::uint64_t>())) {
    throw std::invalid_argument("not a count");
  }
  return number.get<int>();
}

Sketch read_sketch(const Json& rows) {
  Sketch sketch;
  for (const std::string& row : rows.get<std::vector<std::string>>()) {
    for (std::size_t at = 0; at < row.size(); at += cell_digits) {
      sketch.cells.push_back(from_hex<std::uint16_t>(std::string_view(row).substr(at, cell_digits)));
    }
  }
  if (sketch.cells.size() != Sketch::rows * Sketch::columns) throw std::invalid_argument("not a sketch");
  return sketch;
}

FrameState read_state(const Json& frame) {
  FrameState state{.hash = frame.at("hash").get<std::string>()};
  if (frame.contains("sketch")) {
    state.object_count = static_cast<std::size_t>(read_count(frame.at("object_count")));
    state.sketch = read_sketch(frame.at("sketch"));
    return state;
  }
  for (const Json& object : frame.at("objects")) {
    state.objects.push_back({object.at("name").get<std::string>(),
                             from_hex<std::uint32_t>(object.at("hash").get<std::string>()),
                             object.at("position").get<std::vector<double>>()});
  }
  state.object_count = state.objects.size();
  return state;
}

void check_format(const Json& root, std::string_view name) {
  if (!root.contains("format") || root.at("format") != format_name) {
    throw InputError(
        fmt::format("{} is not a manifest of wobble's; move it away, or give another --golden", quote(name)));
  }
  const int version = read_count(root.at("version"));
  if (version < 1) throw std::invalid_argument("not a version");
  if (version > Manifest::format_version) {
    throw InputError(fmt::format("{} is of version {}, and this wobble reads up to version {}; install a newer wobble",
                                 quote(name), version, Manifest::format_version));
  }
}

std::string json_text(const std::string& text) { return Json(text).dump(); }

/// A JSON list with an item on each line.
std::string list_of(const std::vector<std::string>& items, std::string_view indent) {
  if (items.empty()) return "[]";
  const std::string next_line = fmt::format("\n{}  ", indent);
  return fmt::format("[{}{}\n{}]", next_line, fmt::join(items, "," + next_line), indent);
}

std::string write_objects(const FrameState& state) {
  constexpr std::string_view indent = "      ";
  std::vector<std::string> items;
  if (state.sketch.cells.empty()) {
    for (const ObjectState& object : state.objects) {
      items.push_back(fmt::format(R"({{"name": {}, "hash": "{:08x}", "position": [{}]}})", json_text(object.name),
                                  object.hash, fmt::join(object.position, ", ")));
    }
    return R"("objects": )" + list_of(items, indent);
  }
  for (std::size_t row = 0; row < Sketch::rows; ++row) {
    const auto cells = std::span(state.sketch.cells).subspan(row * Sketch::columns, Sketch::columns);
    items.push_back(fmt::format(R"("{:04x}")", fmt::join(cells, "")));
  }
  return fmt::format("\"object_count\": {},\n{}\"sketch\": {}", state.object_count, indent, list_of(items, indent));
}

}  // namespace

Manifest Manifest::parse(std::string_view text, std::string_view name) {
  try {
    const Json root = Json::parse(text);
    check_format(root, name);
    Manifest manifest{.revision = read_count(root.at("engine_revision"))};
    for (const Json& frame : root.at("frames")) {
      manifest.frames[read_count(frame.at("frame"))] = {read_state(frame), frame.at("pixels").get<std::string>()};
    }
    return manifest;
  } catch (const InputError&) {
    throw;
  } catch (const std::exception&) {
    const bool conflict = text.find("\n<<<<<<<") != std::string_view::npos;
    throw DamagedGolden(fmt::format("{} {}", quote(name), conflict ? "has a merge conflict" : "is damaged"));
  }
}

std::string Manifest::to_string() const {
  std::vector<std::string> items;
  items.reserve(frames.size());
  for (const auto& [number, frame] : frames) {
    items.push_back(fmt::format(R"({{
      "frame": {},
      "hash": {},
      "pixels": {},
      {}
    }})",
                                number, json_text(frame.state.hash), json_text(frame.pixels),
                                write_objects(frame.state)));
  }
  return fmt::format(R"({{
  "format": "{}",
  "version": {},
  "engine_revision": {},
  "frames": {}
}}
)",
                     format_name, format_version, revision, list_of(items, "  "));
}

std::string pixel_hash(const Image& image) { return Hash().add(image.size()).add_all(image.pixels()).to_string(); }

}  // namespace wobble
