#include <algorithm>

#include "base/text.hpp"
#include "fuzzers/fuzzer.hpp"
#include "schema/variables.hpp"
#include "schema/yaml.hpp"

namespace wobble::fuzzing {
namespace {

bool are_alike(const Node& a, const Node& b) {
  const auto alike = [](const Node* one, const Node* other) { return are_alike(*one, *other); };
  return a.kind == b.kind && a.text == b.text && std::ranges::equal(a.children, b.children, alike);
}

}  // namespace

void try_input(std::string_view bytes) {
  Document document;
  Diagnostics diagnostics;
  const Source& scene = document.add(
      {"s.yaml", "vars: {n: 3, who: Zoë, ink: '#f80', list: [10, 20, [1, 2]], spot: {x: 4}, odd: $(i % 2), none: ~}"});
  const Source& typed = document.add({.name = "value", .text = std::string(bytes), .is_flag = true});
  const Node& root = parse_yaml(scene, document, diagnostics);
  const auto worked_out = [&](const std::string& text) -> const Node& {
    Variables variables(root, document, diagnostics);
    variables.bind("i", Value(7.0), 0);
    return variables.substituted(document.scalar({&typed, 0}, text), "owner", "key");
  };

  const Node& result = worked_out(typed.text);
  require(!result.has_dollar, "nothing is left to substitute");
  require(are_alike(result, worked_out(typed.text)), "the result is the same each time");
  require(result.style != Node::Style::number || parse_number(result.text), "a number is finite");
  require(worked_out(replaced(typed.text, "$", "$$")).text == typed.text, "any text can be escaped");
}

}  // namespace wobble::fuzzing
