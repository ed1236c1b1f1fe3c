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
using OrderedJson = nlohmann::ordered_json;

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

OrderedJson frame_json(int number, const Manifest::Frame& frame) {
  const FrameState& state = frame.state;
  OrderedJson json = {{"frame", number}, {"hash", state.hash}, {"pixels", frame.pixels}};
  if (state.sketch.cells.empty()) {
    OrderedJson& objects = json["objects"] = OrderedJson::array();
    for (const ObjectState& object : state.objects) {
      objects.push_back(
          {{"name", object.name}, {"hash", fmt::format("{:08x}", object.hash)}, {"position", object.position}});
    }
    return json;
  }
  json["object_count"] = state.object_count;
  for (std::size_t row = 0; row < Sketch::rows; ++row) {
    const auto cells = std::span(state.sketch.cells).subspan(row * Sketch::columns, Sketch::columns);
    json["sketch"].push_back(fmt::format("{:04x}", fmt::join(cells, "")));
  }
  return json;
}

/// As `dump(2)`, which can neither keep each of a frame's objects on one line nor write 340.0 as 340.
std::string laid_out(const OrderedJson& json, std::size_t depth = 0) {
  constexpr std::size_t depth_of_an_object = 4;
  if (json.is_number_float()) return fmt::to_string(json.get<double>());
  if (!json.is_structured() || json.empty()) return json.dump();
  const auto new_line = [&](std::size_t level) {
    return depth < depth_of_an_object ? '\n' + std::string(2 * level, ' ') : "";
  };
  std::string items;
  for (const auto& item : json.items()) {
    if (!items.empty()) items += depth < depth_of_an_object ? "," : ", ";
    items += new_line(depth + 1);
    if (json.is_object()) items += OrderedJson(item.key()).dump() + ": ";
    items += laid_out(item.value(), depth + 1);
  }
  items += new_line(depth);
  return json.is_object() ? '{' + items + '}' : '[' + items + ']';
}

}  // namespace

Manifest Manifest::from_json(const Json& root, std::string_view name) {
  check_format(root, name);
  Manifest manifest{.revision = read_count(root.at("engine_revision"))};
  for (const Json& frame : root.at("frames")) {
    manifest.frames[read_count(frame.at("frame"))] = {read_state(frame), frame.at("pixels").get<std::string>()};
  }
  return manifest;
}

Manifest Manifest::parse(std::string_view text, std::string_view name) {
  try {
    return from_json(Json::parse(text), name);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception&) {
    const bool conflict = text.find("\n<<<<<<<") != std::string_view::npos;
    throw DamagedGolden(fmt::format("{} {}", quote(name), conflict ? "has a merge conflict" : "is damaged"));
  }
}

OrderedJson Manifest::to_json() const {
  OrderedJson list = OrderedJson::array();
  for (const auto& [number, frame] : frames) list.push_back(frame_json(number, frame));
  return {{"format", format_name}, {"version", format_version}, {"engine_revision", revision}, {"frames", list}};
}

std::string Manifest::to_string() const { return laid_out(to_json()) + '\n'; }

std::string pixel_hash(const Image& image) { return Hash().add(image.size()).add_all(image.pixels()).to_string(); }

}  // namespace wobble
