#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/function_ref.hpp"
#include "base/random.hpp"
#include "schema/expression/interpolation.hpp"

namespace wobble {

/// Replaces each `$name` and `$(…)` by its value, and each `$$` by a dollar.
///
/// A variable is worked out once. One that uses a name which `vars` lack, such as a repeat's index, is worked out
/// wherever it is used instead, as an anchor's value would be.
///
/// In an object's `text` and in the rules, an expression that names a counter, a traced field or the time is left for
/// later, in a live node. So is a random number in an action, which is drawn each time.
class Variables : private Environment {
 public:
  /// The scene's `vars`, `size` and `seed` are read when they are first needed.
  Variables(const Node& scene, Document& document, Diagnostics& diagnostics);

  /// Shares whatever has no dollar in it. What cannot be worked out is recorded as a mistake, and left as it is
  /// written. Random numbers follow from the `owner`, which is an object's name, and from the keys that lead to them.
  const Node& substituted(const Node& node, std::string_view owner = {}, std::string_view key = {});

  /// What the node stands for, one level deep: a variable's value as it is written, or a map with what its `<<: $name`
  /// brings. What depends on a name that is not known yet stays as it is.
  const Node& opened(const Node& node);
  /// Whether it can be worked out outside any repeat.
  bool is_closed(const Node& node);

  /// Gives a value to a name of the repeat that is `level` deep, until `unbind` takes back that level's.
  void bind(const std::string& name, Value value, int level);
  void unbind(int level);
  /// A bit for each level whose names have been used since the last call.
  std::uint64_t take_levels_used() { return std::exchange(levels_used_, 0); }

  /// Ends the reading with a SceneError once the scene has taken more steps than a sound one does.
  void spend(std::size_t steps) override;

  /// Reports the mistakes in variables that nothing uses.
  void check_declared();
  /// Warns of each variable in `written`, the file's own `vars`, that no alias uses and none of the `texts` names.
  void warn_of_unused(const Node* written, std::span<const Node* const> texts);

 private:
  struct Binding {
    std::string name;
    Value value;
    int level = 0;
  };
  /// A key, or else an item's number.
  struct Step {
    std::string_view key;
    std::size_t item = 0;
  };
  /// Where the value that is being worked out stands.
  struct Site {
    std::string_view owner;
    std::vector<Step> path;
    std::vector<Binding> bindings;
    /// Made at a scalar's first random number.
    std::optional<Random> random;
  };

  Value value_of(const std::string& name) override;
  double next_random() override;

  const Node& resolved(const Node& node);
  const Node& resolved_collection(const Node& node);
  const Node& resolved_scalar(const Node& node);
  const Node& interpolated(const Node& node);
  /// The text of its pieces, which is live if one of them is.
  const Node& joined(const Node& node, const Interpolation& interpolation);
  /// Null if it knows all of the names.
  const std::string* unknown_in(const Interpolation::Piece& piece);
  /// Once for each part of a text.
  void warn_of_literal(const void* part, const Node& node, FunctionRef<std::string()> why);
  Value evaluated(const Interpolation::Piece& piece);
  bool is_in_rules() const;
  bool allows_live() const;
  bool is_counter(const std::string& name) const { return counters_.contains(name) && binding_of(name) == nullptr; }
  /// Whether only the running scene can tell what this name in the piece stands for.
  bool is_live(const std::string& name, const Interpolation::Piece& piece) const;
  bool is_live(const Interpolation::Piece& piece);
  /// Adds the name and the value of each variable that the piece uses.
  void capture(const Interpolation::Piece& piece, Place place, std::vector<const Node*>& captured);
  /// `definition` is the value of a variable or of one of the scene's keys.
  const Node& defined(std::string_view name, const Node& definition);
  /// The map, with the entries of its `<<`, whose value has become `lenders`.
  const Node& merged(const Node& map, const Node& lenders);
  const Node& opened(const Node& node, std::size_t depth);

  /// The name in `$name`, in lower case, unless the scalar is anything else.
  std::optional<std::string> whole_name(const Node& scalar) const;
  const Interpolation& interpolation_of(const Node& scalar);
  std::vector<std::string> names_in(const Node& scalar);
  const Binding* binding_of(const std::string& name) const;
  bool knows(const std::string& name) const;
  std::vector<std::string_view> known_names() const;
  std::string unknown(const std::string& name) const;
  bool is_closed(const Node& node, std::size_t depth);
  void note_mentions(const Node& node, std::set<std::string>& names);

  const Node& scene_;
  Document& document_;
  Diagnostics& diagnostics_;
  /// By name in lower case.
  std::map<std::string, const Node*> declared_;

  std::set<std::string> counters_;
  Site site_;
  std::set<const Node*> under_way_;
  /// Counts the uses of anything that depends on the site. What has used none is the same everywhere, and is kept.
  std::size_t site_uses_ = 0;
  std::uint64_t levels_used_ = 0;
  /// The names that a repeat has taken over from the scene.
  std::set<std::string> shadowed_;
  std::size_t steps_ = 0;
  Place working_at_;

  // These are only searched.
  std::unordered_map<const Node*, const Node*> done_;
  std::unordered_map<const Node*, const Node*> definitions_;
  std::unordered_map<const Node*, Interpolation> interpolations_;
  std::unordered_map<const Node*, bool> closed_;
  std::unordered_set<const Node*> failed_;
  /// Parts of the interpolations.
  std::unordered_set<const void*> warned_;
};

}  // namespace wobble
