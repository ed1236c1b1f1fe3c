// The artwork is drawn in units of which a tank is 24 tall. A longer tank gets more wheels.
#include "kinds/tank/draw_tank.hpp"

#include <algorithm>
#include <cmath>

#include "kinds/explosion/burst.hpp"

namespace wobble {
namespace {

constexpr double height = 24;
constexpr Vec2 turret_pivot{0, -7.8};
constexpr double barrel = 25;

/// Of the middle of the track, where it goes round a wheel.
constexpr double bend = 3.5;
constexpr double track_width = 1.7;
constexpr double road_level = height / 2 - bend - track_width / 2;
constexpr double sprocket_level = 3.2;

constexpr Colour rubber = Colour::hex(0x23252d);
constexpr Colour steel = Colour::hex(0x9aa2b1);

/// Light from above, on something between these heights.
Gradient shading(double top, double bottom) {
  return {Gradient::Shape::linear,
          {{0, colours::white.faded(0.38)},
           {0.4, colours::white.faded(0)},
           {0.55, colours::black.faded(0)},
           {1, colours::black.faded(0.3)}},
          {{0, bottom - top}, {1, 0}, {0, top}}};
}

class Painter {
 public:
  Painter(const TankSpec& spec, double time, double half_length)
      : half_(half_length),
        colour_(spec.fill.colour(time)),
        paint_(spec.fill.paint(time, {}, {2 * half_length, height})),
        ink_(spec.stroke ? spec.stroke->at(time) : colour_.darker(0.72)),
        pen_(spec.stroke ? spec.stroke_width.at(time) * height / spec.size.y : 0.9) {}

  void draw_barrel(double idle, Canvas canvas) const {
    const double recoil = idle < 0.45 ? 6 * std::min(idle / 0.03, square(1 - idle / 0.45)) : 0;
    const double tip = barrel - recoil;
    const auto tube = [&](double from, double to, double width, const Paint& paint) {
      plate(Path::rectangle({(from + to) / 2, 0}, {to - from, width}, 0.6), paint, -width / 2, width / 2, canvas);
    };
    tube(0, tip - 1, 2.7, colour_.darker(0.15));
    tube(tip - 4, tip, 4, colour_.darker(0.4));
    tube(0, 12, 4.2, colour_.darker(0.25));
  }

  void draw_turret(Canvas canvas) const {
    plate(Path::rectangle({0, -11}, {7, 2.2}, 1), colour_.darker(0.3), -12, -10, canvas);
    Path dome;
    dome.move_to({-10.5, -3})
        .cubic_to({-10.5, -9}, {-8.5, -10.8}, {-4, -10.8})
        .line_to({4, -10.8})
        .cubic_to({8.5, -10.8}, {10.5, -9}, {10.5, -3})
        .close();
    plate(dome, paint_, -10.8, -3, canvas);
    canvas.fill(Ellipse::circle({0, -7.3}, 2), Colour::hex(0xfff6e0, colour_.a));
    canvas.fill(Ellipse::circle({0, -7.3}, 1), colour_.darker(0.35));
  }

  void draw_hull(Canvas canvas) const {
    const double end = half_ - 0.5;
    Path hull;
    hull.move_to({-end, 1.6})
        .quad_to({-end, -1}, {2.5 - end, -2.2})
        .line_to({7 - end, -4.2})
        .line_to({end - 7, -4.2})
        .line_to({end - 2.5, -2.2})
        .quad_to({end, -1}, {end, 1.6})
        .line_to({end - 3, 0.4})
        .line_to({end - 7, 2.2})
        .line_to({7 - end, 2.2})
        .line_to({3 - end, 0.4})
        .close();
    plate(hull, paint_, -4.2, 2.6, canvas);
    const int rivets = static_cast<int>(half_ / 4);
    for (int i = 0; i <= rivets; ++i) {
      canvas.fill(Ellipse::circle({mix(9 - end, end - 9, 1.0 * i / rivets), -0.3}, 0.55), ink_.faded(0.6));
    }
  }

  void draw_tracks(double travelled, Canvas canvas) const {
    const double sprocket = half_ - bend - track_width / 2;
    const double road = half_ - 10.5;
    const std::vector<Vec2> belt = belt_round(
        {{{-sprocket, sprocket_level}, {sprocket, sprocket_level}, {road, road_level}, {-road, road_level}}});
    const Path loop = Path::polygon(belt);
    canvas.fill(loop, Colour::hex(0x3a3e4a));

    const Vec2 turn = direction(Angle::from_radians(travelled / bend));
    const int gaps = std::max(static_cast<int>(2 * road / 6.2), 1);
    for (int i = 0; i <= gaps; ++i) draw_wheel({mix(-road, road, 1.0 * i / gaps), road_level}, turn, canvas);
    for (const double x : {-sprocket, sprocket}) draw_wheel({x, sprocket_level}, turn, canvas);

    canvas.stroke(loop, {.width = track_width}, rubber);
    canvas.stroke(links_along(belt, travelled), {.width = 0.9, .cap = Stroke::Cap::butt}, steel.darker(0.2));
  }

