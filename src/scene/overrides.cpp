#include "scene/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "scene/objects.hpp"
#include "schema/variables.hpp"
#include "schema/yaml.hpp"

namespace wobble {
namespace {

using Steps = std::vector<std::string>;

struct Assignment {
  Place place;
  Steps path;
  const Node* value = nullptr;
};

/// On a command line, # belongs to a colour or a text such as "Take #2", and starts a comment only in a list or a map.
bool is_plain_text(std::string_view value) {
  const auto has = [&](char letter) { return value.find(letter) != std::string_view::npos; };
  const bool structured = value.find_first_of("\"'[{") == 0 || value.starts_with("- ") || has('\n');
  return has('#') && !structured;
}

Assignment parse_assignment(const Override& given, Document& document, Diagnostics& diagnostics) {
  const std::size_t equals = std::min(given.assignment.find('='), given.assignment.size());
  const std::string text =
      decode_text(trim(std::string_view(given.assignment).substr(std::min(equals + 1, given.assignment.size()))));
  const Source& source = document.add({.name = given.flag, .text = text, .is_flag = true});
  Assignment assignment{.place = {&source, 0}};
  diagnostics.attempt(assignment.place, [&] {
    for (const std::string_view step : split(std::string_view(given.assignment).substr(0, equals), ".")) {
      assignment.path.emplace_back(trim(step));
    }
    if (text.empty() || std::ranges::find(assignment.path, "") != assignment.path.end()) {
      throw InputError("write PATH=VALUE, such as sack.radius=30 or world.gravity=[0,160]");
    }
    check_depth(assignment.path.size(), assignment.place);
    assignment.value =
        is_plain_text(text) ? &document.scalar(assignment.place, text) : &parse_yaml(source, document, diagnostics);
  });
  return assignment;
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

/// A copy of `node`, which may be null, with the value at `path` replaced. What it shares with aliases stays as it is.
const Node& assigned(const Node* node, std::span<const std::string> path, const Assignment& assignment,
                     Document& document) {
  if (path.empty()) return *assignment.value;
  const bool is_list = node != nullptr && node->is_list();
  const bool is_map = node != nullptr && node->is_map();
  std::vector<const Node*> children = node != nullptr ? node->children : std::vector<const Node*>();
  const std::size_t slot = is_list ? item_of(*node, path[0]) : is_map ? 2 * node->entry_of(path[0]) + 1 : 1;
  if (slot >= children.size()) {
    if (path[0] == "x" || path[0] == "y" || path[0] == "z") {
      throw InputError("the scene has no vector written there to change a part of; set all of it, as in [10, 20]");
    }
    children.insert(children.end(), {&document.scalar(assignment.place, path[0]), nullptr});
  }
  children[slot] = &assigned(children[slot], path.subspan(1), assignment, document);
  return document.collection(is_list || is_map ? node->place : assignment.place,
                             is_list ? Node::Kind::list : Node::Kind::map, std::move(children));
}

/// The path from the scene's root, for one that starts with one of the objects' `names`.
Steps from_object(Steps path, const Steps& names) {
  path[0] = std::to_string(std::ranges::find(names, path[0]) - names.begin());
  path.insert(path.begin(), "objects");
  return path;
}

/// The path from the scene's root, where the one that was typed may start at an object.
Steps full_path(Steps path, const Node& root) {
  const Node* objects = root.find("objects");
  const std::vector<std::string> names = objects != nullptr ? object_names(*objects) : Steps();
  if (equal_ignoring_case(path[0], "objects") && path.size() > 1 && std::ranges::count(names, path[0]) == 0 &&
      !parse_integer(path[1])) {
    path.erase(path.begin());
    if (std::ranges::count(names, path[0]) == 0) throw InputError(no_such_object(path[0], names));
    return from_object(std::move(path), names);
  }
  if (equal_ignoring_case(path[0], "scene") && path.size() > 1) {
    const bool is_scene_key =
        std::ranges::any_of(scene_form().fields, [&](const auto& f) { return equal_ignoring_case(f.key, path[1]); });
    if (is_scene_key || std::ranges::find(names, path[0]) == names.end()) return {path.begin() + 1, path.end()};
  }
  if (std::ranges::count(names, path[0]) > 0) return from_object(std::move(path), names);
  std::vector<std::string_view> known;
  for (const Form::Field& field : scene_form().fields) {
    if (equal_ignoring_case(field.key, path[0])) return path;
    known.emplace_back(field.key);
  }
  known.insert(known.end(), names.begin(), names.end());
  throw InputError(
      fmt::format("{} is neither an object nor a key of the scene; {}", quote(path[0]), suggestion(path[0], known)));
}

void require_declared(const std::string& name, const Node* variables) {
  if (variables != nullptr && variables->find(name) != nullptr) return;
  std::vector<std::string_view> known;
  for (std::size_t i = 0; variables != nullptr && i < variables->entry_count(); ++i)
    known.emplace_back(variables->key(i).text);
  throw InputError(fmt::format("the scene's 'vars' do not declare {}; {}", quote(name), suggestion(name, known)));
}

}  // namespace

ResolvedScene resolve_scene(const Node& root, const std::vector<Override>& overrides, Document& document,
                            Diagnostics& diagnostics) {
  // Variables are set before they are substituted, and the rest after, so that a path can reach into a variable's
  // value.
  const Node* scene = &root;
  std::vector<Assignment> later;
  for (const Override& given : overrides) {
    const Assignment assignment = parse_assignment(given, document, diagnostics);
    if (assignment.value == nullptr) continue;
    diagnostics.attempt(assignment.place, [&] {
      const Steps& typed = assignment.path;
      const bool may_be_variable = equal_ignoring_case(typed[0], "vars") || equal_ignoring_case(typed[0], "scene");
      const Steps path = may_be_variable ? full_path(typed, *scene) : typed;
      if (!equal_ignoring_case(path[0], "vars")) return later.push_back(assignment);
      if (path.size() == 1) throw InputError("set one variable at a time, as in vars.wind=200");
      require_declared(path[1], scene->find("vars"));
      scene = &assigned(scene, path, assignment, document);
    });
  }

  Variables variables(scene->find("vars"), document, diagnostics);
  scene = &variables.substituted(*scene);
  const Node* const as_written = scene;
  for (Assignment& assignment : later) {
    diagnostics.attempt(assignment.place, [&] {
      assignment.value = &variables.substituted(*assignment.value);
      scene = &assigned(scene, full_path(assignment.path, *scene), assignment, document);
    });
  }
  if (diagnostics.count() == 0) variables.warn_of_unused(root.find("vars"));
  return {scene, as_written};
}

}  // namespace wobble
