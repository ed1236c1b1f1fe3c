// Gives a string its thickness and round ends.
#include "kinds/gel/deformed_mesh.hpp"

namespace wobble {
namespace {

/// A cut across the string.
struct Section {
  Vec3 centre;
  Vec3 along;
  double radius = 0;
  double written_x = 0;
  double strain = 0;
};

std::vector<Section> sections_of(const DeformedMesh& string, std::span<const std::uint32_t> run, double radius) {
  const auto at = [&](std::size_t i) {
    const Vec3 chord = string.points[run[std::min(i + 1, run.size() - 1)]] - string.points[run[i > 0 ? i - 1 : 0]];
    return Section{string.points[run[i]], normalized(chord), radius, string.written[run[i]].x, string.strains[run[i]]};
  };
  constexpr int cap_steps = 5;
  const auto cap = [&](Section end, int step) {
    const Vec2 round = direction(Angle{90} * step / cap_steps) * radius;
    return Section{end.centre + end.along * round.y, end.along, round.x, end.written_x + round.y, end.strain};
  };
  std::vector<Section> sections;
  for (int step = -cap_steps; step < 0; ++step) sections.push_back(cap(at(0), step));
  for (std::size_t i = 0; i < run.size(); ++i) {
    const Section middle = at(i);
    const Vec3 before = normalized(middle.centre - at(i > 0 ? i - 1 : 0).centre, middle.along);
    const Vec3 after = normalized(at(std::min(i + 1, run.size() - 1)).centre - middle.centre, middle.along);
    // At a kink the sections fan out, which rounds its outer side.
    const int steps = static_cast<int>(4 * length(after - before));
    for (int step = -steps; step <= steps; ++step) {
      const double share = step == 0 ? 0 : std::abs(step) / static_cast<double>(steps);
      sections.emplace_back(middle).along = normalized(mix(middle.along, step < 0 ? before : after, share));
    }
  }
  for (int step = 1; step <= cap_steps; ++step) sections.push_back(cap(at(run.size() - 1), step));
  return sections;
}

/// Joins the last two rings of `count` points.
void join_rings(DeformedMesh& deformed, std::uint32_t count, bool closed) {
  const auto ring = static_cast<std::uint32_t>(deformed.points.size()) - count;
  for (std::uint32_t i = 0; i < (closed ? count : count - 1); ++i) {
    const std::uint32_t here = ring + i;
    const std::uint32_t next = ring + (i + 1) % count;
    deformed.triangles.insert(deformed.triangles.end(),
                              {{here - count, next - count, next}, {here - count, next, here}});
  }
}

}  // namespace

DeformedMesh ribbon_round(const DeformedMesh& string, std::span<const std::vector<std::uint32_t>> runs, double radius) {
  constexpr std::array<double, 5> across{1, 0.5, 0, -0.5, -1};
  DeformedMesh ribbon;
  for (const std::vector<std::uint32_t>& run : runs) {
    std::vector<std::uint32_t> there;
    std::vector<std::uint32_t> back;
    for (const Section& section : sections_of(string, run, radius)) {
      back.push_back(static_cast<std::uint32_t>(ribbon.points.size()));
      for (const double side : across) {
        const double out = side * section.radius;
        ribbon.add(section.centre + to_vec3(perpendicular(section.along.xy())) * out, {section.written_x, out},
                   section.strain);
      }
      there.push_back(static_cast<std::uint32_t>(ribbon.points.size() - 1));
      if (there.size() > 1) join_rings(ribbon, across.size(), false);
    }
    there.insert(there.end(), back.rbegin(), back.rend());
    ribbon.loops.push_back({there, std::vector(there.size(), RenderMesh::Edge::original)});
  }
  return ribbon;
}

DeformedMesh tube_round(const DeformedMesh& string, std::span<const std::vector<std::uint32_t>> runs, double radius) {
  const int sides = string.points.size() < 2000 ? 12 : 5;
  DeformedMesh tube;
  for (const std::vector<std::uint32_t>& run : runs) {
    const std::size_t first = tube.points.size();
    Vec3 up{0, 0.96, 0.28};
    for (const Section& section : sections_of(string, run, radius)) {
      // Carried along from the section before, so that the tube does not twist.
      const Vec3 across = normalized(cross(section.along, up));
      up = cross(across, section.along);
      for (int side = 0; side < sides; ++side) {
        const Vec2 spoke = direction(Angle::from_turns(1) * side / sides) * section.radius;
        tube.add(section.centre + up * spoke.x + across * spoke.y, {section.written_x, spoke.x, spoke.y},
                 section.strain);
      }
      if (tube.points.size() > first + sides) join_rings(tube, sides, true);
    }
  }
  return tube;
}

}  // namespace wobble
