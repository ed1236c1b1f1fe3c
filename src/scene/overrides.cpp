#include "scene/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "schema/yaml.hpp"

namespace wobble {
namespace {

using KeyPath = std::vector<std::string>;

/// On a command line, # belongs to a colour or a text such as "Take #2", and starts a comment only in a list or a map.
bool is_plain_text(std::string_view value) {
  const auto has = [&](char letter) { return value.find(letter) != std::string_view::npos; };
  const bool structured = value.find_first_of("\"'[{") == 0 || value.starts_with("- ") || has('\n');
  return has('#') && !structured;
}

std::size_t item_of(const Node& list, const std::string& step) {
  const std::size_t axis = step.size() == 1 ? std::string_view("xyz").find(lower_case(step)) : std::string::npos;
  const auto item = axis != std::string::npos ? static_cast<std::int64_t>(axis) : parse_integer(step).value_or(-1);
  if (item < 0 || item >= std::ssize(list.children)) {
    throw InputError(fmt::format("a list of {} has no {}; pick one by number from 0, or x, y or z",
                                 counted(std::ssize(list.children), "item"), quote(step)));
  }
  return item;
}

bool is_scene_key(std::string_view word) {
  return std::ranges::any_of(scene_form().fields,
                             [&](const auto& field) { return equal_ignoring_case(field.key, word); });
}

/// The paths from the scene's root to the objects that are written with this name.
void find_written(std::span<const WrittenObject> objects, const std::string& name, KeyPath holder,
                  std::vector<KeyPath>& found) {
  holder.insert(holder.end(), {"objects", ""});
  for (std::size_t i = 0; i < objects.size(); ++i) {
    holder.back() = std::to_string(i);
    if (objects[i].name == name) found.push_back(holder);
    if (!objects[i].members.empty()) find_written(objects[i].members, name, holder, found);
  }
}

/// A scene's objects as an override finds them. What is wrong with them is reported when they are listed for good.
class WrittenScene {
 public:
  WrittenScene(const Node& scene, Document& document) : scene_(scene), variables_(scene, document, ignored_) {}

  Variables& variables() { return variables_; }

  std::vector<KeyPath> paths_to(const std::string& name) {
    if (!objects_) objects_ = written_objects(scene_, variables_);
    std::vector<KeyPath> found;
    find_written(*objects_, name, {}, found);
    return found;
  }

  struct Target {
    KeyPath path;
    /// It starts at an object's name, and not at the scene's root.
    bool is_object = false;
  };

  /// An object's name wins over a key of the scene, and `scene.` or `objects.` in front says which is meant.
  Target target_of(const KeyPath& typed) {
    const bool is_object = !paths_to(typed[0]).empty();
    const KeyPath rest(typed.begin() + 1, typed.end());
    if (equal_ignoring_case(typed[0], "objects") && !rest.empty() && !is_object && !parse_integer(rest[0])) {
      return {rest, true};
    }
    if (equal_ignoring_case(typed[0], "scene") && !rest.empty() && (is_scene_key(rest[0]) || !is_object)) return {rest};
    return {typed, is_object || !is_scene_key(typed[0])};
  }

