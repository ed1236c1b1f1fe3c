// Each vertex knows how the material around it is turned and stretched. With that, an edge between two vertices is a
// cubic and not a line, and is halved until it looks smooth.
#include "kinds/gel/deformed_mesh.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "draw/space/affine3.hpp"
#include "kinds/gel/joins.hpp"

namespace wobble {
namespace {

constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

/// Adds `weight` times a linear map.
void accumulate(Affine3& sum, const Affine3& map, double weight) {
  sum.x_axis += map.x_axis * weight;
  sum.y_axis += map.y_axis * weight;
  sum.z_axis += map.z_axis * weight;
}

constexpr Affine3 no_map{{}, {}, {}};

/// The deformation gradient at the lattice's points, worked out when it is first asked for.
class Gradients {
 public:
  explicit Gradients(const GelState& state) : state_(state), slots_(state.points.size(), none) {}

  Affine3 at(PointIndex point) {
    if (slots_[point] == none) {
      slots_[point] = static_cast<std::uint32_t>(known_.size());
      known_.push_back({slope(point, {1, 0, 0}), slope(point, {0, 1, 0}), slope(point, {0, 0, 1})});
    }
    return known_[slots_[point]];
  }

 private:
  Vec3 slope(PointIndex point, GridStep step) const {
    const Topology& topology = *state_.topology;
    const PointIndex stride = topology.grid.index(step[0], step[1], step[2]);
    const int ahead = are_joined(topology, point, step) ? 1 : 0;
    const int behind = are_joined(topology, point, {-step[0], -step[1], -step[2]}) ? 1 : 0;
    return (state_.points[point + ahead * stride] - state_.points[point - behind * stride]) /
           (std::max(ahead + behind, 1) * topology.grid.spacing);
  }

  const GelState& state_;
  std::vector<std::uint32_t> slots_;
  std::vector<Affine3> known_;
};

class Deformer {
 public:
  explicit Deformer(const GelState& state) : runs_(state.topology->render_mesh().runs) {
    const RenderMesh& render_mesh = state.topology->render_mesh();
    Gradients gradients(state);
    for (const Anchor& vertex : render_mesh.vertices) add(vertex, state, gradients);
    deformed_.triangles = render_mesh.triangles;
    deformed_.loops = render_mesh.loops;
  }

  /// Makes the faces of a solid share the vertices of their creases, so that light rolls softly round those.
  void soften_creases() {
    std::map<std::array<double, 3>, std::uint32_t> first;
    for (Triangle& triangle : deformed_.triangles) {
      for (std::uint32_t& corner : triangle) {
        const Vec3 place = deformed_.written[corner];
        corner = first.try_emplace({place.x, place.y, place.z}, corner).first->second;
      }
    }
  }

  void halve_edges() {
    latest_.assign(deformed_.points.size(), none);
    halves_.clear();
    std::vector<Triangle> finer;
    finer.reserve(4 * deformed_.triangles.size());
    for (const auto& [a, b, c] : deformed_.triangles) {
      const Triangle inner{middle(a, b), middle(b, c), middle(c, a)};
      const auto [ab, bc, ca] = inner;
      finer.insert(finer.end(), {{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, inner});
    }
    deformed_.triangles = std::move(finer);
    for (RenderMesh::Loop& loop : deformed_.loops) {
      RenderMesh::Loop longer{halved(loop.vertices)};
      longer.vertices.push_back(middle(loop.vertices.back(), loop.vertices.front()));
      for (const RenderMesh::Edge edge : loop.edges) longer.edges.insert(longer.edges.end(), 2, edge);
      loop = std::move(longer);
    }
    for (std::vector<std::uint32_t>& run : runs_) run = halved(run);
  }

  /// Pulls the corners of a box with these half sides in.
  void round_corners(Vec3 half, double radius, int rank) {
    for (int axis = 0; axis < rank; ++axis) radius = std::min(radius, half[axis]);
    for (std::size_t i = 0; i < deformed_.points.size(); ++i) {
      Vec3 beyond;
      double furthest = 0;
      for (int axis = 0; axis < rank; ++axis) {
        const double at = deformed_.written[i][axis];
        beyond[axis] = at - std::clamp(at, radius - half[axis], half[axis] - radius);
        furthest = std::max(furthest, std::abs(beyond[axis]));
      }
      const Vec3 pull = normalized(beyond) * furthest - beyond;
      deformed_.points[i] += gradients_[i].map_vector(pull);
      deformed_.written[i] += pull;
    }
  }

  DeformedMesh finish(double radius, int dimensions) && {
    if (runs_.empty()) return std::move(deformed_);
    return dimensions == 2 ? ribbon_round(deformed_, runs_, radius) : tube_round(deformed_, runs_, radius);
  }

 private:
  /// An edge that has been halved, in a list for its lower vertex.
  struct Halved {
    std::uint32_t other;
    std::uint32_t middle;
    std::uint32_t next;
  };

  /// Half of each corner's own extrapolation makes up for the flatness of a plain blend (James, "Phong deformation").
  void add(const Anchor& vertex, const GelState& state, Gradients& gradients) {
    const Grid& grid = state.topology->grid;
    const Vec3 written = grid.rest_position(vertex);
    Anchor inside = vertex;
    for (float& share : inside.at) share = std::clamp(share, 0.0F, 1.0F);
    const Vec3 nearest = grid.rest_position(inside);
    const Blend blend = grid.blend(inside);
    Affine3 gradient = no_map;
    Vec3 bow;
    double strain = 0;
    for (int i = 0; i < blend.count; ++i) {
      const PointIndex point = blend.points[i];
      const Affine3 own = gradients.at(point);
      accumulate(gradient, own, blend.weights[i]);
      if (blend.count > 1) bow += own.map_vector(nearest - grid.rest_position(point)) * (blend.weights[i] / 2);
      strain += std::abs(state.strains[point]) * blend.weights[i];
    }
    deformed_.add(state.place_of(vertex) + bow, written, strain);
    gradients_.push_back(gradient);
  }

  std::uint32_t middle(std::uint32_t a, std::uint32_t b) {
    if (a > b) std::swap(a, b);
    for (std::uint32_t i = latest_[a]; i != none; i = halves_[i].next) {
      if (halves_[i].other == b) return halves_[i].middle;
    }
    halves_.push_back({b, static_cast<std::uint32_t>(deformed_.points.size()), latest_[a]});
    latest_[a] = static_cast<std::uint32_t>(halves_.size() - 1);

    const Vec3 along = deformed_.written[b] - deformed_.written[a];
    const Vec3 bow = (gradients_[a].map_vector(along) - gradients_[b].map_vector(along)) / 8;
    deformed_.add((deformed_.points[a] + deformed_.points[b]) / 2 + bow,
                  (deformed_.written[a] + deformed_.written[b]) / 2, (deformed_.strains[a] + deformed_.strains[b]) / 2);
    Affine3 gradient = no_map;
    for (const std::uint32_t end : {a, b}) accumulate(gradient, gradients_[end], 0.5);
    gradients_.push_back(gradient);
    return halves_.back().middle;
  }

  std::vector<std::uint32_t> halved(const std::vector<std::uint32_t>& line) {
    std::vector<std::uint32_t> longer;
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (i > 0) longer.push_back(middle(line[i - 1], line[i]));
      longer.push_back(line[i]);
    }
    return longer;
  }

