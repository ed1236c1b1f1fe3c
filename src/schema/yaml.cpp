#include "schema/yaml.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>

#include "base/text.hpp"
#include "schema/escapes.hpp"
#include "schema/syntax_help.hpp"

namespace wobble {
namespace {

/// What the parser reads before the text. A bracket that starts a line might start a key, so yaml-cpp would hold every
/// token of a JSON file in memory until it knew.
std::string_view prelude_of(const Source& source) {
  return source.text.starts_with('{') || source.text.starts_with('[') ? "--- " : "";
}

Place place_of(const YAML::Mark& mark, const Source& source) {
  const std::ptrdiff_t offset = mark.pos - std::ssize(prelude_of(source));
  return {&source, static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(source.text)))};
}

/// Builds nodes from the parser's events. yaml-cpp's own tree would keep repeated keys, cycles and `<<` as they are,
/// and take several times the memory.
class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(const Source& source, Document& document, Diagnostics& diagnostics)
      : source_(source), document_(document), diagnostics_(diagnostics) {}

  /// Null until a document has been read.
  const Node* root() const { return root_; }
  /// The innermost bracket that has not been closed, or null.
  const Place* open_bracket() const { return !open_.empty() && open_.back().bracketed ? &open_.back().place : nullptr; }

  void OnDocumentStart(const YAML::Mark& mark) override { document_start_ = place_of(mark, source_); }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // An empty value is marked at whatever comes next, so its key's place is the better one.
    if (const Node* key = pending_key()) {
      attach(document_.nothing(key->place, comment_after_key(*key)), anchor);
    } else if (root_ == nullptr || !open_.empty()) {
      const Place place = place_of(mark, source_);
      attach(document_.nothing(place, comment_in_empty_item(place)), anchor);
    } else if (place_of(mark, source_).offset < source_.text.size()) {
      refuse_second_document();
    }
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    check_tag(tag, mark);
    const Place place = place_of(mark, source_);
    const bool is_quoted = tag == "!" || tag == "tag:yaml.org,2002:str";
    const Node::Style style = is_quoted ? Node::Style::text : Node::Style::plain;
    attach(document_.scalar(place, resolve_masked_escapes(value, place), style), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto known = anchors_.find(anchor);
    if (known == anchors_.end()) {
      throw Diagnostic(place_of(mark, source_),
                       "this alias stands inside its own anchor's value, which would never end");
    }
    document_.note_alias_of(*known->second);
    attach(*known->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    check_tag(tag, mark);
    open(Node::Kind::list, mark, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    check_tag(tag, mark);
    open(Node::Kind::map, mark, anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Node::Kind kind;
    Place place;
    YAML::anchor_t anchor;
    bool bracketed;
    std::vector<const Node*> children;
  };

  [[noreturn]] void refuse_second_document() const {
    if (source_.is_flag) {
      throw Diagnostic(
          document_start_,
          "more follows the end of this YAML value; if it is all one text, quote it, as in 'text=\"[1] a\"'");
    }
    throw Diagnostic(
        document_start_,
        "the scene has ended and a second document starts here; remove a '---' or a stray bracket or comma, "
        "or indent this like the first line");
  }

  /// The key decides what a value is, so no tag has a meaning. Those of YAML's core schema only repeat the obvious.
  void check_tag(const std::string& tag, const YAML::Mark& mark) {
    constexpr std::string_view standard = "tag:yaml.org,2002:";
    constexpr std::array<std::string_view, 7> core{"str", "int", "float", "bool", "null", "seq", "map"};
    if (tag.empty() || tag == "?" || tag == "!") return;
    const std::string name = tag.starts_with(standard) ? tag.substr(standard.size()) : "";
    if (std::ranges::find(core, name) != core.end()) return;
    diagnostics_.warn(
        place_of(mark, source_),
        fmt::format("the YAML tag {} has no effect; remove it, or put a text that starts with ! in quotes",
                    quote(name.empty() ? tag : "!!" + name)));
  }

  const Node* pending_key() const {
    if (open_.empty() || open_.back().kind != Node::Kind::map || open_.back().children.size() % 2 == 0) return nullptr;
    return open_.back().children.back();
  }

  void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
    if (root_ != nullptr) refuse_second_document();
    open_.push_back({kind, place_of(mark, source_), anchor, style == YAML::EmitterStyle::Flow, {}});
    check_depth(open_.size(), open_.back().place);
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    if (closed.bracketed) rejoin_cut_values(closed);
    if (closed.kind == Node::Kind::map) closed.children = merged(closed.children);
    attach(document_.collection(closed.place, closed.kind, std::move(closed.children)), closed.anchor);
  }

  /// Makes one mistake of `{fill: rgb(1, 2, 3)}` or `[$(max(a, b)), 0]`, whose pieces would each be one of their own.
  void rejoin_cut_values(Open& collection) {
    std::vector<const Node*> kept;
    Place cut;
    std::size_t cut_end = 0;
    for (const Node* child : collection.children) {
      if (child->place.offset > cut.offset && child->place.offset < cut_end) continue;
      const std::string_view colour = colour_with_commas(*child);
      const std::string_view whole = colour.empty() ? expression_with_commas(*child) : colour;
      kept.push_back(whole.empty() ? child : &document_.scalar(child->place, std::string(whole)));
      if (whole.empty()) continue;
      cut = child->place;
      cut_end = cut.offset + whole.size();
      diagnostics_.add_once(
          cut, colour.empty()
                   ? quote_the_expression(whole)
                   : fmt::format("a comma ends a value inside brackets; put the colour in quotes: \"{}\"", whole));
    }
    collection.children = std::move(kept);
  }

  void attach(const Node& node, YAML::anchor_t anchor) {
    if (root_ != nullptr) refuse_second_document();
    if (anchor != YAML::NullAnchor) anchors_[anchor] = &node;
    if (open_.empty()) {
      root_ = &node;
    } else {
      open_.back().children.push_back(&node);
    }
  }

  /// A map's keys and values with each key once: its own first, then those that `<<` brings.
  std::vector<const Node*> merged(const std::vector<const Node*>& written) {
    std::vector<const Node*> entries;
    std::vector<const Node*> lenders;
    const Node* merge_key = nullptr;
    std::map<std::string, const Node*> seen;
    for (std::size_t i = 0; i + 1 < written.size(); i += 2) {
      const Node& key = *written[i];
      const Node& value = *written[i + 1];
      if (!key.is_scalar()) {
        diagnostics_.add(key.place, "a key must be a word; look for a doubled bracket, comma or colon here");
      } else if (key.text == "<<") {
        merge_key = &key;
        const auto more = value.is_list() ? value.children : std::vector{&value};
        lenders.insert(lenders.end(), more.begin(), more.end());
      } else if (const auto [first, fresh] = seen.emplace(lower_case(key.text), &key); fresh) {
        entries.insert(entries.end(), {&key, &value});
      } else {
        diagnostics_.add(key.place, fmt::format("the key {} is repeated; keep this one or the one on line {}",
                                                quote(key.text), first->second->place.line()));
      }
    }
    // A variable has no value yet, so its merge is left to the substitution, along with those that it takes precedence
    // over.
    const auto waiting = std::ranges::find_if(
        lenders, [](const Node* one) { return one->is_scalar() ? one->has_dollar : one->find("<<") != nullptr; });
    if (waiting != lenders.end()) {
      entries.insert(entries.end(),
                     {merge_key, &document_.collection(merge_key->place, Node::Kind::list, {waiting, lenders.end()})});
      lenders.erase(waiting, lenders.end());
    }
    for (const Node* lender : lenders) {
      if (!lender->is_map()) diagnostics_.add(lender->place, "'<<' merges a map or a list of maps, as in <<: *anchor");
      borrowed_ += lender->entry_count();
      if (borrowed_ > Node::max_values) throw Diagnostic(lender->place, "'<<' merges over 5 million values; use fewer");
      for (std::size_t entry = 0; entry < lender->entry_count(); ++entry) {
        const Node& key = lender->key(entry);
        if (seen.emplace(lower_case(key.text), &key).second)
          entries.insert(entries.end(), {&key, &lender->value(entry)});
      }
    }
    return entries;
  }

  const Source& source_;
  Document& document_;
  Diagnostics& diagnostics_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, const Node*> anchors_;
  std::size_t borrowed_ = 0;
  const Node* root_ = nullptr;
  Place document_start_;
};

}  // namespace

const Node& parse_yaml(const Source& source, Document& document, Diagnostics& diagnostics) {
  check_is_text(source);
  check_brackets(source);
  // The last line turns an unclosed quote, which would silently swallow the rest, into an error.
  std::istringstream stream(fmt::format("{}{}\n#", prelude_of(source), mask_escapes(source.text)));
  TreeBuilder builder(source, document, diagnostics);
  try {
    YAML::Parser parser(stream);
    // The second call finds text after the document. A loop would never end on a stray comma.
    if (parser.HandleNextDocument(builder)) parser.HandleNextDocument(builder);
  } catch (const YAML::Exception& error) {
    throw explain_syntax_error(place_of(error.mark, source), error.msg, builder.open_bracket());
  }
  return builder.root() != nullptr ? *builder.root() : document.nothing({&source, 0});
}

}  // namespace wobble
