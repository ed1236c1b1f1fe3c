#include "base/encoding.hpp"

#include <cstddef>

#include "base/byte_order.hpp"

namespace wobble {
namespace {

std::string from_utf16(std::string_view bytes, std::endian order) {
  const auto unit = [&](std::size_t at) -> char32_t {
    return at + 1 < bytes.size() ? PackedNumbers{bytes, order}.at(at, 2) : 0;
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t letter = unit(at);
    if ((letter & 0xfc00) == 0xd800 && (unit(at + 2) & 0xfc00) == 0xdc00) {
      at += 2;
      letter = 0x10000 + ((letter & 0x3ff) << 10 | (unit(at) & 0x3ff));
    } else if ((letter & 0xf800) == 0xd800) {
      letter = U'\ufffd';
    }
    append_utf8(text, letter);
  }
  return text;
}

/// The length of the well-formed UTF-8 letter that `bytes` starts with, or 0.
std::size_t utf8_length(std::string_view bytes) {
  const auto byte = [&](std::size_t at) { return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0; };
  const int lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  // These second bytes would spell a shorter letter, a surrogate or something past U+10FFFF.
  if ((lead == 0xe0 && byte(1) < 0xa0) || (lead == 0xed && byte(1) > 0x9f)) return 0;
  if ((lead == 0xf0 && byte(1) < 0x90) || (lead == 0xf4 && byte(1) > 0x8f)) return 0;
  const std::size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  for (std::size_t at = 1; at < length; ++at) {
    if ((byte(at) & 0xc0) != 0x80) return 0;
  }
  return length;
}

std::string from_utf8_or_windows_1252(std::string_view bytes) {
  constexpr std::u32string_view from_0x80 = U"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const std::size_t length = utf8_length(bytes);
    if (length > 0) {
      text += bytes.substr(0, length);
    } else {
      const auto byte = static_cast<unsigned char>(bytes[0]);
      append_utf8(text, byte < 0xa0 ? from_0x80[byte - 0x80] : byte);
    }
    bytes.remove_prefix(length > 0 ? length : 1);
  }
  return text;
}

std::string to_utf8(std::string_view bytes) {
  // Without a mark, UTF-16 shows in the zero half of its first letter.
  if (bytes.starts_with("\xfe\xff") || (bytes.size() > 1 && bytes[0] == 0)) return from_utf16(bytes, std::endian::big);
  if (bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[1] == 0))
    return from_utf16(bytes, std::endian::little);
  return from_utf8_or_windows_1252(bytes);
}

}  // namespace

void append_utf8(std::string& text, char32_t letter) {
  const int followers = letter < 0x80 ? 0 : letter < 0x800 ? 1 : letter < 0x10000 ? 2 : 3;
  const unsigned marker = followers == 0 ? 0 : 0xff80U >> followers;
  text += static_cast<char>(marker | letter >> (6 * followers));
  for (int i = followers - 1; i >= 0; --i) text += static_cast<char>(0x80 | (letter >> (6 * i) & 0x3f));
}

std::string decode_text(std::string_view bytes) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::string text = to_utf8(bytes);
  std::size_t kept = 0;
  bool after_return = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    // Files that were joined with `cat` each bring their own.
    if ((kept == 0 || text[kept - 1] == '\n') && std::string_view(text).substr(at).starts_with(byte_order_mark)) {
      at += byte_order_mark.size() - 1;
      continue;
    }
    const char c = text[at];
    if (c != '\n' || !after_return) text[kept++] = c == '\r' ? '\n' : c;
    after_return = c == '\r';
  }
  text.resize(kept);
  return text;
}

}  // namespace wobble
