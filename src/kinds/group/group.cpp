#include "kinds/common/body_actor.hpp"
#include "kinds/group/group_spec.hpp"
#include "kinds/kind.hpp"
#include "sim/extent.hpp"

namespace wobble {
namespace {

/// Gathers the parts that exist at one time into one shape.
class Assembly {
 public:
  Assembly(const GroupSpec& group, const StepContext& tick, int dimensions)
      : group_(group), actors_(tick.actors), now_(tick.time), dimensions_(dimensions) {}

  /// With the parts where they are at `time`, and at their size then.
  CompoundShape at(double time) {
    CompoundShape shape;
    add_parts(group_, Transform({}, dimensions_ == 2, group_.scale_at(time)), time, shape);
    return shape;
  }

  /// After `at`: whether a part moves or grows, and when the next one appears or leaves.
  bool changes() const { return changes_; }
  double lasts_until() const { return lasts_until_; }

 private:
  void add_parts(const GroupSpec& holder, const Transform& to_body, double time, CompoundShape& shape) {
    for (const GroupSpec::Part& part : holder.parts) {
      const auto& actor = static_cast<const BodyActor&>(*actors_[index_of(part.id)]);
      const auto& spec = static_cast<const BodySpec&>(actor.current_spec());
      lasts_until_ = std::min(lasts_until_, spec.next_change_of_existence(now_));
      if (!spec.exists_at(now_)) continue;
      changes_ = changes_ || actor.moves();
      const BodyState pose = to_body.shifted(spec.offset).to_world(actor.written_state(time));
      if (part.is_group) {
        add_parts(static_cast<const GroupSpec&>(spec), Transform(pose, dimensions_ == 2, spec.scale_at(time)), time,
                  shape);
        continue;
      }
      const Shape own = actor.scaled_shape_at(time);
      const double density = spec.mass         ? density_for(*spec.mass, own, dimensions_)
                             : part.is_weighed ? spec.density
                                               : group_.density;
      const auto add = [&]<class Piece>(const Piece& piece) {
        if constexpr (std::is_assignable_v<decltype(CompoundShape::Part::shape), Piece>) {
          shape.parts.push_back({piece, pose.position, pose.angle, pose.orientation, density / group_.density});
        }
      };
      std::visit(add, own);
    }
  }

  const GroupSpec& group_;
  const Actors& actors_;
  double now_;
  int dimensions_;
  bool changes_ = false;
  double lasts_until_ = Aabb::endless;
};

/// Its body is where its members find their origin. That touches things only if the group is dynamic.
class Group : public Stateful<Group, BodyActor> {
 public:
  Group(const GroupSpec& spec, const Spawn& spawn) : Stateful(spec, spawn, BallShape{}, false), spec_(&spec) {}

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const GroupSpec&>(spec);
    BodyActor::bind(spec);
  }

  void revise(const StepContext& tick) override {
    shape_lasts_until_ = 0;
    BodyActor::revise(tick);
  }

  double idle_until(double time) const override {
    return spec_->is_body() ? std::min(BodyActor::idle_until(time), shape_lasts_until_) : BodyActor::idle_until(time);
  }

  void draw(const FrameContext& /*frame*/, Canvas /*canvas*/) const override {}

  void draw_debug(const FrameContext& frame, const Overlay& overlay) const override {
    if (overlay.shows(DebugLevel::joints)) overlay.dot(frame.world[body()].position, Colour::hex(0xffd000));
  }

  static auto members(auto& self) {
    return std::tuple_cat(BodyActor::members(self),
                          std::tie(self.has_parts_, self.part_count_, self.shape_lasts_until_));
  }

 private:
  Shape shape_at(double /*time*/) const override { return BallShape{}; }
  bool takes_part(double time) const override { return has_parts_ && spec_->exists_at(time); }

  void update_shape(const StepContext& tick) override {
    if (!spec_->is_body() || !has_reached(tick.time, shape_lasts_until_)) return;
    Assembly assembly(*spec_, tick, dimensions());
    const CompoundShape shape = assembly.at(tick.time);
    has_parts_ = !shape.parts.empty();
    shape_lasts_until_ = assembly.changes() ? tick.time : assembly.lasts_until();
    if (!has_parts_) return;

    const auto shape_at_time = [&](double time) -> Shape { return assembly.at(time); };
    const BodyState before = tick.world.state(body());
    tick.world.reshape(body(), shape,
                       assembly.changes() ? next_shape(shape_at_time, tick.time, dimensions()) : std::nullopt);
    // Parts that move leave the centre of mass where it is. One that comes or goes must leave the others there.
    if (std::exchange(part_count_, shape.parts.size()) != shape.parts.size()) tick.world.place(body(), before);
  }

  const GroupSpec* spec_;
  bool has_parts_ = false;
  std::size_t part_count_ = 0;
  double shape_lasts_until_ = 0;
};

}  // namespace

Kind group_kind() { return make_kind<Group>(group_fields()); }

}  // namespace wobble
