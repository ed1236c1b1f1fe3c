#pragma once

#include <optional>
#include <vector>

#include "kinds/chain/skin.hpp"
#include "kinds/common/object_spec.hpp"

namespace wobble::chain {

struct ChainSpec : ObjectSpec {
  using Colours = std::vector<Animated<Colour>>;

  struct Reaction {
    ObjectSet objects;
    Animated<double> radius{200};
  };

  int segments = 12;
  double spacing = 10;
  Angle max_bend{180};
  bool drift = false;
  int count = 1;
  std::optional<double> spread;

  const Skin* skin = &dots_skin();
  std::vector<double> widths;
  Animated<double> sway{1};
  /// Empty where `fill` is used.
  Colours fills;
  Colours fin_fill;
  std::optional<Pattern> pattern;
  Colours pattern_fill;
  Animated<double> shade{0.7};
  std::optional<Animated<Vec2>> shadow_offset;

  std::optional<Reaction> flee;
  std::optional<Reaction> seek;

  // Worked out from the rest.
  Profile profile;
  /// The way that it goes in one beat.
  double stride = 1;

  void give_way_to_fill(double time) {  // NOLINT(*-shadowing-base-method)
    if (!fills.empty()) fill = std::exchange(fills, {}).front().at(time);
  }

  bool reacts() const { return flee || seek; }

  /// As it is written, and at the largest of its own `scale`, which a school leaves room for.
  double length() const { return spacing * (segments - 1); }
  double full_length() const { return length() * largest_own_scale(); }
};

Fields<ChainSpec> chain_fields();

}  // namespace wobble::chain
