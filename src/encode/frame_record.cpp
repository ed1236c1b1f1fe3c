#include "encode/frame_record.hpp"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/frame_rate.hpp"
#include "base/hash.hpp"
#include "encode/png_chunks.hpp"

namespace wobble {
namespace {

using namespace std::string_view_literals;
using Json = nlohmann::ordered_json;

constexpr std::string_view keyword = "wobble\0"sv;
constexpr int record_version = 1;
/// By its letters' cases it is ancillary, private and safe to copy, so other programs pass over it and may keep it.
constexpr std::string_view mix_chunk_type = "woMx";

/// Ties a record to its picture. The chunks' own checksums stand for their contents, so it costs nothing.
std::string picture_digest(const std::vector<PngChunk>& chunks) {
  Hash hash;
  for (const PngChunk& chunk : chunks) {
    const std::string_view type = chunk.type();
    if (type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT") {
      hash.add(static_cast<std::uint32_t>(chunk.bytes.size()), chunk.stored_checksum());
    }
  }
  return hash.to_string();
}

std::optional<RecordedSound> parse_sound(const Json& sound) {
  const auto start = Rational::parse(sound.at("start").get<std::string>());
  if (!start) return std::nullopt;
  return RecordedSound{sound.at("file").get<std::string>(), *start, sound.at("digest").get<std::string>()};
}

/// None for a record that this version cannot read, which leaves the frame as foreign as any other program's.
std::optional<FrameRecord> parse_record(std::string_view text, const std::vector<PngChunk>& chunks) {
  constexpr std::size_t longest = 1 << 20;
  if (text.size() > longest || std::ranges::count(text, '[') + std::ranges::count(text, '{') > 4096)
    return std::nullopt;
  try {
    const Json json = Json::parse(text);
    const auto fps = parse_frame_rate(json.at("fps").get<std::string>());
    if (json.at("version") != record_version || !fps) return std::nullopt;
    const auto whole = [&](const char* key) {
      return static_cast<int>(std::clamp(json.at(key).get<double>(), -1.0, 1e9));
    };
    FrameRecord record{{.digest = json.at("render").get<std::string>(),
                        .engine = whole("engine"),
                        .fps = *fps,
                        .frame_count = whole("frames"),
                        .selection = json.at("selection").get<std::string>(),
                        .transparent = json.at("transparent").get<bool>(),
                        .has_mix = json.value("mix", false)},
                       whole("frame"),
                       json.at("picture") != picture_digest(chunks)};
    if (json.contains("sound")) record.render.sound = parse_sound(json.at("sound"));
    if (record.frame < 0 || record.frame >= record.render.frame_count) return std::nullopt;
    return record;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

void add_record(Bytes& png, const RenderRecord& render, int frame) {
  const std::vector<PngChunk> chunks = png_chunks(as_text(png));
  Json json = {{"version", record_version},        {"render", render.digest},
               {"engine", render.engine},          {"frame", frame},
               {"frames", render.frame_count},     {"selection", render.selection},
               {"fps", render.fps.to_string()},    {"transparent", render.transparent},
               {"picture", picture_digest(chunks)}};
  if (const auto& sound = render.sound) {
    json["sound"] = {{"file", sound->file.string()}, {"start", sound->start.to_string()}, {"digest", sound->digest}};
  }
  if (render.has_mix) json["mix"] = true;
  // In ASCII, since the chunk is Latin-1, and before the pixels, where every reader looks.
  const std::string chunk =
      png_chunk("tEXt", std::string(keyword) + json.dump(-1, ' ', true, Json::error_handler_t::replace));
  png.insert(png.begin() + std::ssize(png_signature) + std::ssize(chunks.front().bytes), chunk.begin(), chunk.end());
}

std::string mix_chunk(std::span<const std::int16_t> samples) {
  while (!samples.empty() && samples.back() == 0) samples = samples.first(samples.size() - 1);
  return png_chunk(mix_chunk_type, as_text(samples));
}

std::optional<std::vector<std::int16_t>> read_mix_chunk(std::string_view png) {
  const std::vector<PngChunk> chunks = png_chunks(png);
  const auto chunk = std::ranges::find(chunks, mix_chunk_type, &PngChunk::type);
  if (chunk == chunks.end()) return std::nullopt;
  std::vector<std::int16_t> samples(chunk->payload().size() / 2);
  chunk->payload().copy(reinterpret_cast<char*>(samples.data()), 2 * samples.size());
  return samples;
}

std::optional<PngFacts> inspect_png(std::string_view bytes) {
  const std::vector<PngChunk> chunks = png_chunks(bytes);
  if (chunks.empty() || !std::ranges::all_of(chunks, &PngChunk::matches_checksum)) return std::nullopt;

  const std::string_view header = chunks.front().payload();
  const std::uint32_t width = read_big_endian(header);
  const std::uint32_t height = read_big_endian(header.substr(4));
  if (std::min(width, height) < 1 || std::max(width, height) > Size::max_side) return std::nullopt;

  constexpr int alpha_channel = 4;
  PngFacts facts{{static_cast<int>(width), static_cast<int>(height)}, (header[9] & alpha_channel) != 0};
  facts.has_alpha |= std::ranges::count(chunks, "tRNS"sv, &PngChunk::type) > 0;
  facts.has_mix_chunk = std::ranges::count(chunks, mix_chunk_type, &PngChunk::type) > 0;
  const auto text = std::ranges::find_if(
      chunks, [](const PngChunk& chunk) { return chunk.type() == "tEXt" && chunk.payload().starts_with(keyword); });
  if (text != chunks.end()) facts.record = parse_record(text->payload().substr(keyword.size()), chunks);
  return facts;
}

std::optional<PngFacts> inspect_png_file(const std::filesystem::path& path) {
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path, missing)) return std::nullopt;
  try {
    return inspect_png(read_file(path));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string peek_render_digest(const std::filesystem::path& path) {
  constexpr std::streamoff after_header = 33;
  constexpr std::uint32_t longest_record = 16 << 20;
  std::ifstream file(path, std::ios::binary);
  std::string head(8, '\0');
  if (!file.seekg(after_header).read(head.data(), std::ssize(head)) || !head.ends_with("tEXt")) return {};
  std::string text(std::min(read_big_endian(head), longest_record), '\0');
  if (!file.read(text.data(), std::ssize(text)) || !text.starts_with(keyword)) return {};
  const Json json = Json::parse(text.substr(keyword.size()), nullptr, false);
  return json.contains("render") && json.at("render").is_string() ? json.at("render").get<std::string>() : "";
}

}  // namespace wobble
