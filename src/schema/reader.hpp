#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assets/assets.hpp"
#include "base/function_ref.hpp"
#include "base/random.hpp"
#include "base/rational.hpp"
#include "base/size.hpp"
#include "base/vec.hpp"
#include "schema/document.hpp"
#include "schema/form.hpp"

namespace wobble {

/// The settings of a scene that its other values are read by.
struct Context {
  int dimensions = 2;
  Size size{1280, 720};
  /// The file's own, which `12f` counts in.
  Rational fps{30};
  std::optional<Rational> bpm;
  /// The stream of the object being read.
  Random random;

  bool flat() const { return dimensions == 2; }
  /// Where things go that are given no place.
  Vec3 centre() const { return flat() ? Vec3{size.width / 2.0, size.height / 2.0} : Vec3{}; }
  Vec3 up() const { return {0, flat() ? -1.0 : 1.0, 0}; }
};

/// What the readers of values share while one scene is read.
class Reader {
 public:
  /// Balls, joints, tiles and gel points together.
  static constexpr std::int64_t max_parts = 4'000'000;

  explicit Reader(Diagnostics& found) : diagnostics(found) {}

  Diagnostics& diagnostics;
  Context context;
  Assets assets;
  /// Every object name that was read, to be checked once all objects are known.
  std::vector<const Node*> references;
  /// Every file that was named, as often as it was.
  std::vector<std::filesystem::path> files;

  /// The scales that have a legend in the usual place, from the bottom of the screen up.
  std::vector<double> legend_scales;

  /// The key whose value is being read, in quotes.
  std::string subject() const;

  /// Throws the Diagnostic "KEY must be `expected`, not WHAT WAS WRITTEN".
  [[noreturn]] void refuse(const Node& node, std::string_view expected) const;

  /// Calls `read_field(index, value)` for each entry of the map `node`, recording unknown and missing keys and any
  /// mistake from the call. Returns whether all went well.
  bool read_fields(const Node& node, const Form& record, FunctionRef<void(std::size_t, const Node&)> read_field);

  /// Counts parts towards `max_parts`, before any is made. Throws a Diagnostic.
  void claim_parts(double count, Place place);
  std::size_t parts() const { return static_cast<std::size_t>(parts_); }

 private:
  std::string_view key_;
  double parts_ = 0;
};

/// "did you mean 'x'?" if one of `known` is close to `typed`, and otherwise the choices.
std::string suggestion(std::string_view typed, const std::vector<std::string_view>& known);

}  // namespace wobble
