#include "kinds/common/font_type.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "schema/types.hpp"

namespace wobble::types {
namespace {

struct FontChoice : FontFace {
  std::filesystem::path file;
};

Type<std::filesystem::path> font_file() {
  Type<std::filesystem::path> type = file();
  type.read = [read = type.read](const Node& node, Reader& reader) {
    try {
      return read(node, reader);
    } catch (const InputError&) {
      if (node.text.empty() || !node.is_scalar() || node.text.find_first_of("./") != std::string::npos) throw;
      if (std::error_code unknown; std::filesystem::exists(node.place.source->folder / node.text, unknown)) throw;
      throw Diagnostic(node.place,
                       fmt::format("there is no font file {}; installed fonts differ between machines, so name "
                                   "a .ttf or .otf file, or leave 'font' out for the built-in one",
                                   quote(node.text)));
    }
  };
  return type;
}

}  // namespace

Type<Fonts> fonts() {
  const Type<std::filesystem::path> path = font_file();
  const Type<FontChoice> face =
      Fields<FontChoice>("font", "One face of a font file that holds several.")
          .require("file", &FontChoice::file, path, "A .ttf, .otf or .ttc file.")
          .add("index", &FontChoice::index, integer({0, 65535}), "Which face of a collection, counted from 0.")
          .add("weight", &FontChoice::weight, number({1, 1000}), "For a variable font: 400 is regular and 700 bold.")
          .type();
  const Type<FontChoice> choice{any_of({path.form, face.form}), [path, face](const Node& node, Reader& reader) {
                                  return node.is_map() ? face.read(node, reader)
                                                       : FontChoice{{}, path.read(node, reader)};
                                }};
  const Type<Fonts> one = converted<Fonts>(choice, [](const FontChoice& chosen, const Node&, Reader& reader) {
    return Fonts{reader.assets.font(chosen.file, chosen)};
  });
  const Type<Fonts> item{any_of({one.form, words({"default"})}), [one](const Node& node, Reader& reader) {
                           return is_word(node, "default") ? Fonts{Font::built_in()} : one.read(node, reader);
                         }};
  constexpr std::size_t most_fallbacks = 64;
  const auto several = list(item, 1, most_fallbacks);
  return {any_of({one.form, several.form}), [one, several](const Node& node, Reader& reader) {
            if (!node.is_list()) return one.read(node, reader);
            Fonts all;
            for (const Fonts& read : several.read(node, reader)) all.insert(all.end(), read.begin(), read.end());
            all.push_back(Font::built_in());
            return all;
          }};
}

Type<TextFit> text_fit() { return choice<TextFit>({{"wrap", TextFit::wrap}, {"shrink", TextFit::shrink}}); }

Type<TextLayout::Align> text_align() {
  using Align = TextLayout::Align;
  return choice<Align>(
      {{"left", Align::left}, {"center", Align::centre}, {"centre", Align::centre}, {"right", Align::right}});
}

}  // namespace wobble::types
