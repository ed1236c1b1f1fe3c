#include "kinds/chain/body.hpp"

#include <algorithm>
#include <cmath>

namespace wobble::chain {
namespace {

/// On the cubic B-spline of the joints, which rounds their corners and runs through both ends.
Vec2 smoothed(std::span<const Vec2> joints, double share) {
  const auto last = std::ssize(joints) - 1;
  const auto joint = [&](std::ptrdiff_t i) {
    return i < 0 ? 2 * joints[0] - joints[1] : i > last ? 2 * joints[last] - joints[last - 1] : joints[i];
  };
  const double links = share * static_cast<double>(last);
  const auto i = std::min(static_cast<std::ptrdiff_t>(links), last - 1);
  const double t = links - static_cast<double>(i);
  const double u = 1 - t;
  return (joint(i - 1) * (u * u * u) + joint(i) * (4 - 3 * t * t * (1 + u)) + joint(i + 1) * (4 - 3 * u * u * (1 + t)) +
          joint(i + 2) * (t * t * t)) /
         6;
}

/// Continues a path through the middles of the sides between `points`, and on to the last.
void curve_along(Path& path, std::span<const Vec2> points) {
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    path.quad_to(points[i], i + 2 < points.size() ? (points[i] + points[i + 1]) / 2 : points[i + 1]);
  }
  if (points.size() == 2) path.line_to(points[1]);
}

}  // namespace

Body::Body(std::span<const Vec2> joints, double length, const Profile& profile, double snout,
           FunctionRef<double(double)> sway)
    : profile_(&profile),
      length_(length),
      whole_{-snout * profile.at(0) / 2, length + profile.at(length) / 2},
      ribs_(std::clamp<std::size_t>(2 * joints.size(), 24, 8192)) {
  const auto share = [&](std::size_t i) { return static_cast<double>(i) / static_cast<double>(ribs_.size() - 1); };
  for (std::size_t i = 0; i < ribs_.size(); ++i) ribs_[i].bearing.position = smoothed(joints, share(i));
  aim_ribs();
  for (std::size_t i = 0; i < ribs_.size(); ++i) {
    ribs_[i].bearing.position = ribs_[i].bearing * Vec2{0, sway(share(i) * length)};
  }
  aim_ribs();
  make_room(0);
  make_room(1);
}

void Body::aim_ribs() {
  const auto position = [&](std::size_t i) { return ribs_[std::min(i, ribs_.size() - 1)].bearing.position; };
  for (std::size_t i = 0; i < ribs_.size(); ++i) {
    ribs_[i].bearing.forward = normalized(position(i > 0 ? i - 1 : 0) - position(i + 1));
  }
}

/// Ribs that reached past the centre of a bend would cross, and the outline would fold. Those are shortened, and their
/// neighbours less and less, as skin creases.
void Body::make_room(std::size_t side) {
  constexpr double crease_slope = 0.5;
  const auto half = [&](std::size_t i) { return half_width(step() * static_cast<double>(i)); };
  std::vector<double> excess(ribs_.size());
  for (std::size_t i = 0; i + 1 < ribs_.size(); ++i) {
    const Bearing& front = ribs_[i].bearing;
    const Bearing& back = ribs_[i + 1].bearing;
    const double turn = wobble::length(front.forward - back.forward);
    if (turn < 1e-9 || (cross(back.forward, front.forward) > 0) != (side == 1)) continue;
    const double reach = 0.95 * wobble::length(front.position - back.position) / turn;
    if (reach >= widest() / 2) continue;
    for (const std::size_t k : {i, i + 1}) excess[k] = std::max(excess[k], half(k) - reach);
  }
  for (std::size_t i = 1; i < ribs_.size(); ++i) excess[i] = std::max(excess[i], excess[i - 1] - crease_slope * step());
  for (std::size_t i = ribs_.size(); i-- > 0;) {
    if (i + 1 < ribs_.size()) excess[i] = std::max(excess[i], excess[i + 1] - crease_slope * step());
    if (excess[i] > 0) ribs_[i].room[side] = 1 - excess[i] / std::max(half(i), excess[i]);
  }
}

