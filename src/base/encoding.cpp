#include "base/encoding.hpp"

#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>

#include <cstddef>
#include <new>

namespace wobble {
namespace {

/// ICU's callback for bytes that are not UTF-8.
void take_as_windows_1252(const void* /*context*/, UConverterToUnicodeArgs* output, const char* bytes, int length,
                          UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  icu::UnicodeString letters(bytes, length, "windows-1252");
  for (const UChar32 unassigned : {0x81, 0x8d, 0x8f, 0x90, 0x9d}) letters.findAndReplace(unassigned, u'\ufffd');
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(output, letters.getBuffer(), letters.length(), 0, status);
}

std::string to_utf8(std::string_view bytes) {
  // Without a mark, UTF-16 shows in the zero half of its first letter.
  const bool big_endian = bytes.starts_with("\xfe\xff") || (bytes.size() > 1 && bytes[0] == 0);
  const bool utf16 = big_endian || bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[1] == 0);
  if (utf16) bytes.remove_suffix(bytes.size() % 2);

  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(big_endian ? "UTF-16BE"
                                                        : utf16    ? "UTF-16LE"
                                                                   : "UTF-8",
                                                        &status));
  if (!utf16) ucnv_setToUCallBack(converter.getAlias(), take_as_windows_1252, nullptr, nullptr, nullptr, &status);
  std::string text;
  icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), converter.getAlias(), status).toUTF8String(text);
  if (U_FAILURE(status) != 0 || text.empty() != bytes.empty()) throw std::bad_alloc();
  return text;
}

}  // namespace

void append_utf8(std::string& text, char32_t letter) {
  icu::UnicodeString(static_cast<UChar32>(letter)).toUTF8String(text);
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
