// Numbers are little-endian, and every size counts its own header.
#include "encode/flic.hpp"

#include <algorithm>
#include <cstring>
#include <optional>

namespace wobble::flic {
namespace {

constexpr std::size_t header_bytes = 128;
constexpr std::size_t frame_header_bytes = 16;
constexpr std::size_t chunk_header_bytes = 6;
/// A packet's length is a signed byte, whose sign tells a run from literal data.
constexpr std::size_t longest_packet = 127;

enum class ChunkType : std::uint16_t {
  palette_256 = 4,
  word_delta = 7,
  palette_64 = 11,
  byte_delta = 12,
  black = 13,
  byte_run = 15,
  copy = 16,
};

struct Chunk {
  ChunkType type;
  Bytes payload;
};

/// Appends the low `length` bytes of a number, which may be negative.
template <std::size_t length, class Number>
void put(Bytes& out, Number value) {
  for (std::size_t i = 0; i < length; ++i) {
    out.push_back(static_cast<std::uint8_t>(static_cast<std::uint64_t>(value) >> (8 * i)));
  }
}

void append(Bytes& out, Picture bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

Picture row_of(Picture picture, Size size, std::size_t y) { return picture.subspan(y * size.width, size.width); }

/// A row seen as units of one or two pixels. An odd pixel at the end is left out.
template <std::size_t unit>
struct Units {
  Picture pixels;

  std::size_t size() const { return pixels.size() / unit; }
  Picture part(std::size_t at, std::size_t count) const { return pixels.subspan(at * unit, count * unit); }
  bool same(std::size_t at, const Units& other, std::size_t other_at) const {
    return std::memcmp(&pixels[at * unit], &other.pixels[other_at * unit], unit) == 0;
  }
  /// How many equal units start here, counting no further than `limit`.
  std::size_t run(std::size_t at, std::size_t limit) const {
    std::size_t length = 1;
    while (length < limit && at + length < size() && same(at, *this, at + length)) ++length;
    return length;
  }
};

/// BRUN: each row as runs (positive lengths) and literals (negative ones).
Chunk encode_byte_runs(Picture picture, Size size) {
  Chunk chunk{ChunkType::byte_run};
  Bytes& out = chunk.payload;
  for (int y = 0; y < size.height; ++y) {
    const Units<1> row{row_of(picture, size, y)};
    const std::size_t packet_count_at = out.size();
    out.push_back(0);
    for (std::size_t x = 0, length = 0; x < row.size(); x += length) {
      length = row.run(x, longest_packet);
      const bool is_run = length > 1;
      while (!is_run && length < longest_packet && x + length < row.size() && row.run(x + length, 3) < 3) ++length;
      put<1>(out, is_run ? length : -length);
      append(out, row.part(x, is_run ? 1 : length));
      ++out[packet_count_at];  // it may wrap: decoders go by the width
    }
  }
  return chunk;
}

/// The units from `start` on that are worth sending as they are: up to a gap or run that pays for a packet of its own.
template <std::size_t unit>
std::size_t literal_length(Units<unit> before, Units<unit> after, std::size_t start) {
  constexpr std::size_t paying_gap = unit == 1 ? 3 : 2;
  constexpr std::size_t paying_run = unit == 1 ? 5 : 3;
  std::size_t end = start + 1;
  for (std::size_t x = end; x < std::min({after.size(), start + longest_packet, end + paying_gap}); ++x) {
    if (after.same(x, before, x)) continue;
    if (after.run(x, paying_run) == paying_run) break;
    end = x + 1;
  }
  return end - start;
}

/// Appends the packets that change one row into the other, and returns their number. Each holds the pixels to skip, and
/// then a literal (positive length) or a run (negative), which is the other way round from BRUN.
template <std::size_t unit>
std::size_t put_row_changes(Bytes& out, Units<unit> before, Units<unit> after) {
  constexpr std::size_t longest_skip = 255 / unit;
  std::size_t packets = 0;
  std::size_t done = 0;
  for (std::size_t x = 0; x < after.size();) {
    if (after.same(x, before, x)) {
      ++x;
      continue;
    }
    for (; x - done > longest_skip; done += longest_skip, ++packets) put<2>(out, longest_skip * unit);  // with no data
    const std::size_t run = after.run(x, longest_packet);
    const bool is_run = run * unit > 2;
    const std::size_t length = is_run ? run : literal_length(before, after, x);
    put<1>(out, (x - done) * unit);
    put<1>(out, is_run ? -length : length);
    append(out, after.part(x, is_run ? 1 : length));
    ++packets;
    done = x += length;
  }
  return packets;
}

struct Change {
  Size size;
  Picture before;
  Picture after;
  /// Those that differ, rising. There is at least one.
  std::vector<std::size_t> rows;
};

/// LC: a range of rows, in single pixels. It cannot hold a row of more than 255 packets.
std::optional<Chunk> encode_byte_delta(const Change& change) {
  Chunk chunk{ChunkType::byte_delta};
  Bytes& out = chunk.payload;
  std::size_t next_row = change.rows.front();
  put<2>(out, next_row);
  put<2>(out, change.rows.back() - next_row + 1);
  for (const std::size_t y : change.rows) {
    out.resize(out.size() + y - next_row + 1);  // no packets for the rows between, and this row's count
    const std::size_t count_at = out.size() - 1;
    const std::size_t packets =
        put_row_changes<1>(out, {row_of(change.before, change.size, y)}, {row_of(change.after, change.size, y)});
    if (packets > 255) return std::nullopt;
    out[count_at] = static_cast<std::uint8_t>(packets);
    next_row = y + 1;
  }
  return chunk;
}

/// SS2: the changed rows, in pairs of pixels. FFmpeg misplaces the format's word for an odd last pixel, so a change to
/// one rules this chunk out.
std::optional<Chunk> encode_word_delta(const Change& change) {
  Chunk chunk{ChunkType::word_delta};
  Bytes& out = chunk.payload;
  put<2>(out, change.rows.size());
  std::size_t next_row = 0;
  Bytes packets;
  for (const std::size_t y : change.rows) {
    const Picture before = row_of(change.before, change.size, y);
    const Picture after = row_of(change.after, change.size, y);
    if (change.size.width % 2 != 0 && before.back() != after.back()) return std::nullopt;
    if (y > next_row) put<2>(out, next_row - y);  // a negative number skips rows
    packets.clear();
    put<2>(out, put_row_changes<2>(packets, {before}, {after}));
    append(out, packets);
    next_row = y + 1;
  }
  return chunk;
}

void keep_smaller(std::optional<Chunk>& best, std::optional<Chunk> other) {
  if (other && (!best || other->payload.size() < best->payload.size())) best = std::move(other);
}

Chunk encode_whole(Picture picture, Size size) {
  Chunk runs = encode_byte_runs(picture, size);
  // Decoders disagree on whether a plain copy pads its rows to four bytes.
  if (size.width % 4 != 0 || runs.payload.size() <= picture.size()) return runs;
  return {ChunkType::copy, {picture.begin(), picture.end()}};
}

Chunk encode_smallest(const Change& change, Dialect dialect) {
  // Pillow overruns a last chunk of under ten bytes, hence the padding.
  if (std::ranges::all_of(change.after, [](std::uint8_t index) { return index == 0; }))
    return {ChunkType::black, Bytes(4)};
  std::optional<Chunk> best = encode_byte_delta(change);
  if (dialect == Dialect::flc) keep_smaller(best, encode_word_delta(change));
  const std::size_t least_for_whole =
      change.size.height * std::max<std::size_t>(3, 2 * (change.size.width / longest_packet));
  if (!best || best->payload.size() > least_for_whole) keep_smaller(best, encode_whole(change.after, change.size));
  return std::move(*best);
}

/// One packet that skips no entry and sets all 256, a count that is written as 0.
Chunk encode_palette(const Palette& palette, Dialect dialect) {
  Chunk chunk{dialect == Dialect::fli ? ChunkType::palette_64 : ChunkType::palette_256, {1, 0, 0, 0}};
  for (std::size_t i = 0; i < 256; ++i) {
    for (const int level : i < palette.size() ? palette[i] : Rgb{}) {
      put<1>(chunk.payload, dialect == Dialect::fli ? level >> 2 : level);
    }
  }
  return chunk;
}

Bytes encode_frame(std::initializer_list<Chunk> chunks) {
  const auto padded_size = [](const Chunk& chunk) { return chunk_header_bytes + (chunk.payload.size() + 1) / 2 * 2; };
  std::size_t total = frame_header_bytes;
  for (const Chunk& chunk : chunks) total += padded_size(chunk);

  Bytes out;
  put<4>(out, total);
  put<2>(out, 0xf1fa);
  put<2>(out, chunks.size());
  out.resize(frame_header_bytes);
  for (const Chunk& chunk : chunks) {
    put<4>(out, padded_size(chunk));
    put<2>(out, chunk.type);
    append(out, chunk.payload);
    out.resize(out.size() + out.size() % 2);
  }
  return out;
}

}  // namespace

Bytes encode_header(const Header& header) {
  const bool flc = header.dialect == Dialect::flc;
  Bytes out;
  put<4>(out, header.file_bytes);
  put<2>(out, flc ? 0xaf12 : 0xaf11);
  put<2>(out, header.frame_count);
  put<2>(out, header.size.width);
  put<2>(out, header.size.height);
  put<2>(out, 8);            // bits a pixel
  put<2>(out, flc ? 3 : 0);  // "finished, with a ring frame"
  put<4>(out, header.delay);
  if (flc) {
    out.resize(38);  // the dates stay zero, so that the bytes repeat
    put<2>(out, 1);  // square pixels
    put<2>(out, 1);
    out.resize(80);
    put<4>(out, header_bytes);  // where the first two frames start
    put<4>(out, header_bytes + header.first_frame_bytes);
  }
  out.resize(header_bytes);
  return out;
}

Bytes encode_first_frame(const Header& header, const Palette& palette, Picture picture) {
  return encode_frame({encode_palette(palette, header.dialect), encode_whole(picture, header.size)});
}

Bytes encode_change(const Header& header, Picture before, Picture after) {
  Change change{header.size, before, after};
  for (int y = 0; y < header.size.height; ++y) {
    if (as_text(row_of(before, header.size, y)) != as_text(row_of(after, header.size, y))) change.rows.push_back(y);
  }
  return change.rows.empty() ? encode_frame({}) : encode_frame({encode_smallest(change, header.dialect)});
}

}  // namespace wobble::flic
