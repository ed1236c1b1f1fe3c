// Usage: scene_seeds FOLDER. Writes each extreme scene into FOLDER, and prints a libFuzzer dictionary of the schema.
#include <fmt/core.h>

#include <fstream>
#include <set>

#include "render/extremes.hpp"
#include "scene/scene.hpp"

namespace {

void gather_words(const wobble::Form& form, std::set<std::string>& words) {
  words.insert(form.choices.begin(), form.choices.end());
  for (const auto& part : form.parts) gather_words(*part, words);
  for (const auto& field : form.fields) {
    words.insert(field.key + ": ");
    gather_words(*field.form, words);
  }
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2) return 2;
  int number = 0;
  for (const std::string& scene : wobble::testing::extreme_scenes()) {
    std::ofstream(fmt::format("{}/{}.yaml", arguments[1], number++)) << scene;
  }

  std::set<std::string> words{"<<: ", "&a ",    "*a",     "$a",        "$(i)", "$(a * 2)", "1e9",
                              "-1e9", "1e-300", "[0, 0]", "[0, 0, 0]", "1/3",  "last"};
  gather_words(wobble::scene_form(), words);
  for (const std::string& word : words) fmt::print("\"{}\"\n", word);
}