  DeformedMesh deformed_;
  std::vector<std::vector<std::uint32_t>> runs_;
  std::vector<Affine3> gradients_;
  std::vector<Halved> halves_;
  std::vector<std::uint32_t> latest_;
};

/// It follows from the gel as written, so that it does not change during a clip. A large gel bends little in a cell.
int halvings_for(const GelSpec& spec, const GelPart& part) {
  const RenderMesh& render_mesh = part.topology->render_mesh();
  const bool shows_curves = spec.dimensions == 2 && !part.soil && spec.show == GelSpec::Show::surface;
  const std::size_t most = shows_curves ? 24'000 : 12'000;
  const std::size_t growth = render_mesh.runs.empty() ? 4 : 2;
  std::size_t pieces = 0;
  for (const GelPart& each : spec.parts) {
    const RenderMesh& mesh = each.topology->render_mesh();
    pieces += mesh.runs.empty() ? mesh.triangles.size() : 16 * mesh.vertices.size();
    if (pieces > most) break;
  }
  int halvings = 0;
  for (double edge = spec.spacing; edge > 4 && pieces * growth <= most; edge /= 2, pieces *= growth) ++halvings;
  return part.soil ? std::min(halvings, 1) : halvings;
}

}  // namespace

FlatMesh DeformedMesh::flat_mesh() const {
  FlatMesh mesh{.triangles = triangles};
  mesh.points.reserve(points.size());
  for (const Vec3 point : points) mesh.points.push_back(point.xy());
  return mesh;
}

std::optional<Affine> DeformedMesh::affine_fit(double tolerance) const {
  Vec2 from;
  Vec2 to;
  for (std::size_t i = 0; i < points.size(); ++i) {
    from += written[i].xy() / static_cast<double>(points.size());
    to += points[i].xy() / static_cast<double>(points.size());
  }
  // The normal equations of the least-squares fit.
  Affine spread{{}, {}};
  Affine match{{}, {}};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 arm = written[i].xy() - from;
    const Vec2 moved = points[i].xy() - to;
    spread = {spread.x_axis + arm * arm.x, spread.y_axis + arm * arm.y};
    match = {match.x_axis + moved * arm.x, match.y_axis + moved * arm.y};
  }
  const Affine fit = Affine::translation(to) * match * spread.inverse() * Affine::translation(-from);
  const auto fits = [&](Vec3 rest, Vec3 now) { return length(fit * rest.xy() - now.xy()) <= tolerance; };
  return std::ranges::equal(written, points, fits) ? std::optional(fit) : std::nullopt;
}

Path DeformedMesh::outline() const {
  Path path;
  for (const RenderMesh::Loop& loop : loops) {
    path.move_to(points[loop.vertices.front()].xy());
    for (const std::uint32_t vertex : std::span(loop.vertices).subspan(1)) path.line_to(points[vertex].xy());
    path.close();
  }
  return path;
}

Path DeformedMesh::edges(RenderMesh::Edge kind) const {
  Path path;
  for (const auto& [vertices, kinds] : loops) {
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      if (kinds[i] != kind) continue;
      if (i == 0 || kinds[i - 1] != kind) path.move_to(points[vertices[i]].xy());
      path.line_to(points[vertices[(i + 1) % vertices.size()]].xy());
    }
  }
  return path;
}

DeformedMesh deformed_mesh_of(const GelSpec& spec, const GelPart& part, const GelState& state) {
  const int rank = state.topology->grid.rank();
  Deformer deformer(state);
  if (rank == 3 && !spec.shape) deformer.soften_creases();
  for (int left = halvings_for(spec, part); left > 0; --left) deformer.halve_edges();
  if (spec.corner_radius > 0) deformer.round_corners(spec.frame.max, spec.corner_radius, rank);
  return std::move(deformer).finish(state.topology->collision_mesh.radius * state.scale, spec.dimensions);
}

}  // namespace wobble
