#pragma once

#include <variant>

#include "anim/animated.hpp"
#include "draw/paint.hpp"
#include "schema/fields.hpp"

namespace wobble {

/// A colour, gradient or picture as a scene writes it: not yet tied to a time or to the box that it covers.
class Fill {
 public:
  struct Stop {
    /// Below 0 where it is left to be spread evenly.
    double at = -1;
    Animated<Colour> colour;
  };
  struct Linear {
    std::vector<Stop> stops;
    Animated<Angle> angle{Angle{90}};
  };
  struct Radial {
    std::vector<Stop> stops;
    Animated<Vec2> centre{Vec2{0.5, 0.5}};
    Animated<double> radius{0.5};
  };
  struct Photo {
    enum class Fit { cover, stretch };
    std::shared_ptr<const Texture> texture;
    Fit fit = Fit::cover;
  };
  using Kind = std::variant<Animated<Colour>, Linear, Radial, Photo>;

  Fill(Colour colour = colours::transparent) : kind_(colour) {}
  explicit Fill(Kind kind) : kind_(std::move(kind)) {}

  /// The paint for a shape whose box has this centre and size.
  Paint paint(double time, Vec2 centre, Vec2 size) const;

  /// One colour to stand for it where a gradient or picture cannot be used, or to derive shades from.
  Colour colour(double time) const;

  bool is_gradient() const { return std::holds_alternative<Linear>(kind_) || std::holds_alternative<Radial>(kind_); }

  /// Null unless it is a picture.
  std::shared_ptr<const Texture> texture() const;

  /// Whether it is opaque everywhere and always.
  bool opaque() const;

  /// For rules. With no path, a gradient or picture becomes one colour.
  std::optional<Keyed> find_keyed(KeyedPath path);

 private:
  Kind kind_;
};

namespace types {
Type<Fill> fill();
}

}  // namespace wobble
