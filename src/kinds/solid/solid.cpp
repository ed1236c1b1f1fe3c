#include <algorithm>

#include "kinds/common/body_actor.hpp"
#include "kinds/common/mass_centre.hpp"
#include "kinds/kind.hpp"
#include "kinds/solid/draw_piece.hpp"

namespace wobble {
namespace {

/// A solid that is one body, or one piece of one that is several.
class SolidBody : public Stateful<SolidBody, BodyActor> {
 public:
  SolidBody(const SolidSpec& spec, const Spawn& spawn, std::size_t number)
      : Stateful(spec, spawn, (*spec.pieces)[number].shape, false, {{}, (*spec.pieces)[number].share}),
        spec_(&spec),
        number_(number) {}

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const SolidSpec&>(spec);
    BodyActor::bind(spec);
  }

  const SolidPiece& piece() const { return (*spec_->pieces)[number_]; }

  void advance(const StepContext& tick) override {
    BodyActor::advance(tick);
    if (spec_->pieces->size() > 1) tick.world.set_piece_filter(body(), spec_->filter_at(piece().filter, tick.time));
  }

  double idle_until(double time) const override {
    const double until = BodyActor::idle_until(time);
    return spec_->has_started(number_, time) ? until : std::min(until, spec_->start_of(number_));
  }

  Readings read(const FrameContext& frame) const override {
    Readings readings = BodyActor::read(frame);
    readings.push_back({"pieces", std::int64_t{1}});
    return readings;
  }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    draw_piece(*spec_, piece(), frame.time, canvas.transformed(placement(frame)));
  }

  void draw_solid(const FrameContext& frame, Space& space) const override {
    draw_piece(*spec_, piece(), frame.world[body()], frame.time, space);
  }

  Aabb room_needed() const override { return spec_->room_for_later_pieces(transform()); }

  /// Of its centroid.
  Whereabouts whereabouts_in(const BodyState& state, double time) const {
    const Transform to_world(state, dimensions() == 2, spec_->scale_at(time));
    return to_world.to_world(Whereabouts{piece().centroid, {}});
  }

 private:
  Shape shape_at(double /*time*/) const override { return piece().shape; }

  bool takes_part(double time) const override {
    return BodyActor::takes_part(time) && spec_->has_started(number_, time);
  }
  bool is_dynamic(double time) const override {
    return BodyActor::is_dynamic(time) && spec_->has_started(number_, time);
  }

  const SolidSpec* spec_;
  std::size_t number_;
};

/// A solid of several bodies. While they are free, its position is their centre of mass.
class SolidBodies : public Stateful<SolidBodies> {
 public:
  SolidBodies(const SolidSpec& spec, const Spawn& spawn) : spec_(&spec) {
    for (std::size_t i = 0; i < spec.pieces->size(); ++i) bodies_.emplace_back(spec, spawn, i);
  }

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const SolidSpec&>(spec);
    for (SolidBody& body : bodies_) body.bind(spec);
  }

  void revise(const StepContext& tick) override {
    for (SolidBody& body : bodies_) body.revise(tick);
  }

  void advance(const StepContext& tick) override {
    for (SolidBody& body : bodies_) body.advance(tick);
  }

  std::vector<JointEnd> free_parts() const override {
    std::vector<JointEnd> parts;
    for (const SolidBody& body : bodies_) std::ranges::copy(body.free_parts(), std::back_inserter(parts));
    return parts;
  }

  double idle_until(double time) const override {
    double until = Aabb::endless;
    for (const SolidBody& body : bodies_) until = std::min(until, body.idle_until(time));
    return until;
  }

  Whereabouts whereabouts(const World& world) const override {
    return whereabouts_at(seconds_at(world.tick()), [&](BodyId body) { return world.state(body); });
  }

  JointEnd joint_end(const StepContext& tick, Vec3 anchor) const override {
    const auto distance = [&](const SolidBody& one) { return tick.world.distance_to(one.body(), anchor); };
    return std::ranges::min_element(bodies_, {}, distance)->body();
  }

  void interpolate(const Actor& next, double share, double time, WorldState& world) override {
    for (std::size_t i = 0; i < bodies_.size(); ++i)
      bodies_[i].interpolate(static_cast<const SolidBodies&>(next).bodies_[i], share, time, world);
  }

  /// Its turn is that of its first piece.
  Readings read(const FrameContext& frame) const override {
    const auto [position, velocity] = whereabouts_at(frame.time, [&](BodyId body) { return frame.world[body]; });
    std::vector<Vec3> centroids;
    for (const SolidBody& body : started(frame.time))
      centroids.push_back(body.whereabouts_in(frame.world[body.body()], frame.time).position);
    Readings readings = bodies_.front().read(frame);
    readings[0] = {"position", position};
    readings[1] = {"velocity", velocity};
    readings.back() = {"pieces", std::int64_t{std::ssize(centroids)}};
    readings.push_back({"points", std::move(centroids)});
    return readings;
  }

  void hash(const FrameContext& frame, Hash& hash) const override {
    frame.world.hash_bodies(bodies_.front().body(), bodies_.size(), hash);
  }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    for (const SolidBody& body : started(frame.time)) body.draw(frame, canvas);
  }

  void draw_solid(const FrameContext& frame, Space& space) const override {
    for (const SolidBody& body : started(frame.time)) body.draw_solid(frame, space);
  }

  void draw_debug(const FrameContext& frame, const Overlay& overlay) const override {
    for (const SolidBody& body : started(frame.time)) body.draw_debug(frame, overlay);
  }

  Aabb room_needed() const override { return bodies_.front().room_needed(); }

  std::size_t member_count() const override { return bodies_.size(); }

  std::optional<Vec3> member_place(std::size_t member, const World& world) const override {
    const double time = seconds_at(world.tick());
    if (!spec_->has_started(member, time)) return {};
    return bodies_[member].whereabouts_in(world.state(bodies_[member].body()), time).position;
  }

  static auto members(auto& self) { return std::tie(self.bodies_); }

 private:
  std::span<const SolidBody> started(double time) const {
    return std::span(bodies_).first(spec_->pieces_started(bodies_.size(), time));
  }

  Whereabouts whereabouts_at(double time, FunctionRef<BodyState(BodyId)> state_of) const {
    if (!spec_->is_pushed()) {
      const BodyState state = state_of(bodies_.front().body());
      return {state.position, state.velocity};
    }
    MassCentre centre;
    for (const SolidBody& body : started(time))
      centre.add(body.whereabouts_in(state_of(body.body()), time), body.piece().share);
    return centre.whereabouts();
  }

  const SolidSpec* spec_;
  std::vector<SolidBody> bodies_;
};

}  // namespace

Kind solid_kind() {
  return make_kind(solid_fields(), [](const SolidSpec& spec, const Spawn& spawn) -> std::unique_ptr<Actor> {
    if (spec.pieces->size() == 1) return std::make_unique<SolidBody>(spec, spawn, 0);
    return std::make_unique<SolidBodies>(spec, spawn);
  });
}

}  // namespace wobble
