#include "sim/soft/cutting/shell.hpp"

#include <numbers>
#include <tuple>
#include <unordered_map>

#include "base/error.hpp"
#include "base/union_find.hpp"

namespace wobble::cutting {
namespace {

constexpr std::size_t max_triangles = 4'000'000;

/// The cosine of 40 degrees.
constexpr double crease_cosine = 0.766;

std::uint64_t edge_key(std::uint32_t a, std::uint32_t b) {
  return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
}

/// A triangle's corners are numbered from three times its own number.
std::uint32_t next_corner(std::uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
std::uint32_t vertex_at(const Shell& shell, std::uint32_t corner) { return shell.triangles[corner / 3][corner % 3]; }

/// Visits each edge, with the corners from which triangles run along it.
void each_edge(const Shell& shell, FunctionRef<void(std::span<const std::uint32_t>)> visit) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> sides(3 * shell.triangles.size());
  for (std::uint32_t corner = 0; corner < sides.size(); ++corner)
    sides[corner] = {edge_key(vertex_at(shell, corner), vertex_at(shell, next_corner(corner))), corner};
  std::ranges::sort(sides);
  std::vector<std::uint32_t> corners;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    corners.push_back(sides[i].second);
    if (i + 1 < sides.size() && sides[i + 1].first == sides[i].first) continue;
    visit(corners);
    corners.clear();
  }
}

void check_closed(const Shell& shell) {
  std::size_t open = 0;
  std::size_t opposed = 0;
  each_edge(shell, [&](std::span<const std::uint32_t> corners) {
    const std::size_t rising = std::ranges::count_if(corners, [&](std::uint32_t corner) {
      return vertex_at(shell, corner) < vertex_at(shell, next_corner(corner));
    });
    open += corners.size() % 2;
    opposed += 2 * rising != corners.size() ? 1 : 0;
  });
  if (open > 0)
    throw InputError("the mesh is not closed: " + std::to_string(open) +
                     " of its edges lack a face on one side; fill its holes");
  if (opposed > 0)
    throw InputError("some of the mesh's faces are wound against their neighbours; recalculate its normals");
}

/// Of an icosahedron, whose corners are the cyclic orders of (0, ±1, ±φ).
std::vector<std::array<Vec3, 3>> icosahedron_faces() {
  std::array<Vec3, 12> corners;
  for (int i = 0; i < 12; ++i) {
    corners[i][i % 3] = i % 2 == 0 ? 1 : -1;
    corners[i][(i + 1) % 3] = i < 6 ? std::numbers::phi : -std::numbers::phi;
  }
  const auto joined = [&](int a, int b) { return length(corners[a] - corners[b]) < 2.1; };
  std::vector<std::array<Vec3, 3>> faces;
  for (int a = 0; a < 12; ++a)
    for (int b = a + 1; b < 12; ++b)
      for (int c = a + 1; c < 12; ++c)
        if (joined(a, b) && joined(b, c) && joined(c, a) && dot(cross(corners[a], corners[b]), corners[c]) > 1)
          faces.push_back({corners[a], corners[b], corners[c]});
  return faces;
}

}  // namespace

Shell welded_shell(std::span<const Vec3> vertices, std::span<const Triangle> triangles) {
  std::vector<std::uint32_t> order(vertices.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {},
                    [&](std::uint32_t i) { return std::tuple(vertices[i].z, vertices[i].y, vertices[i].x, i); });
  std::vector<std::uint32_t> firsts(vertices.size());
  for (std::size_t i = 0; i < order.size(); ++i)
    firsts[order[i]] = i > 0 && vertices[order[i]] == vertices[order[i - 1]] ? firsts[order[i - 1]] : order[i];

  Shell shell;
  std::vector<std::uint32_t> numbers(vertices.size(), none);
  for (Triangle triangle : triangles) {
    for (std::uint32_t& vertex : triangle) vertex = firsts.at(vertex);
    if (is_degenerate(triangle)) continue;
    for (std::uint32_t& vertex : triangle) {
      if (numbers[vertex] == none) numbers[vertex] = appended(shell.vertices, vertices[vertex]);
      vertex = numbers[vertex];
    }
    shell.triangles.push_back(triangle);
  }
  return shell;
}

