#include "scene/trace.hpp"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/overloaded.hpp"

namespace wobble {
namespace {

using Json = nlohmann::ordered_json;

/// Adding 0 turns -0 into 0.
Json to_json(Vec3 v, int dimensions) {
  return dimensions == 2 ? Json{v.x + 0.0, v.y + 0.0} : Json{v.x + 0.0, v.y + 0.0, v.z + 0.0};
}

Json to_json(const Reading::Value& value, int dimensions) {
  const auto points = [&](std::span<const Vec3> list) {
    Json array = Json::array();
    for (const Vec3 point : list) array.push_back(to_json(point, dimensions));
    return array;
  };
  return std::visit(Overloaded{[&](const Vec3& v) { return to_json(v, dimensions); },
                               [](const Rotation& q) { return Json{q.w + 0.0, q.v.x + 0.0, q.v.y + 0.0, q.v.z + 0.0}; },
                               [&](const Aabb& area) { return points(std::array{area.min, area.max}); },
                               [&](const std::vector<Vec3>& list) { return points(list); },
                               [](const auto& plain) { return Json(plain); }},
                    value);
}

Json to_json(const Event& event, const Snapshot& snapshot) {
  const Scene& scene = *snapshot.scene;
  constexpr std::array type_names{"hit", "splash", "tear", "explosion", "break"};
  Json names = Json::array();
  for (const ObjectId id : event.objects) {
    if (id != ObjectId::none) names.push_back(snapshot.spec(id).name);
  }
  return {{"time", scene.clip_time(event.time)},
          {"sim_time", event.time},
          {"type", type_names[static_cast<std::size_t>(event.type)]},
          {"objects", names},
          {"position", to_json(event.position, scene.context.dimensions)},
          {"speed", event.speed}};
}

}  // namespace

std::string trace_line(int frame, const Snapshot& snapshot, std::span<const Event> events, bool with_points) {
  const Scene& scene = *snapshot.scene;
  Json::object_t objects;
  for (std::size_t i = 0; i < snapshot.actors.size(); ++i) {
    const auto id = static_cast<ObjectId>(i);
    if (!snapshot.exists(id)) continue;
    Json fields = Json::object();
    for (const Reading& reading : snapshot.read(id)) {
      if (with_points || !reading.is_list())
        fields[std::string(reading.key)] = to_json(reading.value, scene.context.dimensions);
    }
    objects.emplace_back(snapshot.spec(id).name, std::move(fields));  // names are unique, so no search is needed
  }
  Json happened = Json::array();
  for (const Event& event : events) happened.push_back(to_json(event, snapshot));

  Json line = {{"frame", frame},
               {"time", snapshot.clip_time},
               {"sim_time", snapshot.time},
               {"hash", snapshot.hash().to_string()}};
  line["objects"] = std::move(objects);
  for (std::size_t i = 0; i < scene.counters.size(); ++i) {
    const double value = snapshot.counter(i);
    line["counters"][scene.counters[i].name] =
        value == std::floor(value) ? Json(static_cast<std::int64_t>(value)) : Json(value);
  }
  line["events"] = std::move(happened);
  return line.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace wobble
