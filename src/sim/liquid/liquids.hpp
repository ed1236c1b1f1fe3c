#pragma once

#include "sim/fields/blast.hpp"
#include "sim/liquid/loads.hpp"

namespace wobble::physics {

/// All the liquid of a 2D world: particles that carry it, and a grid on which it is made incompressible (FLIP, Zhu and
/// Bridson 2005). It takes a step every few ticks, and its loads act on the solids through the ticks between.
class Liquids {
 public:
  LiquidId add(const LiquidDefinition& definition);
  bool empty() const { return filters_.empty(); }
  double spacing() const { return units_.cell / 2; }
  void set_material(LiquidId id, const LiquidMaterial& material) { materials_[index_of(id)] = material; }

  void pour(LiquidId id, std::span<const Drop> drops);
  /// They wait for `fill_pending`, which leaves out those inside solids.
  void fill(LiquidId id, std::vector<Drop> drops) { pending_.emplace_back(id, std::move(drops)); }
  void fill_pending(RigidWorld& rigid, const Bounds& bounds, const Gels& gels);
  void drain(LiquidId id);
  /// Throws the liquid, and holds a cavity open for a moment, without which it could not part.
  void blast(const Blast& blast, double time);

  struct Setting {
    /// At the tick's start.
    double time = 0;
    RigidWorld& rigid;
    const Bounds& bounds;
    Gels& gels;
    const Zones& zones;
    EventStream& stream;
  };
  /// Call it at the start of each tick.
  void step(const Setting& setting);
  /// For this tick, sorted by body.
  std::span<const Immersion> immersions() const { return immersions_; }

  std::optional<Drop> centre(LiquidId id) const;
  std::vector<LiquidState> capture(const SolidSources& sources) const;

  static auto members(auto& self) {
    return std::tie(self.units_, self.filters_, self.materials_, self.pending_, self.particles_, self.stepped_,
                    self.removals_, self.age_, self.steps_, self.grid_, self.pressure_, self.outlines_, self.memories_,
                    self.immersions_, self.gel_loads_, self.wet_times_, self.cavities_);
  }

 private:
  struct GelLoad {
    GelId gel{};
    PointIndex point = 0;
    /// In each tick.
    Vec3 impulse;
  };
  struct Cavity {
    Vec2 centre;
    double radius = 0;
    double until = 0;
  };

  std::vector<liquid::Material> materials_in_units() const;
  void remove_if(FunctionRef<bool(const liquid::Particle&)> is_gone);
  void solve(const Setting& setting, Team& team);
  void feel_zones(const Setting& setting, const Aabb& box, Team& team);
  void open_cavities(double time, liquid::Flow& flow);
  void keep_loads(const liquid::Probe& probe, const liquid::Coupling& coupling, const Bodies& bodies);
  void report_splashes(const liquid::Probe& probe, const liquid::Coupling& coupling, const Setting& setting);

  liquid::Units units_;
  /// By LiquidId.
  std::vector<CollisionFilter> filters_;
  std::vector<LiquidMaterial> materials_;

  std::vector<std::pair<LiquidId, std::vector<Drop>>> pending_;
  std::vector<liquid::Particle> particles_;
  /// Those with a lower serial have had a step.
  std::uint32_t stepped_ = 0;
  std::uint64_t removals_ = 0;
  /// The ticks since the last step.
  int age_ = 0;
  std::uint64_t steps_ = 0;

  // Of the last step.
  liquid::StripGrid grid_;
  liquid::Field pressure_;
  liquid::Outlines outlines_;
  std::vector<liquid::FreedomMemory> memories_;
  std::vector<Immersion> immersions_;
  std::vector<GelLoad> gel_loads_;

  /// When each solid was last wet, if that was lately.
  std::map<liquid::SolidId, double> wet_times_;
  std::vector<Cavity> cavities_;
  /// Scratch space.
  std::vector<liquid::Particle> spare_;
};

}  // namespace wobble::physics
