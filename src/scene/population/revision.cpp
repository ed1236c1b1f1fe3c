#include "scene/population/revision.hpp"

#include <algorithm>

#include "kinds/common/body_spec.hpp"

namespace wobble {

const Tween* Changes::find(std::string_view key) const {
  const auto found = std::ranges::find(list, key, &Change::key);
  return found != list.end() ? &found->tween : nullptr;
}

void Changes::put(const std::string& key, const Tween& tween) {
  std::erase_if(list, [&](const Change& change) { return change.key == key; });
  list.push_back({key, tween});
}

void Revision::write_to(ObjectSpec& spec, const Kind& kind, double time) const {
  changes.write_to(spec, kind.find_keyed, time);
  if (changes.find("position") != nullptr) {
    spec.offset = {};
    spec.has_position = true;
  }
  spec.offset += drift;
  spec.jumps = jumps;
  if (ended) spec.end_at(*ended);
  if (!kind.has_body) return;

  auto& body = static_cast<BodySpec&>(spec);
  if (const Tween* velocity = changes.find("velocity")) body.velocity = std::get<Vec3>(velocity->to);
  if (const Tween* spin = changes.find("angular_velocity")) body.angular_velocity = std::get<Angle>(spin->to);
  body.angle_offset = turn;
}

bool Revision::moves() const {
  return std::ranges::any_of(std::array{"position", "angle", "scale", "velocity", "angular_velocity"},
                             [&](const char* key) { return changes.find(key) != nullptr; });
}

void Revision::restart(double time, std::optional<double> last_end) {
  if (last_end)
    std::erase_if(changes.list, [&](const auto& change) { return !has_reached(change.tween.start, *last_end); });
  *this = {.started = time, .changes = std::move(changes), .jumps = jumps + 1};
}

}  // namespace wobble
