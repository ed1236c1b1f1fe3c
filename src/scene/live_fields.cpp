#include "scene/live_fields.hpp"

#include <fmt/format.h>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "scene/population/tween.hpp"

namespace wobble {
namespace {

Value value_of_reading(const Reading::Value& reading, int dimensions) {
  const auto list_of = [&](const auto& items) {
    std::vector<Value> values(items.size());
    std::ranges::transform(items, values.begin(), [&](const auto& item) { return value_from(item, dimensions); });
    return Value(std::move(values));
  };
  return std::visit(Overloaded{[&](const Rotation& q) { return list_of(std::array{q.w, q.v.x, q.v.y, q.v.z}); },
                               [&]<class T>(const std::vector<T>& list) { return list_of(list); },
                               [](std::int64_t count) { return Value(static_cast<double>(count)); },
                               [&](const auto& plain) { return value_from(plain, dimensions); }},
                    reading);
}

}  // namespace

std::optional<Value> field_of(const Actor& actor, const std::string& key, const FrameContext& frame,
                              const Scene& scene) {
  for (const Reading& reading : actor.read(frame)) {
    if (reading.key == key) return value_of_reading(reading.value, scene.context.dimensions);
  }
  return keyed_field_of(actor.current_spec(), key, frame.time, scene);
}

std::optional<Value> keyed_field_of(const ObjectSpec& spec, const std::string& key, double time, const Scene& scene) {
  const Kind& kind = *scene.objects[index_of(spec.model)].kind;
  const std::shared_ptr<ObjectSpec> copy = kind.copy(spec);
  const std::optional<Keyed> keyed = kind.find_keyed(*copy, {key, time});
  if (!keyed || keyed->is_new) return std::nullopt;
  return value_from(quantity_at(*keyed, time), spec.components(scene.context));
}

InputError no_such_field(const Actor& actor, const std::string& key, const FrameContext& frame, const Scene& scene) {
  const ObjectSpec& spec = actor.current_spec();
  std::vector<std::string_view> keys;
  for (const Reading& reading : actor.read(frame)) keys.push_back(reading.key);
  for (const Form::Field& field : scene.objects[index_of(spec.model)].kind->form->fields) {
    if (std::ranges::count(keys, field.key) == 0 && keyed_field_of(spec, field.key, frame.time, scene))
      keys.emplace_back(field.key);
  }
  return InputError(fmt::format("{} has no field {}; {}", quote(spec.name), quote(key), suggestion(key, keys)));
}

}  // namespace wobble