 private:
  const Node& scene_;
  Diagnostics ignored_;
  Variables variables_;
  std::optional<std::vector<WrittenObject>> objects_;
};

/// Whether a path from an object changes which copies there are, or what they are called.
bool decides_copies(const KeyPath& path) {
  constexpr std::array<std::string_view, 4> keys{"name", "type", "repeat", "objects"};
  return path.size() == 1 || std::ranges::count(keys, lower_case(path[1])) > 0;
}

bool stands_for(std::string_view name, const ListedObject& object) {
  return name.size() >= object.stem_length && object.name.starts_with(name) &&
         (name.size() == object.name.size() || object.name[name.size()] == '_');
}

InputError undeclared_variable(const std::string& name, const Node* variables) {
  std::vector<std::string_view> known;
  for (std::size_t i = 0; variables != nullptr && i < variables->entry_count(); ++i)
    known.emplace_back(variables->key(i).text);
  return InputError(fmt::format("the scene's 'vars' do not declare {}; {}", quote(name), suggestion(name, known)));
}

}  // namespace

Overrides::Overrides(const std::vector<Override>& given, Document& document, Diagnostics& diagnostics)
    : document_(document), diagnostics_(diagnostics) {
  for (const Override& one : given) parse(one);
}

void Overrides::parse(const Override& given) {
  if (given.variable) {
    const Source& source = document_.add({.name = given.flag, .folder = given.variable->folder, .is_flag = true});
    assignments_.push_back({.place = {&source, 0}, .path = {"vars", given.variable->name}, .text = &given});
    return;
  }
  const std::size_t equals = std::min(given.assignment.find('='), given.assignment.size());
  const std::string text =
      decode_text(trim(std::string_view(given.assignment).substr(std::min(equals + 1, given.assignment.size()))));
  const Source& source = document_.add({.name = given.flag, .text = text, .is_flag = true});
  Assignment assignment{.place = {&source, 0}};
  diagnostics_.attempt(assignment.place, [&] {
    for (const std::string_view step : split(std::string_view(given.assignment).substr(0, equals), ".")) {
      assignment.path.emplace_back(trim(step));
    }
    if (text.empty() || std::ranges::find(assignment.path, "") != assignment.path.end()) {
      throw InputError("write PATH=VALUE, such as sack.radius=30 or world.gravity=[0,160]");
    }
    check_depth(assignment.path.size(), assignment.place);
    assignment.value =
        is_plain_text(text) ? &document_.scalar(assignment.place, text) : &parse_yaml(source, document_, diagnostics_);
    assignments_.push_back(assignment);
  });
}

std::vector<const Node*> Overrides::values() const {
  std::vector<const Node*> typed;
  for (const Assignment& assignment : assignments_) {
    if (assignment.value != nullptr) typed.push_back(assignment.value);
  }
  return typed;
}

const Node* Overrides::assigned(const Node* node, std::span<const std::string> path, const Node& value, Place place,
                                Variables& variables, bool into_expressions) {
  if (path.empty()) return &value;
  if (node != nullptr) {
    const bool is_expression = node->has_dollar && node->text.starts_with("$(");
    node = &variables.opened(*node);
    if (!into_expressions && (is_expression || (node->is_scalar() && node->has_dollar))) return nullptr;
  }
  const bool is_list = node != nullptr && node->is_list();
  const bool is_map = node != nullptr && node->is_map();
  std::vector<const Node*> children = node != nullptr ? node->children : std::vector<const Node*>();
  const std::size_t slot = is_list ? item_of(*node, path[0]) : is_map ? 2 * node->entry_of(path[0]) + 1 : 1;
  if (slot >= children.size()) {
    if (path[0] == "x" || path[0] == "y" || path[0] == "z") {
      throw InputError("the scene has no vector written there to change a part of; set all of it, as in [10, 20]");
    }
    children.insert(children.end(), {&document_.literal(place, path[0]), nullptr});
  }
  // A count alone is short for a map.
  if (equal_ignoring_case(path[0], "repeat") && path.size() > 1 && children[slot] != nullptr &&
      variables.opened(*children[slot]).is_scalar() && !equal_ignoring_case(path[1], "each")) {
    children[slot] =
        &document_.collection(place, Node::Kind::map, {&document_.literal(place, "count"), children[slot]});
  }
  children[slot] = assigned(children[slot], path.subspan(1), value, place, variables, into_expressions);
  if (children[slot] == nullptr) return nullptr;
  return &document_.collection(is_list || is_map ? node->place : place, is_list ? Node::Kind::list : Node::Kind::map,
                               std::move(children));
}

const Node& Overrides::with_include_set(const Node& file) {
  const Node* result = &file;
  for (Assignment& assignment : assignments_) {
    if (assignment.path.size() != 1 || !equal_ignoring_case(assignment.path[0], "include")) continue;
    result = &document_.with_entry(*result, document_.literal(assignment.place, "include"), *assignment.value);
    assignment.made = true;
  }
  return *result;
}

std::optional<Overrides::Steps> Overrides::path_to_variable(const Assignment& assignment, const Node& scene) {
  const Steps& typed = assignment.path;
  if (assignment.text != nullptr) return typed;
  if (!equal_ignoring_case(typed[0], "vars") && !(typed.size() > 1 && equal_ignoring_case(typed[1], "vars"))) return {};
  auto [path, is_object] = WrittenScene(scene, document_).target_of(typed);
  if (is_object || !equal_ignoring_case(path[0], "vars")) return {};
  if (path.size() == 1) throw InputError("set one variable at a time, as in vars.wind=200");
  return std::move(path);
}

const Node& Overrides::text_for(const Assignment& assignment, const Node& declared) {
  const Override::Variable& given = *assignment.text->variable;
  if (declared.is_list() || declared.is_map()) {
    throw InputError(fmt::format("the variable {} is a {}, which a text cannot stand for; change it with --set",
                                 quote(given.name), declared.is_list() ? "list" : "map"));
  }
  const bool is_number = declared.is_scalar() && !declared.has_dollar && !Value(declared).is_text();
  if (!is_number) return document_.literal(assignment.place, given.text);
  if (!parse_number(given.as_number)) {
    throw InputError(
        fmt::format("the variable {} is declared as a number, such as 1250.5, and {} is none; for a "
                    "text, put its value in 'vars' in quotes",
                    quote(given.name), quote(given.text)));
  }
  return document_.literal(assignment.place, std::string(trim(given.as_number)), Node::Style::plain);
}

const Node& Overrides::with_variables_set(const Node& scene, bool all) {
  const Node* result = &scene;
  for (Assignment& assignment : assignments_) {
    Diagnostics later;
    (all ? diagnostics_ : later).attempt(assignment.place, [&] {
      const bool was_made = std::exchange(assignment.made, true);
      const auto path = path_to_variable(assignment, *result);
      assignment.made = was_made || path.has_value();
      if (!path) return;
      const Node* const variables = result->find("vars");
      const Node* const declared = variables != nullptr ? variables->find((*path)[1]) : nullptr;
      if (declared == nullptr) throw undeclared_variable((*path)[1], variables);
      WrittenScene written(*result, document_);
      const Node& value =
          assignment.text != nullptr ? text_for(assignment, written.variables().opened(*declared)) : *assignment.value;
      result = assigned(result, *path, value, assignment.place, written.variables(), true);
    });
  }
  return *result;
}

const Node& Overrides::with_key_set(const Node& scene, Assignment& assignment) {
  WrittenScene written(scene, document_);
  const auto [path, is_object] = written.target_of(assignment.path);
  const auto set = [&](const Node* root, const KeyPath& from_root, bool into_expressions) {
    return assigned(root, from_root, *assignment.value, assignment.place, written.variables(), into_expressions);
  };
  if (!is_object) return *set(&scene, path, true);

  const std::vector<KeyPath> homes = written.paths_to(path[0]);
  // Once one waits for the copies, those that follow do too, so that the last one wins.
  const Node* result = !homes.empty() && (for_copies_.empty() || decides_copies(path)) ? &scene : nullptr;
  for (KeyPath home : homes) {
    home.insert(home.end(), path.begin() + 1, path.end());
    if (result != nullptr) result = set(result, home, decides_copies(path));
  }
  if (result != nullptr) return *result;
  for_copies_.push_back(
      {.place = assignment.place, .path = path, .value = assignment.value, .names_an_object = path != assignment.path});
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): nodes live as long as their document
  return scene;
}