Body::Rib Body::rib_at(double along) const {
  const double within = std::clamp(along, 0.0, length_);
  const std::size_t i = std::min(static_cast<std::size_t>(within / step()), ribs_.size() - 2);
  const double t = within / step() - static_cast<double>(i);
  const Rib& front = ribs_[i];
  const Rib& back = ribs_[i + 1];
  const Vec2 forward = normalized(mix(front.bearing.forward, back.bearing.forward, t), front.bearing.forward);
  return {{mix(front.bearing.position, back.bearing.position, t) + forward * (within - along), forward},
          {mix(front.room[0], back.room[0], t), mix(front.room[1], back.room[1], t)}};
}

Bearing Body::bearing(double along) const { return rib_at(along).bearing; }

Vec2 Body::point(double along, double aside) const {
  const Rib rib = rib_at(along);
  return rib.bearing * Vec2{0, aside * rib.room[aside > 0 ? 1 : 0]};
}

double Body::into_tip(double along) const {
  if (along < 0) return along > whole_.from ? -along / whole_.from : -1;
  if (along <= length_) return 0;
  return along < whole_.to ? (along - length_) / (whole_.to - length_) : 1;
}

double Body::half_width(double along) const { return profile_->at(along) / 2 * std::sqrt(1 - square(into_tip(along))); }

std::vector<double> Body::stations(Stretch stretch) const {
  // The tips are quarter ellipses, cut at equal angles.
  constexpr std::array tip{0.2588, 0.5, 0.7071, 0.866, 0.9659};
  std::vector<double> places{stretch.from};
  const auto add = [&](double along) {
    if (along > places.back() && along < stretch.to) places.push_back(along);
  };
  for (std::size_t i = tip.size(); i-- > 0;) add(whole_.from * tip[i]);
  for (auto i = static_cast<std::size_t>(std::max(stretch.from, 0.0) / step()); i < ribs_.size(); ++i) {
    if (step() * static_cast<double>(i) >= stretch.to) break;
    add(step() * static_cast<double>(i));
  }
  for (const double share : tip) add(mix(length_, whole_.to, share));
  places.push_back(stretch.to);
  return places;
}

std::vector<Vec2> Body::rim(Stretch stretch) const {
  const std::vector<double> places = stations(stretch);
  std::vector<Vec2> points(2 * places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Rib rib = rib_at(places[i]);
    const double half = half_width(places[i]);
    points[i] = rib.bearing * Vec2{0, -half * rib.room[0]};
    points[points.size() - 1 - i] = rib.bearing * Vec2{0, half * rib.room[1]};
  }
  // A curve leaves a tip towards its next point, which must lie straight across for the tip to be round.
  const auto blunt = [&](std::size_t tip, std::size_t next, double along) {
    const Vec2 forward = bearing(along).forward;
    points[next] -= forward * dot(points[next] - points[tip], forward);
  };
  const std::size_t count = places.size();
  if (stretch.from <= whole_.from && count > 2) {
    blunt(0, 1, 0);
    blunt(0, 2 * count - 2, 0);
  }
  if (stretch.to >= whole_.to && count > 2) {
    blunt(count, count - 2, length_);
    blunt(count, count + 1, length_);
  }
  return points;
}

Path Body::sides(Stretch stretch, bool joined) const {
  const std::vector<Vec2> points = rim(stretch);
  const std::size_t side = points.size() / 2;
  Path path;
  curve_along(path.move_to(points[0]), std::span(points).first(side));
  curve_along(joined ? path.line_to(points[side]) : path.move_to(points[side]), std::span(points).last(side));
  return path;
}

std::vector<Body::Stretch> Body::pieces() const {
  std::vector<Stretch> pieces{whole_};
  Vec2 first = ribs_.back().bearing.forward;
  for (std::size_t i = ribs_.size() - 1; i > 0; --i) {
    if (dot(first, ribs_[i].bearing.forward) > -0.7) continue;
    first = ribs_[i].bearing.forward;
    pieces.back().from = step() * static_cast<double>(i);
    pieces.push_back({whole_.from, pieces.back().from});
  }
  return pieces;
}

}  // namespace wobble::chain
