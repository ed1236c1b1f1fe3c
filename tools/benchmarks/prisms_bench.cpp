// Workload D: an arena of hexagonal prisms, beside Mesa's llvmpipe with four samples to a pixel.
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numbers>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "base/random.hpp"
#include "benchmarks/agg_race.hpp"
#include "draw/space/space.hpp"

namespace wobble::bench {
namespace {

constexpr int rings = 50;
constexpr double tile = 10;

struct Pillar {
  Vec3 foot;
  double height;
  Colour colour;

  Prism prism() const { return Prism::hexagonal(foot, tile, height); }
};

/// From near to far, which suits a depth buffer best.
std::vector<Pillar> make_arena() {
  Random random(1);
  std::vector<Pillar> pillars;
  for (int r = rings; r >= -rings; --r) {
    for (int q = std::max(-rings, -rings - r); q <= std::min(rings, rings - r); ++q) {
      const int ring = std::max({std::abs(q), std::abs(r), std::abs(q + r)});
      pillars.push_back({{tile * std::numbers::sqrt3 * (q + r / 2.0), 0, tile * 1.5 * r},
                         random.between(10, 30) + (ring == rings ? 40 : 0),
                         Colour::hsl(ring * 7, 0.6, 0.55)});
    }
  }
  return pillars;
}

/// Plain OpenGL casts no shadows, so the race has none.
Scenery make_scenery(double shadows) {
  return {.viewpoint = {{120, 1050, 1250}, {0, 0, 130}}, .size = {1920, 1080}, .light = {.shadows = shadows}};
}

void draw(const std::vector<Pillar>& pillars, const Scenery& scenery, double gloss, Canvas canvas) {
  Space space(scenery);
  for (const Pillar& pillar : pillars) space.add(pillar.prism(), {pillar.colour, gloss});
  canvas.draw(std::move(space));
}

/// What wobble's light does to a matte face.
Pixel shaded(const Colour& colour, Vec3 normal, const Scenery& scenery) {
  const Light& light = scenery.light;
  const Vec3 in_view = scenery.viewpoint.to_view().map_vector(normal);
  const double slant = std::max(dot(normal, normalized(light.sun_direction)), 0.0);
  const double sun = slant * (1.6 - 0.6 * slant);
  const double sky = 0.82 + 0.13 * normal.y - 0.05 * in_view.x - 0.11 * in_view.z;
  const auto level = [&](double Colour::* channel) {
    const double brightness =
        light.sun.*channel * light.sun_strength * sun + light.ambient.*channel * light.ambient_strength * sky;
    return static_cast<std::uint8_t>(std::lround(saturate(colour.*channel * brightness) * 255));
  };
  return {level(&Colour::r), level(&Colour::g), level(&Colour::b), 255};
}

/// llvmpipe at its best: the faces are lit and uploaded beforehand, indexed, flat-shaded and culled.
class MesaPainter {
 public:
  MesaPainter(const std::vector<Pillar>& pillars, const Scenery& scenery) {
    setenv("LP_NUM_THREADS", "0", 1);  // on the calling thread
    context_ = OSMesaCreateContextExt(OSMESA_RGBA, 0, 0, 0, nullptr);
    if (OSMesaMakeCurrent(context_, window_.data(), GL_UNSIGNED_BYTE, 1, 1) == GL_FALSE) {
      throw std::runtime_error("OSMesa did not start");
    }
    drawn_ = framebuffer(4);
    resolved_ = framebuffer(0);
    upload(pillars, scenery);
    aim(scenery);
    glViewport(0, 0, full_hd.width, full_hd.height);
    glClearColor(static_cast<float>(backdrop.r), static_cast<float>(backdrop.g), static_cast<float>(backdrop.b), 1);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);  // the picture is drawn top row first
    glShadeModel(GL_FLAT);
  }
  MesaPainter(const MesaPainter&) = delete;
  MesaPainter& operator=(const MesaPainter&) = delete;
  ~MesaPainter() { OSMesaDestroyContext(context_); }

  static bool is_llvmpipe() {
    return std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).starts_with("llvmpipe");
  }

  void paint() const {
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawElements(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
    const auto [width, height] = full_hd;
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glFinish();
  }

  Image image() const {
    Image image(full_hd);
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_);
    glReadPixels(0, 0, full_hd.width, full_hd.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels().data());
    return image;
  }

