#include "assets/svg/entities.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble::svg {
namespace {

class Entities {
 public:
  Entities(std::string_view doctype, std::string_view file) : file_(file) {
    constexpr std::string_view keyword = "<!ENTITY";
    for (std::size_t at = 0; (at = doctype.find(keyword)) != std::string_view::npos;) {
      doctype = trim(doctype.substr(at + keyword.size()));
      const std::string_view name = doctype.substr(0, doctype.find_first_of(" \t\n"));
      doctype = trim(doctype.substr(name.size()));
      if (!doctype.starts_with('"') && !doctype.starts_with('\'')) {
        throw InputError(
            fmt::format("{}: the entity {} stands for another file, which is never read; write its text in "
                        "its place",
                        file_, quote(name)));
      }
      const std::string_view value = doctype.substr(1, doctype.find(doctype.front(), 1) - 1);
      doctype.remove_prefix(value.size());
      std::ranges::replace(values_.try_emplace(name, value).first->second, '\n', ' ');
    }
  }

  void expand(std::string_view text, int depth, std::string& result) {
    constexpr std::size_t longest_name = 100;
    for (std::size_t at = 0; (at = text.find('&')) != std::string_view::npos;) {
      result += text.substr(0, at);
      text.remove_prefix(at + 1);
      const std::size_t end = text.substr(0, longest_name).find(';');
      const auto found = end == std::string_view::npos ? values_.end() : values_.find(text.substr(0, end));
      if (found == values_.end()) {
        result += '&';
        continue;
      }
      written_ += found->second.size() + 1;
      if (written_ > most_bytes || depth == most_depth) {
        throw InputError(fmt::format("{}: its entities grow past {} MB or {} levels; export it without them", file_,
                                     most_bytes >> 20, most_depth));
      }
      expand(found->second, depth + 1, result);
      text.remove_prefix(end + 1);
    }
    result += text;
  }

 private:
  static constexpr std::size_t most_bytes = 8 << 20;
  static constexpr int most_depth = 8;

  std::string_view file_;
  std::map<std::string_view, std::string> values_;
  std::size_t written_ = 0;
};

}  // namespace

std::string with_entities_expanded(std::string_view text, std::string_view doctype, std::string_view name) {
  const std::size_t at = text.find(doctype);
  const std::size_t body = at == std::string_view::npos ? 0 : at + doctype.size();
  std::string result(text.substr(0, body));
  Entities(doctype, name).expand(text.substr(body), 0, result);
  return result;
}

}  // namespace wobble::svg
