// Whether a key can be set, to such values, and with any effect.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/loan.hpp"
#include "base/text.hpp"
#include "kinds/common/body_spec.hpp"
#include "kinds/group/group_spec.hpp"
#include "scene/rules/rule_checks.hpp"
#include "scene/scene_fields.hpp"
#include "schema/yaml.hpp"

namespace wobble {
namespace {

/// A key that can be set, with the value that it has at first.
struct Settable {
  Quantity value;
  Range range;
};

template <class Record>
std::optional<Settable> settable_in(Record& copy, const KeyedFinder<Record>& find, std::string_view key) {
  const std::optional<Keyed> keyed = find(copy, {key});
  if (!keyed) return std::nullopt;
  // An area that is not written is endless.
  return Settable{clamped(quantity_at(*keyed, 0), keyed->range), keyed->range};
}

std::optional<Settable> settable_in(const SceneObject& object, std::string_view key) {
  if (object.kind->has_body && key == "velocity") return Settable{Vec3{}};
  if (object.kind->has_body && key == "angular_velocity") return Settable{Angle{}};
  return settable_in(*object.kind->copy(*object.spec), object.kind->find_keyed, key);
}

/// Each path of up to `depth` keys into a form.
void list_paths(const Form& form, const std::string& prefix, int depth, std::set<std::string>& paths) {
  if (form.kind == Form::Kind::any_of) {
    for (const FormPtr& part : form.parts) list_paths(*part, prefix, depth, paths);
  }
  for (const Form::Field& field : form.fields) {
    paths.insert(prefix + field.key);
    if (depth > 1) list_paths(*field.form, prefix + field.key + ".", depth - 1, paths);
  }
}

[[noreturn]] void refuse_key(const ChangeAction::Target& target, const Form& form,
                             FunctionRef<bool(std::string_view)> can_be_set) {
  std::set<std::string> paths;
  list_paths(form, "", 3, paths);
  std::vector<std::string_view> choices;
  std::ranges::copy_if(paths, std::back_inserter(choices), can_be_set);
  const std::string owner = target.objects ? quote(target.objects->name) : "the scene";
  const std::string_view first = KeyedPath{target.key}.first();
  const auto is_inside = [&](std::string_view choice) { return choice.starts_with(fmt::format("{}.", first)); };
  const bool lacks_record =
      first != target.key && paths.contains(target.key) && std::ranges::none_of(choices, is_inside);
  throw Diagnostic(
      target.place,
      lacks_record ? fmt::format("{} has no such '{}' to change; write one on it", owner, first)
      : paths.contains(target.key)
          ? fmt::format("a rule cannot change {} of {}, which takes no keys; choose from {}", quote(target.key), owner,
                        one_of(choices))
          : fmt::format("{} has no key {}; {}", owner, quote(target.key), suggestion(target.key, choices)));
}

void check_values(const ChangeAction& action, const Settable& key, int components) {
  const std::string name = action.target.counter ? "value" : action.target.key;
  if (action.adds && std::holds_alternative<Colour>(key.value))
    throw Diagnostic(action.target.place, "nothing can be added to a colour; use 'set'");
  const bool moves_area = action.adds && std::holds_alternative<Aabb>(key.value);
  for (const LiveValue& value : action.values)
    check_constant(value, name, moves_area ? Vec3{} : key.value, components, action.adds ? Counter::range : key.range);
}

/// The world turns what is free, and only in 2D is a rigid body's turn one number.
void check_turning(const ChangeAction::Target& target, const SceneObject& object, const Context& context) {
  if (!object.kind->has_body || (target.key != "angle" && target.key != "angular_velocity")) return;
  const auto& body = static_cast<const BodySpec&>(*object.spec);
  if (!body.is_pushed() || body.is_pinned || !body.angle.constant()) return;
  if (object.kind->name() == "gel")
    throw Diagnostic(target.place, "a rule cannot turn a gel that is free; pin it, or push it with something");
  if (!context.flat() && target.key == "angle")
    throw Diagnostic(target.place, "in 3D a dynamic body has no one 'angle'; set its 'angular_velocity'");
}

std::string as_yaml(const Value& value) {
  if (!value.is_list()) return value.is_text() ? fmt::format("'{}'", value.printed()) : value.printed();
  std::vector<std::string> items(value.size());
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = as_yaml(value.item(i));
  return fmt::format("[{}]", fmt::join(items, ", "));
}

/// Reads the object as if it had keys for what the rule changes, so that its table says whether those have an effect.
/// That also withdraws the warning from a key such as `stroke_width`, which has an effect once the rule has fired.
void try_with_keys(const ChangeAction::Target& target, const Settable& settable, ObjectId id, const Scene& scene,
                   Reader& reader) {
  const Kind* const kind = scene.objects[index_of(id)].kind;
  const ObjectSpec* const spec = &scene.spec(id);
  const std::string value = as_yaml(value_from(settable.value, spec->components(scene.context)));
  Document document;
  Diagnostics found;
  const Source& text = document.add(
      {.text = target.key.ends_with("velocity") ? value : fmt::format("{{keys: [{{time: 0, value: {}}}]}}", value)});
  const Node& node = document.with_entry(*reader.names.objects()[index_of(id)].node,
                                         document.literal(target.place, target.key), parse_yaml(text, document, found));

  Reader trial(found, reader.assets);
  trial.context = scene.context;
  if (spec->group != nullptr) trial.context.nesting = static_cast<const GroupSpec&>(*spec->group).inside;
  trial.counters = reader.counters;
  const Loan names(reader.names, trial.names);
  found.attempt(node.place, [&] { kind->read(node, trial); });
  trial.finish();
  reader.note_effects_in(trial);
  reader.diagnostics.take_from(found, target.place);
}

void warn_of_other_dimensions(const ChangeAction::Target& target, bool flat, Diagnostics& diagnostics) {
  const auto is = [&](std::string_view key) { return target.key.starts_with(key); };
  if (flat ? is("light") || is("camera.fov") || is("camera.target") : is("camera.zoom") || is("camera.angle"))
    diagnostics.warn(target.place,
                     fmt::format("{} has no effect in a {}D scene; remove it", quote(target.key), flat ? 2 : 3));
}

bool is_simulated(const ChangeAction& action, const Settable& settable) {
  const std::string& key = action.target.key;
  if (!action.target.objects) return key == "world.gravity";
  return !std::holds_alternative<Colour>(settable.value) && key != "opacity";
}

}  // namespace

void check_constant(const LiveValue& value, std::string_view key, const Quantity& like, int components, Range range) {
  if (!value.is_constant()) return;
  try {
    const Quantity read = quantity_from(value.constant(), like, components);
    if (clamped(read, range) == read) return;
    throw InputError(range.to_string().empty() ? "it must be at most a billion in size"
                                               : "it must be " + range.to_string());
  } catch (const InputError& error) {
    throw Diagnostic(value.place(), fmt::format("for {}: {}", quote(key), error.what()));
  }
}

bool check_change(const ChangeAction& action, const Rule& rule, const Scene& scene, Reader& reader) {
  const ChangeAction::Target& target = action.target;
  if (target.counter) {
    check_values(action, {0.0, Counter::range}, 1);
    return true;
  }
  if (!target.objects) {
    const auto settable = [&](std::string_view key) {
      Surroundings copy = scene;
      return settable_in(copy, surroundings_type().find_keyed, key);
    };
    const std::optional<Settable> found = settable(target.key);
    if (!found)
      refuse_key(target, *surroundings_type().form, [&](std::string_view key) { return settable(key).has_value(); });
    check_values(action, *found, scene.context.dimensions);
    warn_of_other_dimensions(target, scene.context.flat(), reader.diagnostics);
    return is_simulated(action, *found);
  }

  // It is enough that one has the key. Copies are alike, so the first speaks for all.
  const ObjectSet candidates = candidates_for(*target.objects, rule, scene);
  const bool is_anything = target.objects->kind == Selection::Kind::other && candidates->size() == scene.objects.size();
  for (const ObjectId id : *candidates) {
    const SceneObject& object = scene.objects[index_of(id)];
    const std::optional<Settable> found = settable_in(object, target.key);
    if (!found) continue;
    check_values(action, *found, object.spec->components(scene.context));
    if (is_anything) return is_simulated(action, *found);
    check_turning(target, object, scene.context);
    const Node& node = *reader.names.objects()[index_of(id)].node;
    // A rule can do these to the balls of a crowd, though its keys cannot.
    const bool is_of_balls =
        node.find("count") != nullptr &&
        (target.key == "fill" || (target.key == "position" && target.objects->kind != Selection::Kind::objects));
    if (target.key.find('.') == std::string::npos && !is_of_balls &&
        !(object.kind->is_group() && candidates->size() > 1))
      try_with_keys(target, *found, id, scene, reader);
    return is_simulated(action, *found);
  }
  if (candidates->empty()) return false;
  const SceneObject& first = scene.objects[index_of(candidates->front())];
  refuse_key(target, *first.kind->form, [&](std::string_view key) { return settable_in(first, key).has_value(); });
}

}  // namespace wobble
