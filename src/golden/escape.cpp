#include "golden/escape.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

bool is_control(char letter) { return static_cast<unsigned char>(letter) < 0x20 || letter == 0x7f; }

std::string spelt_out(char letter) { return fmt::format("\\x{:02x}", static_cast<unsigned char>(letter)); }

}  // namespace

std::string printable(std::string_view text) {
  std::string line = "  ";  // so that its start is not taken for a byte order mark
  for (const char letter : text) line += is_control(letter) ? spelt_out(letter) : std::string(1, letter);
  return decode_text(line).substr(2);
}

std::string log_text(std::string_view text) {
  std::string line = replaced(printable(text), "##[", "##" + spelt_out('['));
  const std::size_t start = line.find_first_not_of(' ');
  if (start != std::string::npos && line.compare(start, 2, "::") == 0) line.replace(start, 1, spelt_out(':'));
  return line;
}

std::string html_text(std::string_view text) {
  std::string html = replaced(printable(text), "&", "&amp;");
  for (const auto& [letter, entity] : {std::pair{"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}}) {
    html = replaced(std::move(html), letter, entity);
  }
  return html;
}

std::string shell_path(std::string_view path) {
  std::string word = (path.starts_with('-') && path != "-" ? "./" : "") + std::string(path);
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '+' && c <= '9') || c == '_';
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  if (log_text(word) == word) return "'" + replaced(word, "'", R"('\'')") + "'";
  std::string bytes = "$'";
  for (const char letter : word) bytes += is_plain(letter) ? std::string(1, letter) : spelt_out(letter);
  return bytes + "'";
}

}  // namespace wobble
