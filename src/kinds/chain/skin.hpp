// What a spine is dressed in.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/random.hpp"
#include "draw/canvas.hpp"
#include "kinds/chain/gait.hpp"
#include "kinds/chain/profile.hpp"

namespace wobble::chain {

struct ChainSpec;

/// One chain of an object at one moment, ready to draw.
struct Creature {
  const ChainSpec& spec;
  double time;
  /// Its number in the school.
  std::size_t index;
  std::span<const Vec2> joints;
  std::span<const Foot> feet;
  /// The tail beats or strides that it has made.
  double beats;
  /// How hard it swims, from 0 to 1.
  double effort;
  /// If set, only its silhouette is drawn, in this colour.
  std::optional<Colour> silhouette;
};

enum class Pattern { none, patches, spots, bands, diamonds };

struct Skin {
  enum class Travel { dragged, slithers, swims, walks };

  std::string_view name;
  Travel travel = Travel::dragged;
  /// The way that it goes in one beat, as a share of its length and in its own widths. The longer counts.
  double stride_lengths = 1;
  double stride_widths = 0;

  Pattern pattern = Pattern::none;
  std::vector<Colour> fills;
  std::vector<Colour> pattern_fills;

  Profile (*profile)(double length, double spacing) = nullptr;
  void (*draw)(const Creature&, Canvas) = nullptr;
};

const Skin& dots_skin();
const Skin& line_skin();
const Skin& snake_skin();
const Skin& fish_skin();
const Skin& lizard_skin();

}  // namespace wobble::chain
