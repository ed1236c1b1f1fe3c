// A gel's springs beside the links of Bullet's soft body. Both get the same cube of 26 neighbours, pulled out of shape,
// and are timed while they restore it. A pass of wobble's includes damping and the step of velocity and position; one
// of Bullet's is its link solver alone, after its own reordering of the links.
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <memory>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "base/time.hpp"
#include "benchmarks/harness.hpp"
#include "sim/soft/lattice.hpp"
// Last, because Bullet has a global `seed`, which parameters would shadow.
#include <BulletSoftBody/btSoftBody.h>
#include <BulletSoftBody/btSoftBodyHelpers.h>

namespace wobble::bench {
namespace {

constexpr double spacing = 16;

/// The same for both: each point is up to half a pixel off along each axis.
std::vector<Vec3> disorder(const Grid& grid) {
  Random random(1);
  std::vector<Vec3> offsets(grid.size());
  for (Vec3& offset : offsets)
    for (int axis = 0; axis < grid.rank(); ++axis) offset[axis] = random.between(-0.5, 0.5);
  return offsets;
}

class Gel {
 public:
  Gel(std::array<int, 3> counts, const GelMaterial& material)
      : grid_{counts, spacing, {}}, lattice_(grid_, whole(grid_), material, grid_.rank()) {}

  void disturb() {
    PointIndex point = 0;
    for (const Vec3 offset : disorder(grid_)) lattice_.nudge(point++, offset);
  }

  /// Under gravity and a wind, with its lowest tenth in water.
  void make_land() {
    std::vector<PointIndex> bottom(grid_.counts[0]);
    for (int i = 0; i < grid_.counts[0]; ++i) bottom[i] = grid_.index(i, grid_.counts[1] - 1);
    lattice_.pin(bottom);
    gravity_ = {0, 980, 0};
    lattice_.settle(gravity_, {});
    const double height = grid_.counts[1] * spacing;
    zones_ = {{.acceleration = {30, 0, 0}},
              {.area = {{-1e6, 0.9 * height, -1}, {1e6, 1e6, 1}}, .water = Zone::Water{}}};
  }

  /// Gives the number of passes, which is at least `substeps` a tick.
  int run(int ticks, int substeps = 1) {
    int passes = 0;
    for (int tick = 0; tick < ticks; ++tick) {
      lattice_.feel(gravity_, zones_, ObjectId::none);
      const int count = std::max(substeps, lattice_.substeps());
      for (int i = 0; i < count; ++i, ++passes) {
        lattice_.accelerate(tick_seconds / count);
        lattice_.move(tick_seconds / count);
      }
    }
    return passes;
  }

  const Grid& grid() const { return grid_; }
  GelState state() const {
    GelState state;
    lattice_.measure(state);
    return state;
  }

 private:
  static Filling whole(const Grid& grid) {
    std::vector<float> fill(grid.size());
    for (int k = 0; k < std::max(grid.counts[2] - 1, 1); ++k)
      for (int j = 0; j + 1 < grid.counts[1]; ++j) std::fill_n(&fill[grid.index(0, j, k)], grid.counts[0] - 1, 1.0F);
    return {fill, fill};
  }

  Grid grid_;
  physics::Lattice lattice_;
  Vec3 gravity_;
  std::vector<Zone> zones_;
};

class BulletCube {
 public:
  explicit BulletCube(const Grid& grid) {
    const auto converted = [](Vec3 v) {
      return btVector3(static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z));
    };
    const int count = static_cast<int>(grid.size());
    std::vector<btVector3> places;
    places.reserve(count);
    for (int point = 0; point < count; ++point) places.push_back(converted(grid.rest_position(point)));
    body_ = std::make_unique<btSoftBody>(&world_, count, places.data(), nullptr);
    for (int point = 0; point < count; ++point) {
      const auto [i, j, k] = grid.coordinates(point);
      for (int way = 14; way < 27; ++way) {
        const std::array to{i + way % 3 - 1, j + way / 3 % 3 - 1, k + way / 9 - 1};
        if (std::ranges::min(to) >= 0 && std::ranges::max(to) < grid.counts[0])
          body_->appendLink(point, static_cast<int>(grid.index(to[0], to[1], to[2])));
      }
    }
    btSoftBodyHelpers::ReoptimizeLinkOrder(body_.get());
    body_->updateConstants();
    int point = 0;
    for (const Vec3 offset : disorder(grid)) body_->m_nodes[point++].m_x += converted(offset);
  }