 private:
  void plate(const Path& outline, const Paint& paint, double top, double bottom, Canvas canvas) const {
    canvas.fill(outline, paint);
    canvas.fill(outline, shading(top, bottom));
    canvas.stroke(outline, {.width = pen_}, ink_);
  }

  void draw_wheel(Vec2 centre, Vec2 turn, Canvas canvas) const {
    canvas.fill(Ellipse::circle(centre, 3), rubber);
    canvas.fill(Ellipse::circle(centre, 2.45), steel);
    for (const double bearing : {0, 120, 240}) {
      canvas.fill(Ellipse::circle(centre + rotated(direction({bearing}), turn) * 1.55, 0.55), rubber);
    }
    canvas.fill(Ellipse::circle(centre, 0.75), colour_.darker(0.2));
  }

  /// Clockwise round four wheels.
  static std::vector<Vec2> belt_round(const std::array<Vec2, 4>& wheels) {
    constexpr int steps = 8;
    std::vector<Vec2> belt;
    for (std::size_t i = 0; i < 4; ++i) {
      const Vec2 in = normalized(wheels[i] - wheels[(i + 3) % 4]);
      const Vec2 out = normalized(wheels[(i + 1) % 4] - wheels[i]);
      const Angle turn = arc_cosine(dot(in, out));
      for (int step = 0; step <= steps; ++step) {
        belt.push_back(wheels[i] - rotated(perpendicular(in), direction(turn * step / steps)) * bend);
      }
    }
    return belt;
  }

  /// A whole number of them, so that the belt has no seam. They are wide apart, or they would seem to run backwards.
  static Path links_along(const std::vector<Vec2>& belt, double travelled) {
    const auto run = [&](std::size_t i) { return belt[(i + 1) % belt.size()] - belt[i]; };
    double whole = 0;
    for (std::size_t i = 0; i < belt.size(); ++i) whole += length(run(i));
    const double pitch = whole / std::round(whole / 5.5);

    Path links;
    double ahead = travelled - pitch * std::floor(travelled / pitch);
    for (std::size_t i = 0; i < belt.size(); ahead -= length(run(i++))) {
      const Vec2 along = normalized(run(i));
      for (; ahead < length(run(i)); ahead += pitch) {
        links.move_to(belt[i] + along * (ahead - 1.3)).line_to(belt[i] + along * (ahead + 1.3));
      }
    }
    return links;
  }

  double half_;
  Colour colour_;
  Paint paint_;
  Colour ink_;
  double pen_;
};

/// At the origin, pointing along +x.
void draw_muzzle_flash(double idle, Canvas canvas) {
  if (const double left = 1 - idle / 0.5; left > 0) {
    canvas.group(0.75 * left, [&](Canvas smoke) {
      const double spread = 1 - square(left) * left;
      for (const Vec2 way : {Vec2{15, 0}, Vec2{8, -4}, Vec2{7, 4.5}}) {
        smoke.fill(Ellipse::circle(way * spread, 5.5 * spread), Colour::hex(0xe9e6e8));
      }
    });
  }
  const double left = 1 - square(idle / 0.11);
  if (left <= 0) return;
  constexpr std::array<Vec2, 8> flame{{{-1, 0}, {3, -8}, {6, -3.5}, {11, -5}, {22, 0}, {11, 5}, {6, 3.5}, {3, 8}}};
  canvas.transformed(Affine::scaling(left)).fill(Path::polygon(flame), Burst::usual_fire);
  canvas.transformed(Affine::scaling(0.62 * left)).fill(Path::polygon(flame), Colour::hex(0xfff3b0));
}

}  // namespace

Vec2 barrel_pivot(Vec2 size) { return turret_pivot * (size.y / height); }
double barrel_length(Vec2 size) { return barrel * size.y / height; }

void draw_tank(const TankSpec& spec, double time, const Gun& gun, double travelled, Canvas canvas) {
  // Beyond these proportions the artwork is stretched.
  const double unit = spec.size.y / height;
  const double half_length = std::clamp(spec.size.x / 2 / unit, 17.0, 200.0);
  const Painter painter(spec, time, half_length);
  const Canvas body = canvas.transformed(Affine::scaling(spec.size.x / 2 / half_length, unit));
  const Canvas along_barrel =
      canvas.transformed(Affine::scaling(unit) * Affine::translation(turret_pivot) * Affine::rotation(gun.angle));

  // Its lit side stays on top.
  painter.draw_barrel(gun.idle, along_barrel.transformed(Affine::scaling(1, cos(gun.angle) < 0 ? -1 : 1)));
  painter.draw_turret(body);
  painter.draw_tracks(travelled / unit, body);
  painter.draw_hull(body);
  draw_muzzle_flash(gun.idle, along_barrel.transformed(Affine::translation({barrel, 0})));
}

void draw_shell(Canvas canvas) {
  Path shell;
  shell.move_to({-2, -1}).line_to({-0.2, -1}).quad_to({1.1, -0.9}, {1.8, 0}).quad_to({1.1, 0.9}, {-0.2, 1});
  canvas.fill(shell.line_to({-2, 1}).close(), Colour::hex(0x2c2f3a));
  canvas.fill(Path::rectangle({-1.2, 0}, {0.7, 2}), Colour::hex(0xffc247));
}

}  // namespace wobble