 private:
  static GLuint framebuffer(int samples) {
    GLuint frame = 0;
    glGenFramebuffers(1, &frame);
    glBindFramebuffer(GL_FRAMEBUFFER, frame);
    const auto attach = [&](GLenum format, GLenum attachment) {
      GLuint buffer = 0;
      glGenRenderbuffers(1, &buffer);
      glBindRenderbuffer(GL_RENDERBUFFER, buffer);
      glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, full_hd.width, full_hd.height);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    attach(GL_RGBA8, GL_COLOR_ATTACHMENT0);
    if (samples > 0) attach(GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    return frame;
  }

  template <class Item>
  static void buffer(GLenum target, const std::vector<Item>& items) {
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(target, name);
    glBufferData(target, items.size() * sizeof(Item), items.data(), GL_STATIC_DRAW);
  }

  /// Twelve vertices to a prism and no underside. A triangle takes its last vertex's colour, so those at the foot carry
  /// the sides' colours.
  void upload(const std::vector<Pillar>& pillars, const Scenery& scenery) {
    std::vector<float> places;
    std::vector<Pixel> colours;
    std::vector<GLuint> indices;
    for (const Pillar& pillar : pillars) {
      const Prism prism = pillar.prism();
      const auto foot = [first = static_cast<GLuint>(colours.size())](int corner) { return first + 2 * (corner % 6); };
      const auto top = [&](int corner) { return foot(corner) + 1; };
      for (int i = 1; i < 5; ++i) indices.insert(indices.end(), {top(0), top(i), top(i + 1)});
      for (int i = 0; i < 6; ++i) {
        const Vec2 corner = prism.outline[i];
        const Vec2 outwards = normalized(corner + prism.outline[(i + 1) % 6]);
        for (const double y : {0, 1}) {
          const Vec3 place = prism.placement * Vec3{corner.x, y, corner.y};
          for (int axis = 0; axis < 3; ++axis) places.push_back(static_cast<float>(place[axis]));
          colours.push_back(shaded(pillar.colour, y > 0 ? Vec3{0, 1, 0} : Vec3{outwards.x, 0, outwards.y}, scenery));
        }
        indices.insert(indices.end(), {foot(i + 1), top(i + 1), foot(i), top(i + 1), top(i), foot(i)});
      }
    }
    buffer(GL_ARRAY_BUFFER, places);
    glVertexPointer(3, GL_FLOAT, 0, nullptr);
    glEnableClientState(GL_VERTEX_ARRAY);
    buffer(GL_ARRAY_BUFFER, colours);
    glColorPointer(4, GL_UNSIGNED_BYTE, 0, nullptr);
    glEnableClientState(GL_COLOR_ARRAY);
    buffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    index_count_ = static_cast<GLsizei>(indices.size());
  }

  static void aim(const Scenery& scenery) {
    const Affine3 picture = scenery.viewpoint.to_picture(scenery.size);
    constexpr double near = 100;
    std::vector<double> matrix;
    for (const Vec3 column : {picture.x_axis, picture.y_axis, picture.z_axis, picture.origin}) {
      matrix.insert(matrix.end(), {column.x * 2 / scenery.size.x - column.z, column.y * 2 / scenery.size.y - column.z,
                                   column.z - (matrix.size() == 12 ? 2 * near : 0), column.z});
    }
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixd(matrix.data());
  }

  OSMesaContext context_ = nullptr;
  std::array<Pixel, 1> window_;
  GLuint drawn_ = 0;
  GLuint resolved_ = 0;
  GLsizei index_count_ = 0;
};

void measure(Report& report) {
  const std::vector<Pillar> pillars = make_arena();
  const Scenery scenery = make_scenery(0);
  const auto plain = [&](Canvas canvas) { draw(pillars, scenery, 0, canvas); };
  const MesaPainter mesa(pillars, scenery);
  WobblePainter wobble;
  double mesa_seconds = Aabb::endless;
  double one_thread = Aabb::endless;
  double two_threads = Aabb::endless;
  for (int round = 0; round < 5; ++round) {
    mesa_seconds = std::min(mesa_seconds, race(2, {[&] { mesa.paint(); }}).front());
    one_thread = std::min(one_thread, wobble.seconds_on(1, plain));
    two_threads = std::min(two_threads, wobble.seconds_on(2, plain));
  }
  const double difference = mean_difference(wobble.image(), mesa.image());
  report.figure("llvmpipe, 4 samples a pixel, one thread", mesa_seconds * 1e3, "ms");
  report.figure("wobble, 8 samples a pixel, one thread", one_thread * 1e3, "ms");
  report.figure("wobble, two threads", two_threads * 1e3, "ms");
  report.figure("mean difference between the pictures", difference, "levels");
  report.at_least("one thread against llvmpipe", mesa_seconds / one_thread, 6, "x");
  report.at_least("two threads against one", one_thread / two_threads, 1.7, "x");
  report.require("the peer is llvmpipe", MesaPainter::is_llvmpipe());
  report.require("both drew the same picture", difference < 1);

  Scenery dressed = make_scenery(1);
  dressed.floor = FloorLook{};
  report.figure("wobble with shadows, gloss and a floor, one thread",
                wobble.seconds_on(1, [&](Canvas canvas) { draw(pillars, dressed, 0.3, canvas); }) * 1e3, "ms");
}

}  // namespace
}  // namespace wobble::bench

int main() {
  return wobble::bench::run_benchmark("D: 7,651 hexagonal prisms at 1080p",
                                      [](auto& report) { wobble::bench::measure(report); });
}
