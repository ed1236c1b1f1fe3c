#include "schema/escapes.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdint>

#include "base/encoding.hpp"

namespace wobble {
namespace {

constexpr char backslash_mask = '\xff';
constexpr std::uint32_t first_high_surrogate = 0xd800;
constexpr std::uint32_t first_low_surrogate = 0xdc00;

bool is_surrogate(std::uint32_t code) { return code >= first_high_surrogate && code < 0xe000; }

/// The code of the escape whose backslash starts `text`, if it is one that is masked; otherwise 0.
std::uint32_t masked_code(std::string_view text) {
  if (text.size() < 2) return 0;
  if (text[1] == '_') return 0xa0;
  if (text[1] == 'N') return 0x85;
  const std::string_view digits = text.substr(2, 4);
  std::uint32_t code = 0;
  if (text[1] == 'u') std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
  return is_surrogate(code) ? code : 0;
}

/// The place of a scalar is that of its anchor or tag, and comments may stand between those and its text.
bool is_double_quoted(Place scalar) {
  const std::string_view text = scalar.source->text;
  std::size_t at = scalar.offset;
  while (at < text.size() && (text[at] == '&' || text[at] == '!' || text[at] == '#')) {
    at = text.find_first_not_of(" \t\n", text.find_first_of(text[at] == '#' ? "\n" : " \t\n", at));
  }
  return at < text.size() && text[at] == '"';
}

/// Takes a masked escape, or a pair of them, from the front of `text`.
char32_t take_escape(std::string_view& text, Place place) {
  const std::uint32_t code = masked_code(text);
  text.remove_prefix(is_surrogate(code) ? 6 : 2);
  if (!is_surrogate(code)) return code;
  const std::uint32_t low = text.starts_with(backslash_mask) ? masked_code(text) : 0;
  if (code >= first_low_surrogate || low < first_low_surrogate) {
    throw Diagnostic(place, fmt::format("the escape \\u{:04x} is half of a surrogate pair, and the other half is "
                                        "missing; write the whole pair, or the character itself",
                                        code));
  }
  text.remove_prefix(6);
  return 0x10000 + ((code - first_high_surrogate) << 10) + (low - first_low_surrogate);
}

}  // namespace

std::string mask_escapes(std::string utf8) {
  // The letter after a backslash is skipped, because it may be an escaped backslash.
  for (std::size_t at = utf8.find('\\'); at != std::string::npos; at = utf8.find('\\', at + 2)) {
    if (masked_code(std::string_view(utf8).substr(at)) != 0) utf8[at] = backslash_mask;
  }
  return utf8;
}

std::string resolve_masked_escapes(const std::string& value, Place place) {
  std::string text;
  const bool escaped = value.find(backslash_mask) != std::string::npos && is_double_quoted(place);
  for (std::string_view rest = value; !rest.empty();) {
    if (escaped && rest.front() == backslash_mask) {
      append_utf8(text, take_escape(rest, place));
    } else {
      text += rest.front() == backslash_mask ? '\\' : rest.front();
      rest.remove_prefix(1);
    }
  }
  return text;
}

}  // namespace wobble
