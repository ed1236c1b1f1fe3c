#include "kinds/ball/crowd.hpp"

#include "kinds/ball/draw_ball.hpp"
#include "kinds/ball/scatter.hpp"
#include "kinds/common/mover.hpp"
#include "sim/extent.hpp"

namespace wobble {
namespace {

/// Without an `area`: the bounds where they are closed, or else the canvas, or in 3D a roomy cube on the floor.
Aabb usual_area(const BallSpec& spec, const Spawn& spawn, double radius) {
  if (is_finite(spawn.world.bounds().size().xy())) return spawn.world.bounds();
  if (spawn.context.flat()) return Aabb::between({}, spawn.context.centre() * 2);
  const double side = 3.6 * radius * power(*spec.count, 1.0 / 3);
  return Aabb{{-side / 2, 0, -side / 2}, {side / 2, side, side / 2}}.moved(spec.position.at(0));
}

class Crowd final : public Stateful<Crowd>, public CrowdMembers {
 public:
  Crowd(const BallSpec& spec, const Spawn& spawn)
      : spec_(&spec), dimensions_(spawn.context.dimensions), nozzle_(spec.position, spawn) {
    auto members = std::make_shared<Members>();
    Random sizes = spec.random.fork("radius");
    for (int i = 0; i < *spec.count; ++i) {
      members->radii.push_back(spec.radius.range ? sizes.between(spec.radius.range->min, spec.radius.range->max)
                                                 : spec.radius_at(spec.start));
      BodyDefinition definition = spec.definition(spawn, BallShape{members->radii.back() * spec.scale_at(spec.start)});
      // It is the nozzle that follows, so the balls may land on what it follows.
      if (spec.motion == Motion::dynamic) definition.filter.ignored = spec.ignores;
      const BodyId id = spawn.world.add(definition);
      if (i == 0) first_ = id;
    }
    if (!spec.rate) {
      // An `area` is in the group's coordinates, and the usual one in the world's. There is room to grow in either.
      const double scale = spec.area
                               ? spec.largest_own_scale()
                               : spec.largest_own_scale() * spec.scale_at(spec.start) / spec.own_scale_at(spec.start);
      std::vector<double> radii = members->radii;
      for (double& radius : radii) radius *= scale;
      const Aabb area = spec.area ? spec.area->at(spec.start) : usual_area(spec, spawn, std::ranges::max(radii));
      members->places = scatter(radii, area, dimensions_, spec.random.fork("scatter"));
    }
    members_ = std::move(members);
    if (spec.group_moves && spec.motion != Motion::dynamic) births_.emplace();
  }

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const BallSpec&>(spec);
    nozzle_.bind(spec.position, spec);
  }

  void revise(const StepContext& tick) override {
    if (spec_->group_moves && spec_->motion != Motion::dynamic && !births_) join_group(tick);
    nozzle_.advance(tick);
    resize(0, present_, tick);
    is_revised_ = true;
  }

  CrowdMembers* crowd() override { return this; }
  std::size_t arrived() const override { return present_; }
  BodyId first_body() const override { return first_; }
  const BallSpec& spec_of(std::size_t i) const override {
    return i < own_specs_.size() && own_specs_[i] != nullptr ? *own_specs_[i] : *spec_;
  }

  std::shared_ptr<ObjectSpec> spec_for(std::size_t i) const override {
    auto own = std::make_shared<BallSpec>(*spec_);
    if (own->radius.range) own->radius = {members_->radii[i]};
    own->fill = fill_by(*spec_, i);
    own->palette.clear();
    return own;
  }

  void bind_member(std::size_t i, std::shared_ptr<const ObjectSpec> spec) override {
    own_specs_.resize(std::max(own_specs_.size(), i + 1));
    own_specs_[i] = std::static_pointer_cast<const BallSpec>(spec);
  }

  void revise_member(std::size_t i, const StepContext& tick) override {
    if (!spec_of(i).exists_at(tick.time)) tick.world.set_type(first_ + i, BodyType::disabled);
    resize(i, i + 1, tick);
    is_revised_ = true;
  }

  void advance(const StepContext& tick) override {
    nozzle_.advance(tick);
    if (!spec_->exists_at(tick.time)) {
      for (; present_ > 0; --present_) tick.world.set_type(first_ + (present_ - 1), BodyType::disabled);
      return;
    }
    if (spec_->rate) {
      emit(tick);
    } else {
      while (present_ < members_->places.size()) bring_in(scattered_place(present_), {}, tick);
    }
    keep_up(tick);
  }

