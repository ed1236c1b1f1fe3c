#include "scene/checkpoints/motion_key.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/inputs.hpp"
#include "base/text.hpp"
#include "scene/rules/rule_checks.hpp"

namespace wobble {
namespace {

bool is_cosmetic(const Form& record, std::string_view key) {
  const std::size_t field = record.index_of(key);
  return field < record.fields.size() && record.fields[field].is_cosmetic;
}

/// By object: whether a rule reads one of its cosmetic keys, or goes on from its value.
std::vector<bool> objects_whose_looks_count(const Scene& scene) {
  std::vector<bool> counts(scene.objects.size());
  for (const Rule& rule : scene.rules) {
    const auto note = [&](const Selection& selection, std::string_view path) {
      const ObjectSet objects = candidates_for(selection, rule, scene);
      for (const ObjectId id : *objects) {
        if (is_cosmetic(*scene.objects[index_of(id)].kind->form, KeyedPath{path}.first())) counts[index_of(id)] = true;
      }
    };
    for_each_value(rule, [&](const LiveValue& value) {
      value.for_each_name([&](const LiveName& name) {
        if (const std::optional<Selection> selection = selection_of(name, value.place())) note(*selection, name.key);
      });
    });
    for (const ChangeAction* change : actions_in<ChangeAction>({&rule, 1})) {
      const auto& [counter, objects, key, place] = change->target;
      // Whether an object has any other key may depend on how its look is written.
      const bool only_replaces = !change->adds && change->over == 0 && (key == "fill" || key == "opacity");
      if (objects && !only_replaces) note(*objects, key);
    }
  }
  return counts;
}

/// Quotes tell a text from a number.
void add_styles(Hash& hash, const Node& node) {
  hash.add(node.style);
  for (const Node* child : node.children) add_styles(hash, *child);
}

void add_entries(Hash& hash, const Node& map, FunctionRef<bool(const std::string& key)> counts) {
  for (std::size_t entry = 0; entry < map.entry_count(); ++entry) {
    const std::string key = lower_case(map.key(entry).text);
    if (!counts(key)) continue;
    map.value(entry).add_to(hash.add_text(key));
    add_styles(hash, map.value(entry));
  }
}

void add_objects(Hash& hash, const Scene& scene, const std::vector<bool>& looks_count) {
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const auto& [kind, spec] = scene.objects[i];
    // Copies may share a node, and a trail remembers as much of the motion as it shows.
    hash.add_text(spec->name).add(spec->group_id, spec->visible && spec->trail ? spec->trail->length : 0);
    const Form& form = *kind->form;
    add_entries(hash, *scene.tree->find("objects")->children[i],
                [&](const std::string& key) { return looks_count[i] || !is_cosmetic(form, key); });
  }
}

/// The scene's own keys that are cosmetic, but on which something that is remembered depends.
std::vector<std::string_view> sections_that_count(const Scene& scene, const CameraRig& camera, bool pans) {
  std::vector<std::string_view> sections;
  // Rules and a lagging camera keep times of the clip.
  if (!scene.rules.empty() || camera.lags()) sections = {"warmup", "time_scale"};
  if (pans) sections.emplace_back("camera");
  for (const ChangeAction* change : actions_in<ChangeAction>(scene.rules)) {
    if (!change->target.objects && !change->target.counter) sections.push_back(KeyedPath{change->target.key}.first());
  }
  return sections;
}

}  // namespace

std::optional<Hash> motion_key(const Scene& scene, const CameraRig& camera) {
  // The saved bytes have no stable format.
  static const std::string build = digest_of_file("/proc/self/exe");
  Hash hash;
  hash.add_text(build);
  camera.hash_lag(hash);
  // A sound is heard from where it is seen, and the usual 3D camera stands where it sees all that is drawn.
  const bool pans =
      std::ranges::any_of(actions_in<SoundAction>(scene.rules), [](const SoundAction* sound) { return !sound->pan; });
  if (pans && !scene.context.flat()) hash.add(camera.at(0).position, camera.at(0).target);

  const std::vector<std::string_view> sections = sections_that_count(scene, camera, pans);
  add_entries(hash, *scene.tree, [&](const std::string& key) {
    return key != "objects" && (!is_cosmetic(scene_form(), key) || std::ranges::count(sections, key) > 0);
  });
  const std::vector<bool> looks_count = objects_whose_looks_count(scene);
  add_objects(hash, scene, looks_count);
  // A rule may go on from a picture's mean colour.
  const bool pictures_count = std::ranges::count(looks_count, true) + std::ranges::count(sections, "background") > 0;
  for (const std::filesystem::path& file : scene.files) {
    if (!pictures_count && !scene.simulated_files.contains(file.lexically_normal())) continue;
    hash.add_text(digest_of_file(file));
    if (has_changed_since_read(file)) return std::nullopt;
  }
  return hash;
}

}  // namespace wobble
