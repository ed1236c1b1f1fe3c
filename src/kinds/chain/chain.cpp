#include <algorithm>
#include <cmath>

#include "kinds/chain/school.hpp"
#include "kinds/common/mover.hpp"
#include "kinds/kind.hpp"

namespace wobble::chain {
namespace {

/// One chain, or a school of them. It lives in the coordinates that it is written in, so a group carries all of it.
class Chain : public Stateful<Chain> {
 public:
  Chain(const ChainSpec& spec, const Spawn& spawn)
      : spec_(&spec),
        id_(spawn.id),
        spine_(spec.spacing, spec.max_bend),
        mover_(spec.position, spawn),
        joints_(count() * spec.segments),
        velocities_(spec.drift ? joints_.size() : 0),
        feet_(spec.skin->travel == Skin::Travel::walks ? count() * legs.size() : 0) {
    if (spec.count > 1 || spec.reacts()) school_.emplace(spec);
    if (spec.reacts()) extra_beats_.resize(count());
  }

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const ChainSpec&>(spec);
    if (school_) school_->bind(*spec_);
    mover_.bind(spec.position, spec);
  }

  void revise(const StepContext& tick) override {
    const Vec2 was = mover_.local().position.xy();
    mover_.advance(tick);
    // The body jumps with its head, and is not dragged after it.
    const Vec2 jump = mover_.local().position.xy() - was;
    if (school_ || jump == Vec2{}) return;
    for (Vec2& joint : joints_) joint += jump;
    if (!feet_.empty()) walk(0).plant(feet_);
  }

  void advance(const StepContext& tick) override {
    const Vec3 was = mover_.local().position;
    const Transform groups_before = transform();
    mover_.advance(tick);
    resize(tick.time);
    if (started_) {
      if (spec_->drift && spec_->group_moves) stay_behind(groups_before);
      keep_the_beat(length(mover_.local().position - was));
      move(tick);
    } else {
      lay_out(tick.time);
      started_ = has_reached(tick.time, spec_->start);
    }
  }

  Whereabouts whereabouts(const World& /*world*/) const override {
    if (!school_) return mover_.whereabouts();
    const School::Swimmer& first = school_->swimmers().front();
    return transform().to_world(Whereabouts{to_vec3(first.head.position), to_vec3(first.head.forward * first.speed)});
  }

  void interpolate(const Actor& next_actor, double share, double time, WorldState& world) override {
    const auto& next = static_cast<const Chain&>(next_actor);
    mover_.interpolate(next.mover_, share, time, world);
    resize(time);
    for (std::size_t i = 0; i < count(); ++i) {
      const auto joints = part(joints_, i);
      const auto later = part(next.joints_, i);
      spine_.blend(joints, later, share, school_ ? mix(joints[0], later[0], share) : head(i));
    }
    for (std::size_t i = 0; i < feet_.size(); ++i) feet_[i].blend(next.feet_[i], share);
    beats_ = mix(beats_, next.beats_, share);
  }

  Readings read(const FrameContext& /*frame*/) const override {
    std::vector<Vec3> points(joints_.size());
    std::ranges::transform(joints_, points.begin(), [&](Vec2 joint) { return in_world(joint); });
    Readings readings{{"position", points.front()}};
    if (count() > 1) readings.push_back({"count", std::int64_t{spec_->count}});
    readings.push_back({"points", std::move(points)});
    return readings;
  }

  void hash(const FrameContext& /*frame*/, Hash& hash) const override {
    hash.add_all(std::span(velocities_));
    if (school_) hash.add_all(school_->swimmers());
  }

  void draw(const FrameContext& frame, Canvas canvas) const override { draw_all(frame.time, canvas, std::nullopt); }

  void draw_silhouette(const FrameContext& frame, Canvas canvas) const override {
    draw_all(frame.time, canvas, colours::black);
  }

  std::size_t member_count() const override { return count(); }

  std::optional<Vec3> member_place(std::size_t member, const World& /*world*/) const override {
    return in_world(part(joints_, member).front());
  }

  std::optional<Vec3> trail_origin(std::size_t member, const World& /*world*/) const override {
    return in_world(part(joints_, member).back());
  }

  std::optional<MemberLook> member_look(std::size_t member, double time) const override {
    const ChainSpec::Colours& fills = spec_->fills;
    return MemberLook{spec_->profile.widest() / 2 * spec_->scale_at(time),
                      fills.empty() ? spec_->fill.colour(time) : fills[member % fills.size()].at(time)};
  }

  void draw_debug(const FrameContext& /*frame*/, const Overlay& overlay) const override {
    for (std::size_t i = 0; i < count(); ++i) {
      std::vector<Vec3> points;
      Aabb box;
      for (const Vec2 joint : part(joints_, i)) box.include(points.emplace_back(in_world(joint)));
      overlay.body(box, points.front(), school_ ? Vec3{} : mover_.whereabouts().velocity);
      overlay.joints(points);
    }
  }

