#include "kinds/common/mover.hpp"
#include "kinds/kind.hpp"
#include "kinds/liquid/draw_liquid.hpp"
#include "kinds/liquid/sources.hpp"

namespace wobble {
namespace {

class Liquid : public Stateful<Liquid> {
 public:
  Liquid(const LiquidSpec& spec, const Spawn& spawn)
      : spec_(&spec),
        id_(spawn.id),
        liquid_(spawn.world.add(LiquidDefinition{
            {.ignored = spec.ignores, .object = spawn.id, .ignored_models = spec.ignores}, spec.spacing})),
        mover_(spec.position, spawn),
        nozzle_(spec.random.fork("pour")) {
    if (spec.pour) spout_.emplace(spec.pour->position, spawn);
  }

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const LiquidSpec&>(spec);
    mover_.bind(spec.position, spec);
    if (spout_) spout_->bind(spec_->pour->position, spec);
  }

  void revise(const StepContext& tick) override { catch_up(tick); }

  void advance(const StepContext& tick) override {
    catch_up(tick);
    if (exists_ && spout_ && !has_reached(tick.time, spec_->pour->until.value_or(Aabb::endless))) pour(tick);
  }

  Whereabouts whereabouts(const World& world) const override {
    const std::optional<Drop> centre = world.centre(liquid_);
    return centre ? Whereabouts{to_vec3(centre->position), to_vec3(centre->velocity)} : source();
  }

  void interpolate(const Actor& next, double share, double time, WorldState& world) override {
    const auto& later = static_cast<const Liquid&>(next);
    mover_.interpolate(later.mover_, share, time, world);
    if (spout_) spout_->interpolate(*later.spout_, share, time, world);
  }

  Readings read(const FrameContext& frame) const override {
    const std::vector<Drop>& drops = frame.world[liquid_].drops;
    std::vector<Vec3> points;
    Whereabouts mean = drops.empty() ? source() : Whereabouts{};
    Aabb bounds;
    for (const auto& [position, velocity] : drops) {
      bounds.include(points.emplace_back(to_vec3(position)));
      mean.position += to_vec3(position) / static_cast<double>(drops.size());
      mean.velocity += to_vec3(velocity) / static_cast<double>(drops.size());
    }
    Readings readings{{"count", std::ssize(drops)},
                      {"position", mean.position},
                      {"velocity", mean.velocity},
                      {"bounds", bounds.include(mean.position)}};
    readings.push_back({"points", std::move(points)});
    return readings;
  }

  void hash(const FrameContext& frame, Hash& hash) const override {
    hash.add_all(std::span(frame.world[liquid_].drops));
  }

  void draw(const FrameContext& frame, Canvas canvas) const override {
    draw_liquid(*spec_, frame.world[liquid_], frame, canvas);
  }

  void draw_debug(const FrameContext& frame, const Overlay& overlay) const override {
    const std::vector<Drop>& drops = frame.world[liquid_].drops;
    if (drops.empty()) return;
    const Readings readings = read(frame);
    overlay.body(std::get<Aabb>(readings[3].value), std::get<Vec3>(readings[1].value),
                 std::get<Vec3>(readings[2].value));
    if (!overlay.shows(DebugLevel::joints)) return;
    for (const Drop& drop : drops)
      overlay.line(to_vec3(drop.position), to_vec3(drop.position + drop.velocity * 0.01 + Vec2{0.5, 0}),
                   Colour::hex(0x00b0ff));
  }

  static auto members(auto& self) {
    return std::tie(self.liquid_, self.mover_, self.spout_, self.nozzle_, self.exists_);
  }

 private:
  Whereabouts source() const {
    return spout_ && spec_->contours.empty() ? spout_->whereabouts() : mover_.whereabouts();
  }

  void catch_up(const StepContext& tick) {
    const double time = tick.time;
    mover_.advance(tick);
    if (spout_) spout_->advance(tick);
    const bool exists = spec_->exists_at(time);
    if (exists != std::exchange(exists_, exists)) exists ? fill(tick) : tick.world.drain(liquid_);
    tick.world.set_material(liquid_, {std::clamp(spec_->density.at(time), 0.01, 100.0),
                                      saturate(spec_->viscosity.at(time)), saturate(spec_->tension.at(time))});
  }

  void fill(const StepContext& tick) {
    const Transform& transform = mover_.transform();
    const Affine placement = transform.affine() * Affine::translation(mover_.local().position.xy()) *
                             Affine::rotation(direction(spec_->angle.at(tick.time))) *
                             Affine::scaling(spec_->own_scale_at(tick.time));
    std::vector<Contour> contours = spec_->contours;
    for (Contour& contour : contours) {
      for (Vec2& corner : contour) corner = placement * corner;
    }
    const Aabb box = bounds_of(contours);
    if (box.empty()) return;
    const double spacing = tick.world.liquid_spacing();
    if ((box.size().x / spacing + 1) * (box.size().y / spacing + 1) > 2.0 * most_drops) throw too_much_liquid(id_);
    std::vector<Drop> drops;
    for (const Vec2 point : lattice_inside(contours, spacing, spec_->random.fork("fill")))
      drops.push_back({point, transform.direction_to_world(spec_->velocity).xy()});
    tick.world.fill(liquid_, std::move(drops));
  }

  void pour(const StepContext& tick) {
    const LiquidSpec::Pour& pour = *spec_->pour;
    const Transform& transform = spout_->transform();
    tick.world.pour(
        liquid_,
        nozzle_.emit(spout_->whereabouts(), transform.direction_to_world(pour.velocity.at(tick.time)).xy(),
                     std::clamp(pour.width.at(tick.time) * transform.scale(), 0.0, 1e5), tick.world.liquid_spacing()));
  }

  const LiquidSpec* spec_;
  ObjectId id_;
  LiquidId liquid_;
  Mover mover_;
  std::optional<Mover> spout_;
  Nozzle nozzle_;
  bool exists_ = false;
};

}  // namespace

Kind liquid_kind() { return make_kind<Liquid>(liquid_fields()); }

}  // namespace wobble
