// The part of Variables that tells which expressions must wait until the scene runs, and what they take along.
#include <algorithm>

#include "base/text.hpp"
#include "schema/expression/functions.hpp"
#include "schema/variables.hpp"

namespace wobble {

bool Variables::is_in_rules() const {
  return site_.owner == "scene.keys" && !site_.path.empty() && site_.path.front().key == "rules";
}

bool Variables::allows_live() const {
  const bool is_in_object = !site_.path.empty() && !site_.owner.starts_with("scene.");
  return is_in_object ? equal_ignoring_case(site_.path.front().key, "text") : is_in_rules();
}

bool Variables::is_live(const std::string& name, const Interpolation::Piece& piece) const {
  if (is_counter(name)) return true;
  const auto has_field = [&](const Expression& part) {
    return part.picks_from_name() && part.operands[0].name == name;
  };
  return !knows(name) && (name == "time" || name == "clip_time" || piece.expression->any_part(has_field));
}

bool Variables::is_live(const Interpolation::Piece& piece) {
  if (!piece.expression || !allows_live()) return false;
  const auto changes = [&](const std::string& name) {
    if (is_live(name, piece)) return true;
    if (binding_of(name) != nullptr || !declared_.contains(name) || is_closed(*declared_.at(name))) return false;
    return value_of(name).node()->style == Node::Style::live;
  };
  const auto is_action = [](const Step& step) {
    return equal_ignoring_case(step.key, "do") || equal_ignoring_case(step.key, "if");
  };
  const auto is_random = [](const Expression& part) {
    return part.function != nullptr && part.function->name == "random";
  };
  const bool live =
      std::ranges::any_of(piece.names, changes) ||
      (is_in_rules() && std::ranges::any_of(site_.path, is_action) && piece.expression->any_part(is_random));
  if (live) ++site_uses_;
  return live;
}

void Variables::capture(const Interpolation::Piece& piece, Place place, std::vector<const Node*>& captured) {
  for (const std::string& name : std::set(piece.names.begin(), piece.names.end())) {
    if (is_live(name, piece)) continue;
    spend(2 * steps_per_item);
    const Value value = value_of(name);
    captured.insert(captured.end(), {&document_.literal(place, name),
                                     value.node() != nullptr ? value.node() : &value.to_node(place, document_)});
  }
}

}  // namespace wobble
