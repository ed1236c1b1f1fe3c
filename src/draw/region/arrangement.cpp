// Snap rounding: each square of the grid that holds an end or a crossing is hot, and every edge is bent through the
// centres of the hot squares that it passes. That makes no new crossing. See John Hobby, "Practical segment
// intersection with finite precision output" (1999).
#include "draw/region/arrangement.hpp"

#include <cmath>
#include <numeric>
#include <optional>

#include "base/error.hpp"

namespace wobble::arrangement {
namespace {

/// Coordinates stay within two to this power.
constexpr int grid_bits = 23;

/// These bound the memory and the time, at some hundred megabytes and a few seconds.
constexpr std::size_t most_edges = 2'000'000;
constexpr std::size_t most_searching = 200'000'000;

[[noreturn]] void refuse_as_too_intricate() {
  throw InputError("this shape has too many corners or crossings; simplify it");
}

struct Box {
  Point low;
  Point high;

  static Box around(const Edge& edge) {
    return {{edge.from.x, std::min(edge.from.y, edge.to.y)}, {edge.to.x, std::max(edge.from.y, edge.to.y)}};
  }
  bool meets(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
  }
};

/// A bounding volume hierarchy. The children of node n are 2n and 2n + 1.
class EdgeTree {
 public:
  explicit EdgeTree(std::span<const Edge> edges) : edges_(edges), order_(edges.size()), boxes_(edges.size() + 2) {
    std::iota(order_.begin(), order_.end(), 0U);
    build(1, order_);
  }

  /// Calls `visit` with the number of each edge whose box meets this one, in no fixed order.
  void find(const Box& box, const auto& visit) { find(1, order_, box, visit); }

 private:
  static constexpr std::size_t leaf_size = 4;

  void build(std::size_t node, std::span<std::uint32_t> held) {
    Box& box = boxes_[node] = Box::around(edges_[held.front()]);
    for (const std::uint32_t edge : held) {
      const Box own = Box::around(edges_[edge]);
      box = {{std::min(box.low.x, own.low.x), std::min(box.low.y, own.low.y)},
             {std::max(box.high.x, own.high.x), std::max(box.high.y, own.high.y)}};
    }
    if (held.size() <= leaf_size) return;
    const auto axis = box.high.x - box.low.x > box.high.y - box.low.y ? &Point::x : &Point::y;
    const std::size_t half = held.size() / 2;
    std::ranges::nth_element(held, held.begin() + half, {}, [&](std::uint32_t edge) {
      return std::pair(edges_[edge].from.*axis + edges_[edge].to.*axis, edge);
    });
    build(2 * node, held.first(half));
    build(2 * node + 1, held.subspan(half));
  }

  void find(std::size_t node, std::span<const std::uint32_t> held, const Box& box, const auto& visit) {
    if (++searched_ > most_searching) refuse_as_too_intricate();
    if (!boxes_[node].meets(box)) return;
    if (held.size() > leaf_size) {
      find(2 * node, held.first(held.size() / 2), box, visit);
      find(2 * node + 1, held.subspan(held.size() / 2), box, visit);
      return;
    }
    for (const std::uint32_t edge : held) {
      if (Box::around(edges_[edge]).meets(box)) visit(edge);
    }
  }

