#pragma once

#include <map>
#include <set>

#include "schema/document.hpp"

namespace wobble {

/// Replaces each `$name` that is a whole value by the variable's value, and each `$$` by a dollar.
class Variables {
 public:
  /// `declared` is the scene's `vars` map, or null. Variables may use one another.
  Variables(const Node* declared, Document& document, Diagnostics& diagnostics);

  /// Shares whatever has no dollar in it. An unknown variable is recorded as a mistake and left as it is.
  const Node& substituted(const Node& node);

  /// Warns of each variable in `written`, the `vars` map before any override, that no `$name` or alias has used.
  void warn_of_unused(const Node* written) const;

 private:
  const Node& substituted_scalar(const Node& node);

  std::map<std::string, const Node*> values_;  // by name in lower case
  Document& document_;
  Diagnostics& diagnostics_;
  std::map<const Node*, const Node*> done_;
  std::set<const Node*> under_way_;
  std::set<std::string> used_;
};

}  // namespace wobble
