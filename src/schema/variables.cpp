#include "schema/variables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/assert.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "schema/expression/functions.hpp"
#include "schema/reader.hpp"

namespace wobble {
namespace {

/// Enough for the most objects, each with a dozen expressions.
constexpr std::size_t max_steps = 60'000'000;
constexpr std::size_t longest_computed_text = 1 << 20;
constexpr std::array<std::string_view, 3> built_in_names{"width", "height", "pi"};

/// A value depends on one whose mistake has been reported.
struct FollowsAMistake {};

bool is_built_in(std::string_view name) { return std::ranges::count(built_in_names, name) > 0; }

/// Runs a step when its scope is left, also by an exception.
template <class Step>
class AtExit {
 public:
  explicit AtExit(Step step) : step_(step) {}
  ~AtExit() { step_(); }
  AtExit(const AtExit&) = delete;
  AtExit& operator=(const AtExit&) = delete;

 private:
  Step step_;
};

}  // namespace

Variables::Variables(const Node& scene, Document& document, Diagnostics& diagnostics)
    : scene_(scene), document_(document), diagnostics_(diagnostics), working_at_(scene.place) {
  const Node* const declared = scene.find("vars");
  for (std::size_t entry = 0; declared != nullptr && entry < declared->entry_count(); ++entry) {
    declared_.emplace(lower_case(declared->key(entry).text), &declared->value(entry));
  }
  if (const Node* const written = scene.find("counters")) {
    const Node& counters = opened(*written);
    for (std::size_t entry = 0; entry < counters.entry_count(); ++entry)
      counters_.insert(lower_case(counters.key(entry).text));
  }
}

const Node& Variables::substituted(const Node& node, std::string_view owner, std::string_view key) {
  site_.owner = owner;
  site_.path.assign(key.empty() ? 0 : 1, {key});
  return resolved(node);
}

void Variables::bind(const std::string& name, Value value, int level) {
  if ((declared_.contains(name) || is_built_in(name)) && shadowed_.insert(name).second) done_.clear();
  site_.bindings.push_back({name, std::move(value), level});
}

void Variables::unbind(int level) {
  while (!site_.bindings.empty() && site_.bindings.back().level >= level) site_.bindings.pop_back();
}

void Variables::spend(std::size_t steps) {
  steps_ += steps;
  if (steps_ <= max_steps) return;
  diagnostics_.stop(working_at_, fmt::format("the scene's expressions and repeats take more than {} million steps to "
                                             "work out; use fewer copies or shorter lists",
                                             max_steps / 1'000'000));
}

// NOLINTBEGIN(bugprone-return-const-ref-from-parameter): nodes live as long as their document
const Node& Variables::resolved(const Node& node) {
  if (!node.has_dollar) return node;
  if (const auto known = done_.find(&node); known != done_.end()) return *known->second;
  const std::size_t uses_before = site_uses_;
  const Node& result = node.is_scalar() ? resolved_scalar(node) : resolved_collection(node);
  if (site_uses_ == uses_before) done_.emplace(&node, &result);
  return result;
}

const Node& Variables::resolved_collection(const Node& node) {
  spend(steps_per_item + node.children.size());
  std::vector<const Node*> children = node.children;
  const std::size_t stride = node.is_map() ? 2 : 1;  // keys stay as they are
  for (std::size_t i = stride - 1; i < children.size(); i += stride) {
    if (!children[i]->has_dollar) continue;
    site_.path.push_back(node.is_map() ? Step{children[i - 1]->text} : Step{.item = i});
    const AtExit back([&] { site_.path.pop_back(); });
    children[i] = &resolved(*children[i]);
  }
  const Node& result = document_.collection(node.place, node.kind, std::move(children));
  const Node* const lenders = result.find("<<");
  return lenders != nullptr ? merged(result, *lenders) : result;
}

const Node& Variables::merged(const Node& map, const Node& lenders) {
  std::vector<const Node*> entries;
  std::set<std::string> seen{"<<"};
  const auto take_entries = [&](const Node& from) {
    spend(steps_per_item * from.entry_count());
    for (std::size_t entry = 0; entry < from.entry_count(); ++entry) {
      if (seen.insert(lower_case(from.key(entry).text)).second)
        entries.insert(entries.end(), {&from.key(entry), &from.value(entry)});
    }
  };
  take_entries(map);
  for (const Node* lender : lenders.is_list() ? lenders.children : std::vector{&lenders}) {
    if (!lender->is_map()) diagnostics_.add(lender->place, "'<<' merges a map or a list of maps, as in <<: $style");
    take_entries(*lender);
  }
  return document_.collection(map.place, Node::Kind::map, std::move(entries));
}

const Node& Variables::resolved_scalar(const Node& node) {
  working_at_ = node.place;
  spend(steps_per_item);
  const auto outer_random = std::exchange(site_.random, std::nullopt);
  const AtExit back([&] { site_.random = outer_random; });
  try {
    const auto name = whole_name(node);
    if (!name) return interpolated(node);
    if (is_counter(*name)) {
      ++site_uses_;
      if (allows_live()) return document_.live(node.place, fmt::format("$({})", *name), {});
      if (!knows(*name)) throw InputError(unknown(*name));
    }
    if (!knows(*name)) {
      const std::string_view first = leading_name(std::string_view(node.text).substr(1));
      const auto near = nearest_word(*name, known_names());
      throw InputError(fmt::format("{} is not declared in 'vars'; {}", quote(node.text),
                                   knows(lower_case(first)) ? fmt::format("inside a text, write $({})", first)
                                   : near                   ? fmt::format("did you mean '${}'?", *near)
                                          : "a variable stands for a whole value, and $$ is a dollar"));
    }
    const Value value = value_of(*name);
    return value.node() != nullptr ? *value.node() : value.to_node(node.place, document_);
  } catch (const FollowsAMistake&) {
    diagnostics_.mute(node.place);
  } catch (const Diagnostic&) {
    throw;
  } catch (const SceneError&) {
    throw;
  } catch (const InputError& error) {
    diagnostics_.add_once(node.place, error.what());
  }
  // It is not tried again, so that a mistake in each of many copies costs no more than one.
  const Node& as_written = document_.literal(node.place, node.text);
  failed_.insert(&as_written);
  done_.emplace(&node, &as_written);
  return as_written;
}

const std::string* Variables::unknown_in(const Interpolation::Piece& piece) {
  spend(piece.names.size());
  const auto name = std::ranges::find_if_not(
      piece.names, [&](const std::string& one) { return knows(one) || (allows_live() && is_live(one, piece)); });
  return name != piece.names.end() ? &*name : nullptr;
}

void Variables::warn_of_literal(const void* part, const Node& node, FunctionRef<std::string()> why) {
  if (!warned_.insert(part).second) return;
  const std::string reason = why();
  diagnostics_.warn(node.place, reason + (reason.ends_with('?') ? "" : ".") +
                                    " It stays as written; a dollar that is meant is written $$");
}

const Node& Variables::interpolated(const Node& node) {
  const Interpolation& interpolation = interpolation_of(node);
  if (interpolation.is_whole) {
    if (interpolation.fault) throw InputError(*interpolation.fault);
    const Interpolation::Piece& piece = interpolation.pieces.front();
    if (const std::string* name = unknown_in(piece)) throw InputError(unknown(*name));
    if (!is_live(piece)) return evaluated(piece).to_node(node.place, document_);
  }

  if (interpolation.fault) warn_of_literal(&interpolation.fault, node, [&] { return *interpolation.fault; });
  spend(interpolation.bare_names.size());
  for (const std::string& name : interpolation.bare_names) {
    if (knows(lower_case(name)) || (allows_live() && is_counter(lower_case(name))))
      warn_of_literal(&name, node, [&] {
        return fmt::format("inside a text, '${0}' is no variable; write $({0}) to print it", name);
      });
  }
  return joined(node, interpolation);
}

const Node& Variables::joined(const Node& node, const Interpolation& interpolation) {
  const auto stays_live = [&](const Interpolation::Piece& piece) {
    return unknown_in(piece) == nullptr && is_live(piece);
  };
  const bool has_live = allows_live() && std::ranges::any_of(interpolation.pieces, stays_live);
  std::string text;
  std::vector<const Node*> captured;
  for (const Interpolation::Piece& piece : interpolation.pieces) {
    const std::string* const name = unknown_in(piece);
    if (name != nullptr) {
      ++site_uses_;
      warn_of_literal(name, node, [&] { return unknown(*name); });
    }
    if (has_live && stays_live(piece)) {
      capture(piece, node.place, captured);
      text += piece.text;
    } else {
      const std::string done = name != nullptr    ? replaced(piece.text, "$$", "$")
                               : piece.expression ? evaluated(piece).printed()
                                                  : piece.text;
      text += has_live ? replaced(done, "$", "$$") : done;
    }
    if (text.size() > node.text.size() + longest_computed_text) throw InputError("this makes a text of over 1 MB");
  }
  spend(text.size() / 8);
  return has_live ? document_.live(node.place, std::move(text), std::move(captured))
                  : document_.literal(node.place, std::move(text), Node::Style::joined);
}

Value Variables::evaluated(const Interpolation::Piece& piece) {
  try {
    return piece.expression->evaluate(*this);
  } catch (const Diagnostic&) {
    throw;
  } catch (const SceneError&) {
    throw;
  } catch (const InputError& error) {
    std::string copy;
    for (const Binding& binding : site_.bindings) {
      if (std::ranges::count(piece.names, binding.name) == 0 || binding_of(binding.name) != &binding) continue;
      copy += fmt::format("{} {} is {}", copy.empty() ? ", where" : " and", binding.name, binding.value.description());
    }
    throw InputError(fmt::format("in {}{}: {}", quote(piece.text), copy, error.what()));
  }
}

Value Variables::value_of(const std::string& name) {
  if (const Binding* binding = binding_of(name)) {
    ++site_uses_;
    levels_used_ |= std::uint64_t{1} << binding->level;
    if (failed_.contains(binding->value.node())) throw FollowsAMistake();
    return binding->value;
  }
  if (shadowed_.contains(name) || counters_.contains(name)) ++site_uses_;
  if (const auto variable = declared_.find(name); variable != declared_.end()) {
    const Node& value = defined(variable->first, *variable->second);
    if (failed_.contains(&value)) throw FollowsAMistake();
    return Value(value);
  }
  if (name == "pi") return Value(pi);

  WOBBLE_ASSERT(is_built_in(name));
  const Node* const size = scene_.find("size");
  if (size == nullptr) return Value(1.0 * (name == "width" ? Context{}.size.width : Context{}.size.height));
  // Each side by itself, so that one may follow from the other.
  const Node& sides = opened(*size);
  if (!sides.is_list() || sides.children.size() != 2) throw InputError("the scene's 'size' is not [width, height]");
  const Node& side = defined(name == "width" ? "width" : "height", *sides.children[name == "width" ? 0 : 1]);
  if (!Value(side).if_number()) throw FollowsAMistake();
  return Value(side);
}

const Node& Variables::defined(std::string_view name, const Node& definition) {
  if (!definition.has_dollar) return definition;
  if (const auto known = definitions_.find(&definition); known != definitions_.end()) return *known->second;
  if (!under_way_.insert(&definition).second) {
    throw Diagnostic(working_at_, fmt::format("the variable {} is defined by itself", quote(fmt::format("${}", name))));
  }
  const AtExit leave([&] { under_way_.erase(&definition); });
  check_depth(under_way_.size() + site_.path.size() / 2, working_at_);
  if (!is_closed(definition)) {
    // With a key of its own, or it would draw the random numbers of the value that uses it.
    site_.path.push_back({name});
    const AtExit back([&] { site_.path.pop_back(); });
    return resolved(definition);
  }

  // No object's name has a dot, so none shares a variable's random numbers.
  Site outer = std::exchange(site_, {.owner = "scene.vars", .path = {{name}}});
  const AtExit back([&, uses = site_uses_] {
    site_ = std::move(outer);
    site_uses_ = uses;
  });
  return *definitions_.emplace(&definition, &resolved(definition)).first->second;
}

double Variables::next_random() {
  ++site_uses_;
  if (!site_.random) {
    spend(steps_per_item + site_.path.size());
    const Node* const seed = scene_.find("seed");
    Random random(seed != nullptr ? parse_integer(defined("seed", *seed).text).value_or(0) : 0);
    random = random.fork(site_.owner).fork("expression");
    for (const auto& [key, item] : site_.path) random = key.empty() ? random.fork(item) : random.fork(lower_case(key));
    site_.random = random;
  }
  return site_.random->unit();
}

const Node& Variables::opened(const Node& node) { return opened(node, 0); }

const Node& Variables::opened(const Node& node, std::size_t depth) {
  // Substituting it reports a loop.
  if (!node.has_dollar || depth > Node::max_depth) return node;
  spend(1);
  if (node.is_scalar()) {
    const auto name = whole_name(node);
    if (!name) return interpolation_of(node).is_whole && is_closed(node) ? defined("", node) : node;
    if (const Binding* binding = binding_of(*name)) return binding->value.to_node(node.place, document_);
    return declared_.contains(*name) ? opened(*declared_.at(*name), depth + 1) : node;
  }
  const Node* const written = node.find("<<");
  if (written == nullptr) return node;
  std::vector<const Node*> lenders = written->is_list() ? written->children : std::vector{written};
  for (const Node*& lender : lenders) {
    lender = &opened(*lender, depth + 1);
    if (!lender->is_map() || lender->find("<<") != nullptr) return node;
  }
  return merged(node, document_.collection(written->place, Node::Kind::list, std::move(lenders)));
}
// NOLINTEND(bugprone-return-const-ref-from-parameter)

std::optional<std::string> Variables::whole_name(const Node& scalar) const {
  const std::string_view text = scalar.text;
  if (!text.starts_with('$') || text.starts_with("$$") || text.size() == 1) return std::nullopt;
  std::string name = lower_case(text.substr(1));
  return !name.starts_with('(') || declared_.contains(name) ? std::optional(std::move(name)) : std::nullopt;
}

const Interpolation& Variables::interpolation_of(const Node& scalar) {
  const auto known = interpolations_.find(&scalar);
  if (known != interpolations_.end()) return known->second;
  // A syntax tree takes some hundred times the room of its text.
  spend(std::min<std::size_t>(scalar.text.size(), 10'000 * std::ranges::count(scalar.text, '(')) * steps_per_item * 2);
  return interpolations_.emplace(&scalar, scalar.text).first->second;
}

std::vector<std::string> Variables::names_in(const Node& scalar) {
  if (const auto name = whole_name(scalar)) return {*name};
  std::vector<std::string> names;
  for (const Interpolation::Piece& piece : interpolation_of(scalar).pieces)
    names.insert(names.end(), piece.names.begin(), piece.names.end());
  return names;
}

const Variables::Binding* Variables::binding_of(const std::string& name) const {
  const auto innermost = std::find_if(site_.bindings.rbegin(), site_.bindings.rend(),
                                      [&](const Binding& binding) { return binding.name == name; });
  return innermost != site_.bindings.rend() ? &*innermost : nullptr;
}

bool Variables::knows(const std::string& name) const {
  return binding_of(name) != nullptr || declared_.contains(name) || is_built_in(name);
}

std::vector<std::string_view> Variables::known_names() const {
  std::set<std::string_view> names(built_in_names.begin(), built_in_names.end());
  for (const Binding& binding : site_.bindings) names.insert(binding.name);
  for (const auto& [name, definition] : declared_) names.insert(name);
  if (allows_live()) names.insert(counters_.begin(), counters_.end());
  return {names.begin(), names.end()};
}

std::string Variables::unknown(const std::string& name) const {
  if (counters_.contains(name) || name == "time") {
    return fmt::format(
        "{} changes while the scene runs, so only a text object and a rule can use it; give this "
        "value keys, or have a rule set it",
        quote(name));
  }
  const auto longer =
      std::ranges::find_if(declared_, [&](const auto& entry) { return leading_name(entry.first) == name; });
  if (longer != declared_.end()) {
    return fmt::format("an expression reads {} only as far as {}; rename it with letters, digits and underscores",
                       quote(longer->first), quote(name));
  }
  const auto near = nearest_word(name, known_names());
  return fmt::format("{} is not declared in 'vars'; {}", quote(name),
                     name == "i"      ? "a 'repeat' gives it to its object's other keys"
                     : name == "item" ? "a 'repeat' with 'each' gives it to its object's other keys"
                     : near           ? fmt::format("did you mean {}?", quote(*near))
                                      : "declare it, or put it in quotes if it is a text");
}

bool Variables::is_closed(const Node& node) { return is_closed(node, 0); }

bool Variables::is_closed(const Node& node, std::size_t depth) {
  if (!node.has_dollar) return true;
  // A loop counts as closed, so that it is worked out and reported.
  const auto [entry, fresh] = closed_.emplace(&node, true);
  if (!fresh || depth > std::size_t{4} * Node::max_depth) return entry->second;
  const auto is_closed_name = [&](const std::string& name) {
    return declared_.contains(name) ? is_closed(*declared_.at(name), depth + 1) : is_built_in(name);
  };
  const bool closed =
      node.is_scalar()
          ? std::ranges::all_of(names_in(node), is_closed_name)
          : std::ranges::all_of(node.children, [&](const Node* child) { return is_closed(*child, depth + 1); });
  return closed_[&node] = closed;
}

void Variables::check_declared() {
  const Node* const declared = scene_.find("vars");
  for (std::size_t entry = 0; declared != nullptr && entry < declared->entry_count(); ++entry) {
    if (is_closed(declared->value(entry))) defined(declared->key(entry).text, declared->value(entry));
  }
}

}  // namespace wobble
