// Edge collapses, in the order of Garland and Heckbert's quadric error.
#include <tuple>

#include "base/math.hpp"
#include "sim/soft/cutting/shell.hpp"

namespace wobble::cutting {
namespace {

/// The tolerance gives way while there are more triangles than this for each cell's face of surface.
constexpr double most_density = 12;
constexpr std::size_t few_triangles = 500;

/// The planes of the triangles that a vertex stands for, weighted by their areas.
struct Quadric {
  std::array<Vec3, 3> rows{};
  Vec3 linear;
  double constant = 0;
  double weight = 0;

  static Quadric of_plane(Vec3 normal, Vec3 point) {
    const Vec3 unit = normalized(normal);
    const double offset = -dot(unit, point);
    const double weight = length(normal);
    return {
        {normal * unit.x, normal * unit.y, normal * unit.z}, normal * (2 * offset), weight * offset * offset, weight};
  }

  void add(const Quadric& other) {
    for (int axis = 0; axis < 3; ++axis) rows[axis] += other.rows[axis];
    linear += other.linear;
    constant += other.constant;
    weight += other.weight;
  }

  double mean_square_distance(Vec3 point) const {
    const Vec3 pull{dot(rows[0], point), dot(rows[1], point), dot(rows[2], point)};
    return weight > 0 ? (dot(pull + linear, point) + constant) / weight : 0;
  }
};

class Coarsening {
 public:
  explicit Coarsening(Shell shell)
      : shell_(std::move(shell)),
        quadrics_(shell_.vertices.size()),
        fans_(shell_.vertices.size()),
        left_(shell_.triangles.size()) {
    for (std::uint32_t i = 0; i < shell_.triangles.size(); ++i) {
      const Triangle& triangle = shell_.triangles[i];
      const Quadric plane = Quadric::of_plane(shell_.normal(triangle), shell_.vertices[triangle[0]]);
      area_ += plane.weight / 2;
      for (const std::uint32_t vertex : triangle) {
        quadrics_[vertex].add(plane);
        fans_[vertex].push_back(i);
      }
    }
  }

  bool is_dense() const { return left_ > few_triangles && static_cast<double>(left_) > most_density * area_; }

  /// Moves each vertex at most once. False if there was next to nothing to do.
  bool sweep(double tolerance) {
    std::vector<std::tuple<double, std::uint32_t, std::uint32_t>> moves;
    for (const Triangle& triangle : shell_.triangles) {
      for (int i = 0; i < 3 && !is_degenerate(triangle); ++i) {
        const std::uint32_t from = triangle[i];
        const std::uint32_t to = triangle[(i + 1) % 3];
        const double error = quadrics_[from].mean_square_distance(shell_.vertices[to]);
        // On a flat part, short edges go first.
        const double span = length(shell_.vertices[to] - shell_.vertices[from]);
        if (error <= square(tolerance)) moves.emplace_back(error + square(tolerance * span), from, to);
      }
    }
    std::ranges::sort(moves);
    const std::size_t before = left_;
    std::vector<bool> touched(shell_.vertices.size());
    for (const auto& [cost, from, to] : moves) {
      if (touched[from] || touched[to] || !keeps_shape(from, to) || !keeps_topology(from, to)) continue;
      collapse(from, to);
      touched[from] = touched[to] = true;
    }
    return before - left_ > before / 100;
  }

  Shell result() const {
    Shell shell;
    std::vector<std::uint32_t> numbers(fans_.size());
    for (std::size_t i = 0; i < fans_.size(); ++i)
      if (!fans_[i].empty()) numbers[i] = appended(shell.vertices, shell_.vertices[i]);
    for (const Triangle& triangle : shell_.triangles)
      if (!is_degenerate(triangle))
        shell.triangles.push_back({numbers[triangle[0]], numbers[triangle[1]], numbers[triangle[2]]});
    return shell;
  }

 private:
  bool has(std::uint32_t triangle, std::uint32_t vertex) const {
    return std::ranges::count(shell_.triangles[triangle], vertex) > 0;
  }

  /// No triangle turns over or grows long.
  bool keeps_shape(std::uint32_t from, std::uint32_t to) const {
    // The hub of a great fan waits for its rim to thin out.
    if (fans_[from].size() + fans_[to].size() > 64) return false;
    return std::ranges::all_of(fans_[from], [&](std::uint32_t number) {
      if (has(number, to)) return true;
      Triangle moved = shell_.triangles[number];
      std::ranges::replace(moved, from, to);
      for (const std::uint32_t vertex : moved)
        if (length(shell_.vertices[vertex] - shell_.vertices[to]) > longest_collision_edge) return false;
      const Vec3 after = shell_.normal(moved);
      return length(after) > 1e-9 &&
             dot(normalized(after), normalized(shell_.normal(shell_.triangles[number]), after / length(after))) > 0.3;
    });
  }

  /// The two have only the two neighbours in common that flank their edge, and are not half of a tetrahedron.
  bool keeps_topology(std::uint32_t from, std::uint32_t to) const {
    int shared = 0;
    for (const std::uint32_t number : fans_[from]) {
      const Triangle& triangle = shell_.triangles[number];
      const std::uint32_t next = triangle[(std::ranges::find(triangle, from) - triangle.begin() + 1) % 3];
      if (std::ranges::any_of(fans_[to], [&](std::uint32_t other) { return has(other, next); })) ++shared;
    }
    return shared == 3 && fans_[from].size() + fans_[to].size() > 6;
  }

  void collapse(std::uint32_t from, std::uint32_t to) {
    quadrics_[to].add(quadrics_[from]);
    std::vector<std::uint32_t> fan;
    fan.swap(fans_[from]);
    for (const std::uint32_t number : fan) {
      Triangle& triangle = shell_.triangles[number];
      std::ranges::replace(triangle, from, to);
      if (is_degenerate(triangle)) {
        for (const std::uint32_t vertex : triangle) std::erase(fans_[vertex], number);
        --left_;
      } else {
        fans_[to].push_back(number);
      }
    }
  }

  /// Triangles that have collapsed stay in it.
  Shell shell_;
  std::vector<Quadric> quadrics_;
  /// The triangles round each vertex.
  std::vector<std::vector<std::uint32_t>> fans_;
  std::size_t left_;
  double area_ = 0;
};

}  // namespace

Shell coarsened(Shell shell, double tolerance) {
  Coarsening coarsening(std::move(shell));
  while (true) {
    if (coarsening.sweep(tolerance)) continue;
    if (!coarsening.is_dense() || tolerance > 1) return coarsening.result();
    tolerance *= 1.5;
  }
}

}  // namespace wobble::cutting