Shell closed_shell(std::span<const Vec3> vertices, std::span<const Triangle> triangles) {
  Shell shell = welded_shell(vertices, triangles);
  check_closed(shell);
  return shell;
}

Shell sphere_shell(double radius, double edge) {
  // An even number of steps puts vertices on the axes, so that it reaches its full size along each.
  const int steps = 2 * static_cast<int>(std::clamp(std::round(0.6 * radius / edge), 1.0, 100.0));
  Shell loose;
  for (const std::array<Vec3, 3>& face : icosahedron_faces()) {
    // On an edge one term is 0, so the two faces that share it round alike.
    const auto at = [&](int i, int j) {
      return appended(loose.vertices, normalized(face[0] * (steps - i - j) + face[1] * i + face[2] * j) * radius);
    };
    for (int j = 0; j < steps; ++j) {
      for (int i = 0; i + j < steps; ++i) {
        loose.triangles.push_back({at(i, j), at(i + 1, j), at(i, j + 1)});
        if (i > 0) loose.triangles.push_back({at(i, j), at(i, j + 1), at(i - 1, j + 1)});
      }
    }
  }
  return closed_shell(loose.vertices, loose.triangles);
}

Shell refined(Shell shell, double longest) {
  // Whether an edge is halved depends on it alone, so the triangles on its two sides agree.
  std::unordered_map<std::uint64_t, std::uint32_t> middles;
  for (std::size_t i = 0; i < shell.triangles.size();) {
    Triangle triangle = shell.triangles[i];
    const auto side = [&](int k) {
      return length(shell.vertices[triangle[k]] - shell.vertices[triangle[(k + 1) % 3]]);
    };
    const int widest = std::ranges::max({0, 1, 2}, {}, side);
    if (side(widest) <= longest) {
      ++i;
      continue;
    }
    if (shell.triangles.size() >= max_triangles)
      throw InputError("the mesh needs more than 4 million triangles to bend; raise the spacing or simplify it");
    std::ranges::rotate(triangle, triangle.begin() + widest);
    const auto [a, b, c] = triangle;
    std::uint32_t& middle = middles.try_emplace(edge_key(a, b), none).first->second;
    if (middle == none) middle = appended(shell.vertices, (shell.vertices[a] + shell.vertices[b]) / 2);
    shell.triangles[i] = {a, middle, c};
    shell.triangles.push_back({middle, b, c});
  }
  return shell;
}

RenderMesh creased_render_mesh(const Shell& shell, std::span<const Anchor> anchors) {
  UnionFind smooth(3 * shell.triangles.size());
  each_edge(shell, [&](std::span<const std::uint32_t> corners) {
    const auto normal = [&](std::uint32_t corner) {
      return normalized(shell.normal(shell.triangles[corner / 3]), Vec3{});
    };
    if (corners.size() != 2 || dot(normal(corners[0]), normal(corners[1])) < crease_cosine) return;
    smooth.join(corners[0], next_corner(corners[1]));
    smooth.join(corners[1], next_corner(corners[0]));
  });
  RenderMesh render_mesh;
  render_mesh.triangles.resize(shell.triangles.size());
  for (std::uint32_t corner = 0; corner < 3 * shell.triangles.size(); ++corner) {
    const std::uint32_t first = smooth.group(corner);
    render_mesh.triangles[corner / 3][corner % 3] =
        first == corner ? appended(render_mesh.vertices, anchors[vertex_at(shell, corner)])
                        : render_mesh.triangles[first / 3][first % 3];
  }
  return render_mesh;
}

}  // namespace wobble::cutting
