#include <algorithm>
#include <cmath>

#include "kinds/chain/school.hpp"
#include "kinds/common/mover.hpp"
#include "kinds/kind.hpp"

namespace wobble::chain {
namespace {

/// One chain, or a school of them.
class Chain : public Actor {
 public:
  Chain(const ChainSpec& spec, const Spawn& spawn)
      : spec_(&spec),
        id_(spawn.id),
        spine_(spec.spacing, spec.max_bend),
        mover_(spec.position, spawn),
        joints_(count() * spec.segments),
        velocities_(spec.drift ? joints_.size() : 0),
        feet_(spec.skin->travel == Skin::Travel::walks ? count() * legs.size() : 0) {
    if (spec.count > 1) school_.emplace(spec);
  }

  std::unique_ptr<Actor> clone() const override { return std::make_unique<Chain>(*this); }

  void advance(const StepContext& tick) override {
    const Vec3 was = mover_.whereabouts().position;
    mover_.advance(tick);
    if (started_) {
      keep_the_beat(length(mover_.whereabouts().position - was));
      move(tick);
    } else {
      lay_out(tick.time);
      started_ = has_reached(tick.time, spec_->start);
    }
  }

  Whereabouts whereabouts(const World& /*world*/) const override {
    if (!school_) return mover_.whereabouts();
    const School::Swimmer& first = school_->swimmers().front();
    return {to_vec3(first.head.position), to_vec3(first.head.forward * first.speed)};
  }

  void interpolate(const Actor& next_actor, double share, double time, WorldState& /*world*/) override {
    const auto& next = static_cast<const Chain&>(next_actor);
    mover_.interpolate(next.mover_, share, time);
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
    std::ranges::transform(joints_, points.begin(), to_vec3);
    Readings readings{{"position", points.front()}};
    if (school_) readings.push_back({"count", std::int64_t{spec_->count}});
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
    return to_vec3(part(joints_, member).back());
  }

  std::optional<MemberLook> member_look(std::size_t member, double time) const override {
    const ChainSpec::Colours& fills = spec_->fills;
    return MemberLook{spec_->profile.widest() / 2,
                      fills.empty() ? spec_->fill.colour(time) : fills[member % fills.size()].at(time)};
  }

  void draw_debug(const FrameContext& /*frame*/, const Overlay& overlay) const override {
    for (std::size_t i = 0; i < count(); ++i) {
      std::vector<Vec3> points;
      Aabb box;
      for (const Vec2 joint : part(joints_, i)) box.include(points.emplace_back(to_vec3(joint)));
      overlay.body(box, points.front(), school_ ? Vec3{} : mover_.whereabouts().velocity);
      overlay.joints(points);
    }
  }

 private:
  std::size_t count() const { return spec_->count; }

  /// One chain's share of a list for all of them.
  template <class List>
  auto part(List& list, std::size_t member) const -> decltype(std::span(list)) {
    return std::span(list).subspan(member * (list.size() / count()), list.size() / count());
  }

  Vec2 head(std::size_t member) const {
    return school_ ? school_->swimmers()[member].head.position : mover_.whereabouts().position.xy();
  }

  /// No two neighbours are in step.
  double beats(std::size_t member) const { return beats_ + 0.618 * static_cast<double>(member); }
  Walk walk(std::size_t member) const { return {part(joints_, member), spec_->length(), beats(member)}; }
  double effort_needed() const { return saturate(0.3 + 2.5 * length(mover_.whereabouts().velocity) / spec_->length()); }

  void lay_out(double time) {
    if (school_) school_->gather(time, mover_.whereabouts());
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
    beats_ += treads_water ? idle_beats_per_second * tick_seconds : distance / spec_->stride;
    effort_ += (effort_needed() - effort_) * (4 * tick_seconds);
  }

  void move(const StepContext& tick) {
    if (school_) school_->swim(tick, mover_.whereabouts(), joints_);
    for (std::size_t i = 0; i < velocities_.size(); ++i) {
      if (i % spec_->segments == 0) continue;
      velocities_[i] +=
          tick.world.acceleration_at(to_vec3(joints_[i]), to_vec3(velocities_[i]), id_).xy() * tick_seconds;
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
    for (std::size_t i = 0; i < count(); ++i) {
      spec_->skin->draw({*spec_, time, i, part(joints_, i), part(feet_, i), beats(i), effort_, silhouette}, canvas);
    }
  }

  const ChainSpec* spec_;
  ObjectId id_;
  Spine spine_;
  Mover mover_;
  std::optional<School> school_;
  bool started_ = false;
  /// Chain after chain, each head first.
  std::vector<Vec2> joints_;
  std::vector<Vec2> velocities_;

  // Only drawing uses these.
  std::vector<Foot> feet_;
  double beats_ = 0;
  double effort_ = 0;
};

}  // namespace
}  // namespace wobble::chain

namespace wobble {

Kind chain_kind() { return make_kind<chain::Chain>(chain::chain_fields()); }

}  // namespace wobble
