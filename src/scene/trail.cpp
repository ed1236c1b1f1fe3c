#include "scene/trail.hpp"

#include <algorithm>
#include <cmath>

#include "draw/ribbon.hpp"
#include "draw/space/space.hpp"

namespace wobble {
namespace {

struct Mark {
  Vec3 place;
  /// 0 at the object and 1 at the trail's end.
  double age = 0;
};
using Marks = std::span<const Mark>;

std::size_t divided_up(std::size_t count, std::size_t by) { return std::max<std::size_t>((count + by - 1) / by, 1); }

/// The more members there are, the fewer records each gets.
Tick ticks_per_record(double length, std::size_t members) {
  const double records = std::clamp(60'000.0 / static_cast<double>(members), 30.0, 1200.0);
  return std::max<Tick>(static_cast<Tick>(std::ceil(length * ticks_per_second / records)), 1);
}

/// Whether it got to mark `i` far faster than it moved before and after, as at a `step` key or where a route restarts.
bool jumps_to(Marks marks, std::size_t i) {
  const auto speed_to = [&](std::size_t to) {
    if (to == 0 || to == marks.size()) return 0.0;
    return length(marks[to].place - marks[to - 1].place) / (marks[to - 1].age - marks[to].age);
  };
  return length(marks[i].place - marks[i - 1].place) > 1 &&
         speed_to(i) > 8 * std::max(speed_to(i - 1), speed_to(i + 1));
}

/// Cuts off what is older than the trail is long.
std::span<Mark> trimmed(std::span<Mark> marks) {
  while (marks.size() > 1 && marks[1].age >= 1) marks = marks.subspan(1);
  if (marks.size() > 1 && marks[0].age > 1) {
    marks[0] = {mix(marks[0].place, marks[1].place, (marks[0].age - 1) / (marks[0].age - marks[1].age)), 1};
  }
  return marks;
}

/// Cuts off the time for which it lay still before it set off.
Marks from_setting_off(Marks marks, double tolerance) {
  const Vec3 rest = marks.front().place;
  while (marks.size() > 1 && length(marks[1].place - rest) <= tolerance) marks = marks.subspan(1);
  return marks;
}

/// The last mark that a straight line at an even speed can reach from `from`.
std::size_t end_of_straight(Marks marks, std::size_t from, double tolerance) {
  constexpr double most_ageing = 1.0 / 12;
  const auto strays = [&](std::size_t i, std::size_t to) {
    const double share = (marks[from].age - marks[i].age) / (marks[from].age - marks[to].age);
    return length(mix(marks[from].place, marks[to].place, share) - marks[i].place) > tolerance;
  };
  std::size_t end = from + 1;
  for (; end + 1 < marks.size(); ++end) {
    const std::size_t to = end + 1;
    if (marks[from].age - marks[to].age > most_ageing || strays(end, to) || strays((from + to) / 2, to)) break;
  }
  return end;
}

/// How one member's trail looks at a moment.
class Look {
 public:
  Look(const ObjectSpec& spec, const std::optional<MemberLook>& member, double time) : trail_(*spec.trail) {
    constexpr double usual_width = 12;
    const double scale = spec.scale_at(time);
    width_ = trail_.width ? std::max(trail_.width->at(time), 0.0) * scale
             : member     ? member->width
                          : usual_width * scale;
    fresh_ = member ? member->colour : spec.fill.colour(time);
    if (fresh_.a == 0 && spec.stroke) fresh_ = spec.stroke->at(time);
    if (trail_.fill) fresh_ = trail_.fill->at(time);
    old_ = trail_.end_fill ? trail_.end_fill->at(time) : fresh_;
    opacity_ = saturate(trail_.opacity.at(time));
  }

  /// It tapers over as much as there is of it, up to the age of its `oldest` mark.
  RibbonPoint operator()(const Mark& mark, const Mark& oldest) const {
    return {mark.place, width_ * (1 - trail_.taper * (mark.age / oldest.age)),
            mix(fresh_, old_, mark.age).faded(opacity_ * (1 - trail_.fade * mark.age))};
  }

 private:
  const TrailSpec& trail_;
  double width_;
  Colour fresh_;
  Colour old_;
  double opacity_;
};

std::vector<RibbonPoint> ribbon_along(Marks marks, const Look& look, double tolerance) {
  if (marks.size() < 2) return {};
  std::vector<RibbonPoint> points{look(marks.front(), marks.front())};
  for (std::size_t i = 0; i + 1 < marks.size();) {
    i = end_of_straight(marks, i, tolerance);
    if (length(marks[i].place - points.back().place) > tolerance) points.push_back(look(marks[i], marks.front()));
  }
  return points;
}

}  // namespace

Trail::Trail(ObjectId id, const Actor& actor)
    : id_(id),
      member_step_(divided_up(actor.member_count(), max_members)),
      members_(divided_up(actor.member_count(), member_step_)),
      ticks_per_record_(ticks_per_record(actor.current_spec().trail->length, members_)) {}

void Trail::advance(const StepContext& tick) {
  const Actor& actor = *tick.actors[index_of(id_)];
  const ObjectSpec& spec = actor.current_spec();
  Places places(members_);
  if (spec.exists_at(tick.time)) {
    for (std::size_t i = 0; i < members_; ++i) places[i] = actor.trail_origin(i * member_step_, tick.world);
  }
  now_ = {tick.time, std::make_shared<const Places>(std::move(places))};
  if (tick.world.tick() % ticks_per_record_ == 0) past_.push_back(now_);
  while (past_.size() > 1 && past_[1].time < tick.time - spec.trail->length) past_.pop_front();
}

void Trail::interpolate(const Trail& next, double share, double time) {
  Places places = *now_.places;
  for (std::size_t i = 0; i < members_; ++i) {
    if (const auto& later = (*next.now_.places)[i]; places[i] && later) places[i] = mix(*places[i], *later, share);
  }
  now_ = {time, std::make_shared<const Places>(std::move(places))};
}

void Trail::for_each_ribbon(const Actor& actor, double tolerance,
                            FunctionRef<void(std::span<const RibbonPoint>)> take) const {
  const ObjectSpec& spec = actor.current_spec();
  std::vector<Mark> marks;
  for (std::size_t member = 0; member < members_; ++member) {
    marks.clear();
    const auto add_mark = [&](const Record& record) {
      const double age = (now_.time - record.time) / spec.trail->length;
      const std::optional<Vec3>& place = (*record.places)[member];
      if (place && (marks.empty() || age < marks.back().age)) marks.push_back({*place, age});
    };
    std::ranges::for_each(past_, add_mark);
    add_mark(now_);
    if (marks.size() < 2) continue;

    const Look look(spec, actor.member_look(member * member_step_, now_.time), now_.time);
    for (std::size_t first = 0, end = 1; first < marks.size(); first = end++) {
      while (end < marks.size() && !jumps_to(marks, end)) ++end;
      const Marks stretch = from_setting_off(trimmed(std::span(marks).subspan(first, end - first)), tolerance);
      if (const auto points = ribbon_along(stretch, look, tolerance); points.size() > 1) take(points);
    }
  }
}

void Trail::draw(const Actor& actor, Canvas canvas) const {
  for_each_ribbon(actor, 0.1 / canvas.pixels_per_unit(),
                  [&](std::span<const RibbonPoint> points) { canvas.draw(flat_ribbon(points)); });
}

void Trail::draw_solid(const Actor& actor, Space& space) const {
  for_each_ribbon(actor, 0.05,
                  [&](std::span<const RibbonPoint> points) { space.add(solid_ribbon(points, space.scenery()), 0); });
}

}  // namespace wobble
