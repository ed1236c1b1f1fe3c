#include "scene/includes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/encoding.hpp"
#include "base/inputs.hpp"
#include "base/text.hpp"
#include "scene/scene.hpp"
#include "schema/variables.hpp"
#include "schema/yaml.hpp"

namespace wobble {
namespace {

constexpr std::array<std::string_view, 3> joined_keys{"objects", "rules", "expect"};

/// The keys that make a map one of several things, such as `gradient` and `radial`: for each such choice, those that
/// each alternative requires first.
class Alternatives {
 public:
  explicit Alternatives(const Form& scene) { visit(scene); }

  /// Whether the maps are different alternatives, and so would make nothing valid together.
  bool differ(const Node& a, const Node& b) const {
    return std::ranges::any_of(choices_, [&](const Keys& keys) {
      const auto choice_of = [&](const Node& map) {
        return std::ranges::find_if(keys, [&](std::string_view key) { return map.find(key) != nullptr; });
      };
      return choice_of(a) != choice_of(b) && choice_of(a) != keys.end() && choice_of(b) != keys.end();
    });
  }

 private:
  using Keys = std::set<std::string_view>;

  static void gather(const Form& form, Keys& keys) {
    const auto first = std::ranges::find(form.fields, true, &Form::Field::required);
    if (first != form.fields.end()) keys.insert(first->key);
    if (form.kind != Form::Kind::any_of) return;
    for (const FormPtr& part : form.parts) gather(*part, keys);
  }

  void visit(const Form& form) {
    if (!visited_.insert(&form).second) return;
    Keys keys;
    gather(form, keys);
    if (keys.size() > 1) choices_.insert(keys);
    for (const FormPtr& part : form.parts) visit(*part);
    for (const Form::Field& field : form.fields) visit(*field.form);
  }

  std::set<const Form*> visited_;
  std::set<Keys> choices_;
};

class Includer {
 public:
  Includer(FunctionRef<const Node&(const Node&)> with_variables_set, Document& document, Diagnostics& diagnostics)
      : with_variables_set_(with_variables_set), document_(document), diagnostics_(diagnostics) {}

  IncludedScene read(const Node& root) {
    const Source& source = *root.place.source;
    bytes_ = source.text.size();
    chain_.emplace_back(true_name(source.name), source.name);
    add_file(root, empty_map(root.place));

    const Node* tree = &empty_map(root.place);
    for (const Node* file : files_) tree = &merged(*tree, *file);
    for (const std::string_view key : joined_keys) tree = &with_lists_joined(*tree, key);
    std::vector<const Node*> entries = tree->children;
    const auto include = entries.begin() + 2 * static_cast<std::ptrdiff_t>(tree->entry_of("include"));
    entries.erase(include, include + 2);
    return {&document_.collection(root.place, Node::Kind::map, std::move(entries)), files_};
  }

 private:
  static std::filesystem::path true_name(const std::filesystem::path& path) {
    std::error_code missing;
    return std::filesystem::canonical(path, missing);
  }

  const Node& empty_map(Place place) { return document_.collection(place, Node::Kind::map, {}); }

  /// `outer` is the files that lead to it, merged.
  void add_file(const Node& file, const Node& outer) {
    if (const Node* written = file.find("include")) {
      const Node& known = merged(file, outer);
      const Node& names = Variables(with_variables_set_(known), document_, diagnostics_).substituted(*written);
      for (const Node* name : names.is_list() ? names.children : std::vector{&names}) {
        if (name->kind == Node::Kind::nothing) continue;
        // What is left would be full of mistakes that only follow from this one.
        if (!diagnostics_.attempt(name->place, [&] { include(*name, known); })) diagnostics_.throw_if_any();
      }
    }
    files_.push_back(&file);
  }

