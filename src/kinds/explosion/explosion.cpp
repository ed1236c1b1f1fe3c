#include "kinds/common/mover.hpp"
#include "kinds/explosion/burst.hpp"
#include "kinds/kind.hpp"

namespace wobble {
namespace {

struct ExplosionSpec : ObjectSpec {
  ExplosionSpec() { fill = Burst::usual_fire; }

  static constexpr double largest = 100'000;

  double radius = 60;
  double speed = 600;
};

class Explosion : public Stateful<Explosion> {
 public:
  Explosion(const ExplosionSpec& spec, const Spawn& spawn)
      : spec_(&spec), id_(spawn.id), flat_(spawn.context.flat()), mover_(spec.position, spawn) {}

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const ExplosionSpec&>(spec);
    mover_.bind(spec.position, spec);
  }

  void revise(const StepContext& tick) override {
    if (!burst_) mover_.advance(tick);
  }

  void advance(const StepContext& tick) override {
    if (burst_) {
      burst_->advance(tick);
      return;
    }
    mover_.advance(tick);
    if (goes_off() && has_reached(tick.time, spec_->start)) {
      burst_.emplace(Blast{id_, position(), radius(), spec_->speed, flat_}, spec_->random, tick);
    }
  }

  double idle_until(double time) const override {
    return (burst_ ? burst_->is_over(time) : !goes_off() && mover_.is_still()) ? Aabb::endless : time;
  }

  Whereabouts whereabouts(const World& /*world*/) const override {
    return burst_ ? Whereabouts{position(), {}} : mover_.whereabouts();
  }

  Readings read(const FrameContext& /*frame*/) const override { return {{"position", position()}}; }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    if (burst_) burst_->draw(frame, spec_->fill.colour(frame.time), canvas);
  }

  bool shows_in_front(const Context& context) const override { return !context.flat(); }

  void draw_in_front(const FrameContext& frame, Canvas canvas, const Affine3& to_canvas) const override {
    const Vec3 seen = to_canvas * position();
    if (!burst_ || seen.z < 1) return;
    // The part of the projection's first row that is square to the line of sight is the focal length.
    const double focal_length = length(cross(to_canvas.row(0), normalized(to_canvas.row(2))));
    draw(frame, canvas.transformed(Affine::translation(seen.xy() / seen.z) * Affine::scaling(focal_length / seen.z)));
  }

  void draw_debug(const FrameContext& frame, const Overlay& overlay) const override {
    if (!overlay.shows(DebugLevel::zones) || !burst_ || burst_->is_over(frame.time)) return;
    for (const double ring : {radius(), Blast::reach * radius()}) {
      const auto rim = [&](int step) { return position() + to_vec3(direction({7.5 * step}) * ring); };
      for (int step = 0; step < 48; ++step) overlay.line(rim(step), rim(step + 1), Colour::hex(0xff5c5c));
    }
  }

  static auto members(auto& self) { return std::tie(self.mover_, self.burst_); }

 private:
  bool goes_off() const { return !spec_->is_dormant; }
  double radius() const { return std::min(spec_->radius * spec_->scale_at(spec_->start), ExplosionSpec::largest); }
  /// It stays where it went off.
  Vec3 position() const { return mover_.whereabouts().position; }

  const ExplosionSpec* spec_;
  ObjectId id_;
  bool flat_;
  Mover mover_;
  std::optional<Burst> burst_;
};

}  // namespace

Kind explosion_kind() {
  using namespace types;
  return make_kind<Explosion>(
      kind_fields<ExplosionSpec>("explosion",
                                 "At its `start` it throws what is free, and in 2D digs a crater in every gel. `fill` "
                                 "is the colour of its fire.",
                                 object_fields())
          .add("radius", &ExplosionSpec::radius, pixels({0, ExplosionSpec::largest}),
               "Of the crater. It throws three times as far.")
          .add("speed", &ExplosionSpec::speed, number({0, 100'000}, "px/s"),
               "What it gives to things on the rim, fading linearly to nothing.")
          .finish([](ExplosionSpec& spec, const Written& written) {
            spec.feels_disturbances = true;  // its smoke does
            warn_of_flattened_fill(spec, written, Flattened::always);
          })
          .no_effect({"angle", "stroke", "stroke_width", "gloss", "metal", "trail"}, "on an explosion"));
}

}  // namespace wobble
