#include "schema/fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "schema/types.hpp"

namespace wobble {

void Written::no_effect(std::string_view key, std::string_view why, std::string_view cure) const {
  const std::size_t entry = node_.entry_of(key);
  if (entry == node_.entry_count()) return;
  // Whoever switches a thing off expects no effect.
  for (const std::string_view off : {"none", "false", "no", "off"}) {
    if (types::is_word(node_.value(entry), off)) return;
  }
  reader_.note_no_effect(node_.key(entry), fmt::format("'{}' has no effect {}; remove it{}{}", key, why,
                                                       cure.empty() ? "" : ", or ", cure));
}

void NoEffect::check_against(const Form& record) const {
  for (const std::string_view key : keys) {
    if (std::ranges::find(record.fields, key, &Form::Field::key) == record.fields.end()) {
      throw std::logic_error(fmt::format("the table '{}' warns of '{}', which it does not have", record.name, key));
    }
  }
}

void NoEffect::apply(const Written& written, std::vector<std::string_view>& warned) const {
  for (const std::string_view key : keys) {
    if (!written.has(key) || std::ranges::find(warned, key) != warned.end()) continue;
    warned.push_back(key);
    written.no_effect(key, why, cure);
  }
}

}  // namespace wobble