  double idle_until(double time) const override {
    const auto member_grows = [](const auto& own) { return own != nullptr && grows(*own); };
    const bool is_busy = !nozzle_.is_still() ||
                         (spec_->exists_at(time) && (present_ < members_->radii.size() || turns() || grows(*spec_) ||
                                                     std::ranges::any_of(own_specs_, member_grows)));
    return is_busy ? time : spec_->next_change_of_existence(time);
  }

  Whereabouts whereabouts(const World& world) const override {
    return mean([&](BodyId id) { return world.state(id); }, seconds_at(world.tick()));
  }

  void interpolate(const Actor& next, double share, double time, WorldState& world) override {
    const auto& later = static_cast<const Crowd&>(next);
    nozzle_.interpolate(later.nozzle_, share, time, world);
    // A crowd that starts between the ticks is there already, as it was scattered.
    if (present_ > 0 || spec_->rate) return;
    for (; present_ < later.present_; ++present_)
      world[first_ + present_] = first_state(scattered_place(present_), present_);
  }

  Readings read(const FrameContext& frame) const override {
    std::vector<Vec3> points;
    std::vector<Vec3> velocities;
    points.reserve(present_);
    velocities.reserve(present_);
    for_each_member(frame.time, [&](std::size_t i) {
      points.push_back(frame.world[first_ + i].position);
      velocities.push_back(frame.world[first_ + i].velocity);
    });
    const Whereabouts middle = mean([&](BodyId id) -> const BodyState& { return frame.world[id]; }, frame.time);
    Readings readings{
        {"count", std::int64_t{std::ssize(points)}}, {"position", middle.position}, {"velocity", middle.velocity}};
    readings.push_back({"points", std::move(points)});
    readings.push_back({"velocities", std::move(velocities)});
    return readings;
  }

  void hash(const FrameContext& frame, Hash& hash) const override { frame.world.hash_bodies(first_, present_, hash); }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    // The balls blend with each other too, as sparks should.
    const BlendMode blend = current_spec().shared_blend();
    for_each_member(frame.time, [&](std::size_t i) {
      const auto draw = [&](Canvas faded) {
        draw_ball(faded, spec_of(i), fill(i), frame.world[first_ + i], frame.world.hits[index_of(first_ + i)],
                  radius(i, frame.time), frame.time);
      };
      canvas.group(has_own_spec(i) ? own_opacity(i, frame.time) : 1, blend, draw);
    });
  }

  void draw_solid(const FrameContext& frame, Space& space) const override {
    for_each_member(frame.time, [&](std::size_t i) {
      const auto draw = [&] {
        draw_solid_ball(space, spec_of(i), fill(i), frame.world[first_ + i], frame.world.hits[index_of(first_ + i)],
                        radius(i, frame.time), frame.time);
      };
      own_opacity(i, frame.time) < 1 ? space.group(own_opacity(i, frame.time), draw) : draw();
    });
  }

  void draw_debug(const FrameContext& frame, const Overlay& overlay) const override {
    for_each_member(frame.time, [&](std::size_t i) {
      const BodyState& state = frame.world[first_ + i];
      overlay.body(Aabb{state.position, state.position}.grown(radius(i, frame.time)), state.position, state.velocity);
    });
  }

  Aabb room_needed() const override { return spec_->area ? first_area() : Aabb{}; }

  std::size_t member_count() const override { return members_->radii.size(); }

  std::optional<Vec3> member_place(std::size_t member, const World& world) const override {
    return member < present_ && !has_ended(member, seconds_at(world.tick()))
               ? std::optional(world.state(first_ + member).position)
               : std::nullopt;
  }

  std::optional<MemberLook> member_look(std::size_t member, double time) const override {
    return MemberLook{BallSpec::trail_per_radius * radius(member, time), fill(member).colour(time)};
  }

  static auto members(auto& self) {
    return std::tie(self.nozzle_, self.members_, self.births_, self.is_revised_, self.first_, self.present_,
                    self.settled_);
  }

 private:
  struct Members {
    std::vector<double> radii;
    /// Empty if they are emitted.
    std::vector<Vec3> places;
  };

  /// Where and when a ball came in, in its group's coordinates.
  struct Birth {
    Whereabouts local;
    double time = 0;
  };