  void include(const Node& name, const Node& outer) {
    if (!name.is_scalar() || name.text.empty()) throw InputError("'include' must be a file's name, or a list of them");
    const std::filesystem::path path = name.place.source->folder / name.text;
    remember_input(path);
    Assets::require_file(path);
    const std::filesystem::path identity = true_name(path);
    if (const auto loop = std::ranges::find(chain_, identity, &Link::first); loop != chain_.end()) {
      std::string links;
      for (auto link = loop; link != chain_.end(); ++link) links += quote(link->second) + " includes ";
      throw InputError(
          fmt::format("{}{}, in a loop; move what they share to a file of its own", links, quote(loop->second)));
    }
    if (!included_.insert(identity).second) return;
    if (included_.size() > max_files || chain_.size() > Node::max_depth) {
      throw InputError(
          fmt::format("a scene includes at most {} files, {} deep; join some", max_files, Node::max_depth));
    }
    const std::string bytes = read_file(path, max_scene_bytes);
    bytes_ += bytes.size();
    if (bytes_ > max_scene_bytes) {
      throw InputError(fmt::format("with this file the scene's text is over {} MB; use 'repeat' for what is alike",
                                   max_scene_bytes >> 20));
    }
    const Source& source = document_.add({path.string(), decode_text(bytes), path.parent_path()});
    chain_.emplace_back(identity, source.name);
    add_file(parse_scene(source, document_, diagnostics_), outer);
    chain_.pop_back();
  }

  const Node& merged(const Node& under, const Node& over) {
    std::vector<const Node*> entries = under.children;
    std::map<std::string, std::size_t> slots;
    for (std::size_t entry = 0; entry < under.entry_count(); ++entry)
      slots.emplace(lower_case(under.key(entry).text), 2 * entry);
    for (std::size_t entry = 0; entry < over.entry_count(); ++entry) {
      const auto slot = slots.find(lower_case(over.key(entry).text));
      if (slot == slots.end()) {
        entries.insert(entries.end(), {&over.key(entry), &over.value(entry)});
      } else {
        entries[slot->second] = &over.key(entry);
        entries[slot->second + 1] = merged_value(*entries[slot->second + 1], over.value(entry), over.key(entry));
      }
    }
    return document_.collection(over.place, Node::Kind::map, std::move(entries));
  }

  const Node* merged_value(const Node& under, const Node& over, const Node& key) {
    static const Alternatives alternatives(scene_form());
    // A key with nothing under it is a map whose entries have all been commented out.
    if (under.is_map() && over.kind == Node::Kind::nothing && over.text.empty()) return &under;
    if (!under.is_map() || !over.is_map()) return &over;
    // The keys of `vars` are the user's own words.
    return !equal_ignoring_case(key.text, "vars") && alternatives.differ(under, over) ? &over : &merged(under, over);
  }

  const Node& with_lists_joined(const Node& tree, std::string_view key) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes live as long as their document
    if (std::ranges::count_if(files_, [&](const Node* file) { return file->find(key) != nullptr; }) < 2) return tree;
    Variables variables(with_variables_set_(tree), document_, diagnostics_);
    std::vector<const Node*> items;
    for (const Node* file : files_) {
      if (file->find(key) == nullptr) continue;
      const Node& list = variables.opened(*file->find(key));
      if (list.is_list()) {
        items.insert(items.end(), list.children.begin(), list.children.end());
        check_values(items.size(), list.place);
      } else if (list.kind != Node::Kind::nothing) {
        diagnostics_.add(list.place,
                         fmt::format("'{}' must be a list, in [brackets] or with a dash before each item", key));
      }
    }
    const std::size_t entry = tree.entry_of(key);
    return document_.with_entry(tree, tree.key(entry),
                                document_.collection(tree.value(entry).place, Node::Kind::list, std::move(items)));
  }

  static constexpr std::size_t max_files = 256;
  /// A file's true name, and the one for messages.
  using Link = std::pair<std::filesystem::path, std::string>;

  FunctionRef<const Node&(const Node&)> with_variables_set_;
  Document& document_;
  Diagnostics& diagnostics_;
  std::vector<const Node*> files_;
  std::vector<Link> chain_;
  std::set<std::filesystem::path> included_;
  std::size_t bytes_ = 0;
};

}  // namespace

const Node& parse_scene(const Source& source, Document& document, Diagnostics& diagnostics) {
  const Node& root = parse_yaml(source, document, diagnostics);
  if (root.is_map()) return root;
  throw Diagnostic({&source, 0}, fmt::format("the scene is {}; it is a map of keys, as in: objects: [{{type: ball}}]",
                                             root.kind == Node::Kind::nothing ? "empty"
                                             : root.is_list()                 ? "a list"
                                                                              : "the plain text " + quote(root.text)));
}

IncludedScene with_includes(const Node& root, FunctionRef<const Node&(const Node&)> with_variables_set,
                            Document& document, Diagnostics& diagnostics) {
  if (root.find("include") == nullptr) return {&root, {&root}};
  return Includer(with_variables_set, document, diagnostics).read(root);
}

}  // namespace wobble