const Node& Overrides::with_keys_set(const Node& scene) {
  const Node* result = &scene;
  for (Assignment& assignment : assignments_) {
    if (!assignment.made) diagnostics_.attempt(assignment.place, [&] { result = &with_key_set(*result, assignment); });
  }
  return *result;
}

const Node& Overrides::amended(const ListedObject& object, Variables& variables) {
  const Node* node = object.node;
  for (Assignment& assignment : for_copies_) {
    if (assignment.value == nullptr || !stands_for(assignment.path[0], object)) continue;
    assignment.made = true;
    const bool went_well = diagnostics_.attempt(assignment.place, [&] {
      if (decides_copies(assignment.path)) {
        throw InputError(
            fmt::format("{} is a copy, whose name, type, repeat and objects are those of all copies; set "
                        "them on the object as it is written",
                        quote(assignment.path[0])));
      }
      const Node& value = variables.substituted(*assignment.value, object.name, assignment.path[1]);
      node = assigned(node, std::span(assignment.path).subspan(1), value, assignment.place, variables, true);
    });
    if (!went_well) assignment.value = nullptr;
  }
  return *node;
}

void Overrides::check_all_made(std::span<const ListedObject> objects) {
  for (const Assignment& assignment : for_copies_) {
    if (assignment.made) continue;
    const std::string& name = assignment.path[0];
    const bool names_an_object = assignment.names_an_object;
    std::vector<std::string> names;
    for (const Form::Field& field : scene_form().fields) {
      if (!names_an_object) names.push_back(field.key);
    }
    for (const ListedObject& object : objects) {
      if (object.copy == 0) names.push_back(object.name.substr(0, object.stem_length));
      names.push_back(object.name);
    }
    diagnostics_.add(assignment.place, names_an_object
                                           ? no_such_object(name, names)
                                           : fmt::format("{} is neither an object nor a key of the scene; {}",
                                                         quote(name), suggestion(name, {names.begin(), names.end()})));
  }
}

}  // namespace wobble
