#include <fmt/core.h>

#include <cmath>

#include "assets/track.hpp"
#include "base/text.hpp"
#include "schema/animated_types.hpp"

namespace wobble::types {
namespace {

/// One way to write a position, known by a key that only it has.
struct Way {
  std::string_view key;
  Type<Route> type;
};

Type<double> period() {
  Type<double> type = time({});
  type.read = [read = type.read](const Node& node, Reader& reader) {
    const double seconds = read(node, reader);
    if (std::abs(seconds) < 1e-6) reader.refuse(node, "a time other than 0");
    return seconds;
  };
  return type;
}

Way path_way() {
  struct Path {
    std::vector<Vec3> points;
    double period = 1;
    bool closed = false;
    double phase = 0;
    std::optional<Repeat> repeat;
  };
  const auto fields =
      Fields<Path>("path", "A smooth curve through points, travelled at an even speed.")
          .require("path", &Path::points, list(vector(), 2), "The points.")
          .require("period", &Path::period, period(), "The time for the whole curve; negative to go backwards.")
          .add("closed", &Path::closed, boolean(), "Whether it runs on from the last point to the first.")
          .add("phase", &Path::phase, number(), "The share of the way at which it starts.")
          .add("repeat", &Path::repeat, repeat(), "After the period. A closed path loops and an open one mirrors.");
  return {"path", converted<Route>(fields.type(), [](const Path& path, const Node&, Reader& reader) {
            const double phase = path.phase - reader.context.nesting.delay / std::abs(path.period);
            return Route(PathRoute{Spline(path.points, path.closed), path.period, phase,
                                   path.repeat.value_or(path.closed ? Repeat::loop : Repeat::mirror)});
          })};
}

Way circle_way() {
  struct Circling {
    CircleRoute circle;
    double phase = 0;
  };
  const char* phase = "The share of a turn at which it starts.";
  const auto circle =
      Fields<CircleRoute>("circle", "Circles from the +x side, clockwise; in 3D it is level, and seen from above.")
          .add("center", &CircleRoute::centre, animated(vector()), "By default the canvas's centre, or the origin.")
          .require("radius", &CircleRoute::radius, animated(pixels()), "The distance from the centre.")
          .require("period", &CircleRoute::period, period(), "The time for one turn; negative to turn the other way.")
          .add("phase", &CircleRoute::phase, number(), phase)
          .finish([](CircleRoute& route, const Written& written) {
            if (!written.has("center")) route.centre = written.context().usual_position();
            route.level = !written.context().flat();
          });
  const auto fields = Fields<Circling>()
                          .require("circle", &Circling::circle, circle.type(), "Goes round.")
                          .add("phase", &Circling::phase, number(), phase);
  return {"circle", converted<Route>(fields.type(), [](Circling circling, const Node&, Reader& reader) {
            circling.circle.phase += circling.phase - reader.context.nesting.delay / circling.circle.period;
            return Route(std::move(circling.circle));
          })};
}

/// The canvas, or in 3D as much room above the floor.
Aabb whole_view(const Context& context) {
  const Vec3 size{1.0 * context.size.width, 1.0 * context.size.height};
  if (context.flat()) return {{}, size};
  return {{-size.y / 2, 0, -size.y / 2}, {size.y / 2, size.y / 2, size.y / 2}};
}

Way wander_way() {
  using Plan = WanderRoute::Plan;
  struct Wandering {
    Plan plan;
    std::optional<double> period;
  };
  const char* repeats = "After this time it repeats without a seam.";
  const auto plan =
      Fields<Plan>("wander", "Roams at random, at an even speed and in wide turns.")
          .add("area", &Plan::area, area(), "It never leaves this. By default the canvas, or in 3D a box on the floor.")
          .add("speed", &Plan::speed, number(Range::at_least(0), "px/s"), "Along its way.")
          .add("period", &Plan::period, time(Range::above(0)), repeats);
  const auto fields = Fields<Wandering>()
                          .require("wander", &Wandering::plan, plan.type(), "Roams.")
                          .add("period", &Wandering::period, time(Range::above(0)), repeats);
  return {"wander", converted<Route>(fields.type(), [](Wandering wandering, const Node& node, Reader& reader) {
            if (wandering.period) {
              Written(*node.find("wander"), reader).no_effect("period", "beside the 'period' outside 'wander'");
              wandering.plan.period = wandering.period;
            }
            if (wandering.plan.area.empty()) wandering.plan.area = whole_view(reader.context);
            reader.claim_parts(WanderRoute::tour_points, node.place);
            return Route(WanderRoute(wandering.plan, reader.context.random.fork("wander")));
          })};
}

struct Track {
  std::filesystem::path file;
  Repeat repeat = Repeat::hold;
  std::optional<char> decimal_mark;
};

/// All that replay one file share its keys, unless they are staggered.
Animated<Vec3> replayed(const Track& track, const Node& file, Reader& reader) {
  const TrackOptions options{reader.context.dimensions, reader.context.fps.to_double(), track.decimal_mark};
  const std::string purpose = fmt::format("track {} {} {} {}", options.dimensions, options.fps,
                                          track.decimal_mark.value_or(' '), static_cast<int>(track.repeat));
  struct Replay {
    Animated<Vec3> keys;
    bool moves;
  };
  const auto replay = reader.assets.parsed(track.file, purpose, [&](std::string_view bytes) {
    auto keys = parse_track(bytes, track.file.string(), options);
    const bool moves = keys.size() > 1;
    if (!moves) keys.push_back(keys.front());  // or it would pass for a starting point
    return Replay{Animated<Vec3>(std::move(keys), track.repeat), moves};
  });
  const auto recorded = replay->keys.keys();
  const double delay = reader.context.nesting.delay;
  if (replay->moves) reader.note_onset(file.place, recorded.front().time + delay, "this track starts");
  if (delay == 0) return replay->keys;

  reader.claim_parts(static_cast<double>(recorded.size()), file.place);
  std::vector<Animated<Vec3>::Key> keys(recorded.begin(), recorded.end());
  for (auto& key : keys) key.time += delay;
  return Animated<Vec3>(std::move(keys), track.repeat);
}

Way track_way() {
  const auto fields = Fields<Track>("track", "Replays a recorded pointer, in straight lines from row to row.")
                          .require("track", &Track::file, file(), "A CSV file of time, x and y, and in 3D z.")
                          .add("repeat", &Track::repeat, repeat(), "After the last row.")
                          .add("decimal", &Track::decimal_mark, choice<char>({{"point", '.'}, {"comma", ','}}),
                               "The file's decimal mark, if its numbers leave that in doubt.");
  return {"track", converted<Route>(fields.type(), [](const Track& track, const Node& node, Reader& reader) {
            return Route(replayed(track, *node.find("track"), reader));
          })};
}

Way follow_way() {
  const auto fields =
      Fields<FollowRoute>("follow", "Goes where another object goes.")
          .require("follow", &FollowRoute::leader, object_name(), "The leader.")
          .add("offset", &FollowRoute::offset, animated(vector()), "From the leader to the follower.")
          .add("lag", &FollowRoute::lag, time(), "How far behind it trails, smoothing the leader's jolts.");
  return {"follow", converted<Route>(fields.type(),
                                     [](FollowRoute route, const Node&, Reader&) { return Route(std::move(route)); })};
}

Way keys_way() {
  return {"keys", converted<Route>(animated(vector()),
                                   [](Animated<Vec3> keys, const Node&, Reader&) { return Route(std::move(keys)); })};
}

std::optional<Keyed> find_keyed(Route& route, KeyedPath path) {
  const auto is = [&](std::string_view keys) { return path.keys == keys; };
  if (auto* follow = route.as<FollowRoute>())
    return is("offset") ? std::optional(Keyed{&follow->offset}) : std::nullopt;
  if (auto* circle = route.as<CircleRoute>()) {
    if (is("circle.center")) return Keyed{&circle->centre};
    if (is("circle.radius")) return Keyed{&circle->radius, Range::at_least(0)};
  }
  if (!path.empty()) return std::nullopt;
  if (route.as<Animated<Vec3>>() == nullptr) {
    // With keys, since it is still animated.
    const Animated<Vec3>::Key now{path.time, route.at(path.time), {}};
    route = Route(Animated<Vec3>(std::vector{now, now}));
  }
  return Keyed{route.as<Animated<Vec3>>()};
}

Route read_position(const Node& node, Reader& reader, const std::vector<Way>& ways) {
  if (!node.is_map()) return ways.front().type.read(node, reader);
  std::vector<std::string_view> keys;
  for (const Way& way : ways) {
    if (node.find(way.key) != nullptr) return way.type.read(node, reader);
    keys.push_back(way.key);
  }
  for (std::size_t entry = 0; entry < node.entry_count(); ++entry) {
    const Node& key = node.key(entry);
    if (const auto near = nearest_word(key.text, keys)) {
      throw Diagnostic(key.place, fmt::format("unknown key {}; did you mean {}?", quote(key.text), quote(*near)));
    }
  }
  reader.refuse(node, fmt::format("a point such as {}, or a map with {}",
                                  reader.context.flat() ? "[100, 50]" : "[100, 50, 0]", one_of(keys)));
}

}  // namespace

Type<Route> position() {
  static const std::vector<Way> ways{keys_way(), path_way(), circle_way(), wander_way(), follow_way(), track_way()};
  static const FormPtr form = [] {
    std::vector<FormPtr> forms;
    forms.reserve(ways.size());
    for (const Way& way : ways) forms.push_back(way.type.form);
    return named(any_of(forms), "position",
                 "A point, or a way to move. A body with a moving position pushes others and is not pushed.");
  }();
  return {form, [](const Node& node, Reader& reader) { return read_position(node, reader, ways); }, {}, find_keyed};
}

}  // namespace wobble::types
