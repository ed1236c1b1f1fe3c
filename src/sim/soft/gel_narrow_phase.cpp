#include "sim/soft/gel_narrow_phase.hpp"

#include <algorithm>

#include "sim/dynamics/constraints/softness.hpp"
#include "sim/dynamics/seams.hpp"
#include "sim/soft/collider_contacts.hpp"
#include "sim/soft/gel_gel_contacts.hpp"

namespace wobble::physics {
namespace {

/// Whether a contact is part of how a pinned gel was written into a kinematic body.
bool is_buried(const MeshContact& contact, const GelBody& gel, const PlacedCollider& placed) {
  Vec3 written;
  for (int i = 0; i < contact.location.count; ++i)
    written += gel.rest_position(contact.location.vertices[i]) * contact.location.weights[i];
  return distance_to(placed.collider, placed.pose.to_local(written)) < gel.surface().radius() - contact_margin;
}

class GelNarrowPhase {
 public:
  GelNarrowPhase(GelId id, std::span<GelBody> gels, const RigidState& rigid)
      : id_(id), gel_(gels[index_of(id)]), gels_(gels), rigid_(rigid), bodies_(rigid.bodies) {}

  std::size_t run(double time) {
    const Aabb& bounds = gel_.surface().bounds();
    std::size_t close = 0;
    if (gel_.proxy != ProxyId::none) {
      thread_local std::vector<Proxy> near;
      rigid_.broad_phase.overlap(FloatAabb::around(bounds), near);
      std::erase_if(near, [&](const Proxy& proxy) { return !may_change(proxy); });
      std::ranges::sort(near);
      for (std::span<const Proxy> rest = near; !rest.empty();) {
        const Proxy first = rest.front();
        const auto is_another = [&](const Proxy& proxy) {
          return proxy.kind != first.kind || proxy.owner != first.owner;
        };
        const std::span<const Proxy> same(rest.begin(), std::ranges::find_if(rest, is_another));
        if (first.kind == Proxy::Kind::collider) {
          collide_body(same);
        } else if (GelId{first.owner} < id_) {
          close += collide_gel(GelId{first.owner}) ? 1 : 0;
        }
        rest = rest.subspan(same.size());
      }
      if (gel_.is_awake() && gel_.type() == BodyType::dynamic) {
        if (gel_.collides_with_itself()) collide_self();
        limit_strain(near);
      }
    }
    drop_lost_pairs(time);
    return close;
  }

 private:
  bool may_change(const Proxy& proxy) const {
    if (proxy.kind == Proxy::Kind::sensor) return false;
    return may_change(proxy.kind == Proxy::Kind::gel ? GelContactPair::Other(GelId{proxy.owner}) : BodyId{proxy.owner});
  }
  bool may_change(const GelContactPair::Other& other) const {
    return gel_.is_awake() || is_restless(other, gels_, bodies_);
  }

  /// Null if it has no constraints and had none.
  GelContactPair* finish(const GelContactPair::Other& other, PairBuilder& builder, bool keep_anyway = false) {
    auto pair = std::ranges::lower_bound(gel_.pairs, other, {}, &GelContactPair::other);
    if (pair == gel_.pairs.end() || pair->other != other) {
      if (builder.empty() && !keep_anyway) return nullptr;
      pair = gel_.pairs.insert(pair, {other});
    }
    builder.finish(*pair);
    found_.push_back(other);
    return &*pair;
  }

  void drop_lost_pairs(double time) {
    std::ranges::sort(found_);
    for (GelContactPair& pair : gel_.pairs) {
      if (!may_change(pair.other) || std::ranges::binary_search(found_, pair.other)) continue;
      pair = {.other = pair.other, .touching_until = pair.touching_until};
    }
    std::erase_if(gel_.pairs, [&](const GelContactPair& pair) {
      return pair.points.empty() && !pair.entangled && !pair.parting && pair.touching_until < time;
    });
  }

  void collide_self() {
    PairBuilder builder(gel_, gel_, gel_.definition().friction);
    collide_with_itself(gel_, bodies_.flat, builder);
    finish(id_, builder);
  }

  /// Springs and pressure cannot unfold every cell that has turned inside out, and a blow that is faster than sound in
  /// the gel would drive its inner points through its surface. So corners that are near folding get constraints.
  void limit_strain(std::span<const Proxy> near) {
    const Surface& surface = gel_.surface();
    if (surface.thin()) return;
    const double travel = std::max(gel_.fastest_closing(), other_closing(near)) * look_ahead;
    PairBuilder builder(gel_, gel_, 0);
    gel_.lattice().for_each_corner(travel > surface.spacing() / 4, [&](std::span<const PointIndex> simplex) {
      builder.add_strain_limit(simplex, travel);
    });
    finish(GelContactPair::StrainLimits{}, builder);
  }

  /// The pairs with later gels are theirs, so this goes by their speeds.
  double other_closing(std::span<const Proxy> near) const {
    double fastest = 0;
    for (const Proxy& proxy : near) {
      if (proxy.kind != Proxy::Kind::gel) continue;
      const Surface& other = gels_[proxy.owner].surface();
      fastest = std::max(fastest, length(other.mean_velocity() - gel_.surface().mean_velocity()));
    }
    return fastest;
  }