  void run(int passes) {
    for (int i = 0; i < passes; ++i) btSoftBody::PSolve_Links(body_.get(), 1, 0);
  }

  int links() const { return body_->m_links.size(); }
  double stress() const {
    double most = 0;
    for (int i = 0; i < links(); ++i) {
      const btSoftBody::Link& link = body_->m_links[i];
      most = std::max<double>(most, std::abs((link.m_n[0]->m_x - link.m_n[1]->m_x).length() / link.m_rl - 1));
    }
    return most;
  }

 private:
  btSoftBodyWorldInfo world_;
  std::unique_ptr<btSoftBody> body_;
};

void race_bullet(Report& report, int side, double target) {
  constexpr int ticks = 10;
  constexpr int substeps = 4;
  Gel foam({side, side, side}, {.stiffness = 1, .volume = GelMaterial::Volume::foam});
  Gel jelly({side, side, side}, {.stiffness = 1});
  BulletCube bullet(foam.grid());
  foam.disturb();
  jelly.disturb();
  const double disturbed = bullet.stress();
  const bool same_start = foam.state().springs == bullet.links() && std::abs(foam.state().stress - disturbed) < 1e-4;

  bool same_passes = true;
  const auto run = [&](Gel& gel) { same_passes = gel.run(ticks, substeps) == ticks * substeps && same_passes; };
  const auto times = race(15, {[&] { run(foam); }, [&] { run(jelly); }, [&] { bullet.run(ticks * substeps); }});
  const std::string cube = fmt::format("{}x{}x{}: ", side, side, side);
  report.require(cube + "the same springs, strains and passes", same_start && same_passes);
  report.require(cube + "all restore the shape",
                 std::max({foam.state().stress, jelly.state().stress, bullet.stress()}) < disturbed / 5);

  const double to_nanoseconds = 1e9 / (ticks * substeps) / bullet.links();
  report.figure(cube + "a spring in a pass", times[0] * to_nanoseconds, "ns");
  report.figure(cube + "Bullet's", times[2] * to_nanoseconds, "ns");
  report.at_least(cube + "times as fast as Bullet", times[2] / times[0], target, "x");
  report.figure(cube + "the whole step with cell volumes, for each spring", times[1] * to_nanoseconds, "ns");
}

void race_threads(Report& report) {
  Gel cube({64, 64, 64}, {});
  cube.disturb();
  const auto on = [&](int threads) { with_threads(threads, [&] { cube.run(2, 4); }); };
  const auto times = race(10, {[&] { on(1); }, [&] { on(2); }});
  report.at_least("64x64x64: two threads, times as fast as one", times[0] / times[1], 1.7, "x");
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  report.at_most("64x64x64: peak memory", static_cast<double>(usage.ru_maxrss) / 1024, 300, "MB");
}

void time_land(Report& report) {
  constexpr int ticks = 30;
  Gel small({120, 68, 1}, {.stiffness = 20});
  Gel large({1200, 68, 1}, {.stiffness = 20});
  small.make_land();
  const double settling = seconds_of([&] { large.make_land(); });
  const auto times = race(15, {[&] { small.run(ticks); }, [&] { large.run(ticks); }});
  report.require("the land stands", std::max(small.state().stress, large.state().stress) < 0.02);
  report.at_most("120x68 of land in wind and water: a tick", times[0] / ticks * 1e6, 130, "us");
  report.at_most("ten times the land: times as long", times[1] / times[0], 13, "x");
  report.figure("ten times the land: settling", settling * 1000, "ms");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  using namespace wobble;
  return bench::run_benchmark("Springs: on one thread, unless it says otherwise", [](bench::Report& report) {
    bench::race_threads(report);  // first, while the peak of memory is its own
    with_threads(1, [&] {
      bench::race_bullet(report, 16, 6);
      bench::race_bullet(report, 32, 10);
      bench::time_land(report);
    });
  });
}
