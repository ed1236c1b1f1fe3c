// A sweep cuts the region into monotone polygons, and triangulates each as it goes. See de Berg and others,
// "Computational Geometry", chapter 3.
#include <optional>

#include "draw/region/arrangement.hpp"
#include "draw/region/region.hpp"

namespace wobble {
namespace {

class Triangulation {
 public:
  explicit Triangulation(const arrangement::Arrangement& arranged)
      : arranged_(arranged), spans_(arranged.edges.size()), windings_(arranged.edges.size()) {
    arrangement::sweep(arranged.edges, [&](const arrangement::Event& event) { pass(event); });
  }

  FlatMesh mesh;

 private:
  enum class Side { upper, lower };

  /// What is left of a monotone polygon behind the sweep line: a reflex chain along one side.
  struct Chain {
    std::vector<std::uint32_t> corners;
    Side side = Side::upper;
  };

  /// The inside between two edges. Where two have merged there are two chains, until the next corner joins them.
  struct Span {
    Chain upper;
    std::optional<Chain> lower;
  };

  std::int64_t turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return cross(points_[b] - points_[a], points_[c] - points_[a]);
  }

  void add_triangle(std::uint32_t a, std::uint32_t b, Side side) {
    mesh.triangles.push_back(side == Side::upper ? Triangle{a, b, here_} : Triangle{b, a, here_});
  }

  void close(const Chain& chain) {
    for (std::size_t i = 1; i < chain.corners.size(); ++i)
      add_triangle(chain.corners[i - 1], chain.corners[i], chain.side);
  }

  Chain extended(Chain chain, Side side) {
    std::vector<std::uint32_t>& corners = chain.corners;
    if (side != chain.side) {
      close(chain);
      corners.erase(corners.begin(), corners.end() - 1);
    }
    const int inwards = side == Side::upper ? 1 : -1;
    for (; corners.size() >= 2 && turn(corners.end()[-2], corners.back(), here_) * inwards > 0; corners.pop_back())
      add_triangle(corners.end()[-2], corners.back(), side);
    corners.push_back(here_);
    chain.side = side;
    return chain;
  }

  /// With the present corner on that side of it.
  Chain extended(Span span, Side side) {
    if (span.lower) {
      if (side == Side::upper) std::swap(span.upper, *span.lower);
      close(*span.lower);
    }
    return extended(std::move(span.upper), side);
  }

  /// What is above and below a corner that lies inside the span.
  std::pair<Chain, Chain> split(Span span) {
    if (!span.lower) {
      span.lower = Chain{{span.upper.corners.back()}};
      if (span.upper.side == Side::upper) std::swap(span.upper, *span.lower);
    }
    Chain upper = extended(std::move(span.upper), Side::lower);
    return {std::move(upper), extended(std::move(*span.lower), Side::upper)};
  }

  void pass(const arrangement::Event& event) {
    here_ = static_cast<std::uint32_t>(points_.size());
    points_.push_back(event.point);
    mesh.points.push_back(arranged_.place_of(event.point));

    std::optional<Span>* const above = event.above == arrangement::Event::none ? nullptr : &spans_[event.above];
    const bool is_inside = above != nullptr && above->has_value();
    std::optional<Chain> below;
    if (is_inside && event.ending.empty()) {
      auto [upper, lower] = split(std::move(**above));
      *above = Span{std::move(upper)};
      below = std::move(lower);
    } else if (is_inside) {
      *above = Span{extended(std::move(**above), Side::lower)};
    }
    for (const std::uint32_t edge : event.ending) {
      if (!spans_[edge]) continue;
      if (edge == event.ending.back()) {
        below = extended(std::move(*spans_[edge]), Side::upper);
      } else {
        close(spans_[edge]->upper);
        if (spans_[edge]->lower) close(*spans_[edge]->lower);
      }
    }

    int winding = above == nullptr ? 0 : windings_[event.above];
    for (std::uint32_t edge = event.first; edge < event.end; ++edge) {
      winding = windings_[edge] = winding + arranged_.edges[edge].weight[0];
      if (winding > 0) spans_[edge] = Span{edge + 1 == event.end && below ? std::move(*below) : Chain{{here_}}};
    }
    if (is_inside && event.first == event.end) (*above)->lower = std::move(below);
  }

  const arrangement::Arrangement& arranged_;
  /// By edge: what lies below it.
  std::vector<std::optional<Span>> spans_;
  std::vector<int> windings_;
  std::vector<arrangement::Point> points_;
  std::uint32_t here_ = 0;
};

}  // namespace

FlatMesh Region::triangles() const { return Triangulation(arrangement::arranged(contours_, {})).mesh; }

}  // namespace wobble
