#pragma once

#include "kinds/common/body_spec.hpp"

namespace wobble {

/// Its members are objects of the scene, which follow it in the list and are read after it.
struct GroupSpec : BodySpec, std::enable_shared_from_this<GroupSpec> {
  GroupSpec() { can_be_part = true; }

  /// The members that belong to a rigid body: this group's, or that of a group round it.
  struct Part {
    ObjectId id;
    bool is_group;
    /// Whether it has a `density` or a `mass` of its own.
    bool is_weighed;
  };
  std::vector<Part> parts;

  /// Whether its parts make a body of its own.
  bool is_body() const { return motion == Motion::dynamic; }

  /// What its members are read with.
  Nesting inside;
  /// Works that out. `outer` is what it was read with itself, and `id` is its `model` unless it has been spawned.
  void open(ObjectId id, const Nesting& outer);
  /// Gives a member what it takes from this group.
  void enclose(ObjectSpec& member) const;
  /// The same for a member of a group that a rule has revised, which may now move or have ended.
  void carry(ObjectSpec& member) const;
  /// Call it for each member that is read, and then `complete`.
  void adopt(ObjectId id, ObjectSpec& member, const Written& written);
  void complete(const Written& written);

 private:
  ObjectId id_ = ObjectId::none;
  /// The group whose body its parts belong to, if any.
  GroupSpec* body_ = nullptr;
  bool has_shape_ = false;
  /// The extremes of what its parts have written.
  std::optional<double> parts_bounce_;
  std::optional<double> parts_friction_;
};

Fields<GroupSpec> group_fields();

}  // namespace wobble
