#include "kinds/group/group_spec.hpp"

#include <algorithm>

#include "kinds/kind.hpp"

namespace wobble {

void GroupSpec::open(ObjectId id, const Nesting& outer) {
  id_ = id;
  // One that a rule starts inside a dynamic group is read alone.
  if (is_body() || (is_part && body_ == nullptr)) body_ = this;
  const bool moves = group_moves || is_body() || !position.constant() || !angle.constant() || !scale.constant() ||
                     velocity != Vec3{} || angular_velocity != Angle{};
  inside = {.group = model,
            .delay = outer.delay,
            .shift = outer.shift,
            .start = start,
            .end = end,
            .largest_scale = outer.largest_scale * largest_own_scale(),
            .moves = moves,
            .is_rigid = is_body() || is_part,
            .is_only_drawn = motion == Motion::none,
            .is_dormant = is_dormant};
}

void GroupSpec::enclose(ObjectSpec& member) const {
  member.group = shared_from_this();
  member.group_id = id_;
  member.visible = member.visible && visible;
  member.on_screen = member.on_screen || on_screen;
  member.rigid_group_id = is_body() ? id_ : rigid_group_id;
}

void GroupSpec::carry(ObjectSpec& member) const {
  member.group = shared_from_this();
  member.group_moves = inside.moves;
  if (is_dormant && !inside.is_dormant) member.is_dormant = true;
  if (end < inside.end) member.end_at(end);
}

void GroupSpec::adopt(ObjectId id, ObjectSpec& member, const Written& written) {
  enclose(member);
  if (!member.is_part || body_ == nullptr) return;

  const auto& part = static_cast<const BodySpec&>(member);
  const bool is_group = types::is_word(*written.node().find("type"), "group");
  parts.push_back({id, is_group, written.has("density") || written.has("mass")});
  if (is_group) static_cast<GroupSpec&>(member).body_ = body_;
  body_->has_shape_ = body_->has_shape_ || !is_group;
  // A body has one material, and these are the ones that would count in a contact.
  std::optional<double>& liveliest = body_->parts_bounce_;
  std::optional<double>& smoothest = body_->parts_friction_;
  if (written.has("bounce")) liveliest = std::max(liveliest.value_or(part.bounce), part.bounce);
  if (written.has("friction")) smoothest = std::min(smoothest.value_or(part.friction), part.friction);
}

void GroupSpec::complete(const Written& written) {
  if (!is_body()) return;
  if (!has_shape_) {
    written.complain(
        "motion",
        "a dynamic group is one body of the balls, boxes, rods, polygons and solids in it, and this one has none "
        "that touches things; add one, or remove 'motion'");
  }
  if (!written.has("bounce")) bounce = parts_bounce_.value_or(bounce);
  if (!written.has("friction")) friction = parts_friction_.value_or(friction);
}

Fields<GroupSpec> group_fields() {
  const FormPtr member = make_form({.kind = Form::Kind::same_as, .summary = "object"});
  const FormPtr members = make_form({.kind = Form::Kind::list, .parts = {member}});
  // The members have been taken out of it, unless they are no list.
  const Type<std::vector<GroupSpec::Part>> taken_out{members, [members](const Node& node, Reader& reader) {
                                                       types::require_list(node, reader, *members);
                                                       if (!node.children.empty()) {
                                                         reader.refuse(node,
                                                                       "written out, and not differ from copy to copy");
                                                       }
                                                       return std::vector<GroupSpec::Part>();
                                                     }};
  return kind_fields<GroupSpec>(
             "group",
             "Objects that are placed, turned, scaled and faded together. What is static or only drawn moves with it, "
             "and what is dynamic only starts there. With `motion: dynamic` its rigid shapes are one body, and with "
             "`motion: none` they are only drawn.",
             body_fields())
      .require("objects", &GroupSpec::parts, taken_out,
               "Its members, relative to its `position`, which is by default the origin.")
      .finish([](GroupSpec& spec, const Written& written) {
        if (!written.has("position")) spec.position = Vec3{};
        spec.can_be_joined = spec.is_body();
        if (!spec.is_body()) written.no_effect("ignores", "on a group that is not dynamic", "move it to the members");
        // Also one that is only drawn may hold a shape that is not.
        spec.is_part = written.context().nesting.is_rigid && spec.position.as<FollowRoute>() == nullptr;
      })
      .no_effect(
          {"stroke", "stroke_width", "gloss"}, [](const GroupSpec&) { return true; }, "on a group",
          "put it on the members")
      .no_effect(
          {"fill"}, [](const GroupSpec& spec) { return !spec.trail; }, "on a group", "put it on the members")
      .no_effect(
          {"density", "mass"}, [](const GroupSpec& spec) { return spec.is_part; }, "on a group inside a dynamic one",
          "put it on the members")
      .no_effect(
          {"bounce", "friction"}, [](const GroupSpec& spec) { return !spec.is_body() && !spec.is_part; },
          "on a group that is not dynamic", "put it on the members");
}

}  // namespace wobble
