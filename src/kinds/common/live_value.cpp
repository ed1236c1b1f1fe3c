#include "kinds/common/live_value.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace wobble {
namespace {

/// The item that a word picks from a field, where that is not an axis of a vector.
std::optional<double> item_called(std::string_view word, std::string_view field) {
  if (field == "orientation" && word.size() == 1 && word[0] >= 'w' && word[0] <= 'z') return word[0] - 'w';
  if (word == "min" || word == "max") return word == "min" ? 0 : 1;
  return std::nullopt;
}

}  // namespace

class LiveValue::Evaluation final : public Environment {
 public:
  Evaluation(const LiveValue& value, const LiveSource& source, Random& random)
      : value_(value), source_(source), random_(random) {}

  Value value_of(const std::string& name) override {
    const auto live = value_.names_.find(name);
    return live != value_.names_.end() ? source_.value_of(live->second)
                                       : value_.parts_[value_.variables_.at(name)].evaluate(source_, random_);
  }
  double next_random() override { return random_.unit(); }
  void spend(std::size_t steps) override {
    constexpr std::size_t most = 60'000'000;
    steps_ += steps;
    if (steps_ > most) throw InputError("it takes too long to work out each time; use shorter lists");
  }

 private:
  const LiveValue& value_;
  const LiveSource& source_;
  Random& random_;
  std::size_t steps_ = 0;
};

LiveValue::LiveValue(const Node& node, Site site, Reader& reader) : place_(node.place), is_list_(node.is_list()) {
  if (node.style == Node::Style::live) {
    read_pieces(node, site, reader);
    return;
  }
  if (node.is_list()) {
    for (const Node* item : node.children) parts_.emplace_back(*item, site, reader);
  }
  if (!std::ranges::all_of(parts_, &LiveValue::is_constant)) return;
  parts_.clear();
  constant_ = Value(node);
}

void LiveValue::read_pieces(const Node& node, Site site, Reader& reader) {
  for (std::size_t i = 0; i < node.children.size(); i += 2) {
    if (variables_.emplace(node.children[i]->text, parts_.size()).second)
      parts_.emplace_back(*node.children[i + 1], site, reader);
  }
  Interpolation written(node.text);
  if (written.is_whole && written.fault) throw Diagnostic(place_, *written.fault);
  is_whole_ = written.is_whole;
  pieces_ = std::move(written.pieces);
  std::string plain;
  for (Interpolation::Piece& piece : pieces_) {
    try {
      if (piece.expression) resolve(*piece.expression, site, reader);
    } catch (const InputError& error) {
      if (is_whole_ || site == Site::rule) throw Diagnostic(place_, error.what());
      reader.diagnostics.warn(place_,
                              fmt::format("in {}, which stays as written: {}", quote(piece.text), error.what()));
      piece = {replaced(piece.text, "$$", "$")};
    }
    plain += piece.text;
  }
  if (std::ranges::none_of(pieces_, [](const auto& piece) { return piece.expression.has_value(); })) {
    constant_ = Value(std::move(plain));
  } else {
    reader.has_live_values = true;
  }
}

void LiveValue::resolve(Expression& expression, Site site, Reader& reader) {
  if (expression.picks_from_name() && !variables_.contains(expression.operands[0].name))
    resolve_field(expression, site, reader);
  for (Expression& operand : expression.operands) resolve(operand, site, reader);
  const std::string& name = expression.name;
  if (expression.kind != Expression::Kind::name || variables_.contains(name) || names_.contains(name)) return;

  const auto counter = std::ranges::find(reader.counters, name, lower_case);
  if (counter != reader.counters.end()) {
    names_[name] = {LiveName::Kind::counter, static_cast<std::size_t>(counter - reader.counters.begin())};
  } else if (name == "time" || (name == "clip_time" && site == Site::text)) {
    names_[name] = {name == "time" ? LiveName::Kind::time : LiveName::Kind::clip_time};
  } else if (name == "clip_time") {
    throw InputError("a rule is part of the simulation, and knows only its clock; write time");
  } else {
    throw InputError(fmt::format("{0} is no value by itself; name a field, as in {1}.position", quote(name), name));
  }
}

void LiveValue::resolve_field(Expression& chain, Site site, Reader& reader) {
  using enum LiveName::Kind;
  Expression& head = chain.operands[0];
  LiveName field{.kind = object, .key = lower_case(chain.operands[1].constant.printed())};
  if (site == Site::rule && (head.name == "this" || !reader.names.has(head.constant.printed()))) {
    field.kind = head.name == "this"    ? self
                 : head.name == "other" ? other
                 : head.name == "new"   ? spawned
                 : head.name == "event" ? event
                                        : object;
  }
  if (field.kind == object) field.object = reader.names.one(head.constant.printed(), reader.context.nesting.group);
  if (field.kind == event && field.key != "position" && field.key != "speed") {
    throw InputError(fmt::format("an event has no {}; choose from position or speed", quote(field.key)));
  }
  head.name = head.constant.printed() + "." + field.key;
  chain.operands.erase(chain.operands.begin() + 1);
  if (chain.operands.size() > 1) {
    Expression& next = chain.operands[1];
    const bool is_word =
        next.joined_by == Operator::index && next.kind == Expression::Kind::constant && next.constant.is_text();
    if (const auto item = is_word ? item_called(next.constant.printed(), field.key) : std::nullopt)
      next.constant = Value(*item);
  }
  names_[chain.operands[0].name] = std::move(field);
  if (chain.operands.size() > 1) return;
  Expression alone = std::move(chain.operands[0]);
  alone.joined_by = chain.joined_by;
  chain = std::move(alone);
}

Value LiveValue::evaluate(const LiveSource& source, Random& random) const {
  if (constant_) return *constant_;
  if (is_list_) {
    std::vector<Value> items;
    items.reserve(parts_.size());
    for (const LiveValue& item : parts_) items.push_back(item.evaluate(source, random));
    return Value(std::move(items));
  }
  Evaluation environment(*this, source, random);
  std::string text;
  for (const Interpolation::Piece& piece : pieces_) {
    try {
      if (is_whole_) return piece.expression->evaluate(environment);
      text += piece.expression ? piece.expression->evaluate(environment).printed() : piece.text;
    } catch (const Diagnostic&) {
      throw;
    } catch (const InputError& error) {
      throw Diagnostic(place_, fmt::format("in {}: {}", quote(piece.text), error.what()));
    }
  }
  return Value(std::move(text));
}

void LiveValue::for_each_name(FunctionRef<void(const LiveName&)> visit) const {
  for (const auto& [spelling, name] : names_) visit(name);
  for (const LiveValue& part : parts_) part.for_each_name(visit);
}

}  // namespace wobble
