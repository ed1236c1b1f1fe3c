// What a scene asks of `wobble test`. It is only read here, and held against the scene in test_plan.hpp: a render that
// is cut short with --duration must not trip over a golden frame that it leaves out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "schema/fields.hpp"

namespace wobble {

/// Text whose meaning depends on the rest of the scene.
struct PlacedText {
  std::string text;
  Place place;
};

struct GoldenSpec {
  /// Each is what --frames takes.
  std::vector<PlacedText> frames;
  double scale = 1;
  int tolerance = 0;
  int max_pixels = 0;
  std::optional<std::string> name;
  Place place;
};

struct ExpectSpec {
  PlacedText value;
  std::optional<Rational> time;
  std::optional<Rational> from;
  std::optional<Rational> until;

  std::optional<Vec2> between;
  std::optional<double> at_least;
  std::optional<double> at_most;
  std::optional<double> equals;
  double within = 0;

  /// Of the latest time that it names.
  Place time_place;
};

/// Whether `name` is that of a visible folder directly inside another.
bool is_golden_name(std::string_view name);

Type<GoldenSpec> golden_type();
Type<std::vector<ExpectSpec>> expect_type();

}  // namespace wobble
