#include "scene/joint_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace wobble {
namespace {

void check_joint(const SceneObject& joint, const Scene& scene, Diagnostics& diagnostics) {
  const Place place = joint.spec->place;
  std::vector<const ObjectSpec*> bodies;
  for (const std::string& name : joint.spec->joined) {
    const ObjectSpec& named = scene.spec(scene.ids_by_name.at(name));
    const ObjectSpec& body = named.is_part ? scene.spec(named.rigid_group_id) : named;
    if (!body.can_be_joined) {
      return diagnostics.add_once(place,
                                  fmt::format("a joint cannot hold {}; name one body or gel that is dynamic or static, "
                                              "and has no 'count'",
                                              quote(name)));
    }
    if (!bodies.empty() && bodies.front() == &body) {
      return diagnostics.add_once(
          place, fmt::format("both ends are parts of the one body {}; remove the joint, or take {} out of that group",
                             quote(body.name), quote(name)));
    }
    bodies.push_back(&body);
  }

  bodies.push_back(joint.spec.get());
  const ObjectSpec& latest = **std::ranges::max_element(bodies, {}, &ObjectSpec::start);
  const ObjectSpec& earliest = **std::ranges::min_element(bodies, {}, &ObjectSpec::end);
  const bool is_cord = joint.kind->name() == "rope" || joint.kind->name() == "spring";
  if (earliest.end <= latest.start && &earliest != &latest) {
    diagnostics.warn(place,
                     fmt::format("this joint has no effect, since {} ends before {} starts; let their times overlap",
                                 quote(earliest.name), quote(latest.name)));
  } else if (!is_cord && std::ranges::none_of(bodies, &ObjectSpec::feels_disturbances)) {
    diagnostics.warn(place,
                     fmt::format("this joint has no effect, since it holds nothing that is dynamic and not animated; "
                                 "give {} 'motion: dynamic' and a plain 'position'",
                                 quote(bodies.front()->name)));
  }
}

}  // namespace

void check_joints(const Scene& scene, Diagnostics& diagnostics) {
  for (const SceneObject& object : scene.objects) {
    if (!object.spec->joined.empty()) check_joint(object, scene, diagnostics);
  }
}

}  // namespace wobble
