#include "assets/font/line_breaks.hpp"

#include <unicode/ubrk.h>
#include <unicode/utf16.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace wobble {
namespace {

std::vector<std::size_t> boundaries_in(std::u32string_view letters, UBreakIteratorType type) {
  std::u16string units;
  std::vector<std::size_t> letter_at_unit;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    if (U_IS_BMP(letters[i])) {
      units += static_cast<char16_t>(letters[i]);
    } else {
      units.append({U16_LEAD(letters[i]), U16_TRAIL(letters[i])});
    }
    letter_at_unit.resize(units.size(), i);
  }
  letter_at_unit.push_back(letters.size());

  // The root locale, since ICU's guess would be the machine's.
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UBreakIterator, decltype(&ubrk_close)> finder(
      ubrk_open(type, "", units.data(), static_cast<std::int32_t>(units.size()), &status), ubrk_close);
  if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU cannot break lines: ") + u_errorName(status));
  std::vector<std::size_t> boundaries;
  for (std::int32_t unit = 0; (unit = ubrk_next(finder.get())) != UBRK_DONE;)
    boundaries.push_back(letter_at_unit[unit]);
  return boundaries;
}

}  // namespace

LineBreaks::LineBreaks(std::u32string_view letters)
    : between_words(boundaries_in(letters, UBRK_LINE)), between_letters(boundaries_in(letters, UBRK_CHARACTER)) {}

}  // namespace wobble
