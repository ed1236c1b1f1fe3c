// Expressions that are worked out while the scene runs.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "kinds/common/actor.hpp"
#include "schema/expression/interpolation.hpp"
#include "schema/reader.hpp"

namespace wobble {

/// Something that an expression asks of the running scene.
struct LiveName {
  /// The last four are known only in a rule.
  enum class Kind { counter, time, clip_time, object, self, other, spawned, event };

  Kind kind = Kind::time;
  std::size_t counter = 0;
  ObjectId object = ObjectId::none;
  /// The field of an object or of the event, in lower case.
  std::string key;
};

class LiveSource {
 public:
  /// Throws InputError if there is no such field.
  virtual Value value_of(const LiveName& name) const = 0;

 protected:
  ~LiveSource() = default;
};

/// A value of the scene that may hold live nodes.
class LiveValue {
 public:
  enum class Site { text, rule };

  LiveValue() = default;
  /// A constant keeps pointing to its node. Inside a text, an expression that names no object stays as it is written,
  /// with a warning. Throws a Diagnostic.
  LiveValue(const Node& node, Site site, Reader& reader);

  bool is_constant() const { return constant_.has_value(); }
  Place place() const { return place_; }
  /// Only for a constant.
  const Value& constant() const { return *constant_; }
  /// Throws a Diagnostic.
  Value evaluate(const LiveSource& source, Random& random) const;
  /// Also visits those that an `if` would pass over.
  void for_each_name(FunctionRef<void(const LiveName&)> visit) const;

 private:
  class Evaluation;

  void read_pieces(const Node& node, Site site, Reader& reader);
  /// Makes each `object.field` one name. Throws InputError.
  void resolve(Expression& expression, Site site, Reader& reader);
  void resolve_field(Expression& chain, Site site, Reader& reader);

  Place place_;
  bool is_list_ = false;
  std::optional<Value> constant_;
  /// Of a list, its items. Otherwise the values of its variables.
  std::vector<LiveValue> parts_;
  /// A variable's place among those.
  std::map<std::string, std::size_t> variables_;
  std::map<std::string, LiveName> names_;
  std::vector<Interpolation::Piece> pieces_;
  bool is_whole_ = false;
};

}  // namespace wobble
