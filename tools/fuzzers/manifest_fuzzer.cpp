#include "fuzzers/fuzzer.hpp"
#include "golden/manifest.hpp"

void wobble::fuzzing::try_input(std::string_view bytes) {
  const Manifest manifest = Manifest::parse(bytes, "manifest.json");
  // `wobble test --update` writes again what it read of the frames that it keeps.
  try {
    require(Manifest::parse(manifest.to_string(), "manifest.json") == manifest, "a written manifest reads back");
  } catch (const InputError&) {
    require(false, "a written manifest can be read");
  }
}
