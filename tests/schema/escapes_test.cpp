#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "schema/yaml.hpp"
#include "support/checks.hpp"
#include "support/process.hpp"

namespace wobble::testing {
namespace {

using namespace std::string_literals;

/// The texts of a YAML list.
std::vector<std::string> texts_in(const std::string& yaml) {
  Document document;
  Diagnostics diagnostics;
  std::vector<std::string> texts;
  const Source& source = document.add({.name = "s.yaml", .text = yaml});
  diagnostics.attempt({&source, 0}, [&] {
    for (const Node* item : parse_yaml(source, document, diagnostics).children) texts.push_back(item->text);
  });
  diagnostics.throw_if_any();
  return texts;
}

// Section 5.7 of YAML 1.2, which includes those of JSON.
TEST(Escapes, EachOneGivesItsCharacter) {
  for (const auto& [escape, text] : std::vector<std::pair<std::string, std::string>>{{R"(\0)", "\0"s},
                                                                                     {R"(\a)", "\a"},
                                                                                     {R"(\b)", "\b"},
                                                                                     {R"(\t)", "\t"},
                                                                                     {"\\\t", "\t"},
                                                                                     {R"(\n)", "\n"},
                                                                                     {R"(\v)", "\v"},
                                                                                     {R"(\f)", "\f"},
                                                                                     {R"(\r)", "\r"},
                                                                                     {R"(\e)", "\x1b"},
                                                                                     {R"(\ )", " "},
                                                                                     {R"(\")", "\""},
                                                                                     {R"(\/)", "/"},
                                                                                     {R"(\\)", "\\"},
                                                                                     {R"(\N)", "\u0085"},
                                                                                     {R"(\_)", "\u00a0"},
                                                                                     {R"(\L)", "\u2028"},
                                                                                     {R"(\P)", "\u2029"},
                                                                                     {R"(\xe9)", "é"},
                                                                                     {R"(\xFF)", "ÿ"},
                                                                                     {R"(\u20AC)", "€"},
                                                                                     {R"(\ud7ff)", "\ud7ff"},
                                                                                     {R"(\U0001F600)", "😀"},
                                                                                     {R"(\ud83d\ude00)", "😀"},
                                                                                     {R"(\uD800\uDC00)", "\U00010000"},
                                                                                     {R"(\udbff\udfff)", "\U0010ffff"},
                                                                                     {"\\\n  ", ""},
                                                                                     {R"(\\_\\\_)", "\\_\\\u00a0"},
                                                                                     {R"(\\ud83d)", "\\ud83d"}}) {
    EXPECT_EQ(texts_in("- \"<" + escape + ">\""), std::vector{"<" + text + ">"}) << escape;
  }
}

TEST(Escapes, CountOnlyInsideDoubleQuotes) {
  const std::string typed = R"(C:\_"\New\ud83d\ude00\udc00")";
  EXPECT_EQ(texts_in(fmt::format("- {0}\n- '{0}'\n- |-\n  {0}\n- &a {0} # \"\\_\n- !!str '{0}'", typed)),
            std::vector(5, typed));
  EXPECT_EQ(texts_in("- &a \"\\_\"\n- *a\n- !!str &b # note\n  \"\\_\""), std::vector(3, "\u00a0"s));
}

TEST(Escapes, MistakesKeepTheirPlace) {
  for (const char* half : {R"(\ud83d)", R"(\ude00\ud83d)", R"(\ud83d\ud83d)", R"(\ud83d\_)", R"(\ud83dxude00)"}) {
    const std::string error = error_of([&] { texts_in(fmt::format("[\n\"\\ud83d\\ude00\", \"{}\"]", half)); });
    EXPECT_TRUE(contains(error, "s.yaml:2:17: error: the escape \\ud"));
    EXPECT_TRUE(contains(error, "half of a surrogate pair"));
  }
  for (const char* wrong : {R"(\q)", R"(\ud8)", R"(\U00110000)", R"(\U0000d83d)"}) {
    EXPECT_TRUE(contains(error_of([&] { texts_in(fmt::format("- a\n- \"{}\"", wrong)); }), "s.yaml:2:")) << wrong;
  }
}

TEST(Escapes, AnyTextComesBackFromPythonsDumpers) {
  const ScratchFolder folder;
  const auto done = run({"/usr/bin/python3", "-c", R"(
import json, random, yaml
random.seed(1)
pieces = [chr(code) for code in [*range(0x100), 0x2028, 0x2029, 0xd7ff, 0xfeff, 0xfffe, 0x10000, 0x1f600, 0x10ffff]]
common = ['\\', '\\_', 'N', '\\ud83d', ' ', ' ', '\n', '\xa0', '"', "'", 'word', '\U0001f600']
texts = pieces + [''.join(random.choice(random.choice([pieces, common, common])) for _ in range(random.randrange(30)))
                  for _ in range(400)]
texts = [text + '.' if text.endswith('\n') else text for text in texts]  # yaml-cpp drops blank lines before a quote
dumps = [json.dumps(texts), json.dumps(texts, ensure_ascii=False, indent='\t'), json.dumps(texts, separators=',:'),
         yaml.safe_dump(texts), yaml.safe_dump(texts, width=20, default_flow_style=True),
         yaml.safe_dump(texts, canonical=True)]
for i, dump in enumerate(dumps):
    open(f'{i}.yaml', 'wb').write(dump.encode())
open('truth', 'wb').write(b'\xff'.join(text.encode() for text in texts))
)"},
                        folder.path());
  ASSERT_EQ(done.status, 0) << done.err;
  const std::string truth = read_file(folder / "truth");
  const std::vector<std::string_view> expected = split(truth, "\xff");
  for (int dump = 0; dump < 6; ++dump) {
    const std::vector<std::string> texts = texts_in(read_file(folder / fmt::format("{}.yaml", dump)));
    ASSERT_EQ(texts.size(), expected.size()) << dump;
    for (std::size_t i = 0; i < texts.size(); ++i) ASSERT_EQ(texts[i], expected[i]) << "dump " << dump;
  }
}

}  // namespace
}  // namespace wobble::testing
