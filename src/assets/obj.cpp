// Not by tinyobjloader, whose numbers are not correctly rounded and depend on libm, so that state hashes would too.
#include "assets/obj.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <string>

#include "assets/mesh_interior.hpp"
#include "assets/mesh_repair.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble {
namespace {

using Words = std::span<const std::string_view>;

/// Statements that say nothing about the shape of the faces.
bool is_ignored(std::string_view keyword) {
  static const std::vector<std::string_view> known =
      split("vt vn vp o g s mg l p usemtl mtllib usemap maplib lod bevel c_interp d_interp shadow_obj trace_obj", " ");
  return std::ranges::find(known, keyword) != known.end();
}

class ObjReader {
 public:
  explicit ObjReader(std::string_view name) : name_(name) {}

  SurfaceMesh read(std::string_view text) {
    std::vector<std::string_view> words;
    std::size_t number = 0;
    for (std::string_view line : split(text, "\n")) {
      ++number;
      if (words.empty()) line_ = number;
      line = trim(line.substr(0, line.find('#')));
      const bool goes_on = line.ends_with('\\');
      std::ranges::copy_if(split(line.substr(0, line.size() - (goes_on ? 1 : 0)), " \t"), std::back_inserter(words),
                           [](std::string_view word) { return !word.empty(); });
      if (goes_on || words.empty()) continue;
      statement(words);
      words.clear();
    }
    if (!words.empty()) statement(words);
    return solid();
  }

 private:
  struct Face {
    std::size_t line = 0;
    /// From 1. A face may come before its points, so they are checked at the end.
    std::vector<std::int64_t> corners;
  };

  [[noreturn]] void refuse(std::string_view problem) const {
    throw InputError(fmt::format("{}:{}: {}", name_, line_, problem));
  }

  void statement(Words words) {
    const std::string keyword = lower_case(words.front());
    if (keyword == "v") {
      point(words.subspan(1));
    } else if (keyword == "f") {
      face(words.subspan(1));
    } else if (keyword == "cstype" || keyword == "curv" || keyword == "surf") {
      refuse("curved surfaces cannot be read; export the model as polygons");
    } else if (!is_ignored(keyword)) {
      refuse(fmt::format("{} starts no line of an OBJ file; export the model as Wavefront OBJ", quote(words.front())));
    }
  }

  /// A weight or a colour may follow the coordinates.
  void point(Words words) {
    if (words.size() < 3) refuse("a point needs three numbers, as in 'v 0 1.5 2'");
    Vec3& point = points_.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      // Blanks separate the numbers, so a comma can only be an exporter's decimal mark.
      std::string written(words[axis]);
      std::ranges::replace(written, ',', '.');
      const std::optional<double> value = parse_number(written);
      if (!value || std::abs(*value) > 1e9) {
        refuse(fmt::format("a coordinate must be a number within a billion of 0, not {}", quote(words[axis])));
      }
      point[axis] = *value;
    }
  }

  void face(Words words) {
    if (words.size() < 3 || words.size() > max_face_corners) {
      refuse(fmt::format("a face needs 3 to {} corners, as in 'f 1 2 3', and this has {}", max_face_corners,
                         words.size()));
    }
    Face& face = faces_.emplace_back(Face{.line = line_});
    for (const std::string_view word : words) {
      const std::optional<std::int64_t> index = parse_integer(word.substr(0, word.find('/')));
      if (!index || *index == 0) refuse(fmt::format("a corner is a point's number, from 1, not {}", quote(word)));
      if (*index < -std::ssize(points_)) {
        refuse(fmt::format("corner {} counts back past the first point", quote(word)));
      }
      face.corners.push_back(*index > 0 ? *index : std::ssize(points_) + 1 + *index);
    }
  }

  SurfaceMesh solid() {
    if (faces_.empty()) throw InputError(fmt::format("{}: there are no faces; export the model with them", name_));
    const std::vector<std::uint32_t> welded = weld(points_);
    SurfaceMesh mesh{.points = points_};
    std::vector<std::uint32_t> corners;
    for (const Face& face : faces_) {
      line_ = face.line;
      corners.clear();
      for (const std::int64_t corner : face.corners) {
        if (corner > std::ssize(points_)) {
          refuse(fmt::format("there is no point {}; the file has {}", corner, counted(std::ssize(points_), "point")));
        }
        corners.push_back(welded[corner - 1]);
      }
      add_face(mesh, corners);
    }
    if (has_loose_edge(mesh)) drop_repeated_triangles(mesh);
    drop_unused_points(mesh);
    if (!(turn_outwards(mesh) > 0)) throw InputError(fmt::format("{}: the faces enclose no volume", name_));
    mesh.is_watertight = is_closed(mesh) && !has_overlapping_shells(mesh);
    return mesh;
  }

  std::string_view name_;
  std::size_t line_ = 0;
  std::vector<Vec3> points_;
  std::vector<Face> faces_;
};

}  // namespace

SurfaceMesh parse_obj(std::string_view bytes, std::string_view name) {
  return ObjReader(name).read(decode_text(bytes));
}

}  // namespace wobble