  /// Returns whether their surfaces come close anywhere.
  bool collide_gel(GelId other_id) {
    const GelBody& other = gels_[index_of(other_id)];
    if (!gel_.surface().bounds().meets(other.surface().bounds()) || !gel_.filter().collides_with(other.filter()))
      return false;
    if (gel_.type() != BodyType::dynamic && other.type() != BodyType::dynamic) return false;

    // Two that are both held could never part.
    const bool can_part = gel_.is_free() || other.is_free();
    const auto found =
        std::ranges::lower_bound(gel_.pairs, GelContactPair::Other(other_id), {}, &GelContactPair::other);
    const GelContactPair* known =
        found != gel_.pairs.end() && found->other == GelContactPair::Other(other_id) ? &*found : nullptr;
    std::optional<Vec3> parting = known != nullptr ? known->parting : std::nullopt;
    if (can_part && (gel_.is_new || other.is_new))
      parting = parting_direction(gel_, other, rigid_.gravity, bodies_.flat);
    if (parting) {
      PairBuilder builder(gel_, other, 0);
      if (part_gels(gel_, other, *parting, builder)) {
        finish(other_id, builder, true)->parting = parting;
        return true;
      }
    }

    PairBuilder builder(gel_, other, std::min(gel_.definition().friction, other.definition().friction));
    const auto [close, entangled] =
        collide_gels(gel_, other, known != nullptr && known->entangled, bodies_.flat, builder);
    if (GelContactPair* pair = finish(other_id, builder, can_part && entangled)) {
      pair->bounce = std::max(gel_.definition().bounce, other.definition().bounce);
      pair->entangled = can_part && entangled;
      pair->parting.reset();
    }
    return close;
  }

  /// `near` is some of one body's colliders.
  void collide_body(std::span<const Proxy> near) {
    const BodyId id{near.front().owner};
    const Body& body = bodies_[id];
    if (!gel_.filter().collides_with(body.filter) || (!body.is_dynamic() && gel_.type() != BodyType::dynamic)) return;

    PairBuilder builder(gel_, gel_, std::min(gel_.definition().friction, body.material.friction));
    if (const auto way = way_out_for(id)) {
      builder.add(*way, 0, body, bodies_.pose(body), bodies_.motion(id).twist, {});
    } else {
      for (const Proxy& proxy : near) collide_collider({id, proxy.index}, builder);
    }
    if (GelContactPair* pair = finish(id, builder)) {
      pair->bounce = std::max(gel_.definition().bounce, body.material.bounce);
      pair->rolling_resistance =
          body.inverse_inertia > 0 ? body.material.rolling_friction * body.shape.bounding_radius : 0;
    }
  }

  /// Searches near the surface cannot see a body that was written deep inside it.
  std::optional<MeshContact> way_out_for(BodyId id) {
    const Body& body = bodies_[id];
    // A hollow polygon's centre is no part of it.
    if (!body.is_dynamic() || body.shape.colliders.size() > 1) return {};
    if (!gel_.is_new && rigid_.ticks >= body.displaced_until && !gel_.enclosed.contains(id)) return {};
    std::optional<MeshContact> way = way_out_of(gel_.surface(), bodies_.motion(id).position);
    if (way) {
      gel_.enclosed.insert(id);
      way->separation -= contact_margin;  // or it would only ever approach the surface
    } else {
      gel_.enclosed.erase(id);
    }
    return way;
  }

  void collide_collider(ColliderId id, PairBuilder& builder) {
    thread_local ColliderNarrowPhase narrow_phase;
    const Body& body = bodies_[id.body];
    const MotionState& motion = bodies_.motion(id.body);
    const Pose pose = bodies_.pose(body);
    const double surface_speed = (body.is_ball ? 0 : length(motion.twist.spin) * body.shape.bounding_radius) +
                                 (body.next_colliders.empty() ? 0 : fastest_push);
    const PlacedCollider collider{body.shape.colliders[id.index], pose};
    const auto across_seam = [&](Vec3 point, Vec3 normal, Vec3 offset) {
      return normal_across_seam(rigid_, {id, collider, normal, {&point, 1}}, {BallShape{}, {point + offset}},
                                gel_.filter(), 0);
    };
    const MovingCollider placed{collider, motion.twist.velocity, surface_speed, across_seam, may_have_seams(body)};
    const bool may_be_embedded =
        (gel_.is_new && !body.is_dynamic() && !gel_.is_free()) || gel_.embedded_in.contains(id.body);

    for (const MeshContact& contact : narrow_phase.collide(placed, gel_.surface(), gel_.lattice(), bodies_.flat)) {
      if (gel_.is_open_to(contact.location.vertices[0], body.filter.category)) continue;
      if (may_be_embedded && is_buried(contact, gel_, placed)) {
        gel_.embedded_in.insert(id.body);
        continue;
      }
      const Vec3 position = contact.location.in(gel_.surface().positions());
      Vec3 velocity = body.surface_velocity(pose, contact.normal);
      if (!body.next_colliders.empty())
        velocity += contact.normal * body.growth_speed(id.index, pose.to_local(position));
      builder.add(contact, id.index, body, pose, motion.twist, velocity);
    }
  }

  GelId id_;
  GelBody& gel_;
  std::span<const GelBody> gels_;
  const RigidState& rigid_;
  const Bodies& bodies_;
  std::vector<GelContactPair::Other> found_;
};

}  // namespace

bool is_restless(const GelContactPair::Other& other, std::span<const GelBody> gels, const Bodies& bodies) {
  if (const auto* gel = std::get_if<GelId>(&other)) return gels[index_of(*gel)].is_awake();
  const auto* body = std::get_if<BodyId>(&other);
  return body != nullptr && (bodies[*body].is_active() || bodies[*body].type == BodyType::disabled);
}

std::size_t update_gel_pairs(GelId id, std::span<GelBody> gels, const RigidState& rigid, double time) {
  return GelNarrowPhase(id, gels, rigid).run(time);
}

}  // namespace wobble::physics