  const Transform& transform() const { return nozzle_.transform(); }
  Aabb first_area() const { return transform().to_world(spec_->area->at(spec_->start)); }
  Vec3 scattered_place(std::size_t i) const {
    return spec_->area ? transform().to_world(members_->places[i]) : members_->places[i];
  }

  double radius(std::size_t i, double time) const {
    const BallSpec& spec = spec_of(i);
    return (spec.radius.range ? members_->radii[i] : spec.radius_at(time)) * spec.scale_at(time);
  }

  bool has_own_spec(std::size_t i) const { return &spec_of(i) != spec_; }
  bool has_ended(std::size_t i, double time) const { return has_own_spec(i) && has_reached(time, spec_of(i).end); }
  /// On top of the crowd's.
  double own_opacity(std::size_t i, double time) const {
    return has_own_spec(i) ? saturate(spec_of(i).opacity.at(time) / std::max(spec_->opacity.at(time), 1e-9)) : 1;
  }

  template <class Visit>
  void for_each_member(double time, const Visit& visit) const {
    for (std::size_t i = 0; i < present_; ++i) {
      if (!has_ended(i, time)) visit(i);
    }
  }

  /// A rule has set its group in motion, so from now on that carries the balls.
  void join_group(const StepContext& tick) {
    births_.emplace();
    for (std::size_t i = 0; i < present_; ++i) {
      const BodyState state = tick.world.state(first_ + i);
      births_->push_back({transform().to_local(Whereabouts{state.position, state.velocity}), tick.time});
    }
  }

  const Fill& fill(std::size_t i) const { return fill_by(spec_of(i), i); }
  static const Fill& fill_by(const BallSpec& spec, std::size_t i) {
    const std::vector<Fill>& palette = spec.palette;
    return palette.empty() ? spec.fill : palette[spec.random.fork(i).below(static_cast<int>(palette.size()))];
  }

  template <class StateOf>
  Whereabouts mean(const StateOf& state_of, double time) const {
    Whereabouts sum;
    double count = 0;
    for_each_member(time, [&](std::size_t i) {
      const BodyState& state = state_of(first_ + i);
      sum = {sum.position + state.position, sum.velocity + state.velocity};
      ++count;
    });
    if (count == 0) return {spec_->area ? first_area().centre() : nozzle_.whereabouts().position, {}};
    return {sum.position / count, sum.velocity / count};
  }

  BodyState first_state(Vec3 place, std::size_t i) const {
    BodyState state{.position = place, .velocity = spec_->velocity};
    if (spec_->spray > 0) {
      Random random = spec_->random.fork("spray").fork(i);
      Vec3 way{1, 1, 1};
      while (length(way) > 1)
        way = random_point({{-1, -1, dimensions_ == 2 ? 0.0 : -1.0}, {1, 1, dimensions_ == 2 ? 0.0 : 1.0}}, random);
      state.velocity += way * spec_->spray;
    }
    spec_->turn(state, dimensions_, spec_->angle.at(spec_->start), spec_->angular_velocity);
    state.velocity = transform().vector_to_world(state.velocity);
    transform().at_rest().turn_to_world(state);
    return state;
  }

  void bring_in(Vec3 place, Vec3 carried, const StepContext& tick) {
    BodyState state = first_state(place, present_);
    state.velocity += carried;
    if (births_) {
      const Vec3 own_velocity =
          transform().vector_to_local(state.velocity - carried) + (spec_->rate ? nozzle_.local().velocity : Vec3{});
      births_->push_back({{transform().to_local(place), own_velocity}, tick.time});
    }
    if (is_revised_) resize(present_, present_ + 1, tick);
    const BodyId id = first_ + present_++;
    tick.world.place(id, state);
    if (spec_->motion != Motion::none)
      tick.world.set_type(id, spec_->motion == Motion::dynamic ? BodyType::dynamic : BodyType::kinematic);
  }

