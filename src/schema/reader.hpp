#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <set>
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
#include "schema/object_names.hpp"

namespace wobble {

/// What the object being read takes from its repeat and from the groups round it.
struct Nesting {
  /// The innermost group.
  std::optional<ObjectId> group;
  /// Which copy it is, from 0.
  std::uint32_t copy = 0;
  /// What `stagger` adds to its start and to the times of its keys.
  double delay = 0;
  /// How much later than it is written a rule has started it. `delay` includes this, and its `end` moves as well.
  double shift = 0;
  /// While the groups exist.
  double start = 0;
  double end = std::numeric_limits<double>::infinity();
  /// The largest that they scale it by, together.
  double largest_scale = 1;
  /// One of them moves, turns or grows.
  bool moves = false;
  /// One of them is dynamic, and makes one body of the rigid shapes in it.
  bool is_rigid = false;
  /// One of them has `motion: none`, which is then the default.
  bool is_only_drawn = false;
  /// One of them waits for a rule to start it.
  bool is_dormant = false;
};

/// The settings of a scene that its other values are read by.
struct Context {
  int dimensions = 2;
  Size size{1280, 720};
  /// The file's own, which `12f` counts in.
  Rational fps{30};
  std::optional<Rational> bpm;
  /// The stream of the object being read.
  Random random;
  Nesting nesting;
  /// It is a 3D scene under the studio's light.
  bool is_studio = false;

  bool flat() const { return dimensions == 2; }
  /// Of the canvas, or the origin in 3D.
  Vec3 centre() const { return flat() ? Vec3{size.width / 2.0, size.height / 2.0} : Vec3{}; }
  /// Where things go that are given no place.
  Vec3 usual_position() const { return nesting.group ? Vec3{} : centre(); }
  Vec3 up() const { return {0, flat() ? -1.0 : 1.0, 0}; }
};

/// A time before which something that is written does nothing.
struct Onset {
  Place place;
  double time = 0;
  /// Such as "this track starts".
  std::string_view what;
  /// The scene's own key that it stands under, which decides the clock.
  std::string_view section;
};

/// What the readers of values share while one scene is read.
class Reader {
 public:
  /// Balls, joints, tiles and gel points together.
  static constexpr std::int64_t max_parts = 4'000'000;

  explicit Reader(Diagnostics& found, Assets loaded = {}) : diagnostics(found), assets(std::move(loaded)) {}

  Diagnostics& diagnostics;
  Context context;
  Assets assets;
  ObjectNames names;
  /// As they are written.
  std::vector<std::string> counters;
  /// Whether a text or a rule has an expression that is worked out while the scene runs.
  bool has_live_values = false;
  /// Every file that was named, in the order of their first mentions.
  std::vector<std::filesystem::path> files;
  /// Those that a key has named which is not cosmetic.
  std::set<std::filesystem::path> simulated_files;
  /// To be held against the end of the clip, once that is known.
  std::vector<Onset> onsets;
  /// Whether a time was written in beats.
  bool counted_beats = false;

  /// The scales that have a legend in the usual place, from the bottom of the screen up.
  std::vector<double> legend_scales;

  /// The key whose value is being read, in quotes.
  std::string subject() const;

  /// Throws the Diagnostic "KEY must be `expected`, not WHAT WAS WRITTEN".
  [[noreturn]] void refuse(const Node& node, std::string_view expected) const;

  /// Calls `read_field(index, value)` for each entry of the map `node`, recording unknown and missing keys and any
  /// mistake from the call. Returns whether all went well.
  bool read_fields(const Node& node, const Form& record, FunctionRef<void(std::size_t, const Node&)> read_field);

  /// Throws InputError unless it is an ordinary file.
  void note_file(const std::filesystem::path& path, Place place);
  /// `what` must be a literal.
  void note_onset(Place place, double time, std::string_view what);
  /// Warns that a key which has just been read has no effect, unless an alias or a variable also takes it to a place
  /// where it has one. Call it at most once for each reading.
  void note_no_effect(const Node& key, std::string message);
  /// Withdraws that warning from each key that had an effect when `other` read it.
  void note_effects_in(const Reader& other);
  /// Gives the warnings that wait until the whole scene has been read.
  void finish();

  /// Counts parts towards `max_parts`, before any is made. Throws a Diagnostic.
  void claim_parts(double count, Place place);
  std::size_t parts() const { return static_cast<std::size_t>(parts_); }

 private:
  std::string_view key_;
  std::string_view section_;
  bool is_cosmetic_ = false;
  std::vector<const Node*> keys_read_;
  std::vector<std::pair<const Node*, std::string>> ineffective_keys_;
  std::map<std::filesystem::path, Place> first_mentions_;
  double parts_ = 0;
};

/// "did you mean 'x'?" if one of `known` is close to `typed`, and otherwise the choices.
std::string suggestion(std::string_view typed, const std::vector<std::string_view>& known);

}  // namespace wobble
