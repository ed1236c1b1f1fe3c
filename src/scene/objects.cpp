#include "scene/objects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace wobble {
namespace {

/// Each takes a few kilobytes, however briefly it is written.
constexpr std::size_t max_objects = 200'000;

const Node* written_name(const Node& object) {
  const Node* name = object.find("name");
  return name != nullptr && name->is_scalar() ? name : nullptr;
}

const Kind& kind_of(const Node& object, const Reader& reader) {
  std::vector<std::string_view> names;
  const Node* type = object.find("type");
  for (const Kind& kind : kinds()) {
    if (type != nullptr && types::is_word(*type, kind.name())) return kind;
    names.emplace_back(kind.name());
  }
  if (!object.is_map()) reader.refuse(object, "a list of maps such as {type: ball}");
  if (type == nullptr || !type->is_scalar()) {
    throw Diagnostic(object.place, fmt::format("this object needs a 'type': {}", one_of(names)));
  }
  throw Diagnostic(type->place, fmt::format("unknown type {}; {}", quote(type->text), suggestion(type->text, names)));
}

void check_name(const Node& object, std::map<std::string, Place>& taken, Diagnostics& diagnostics) {
  const Node* name = object.find("name");
  if (name == nullptr) return;
  if (name->text.empty() || !name->is_scalar() || name->text.find('.') != std::string::npos) {
    diagnostics.add(name->place, fmt::format("a name is a word without dots, not {}", quote(name->text)));
  } else if (const auto [first, fresh] = taken.emplace(name->text, object.place); !fresh) {
    diagnostics.add(name->place, fmt::format("the object on line {} is also called {}; rename one",
                                             first->second.line(), quote(name->text)));
  }
}

std::vector<SceneObject> read_objects(const Node& node, Reader& reader, const Form& form) {
  types::require_list(node, reader, form);
  if (node.children.size() > max_objects) {
    throw Diagnostic(
        node.children[max_objects]->place,
        fmt::format("the scene has {} objects, and the limit is {}; use fewer, or `count` for many of a kind",
                    node.children.size(), max_objects));
  }
  const Random scene_random = reader.context.random;
  const std::vector<std::string> names = object_names(node);
  std::map<std::string, Place> taken;
  std::vector<SceneObject> objects;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Node& object = *node.children[i];
    check_name(object, taken, reader.diagnostics);
    reader.diagnostics.attempt(object.place, [&] {
      const Kind& kind = kind_of(object, reader);
      reader.context.random = scene_random.fork(names[i]);
      const std::shared_ptr<ObjectSpec> spec = kind.read(object, reader);
      spec->name = names[i];
      spec->place = object.place;
      objects.push_back({&kind, spec});
    });
  }
  reader.context.random = scene_random;
  return objects;
}

void check_references(const Node* objects, Reader& reader) {
  if (reader.references.empty()) return;
  const std::vector<std::string> names = objects != nullptr ? object_names(*objects) : std::vector<std::string>();
  const std::set<std::string_view> known(names.begin(), names.end());
  for (const Node* name : reader.references) {
    if (!known.contains(name->text)) reader.diagnostics.add(name->place, no_such_object(name->text, names));
  }
}

ObjectId leader_of(ObjectId id, const Scene& scene) {
  const auto* follow = scene.spec(id).position.as<FollowRoute>();
  const auto leader = follow != nullptr ? scene.ids_by_name.find(follow->leader) : scene.ids_by_name.end();
  return leader != scene.ids_by_name.end() ? leader->second : ObjectId::none;
}

/// A follower takes its leader's numbers as they are, which is the wrong place if a camera moves only one of the two.
void check_followers_on_screen(const Scene& scene, Diagnostics& diagnostics) {
  const CameraSpec& camera = scene.camera;
  const bool moves = camera.position || !camera.zoom.constant() || camera.zoom.at(0) != 1 || !camera.angle.constant() ||
                     camera.angle.at(0) != Angle{};
  if (!moves || !scene.context.flat()) return;
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const ObjectSpec& spec = *scene.objects[i].spec;
    const ObjectId leader = leader_of(static_cast<ObjectId>(i), scene);
    if (leader == ObjectId::none || scene.spec(leader).on_screen == spec.on_screen) continue;
    diagnostics.add(spec.place,
                    fmt::format("{} follows {}, but the camera moves only one of them; {} 'on_screen: true' {} {}",
                                quote(spec.name), quote(scene.spec(leader).name), spec.on_screen ? "remove" : "add",
                                spec.on_screen ? "from" : "to", quote(spec.name)));
  }
}

void order_by_leaders(Scene& scene, Diagnostics& diagnostics) {
  std::vector<bool> visited(scene.objects.size());
  for (std::size_t first = 0; first < visited.size(); ++first) {
    std::vector<ObjectId> line;
    auto id = static_cast<ObjectId>(first);
    for (; id != ObjectId::none && !visited[index_of(id)]; id = leader_of(id, scene)) {
      visited[index_of(id)] = true;
      line.push_back(id);
    }
    if (const auto loop = std::ranges::find(line, id); loop != line.end()) {
      std::string chain;
      for (auto link = loop; link != line.end(); ++link) chain += quote(scene.spec(*link).name) + " follows ";
      diagnostics.add(scene.spec(id).place, fmt::format("{}{}, in a loop; give one of them another position", chain,
                                                        quote(scene.spec(id).name)));
    }
    scene.stepping_order.insert(scene.stepping_order.end(), line.rbegin(), line.rend());
  }
}

}  // namespace

std::vector<std::string> object_names(const Node& objects) {
  if (!objects.is_list()) return {};
  std::set<std::string_view> written;
  for (const Node* object : objects.children) {
    if (const Node* name = written_name(*object)) written.insert(name->text);
  }
  std::map<std::string, int> counts;
  std::vector<std::string> names;
  for (const Node* object : objects.children) {
    const std::string type = object->find("type") != nullptr ? lower_case(object->find("type")->text) : "object";
    std::string name = type + std::to_string(++counts[type]);
    while (written_name(*object) == nullptr && written.contains(name)) name = type + std::to_string(++counts[type]);
    names.push_back(written_name(*object) != nullptr ? written_name(*object)->text : name);
  }
  return names;
}

std::string no_such_object(std::string_view name, const std::vector<std::string>& names) {
  return fmt::format("no object is called {}; {}", quote(name), suggestion(name, {names.begin(), names.end()}));
}

Type<std::vector<SceneObject>> objects_type() {
  std::vector<FormPtr> forms;
  for (const Kind& kind : kinds()) forms.push_back(kind.form);
  const FormPtr form = make_form({.kind = Form::Kind::list, .parts = {any_of(forms)}});
  return {form, [form](const Node& node, Reader& reader) { return read_objects(node, reader, *form); }};
}

void link_objects(Scene& scene, const Node* objects, Reader& reader) {
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    scene.ids_by_name.emplace(scene.objects[i].spec->name, static_cast<ObjectId>(i));
  }
  check_references(objects, reader);
  check_followers_on_screen(scene, reader.diagnostics);
  order_by_leaders(scene, reader.diagnostics);
}

}  // namespace wobble