  /// Brings in the balls that are due. One that finds no free place waits, and the others wait behind it.
  void emit(const StepContext& tick) {
    const auto is_due = [&] {
      return present_ < members_->radii.size() &&
             has_reached(tick.time, spec_->start + static_cast<double>(present_) / *spec_->rate);
    };
    if (!is_due()) return;
    const double largest = spec_->radius.range ? spec_->radius.range->max : spec_->radius_at(tick.time);
    const double scale = spec_->scale_at(tick.time);
    // A nozzle that is blocked widens, up to a few balls across. It is never an exact point, or they would balance in
    // a column.
    constexpr int most_misses = 24;
    const auto mouth = [&](int misses) {
      const double half = 0.01 + 5 * largest * scale * misses / most_misses;
      const Vec3 corner{half, half, dimensions_ == 2 ? 0 : half};
      return Aabb{-corner, corner}.moved(nozzle_.whereabouts().position);
    };
    const Aabb area = spec_->area ? spec_->area->at(tick.time) : mouth(most_misses);
    const std::size_t first_new = present_;
    const auto is_clear = [&](Vec3 place, double size) {
      return spec_->motion != Motion::dynamic || tick.world.is_vacant(place, size);
    };

    Random random = spec_->random.fork("emit").fork(tick.world.tick());
    constexpr std::size_t most_in_a_tick = 1000;
    for (int misses = 0; misses < most_misses && is_due() && present_ < first_new + most_in_a_tick;) {
      const double size = radius(present_, tick.time);
      const Vec3 place =
          spec_->area ? transform().to_world(random_point(room_for_centre(area, size / transform().scale()), random))
                      : random_point(mouth(misses), random);
      const Aabb& bounds = tick.world.bounds();
      const bool strays = !spec_->area && bounds.contains(area.centre()) && misses > 0 &&
                          !room_for_centre(bounds, size).contains(place);
      misses = !strays && is_clear(place, size) ? 0 : misses + 1;
      if (misses == 0) bring_in(place, nozzle_.whereabouts().velocity, tick);
    }
  }

  static bool grows(const BallSpec& spec) { return !spec.radius.keys.constant() || spec.scale_changes(); }
  bool glides() const {
    return spec_->motion != Motion::dynamic &&
           (spec_->velocity != Vec3{} || spec_->spray > 0 || spec_->angular_velocity != Angle{});
  }
  bool turns() const { return !spec_->angle.constant() || glides() || births_; }

  /// Sees to what the world does not: a changing radius or angle, and the steady motion of balls that are not dynamic.
  void keep_up(const StepContext& tick) {
    if (grows(*spec_)) resize(0, present_, tick);
    for (std::size_t i = 0; i < own_specs_.size(); ++i) {
      if (has_own_spec(i) && grows(spec_of(i))) resize(i, i + 1, tick);
    }
    const bool is_gliding = glides();
    for (std::size_t i = 0, count = turns() ? present_ : 0; i < count; ++i) {
      BodyState state = tick.world.state(first_ + i);
      if (births_) {
        const auto& [local, time] = (*births_)[i];
        state = {.position = local.position + local.velocity * (tick.time - time), .velocity = local.velocity};
      } else if (is_gliding && i < settled_) {
        state.position += state.velocity * tick_seconds;
      }
      spec_->turn_at(state, dimensions_, tick.time, tick.time - spec_->start);
      if (!births_) transform().at_rest().turn_to_world(state);
      tick.world.place(first_ + i, births_ ? transform().to_world(state) : state);
    }
    settled_ = present_;
  }

  void resize(std::size_t first, std::size_t end, const StepContext& tick) const {
    if (spec_->motion == Motion::none) return;
    const auto shape_at = [&](double time) -> Shape { return BallShape{radius(first, time)}; };
    const bool is_smooth = next_shape(shape_at, tick.time, dimensions_).has_value();
    for (std::size_t i = first; i < end; ++i) {
      const auto next = is_smooth ? std::optional<Shape>(BallShape{radius(i, tick.time + tick_seconds)}) : std::nullopt;
      tick.world.reshape(first_ + i, BallShape{radius(i, tick.time)}, next);
    }
  }

  const BallSpec* spec_;
  int dimensions_;
  Mover nozzle_;
  std::shared_ptr<const Members> members_;
  /// Of balls that a group carries.
  std::optional<std::vector<Birth>> births_;
  /// By member, as far as the last that a rule has changed alone. The others' are null.
  std::vector<std::shared_ptr<const BallSpec>> own_specs_;
  /// Its balls may have another size than they were made with.
  bool is_revised_ = false;
  BodyId first_{};
  std::size_t present_ = 0;
  /// How many were present before this tick.
  std::size_t settled_ = 0;
};

}  // namespace

std::unique_ptr<Actor> make_crowd(const BallSpec& spec, const Spawn& spawn) {
  return std::make_unique<Crowd>(spec, spawn);
}

}  // namespace wobble
