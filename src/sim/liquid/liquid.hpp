// A liquid as the world is told of it, and as it is seen from outside.
#pragma once

#include <array>
#include <vector>

#include "sim/diverged.hpp"

namespace wobble {

enum class LiquidId : std::uint8_t {};
/// A world holds no more.
inline constexpr std::size_t most_liquids = 256;
inline constexpr std::size_t most_drops = 2'000'000;

inline Diverged too_much_liquid(ObjectId object) {
  return {object,
          "the scene's liquids would have more than 2000000 particles; raise their 'spacing', or end the 'pour' sooner "
          "with 'until'"};
}

struct LiquidMaterial {
  double density = 1;
  /// These two run from 0 to 1.
  double viscosity = 0;
  double tension = 0;
};

struct LiquidDefinition {
  CollisionFilter filter;
  double spacing = 4;
};

/// A particle of liquid.
struct Drop {
  Vec2 position;
  Vec2 velocity;
};

struct LiquidState {
  /// In the order in which they were poured.
  std::vector<Drop> drops;
  /// For each drop. Only drawing uses them.
  struct Look {
    /// From 0 to 255.
    std::uint8_t foam = 0;
    /// It has air round it, and not only other liquid.
    bool is_exposed = false;
  };
  std::vector<Look> looks;
  double spacing = 0;
  /// Of the solids near it, clockwise round them. Only drawing uses them.
  using Edge = std::array<Vec2, 2>;
  std::shared_ptr<const std::vector<Edge>> shore;
  /// How often the world has lost drops. While that stays the same, each keeps its place in the list.
  std::uint64_t removals = 0;

  /// Moves `share` of the way to the state a tick later.
  void approach(const LiquidState& next, double share) {
    if (next.removals != removals) return;
    for (std::size_t i = 0; i < drops.size(); ++i) {
      drops[i] = {mix(drops[i].position, next.drops[i].position, share),
                  mix(drops[i].velocity, next.drops[i].velocity, share)};
    }
  }
};

}  // namespace wobble