  std::span<const Edge> edges_;
  std::vector<std::uint32_t> order_;
  std::vector<Box> boxes_;
  std::size_t searched_ = 0;
};

/// The square in which two edges cross, away from their ends.
std::optional<Point> crossing_of(const Edge& a, const Edge& b) {
  const auto straddles = [](const Edge& line, const Edge& edge) {
    const std::int64_t from = line.side_of(edge.from);
    const std::int64_t to = line.side_of(edge.to);
    return std::min(from, to) < 0 && std::max(from, to) > 0;
  };
  if (!straddles(a, b) || !straddles(b, a)) return {};
  __extension__ using Wide = __int128;
  const Wide before = std::abs(b.side_of(a.from));
  const Wide whole = before + std::abs(b.side_of(a.to));
  const auto rounded = [&](std::int64_t from, std::int64_t to) {
    // Shifted until it is positive, so that the division rounds down.
    constexpr std::int64_t shift = std::int64_t{4} << grid_bits;
    return from - shift + static_cast<std::int64_t>((2 * before * (to - from) + whole * (2 * shift + 1)) / (2 * whole));
  };
  return Point{rounded(a.from.x, a.to.x), rounded(a.from.y, a.to.y)};
}

/// For a square within the edge's box. Of its corners, a square has only the one that rounds to its centre.
bool passes_through(const Edge& edge, Point centre) {
  const Point along = edge.to - edge.from;
  const std::int64_t offset = 2 * edge.side_of(centre);
  return std::abs(offset) < std::abs(along.x) + std::abs(along.y) || offset == cross(along, {1, 1});
}

void add_edge(Point from, Point to, Windings weight, std::vector<Edge>& edges) {
  if (edges.size() == most_edges) refuse_as_too_intricate();
  if (from < to) edges.push_back({from, to, weight});
  if (to < from) edges.push_back({to, from, {-weight[0], -weight[1]}});
}

/// Sorts them, makes one of those that coincide, and drops those that cancel.
void merge(std::vector<Edge>& edges) {
  std::ranges::sort(edges, [](const Edge& a, const Edge& b) {
    if (a.from != b.from) return a.from < b.from;
    const std::int64_t side = a.side_of(b.to);
    return side != 0 ? side > 0 : a.to < b.to;
  });
  std::vector<Edge> merged;
  for (const Edge& edge : edges) {
    if (merged.empty() || merged.back().from != edge.from || merged.back().to != edge.to) {
      merged.push_back(edge);
    } else {
      for (const int set : {0, 1}) merged.back().weight[set] += edge.weight[set];
    }
  }
  std::erase_if(merged, [](const Edge& edge) { return edge.weight == Windings{}; });
  edges = std::move(merged);
}

std::vector<Point> hot_squares(std::span<const Edge> edges, EdgeTree& tree) {
  std::vector<Point> hot;
  for (std::uint32_t i = 0; i < edges.size(); ++i) {
    hot.insert(hot.end(), {edges[i].from, edges[i].to});
    tree.find(Box::around(edges[i]), [&](std::uint32_t other) {
      if (const auto crossing = other < i ? crossing_of(edges[i], edges[other]) : std::nullopt)
        hot.push_back(*crossing);
    });
    if (hot.size() > 2 * i + most_edges / 2) refuse_as_too_intricate();
  }
  std::ranges::sort(hot, std::less{});
  hot.erase(std::unique(hot.begin(), hot.end()), hot.end());
  return hot;
}

std::vector<Edge> snap_rounded(std::span<const Edge> edges) {
  struct Passage {
    std::uint32_t edge;
    std::int64_t along;
    Point centre;

    auto operator<=>(const Passage&) const = default;
  };
  std::vector<Passage> passages;
  EdgeTree tree(edges);
  for (const Point centre : hot_squares(edges, tree)) {
    tree.find({centre, centre}, [&](std::uint32_t number) {
      const Edge& edge = edges[number];
      if (passes_through(edge, centre)) passages.push_back({number, dot(centre, edge.to - edge.from), centre});
    });
    if (passages.size() > 2 * most_edges) refuse_as_too_intricate();
  }
  std::ranges::sort(passages, std::less{});

  std::vector<Edge> fragments;
  for (std::size_t i = 1; i < passages.size(); ++i) {
    if (passages[i - 1].edge == passages[i].edge)
      add_edge(passages[i - 1].centre, passages[i].centre, edges[passages[i].edge].weight, fragments);
  }
  merge(fragments);
  return fragments;
}

}  // namespace

Arrangement arranged(std::span<const Contour> first, std::span<const Contour> second) {
  double largest = 1e-30;
  for (const std::span<const Contour> set : {first, second}) {
    for_each_edge(set, [&](Vec2 point, Vec2 /*next*/) {
      if (!(length(point) < 1e30)) throw InputError("this shape is too large to work with; make it smaller");
      largest = std::max({largest, std::abs(point.x), std::abs(point.y)});
    });
  }
  Arrangement result{.unit = std::ldexp(1.0, std::ilogb(largest) + 1 - grid_bits)};
  const auto on_grid = [&](Vec2 v) { return Point{std::llround(v.x / result.unit), std::llround(v.y / result.unit)}; };
  for_each_edge(first, [&](Vec2 from, Vec2 to) { add_edge(on_grid(from), on_grid(to), {1, 0}, result.edges); });
  for_each_edge(second, [&](Vec2 from, Vec2 to) { add_edge(on_grid(from), on_grid(to), {0, 1}, result.edges); });
  merge(result.edges);
  if (!result.edges.empty()) result.edges = snap_rounded(result.edges);
  return result;
}

}  // namespace wobble::arrangement