  static auto members(auto& self) {
    return std::tie(self.spine_, self.mover_, self.school_, self.started_, self.scale_, self.joints_, self.velocities_,
                    self.feet_, self.beats_, self.extra_beats_, self.effort_);
  }

 private:
  std::size_t count() const { return spec_->count; }

  const Transform& transform() const { return mover_.transform(); }
  Vec3 in_world(Vec2 joint) const { return transform().to_world(to_vec3(joint)); }
  double length_now() const { return spec_->length() * scale_; }

  void resize(double time) {
    scale_ = spec_->own_scale_at(time);
    spine_.set_spacing(spec_->spacing * scale_);
  }

  /// Joints that drift have momentum, so they stay where they are in the world while their group moves on.
  void stay_behind(const Transform& before) {
    for (std::size_t i = 0; i < joints_.size(); ++i) {
      joints_[i] = transform().to_local(before.to_world(to_vec3(joints_[i]))).xy();
      velocities_[i] = transform().vector_to_local(before.vector_to_world(to_vec3(velocities_[i]))).xy();
    }
  }

  /// One chain's share of a list for all of them.
  template <class List>
  auto part(List& list, std::size_t member) const -> decltype(std::span(list)) {
    return std::span(list).subspan(member * (list.size() / count()), list.size() / count());
  }

  Vec2 head(std::size_t member) const {
    return school_ ? school_->swimmers()[member].head.position : mover_.local().position.xy();
  }

  /// No two neighbours are in step.
  double beats(std::size_t member) const {
    return beats_ + 0.618 * static_cast<double>(member) + (extra_beats_.empty() ? 0 : extra_beats_[member]);
  }
  Walk walk(std::size_t member) const { return {part(joints_, member), length_now(), beats(member)}; }
  double effort_needed() const { return saturate(0.3 + 2.5 * length(mover_.local().velocity) / length_now()); }

  void lay_out(double time) {
    if (school_) school_->gather(time, mover_.local());
    for (std::size_t i = 0; i < count(); ++i) {
      const Vec2 forward = school_ ? school_->swimmers()[i].head.forward : direction(spec_->angle.at(time));
      spine_.lay_out(part(joints_, i), head(i), forward);
      if (!feet_.empty()) walk(i).plant(part(feet_, i));
    }
    effort_ = effort_needed();
  }

  void keep_the_beat(double distance) {
    constexpr double idle_beats_per_second = 0.5;
    const bool treads_water = spec_->skin->travel == Skin::Travel::swims && distance == 0;
    beats_ += treads_water ? idle_beats_per_second * tick_seconds : distance / (spec_->stride * scale_);
    for (std::size_t i = 0; i < extra_beats_.size(); ++i)
      extra_beats_[i] +=
          std::max(school_->swimmers()[i].speed * tick_seconds - distance, 0.0) / (spec_->stride * scale_);
    effort_ += (effort_needed() - effort_) * (4 * tick_seconds);
  }

  void move(const StepContext& tick) {
    if (school_) school_->swim(tick, mover_, joints_);
    for (std::size_t i = 0; i < velocities_.size(); ++i) {
      if (i % spec_->segments == 0) continue;
      const Vec3 acceleration =
          tick.world.acceleration_at(in_world(joints_[i]), transform().vector_to_world(to_vec3(velocities_[i])), id_);
      velocities_[i] += transform().vector_to_local(acceleration).xy() * tick_seconds;
    }
    for (std::size_t i = 0; i < count(); ++i) {
      if (spec_->drift) {
        spine_.drift(part(joints_, i), part(velocities_, i), head(i));
      } else {
        spine_.follow(part(joints_, i), head(i));
      }
      if (!feet_.empty()) walk(i).step(part(feet_, i));
    }
  }

  void draw_all(double time, Canvas canvas, std::optional<Colour> silhouette) const {
    // A skin knows only the size that is written.
    std::vector<Vec2> joints = joints_;
    std::vector<Foot> feet = feet_;
    for (Vec2& joint : joints) joint = joint / scale_;
    for (Foot& foot : feet) foot.now.position = foot.now.position / scale_;
    canvas = canvas.transformed(transform().affine() * Affine::scaling(scale_));
    for (std::size_t i = 0; i < count(); ++i) {
      spec_->skin->draw({*spec_, time, i, part(joints, i), part(feet, i), beats(i), effort_, silhouette}, canvas);
    }
  }

  const ChainSpec* spec_;
  ObjectId id_;
  Spine spine_;
  Mover mover_;
  std::optional<School> school_;
  bool started_ = false;
  /// Its own.
  double scale_ = 1;
  /// Chain after chain, each head first.
  std::vector<Vec2> joints_;
  std::vector<Vec2> velocities_;

  // Only drawing uses these.
  std::vector<Foot> feet_;
  double beats_ = 0;
  /// By member, from going faster than its `position` to flee or seek.
  std::vector<double> extra_beats_;
  double effort_ = 0;
};

}  // namespace
}  // namespace wobble::chain

namespace wobble {

Kind chain_kind() { return make_kind<chain::Chain>(chain::chain_fields()); }

}  // namespace wobble
