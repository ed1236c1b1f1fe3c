#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "kinds/kind.hpp"
#include "scene/rules/rule.hpp"
#include "scene/scenery_spec.hpp"
#include "scene/test_spec.hpp"
#include "scene/timing_spec.hpp"

namespace wobble {

struct Bounds {
  enum class Kind { usual, canvas, floor, none, area };

  Kind kind = Kind::usual;
  /// What bodies are kept in, whatever the kind. It is endless on its open sides.
  Aabb room = Aabb::everywhere();
};

struct WorldSpec {
  std::optional<Animated<Vec3>> gravity;
  Bounds bounds;
};

struct AudioSpec {
  std::filesystem::path file;
  Rational start;
  double volume = 1;
  /// Of the file's name.
  Place place;
};

struct SceneObject {
  const Kind* kind = nullptr;
  std::shared_ptr<const ObjectSpec> spec;
};

/// The parts of a scene besides its objects that rules can change.
struct Surroundings {
  Fill background = Colour::hex(0x10141c);
  WorldSpec world;
  CameraSpec camera;
  LightSpec light;
  PostSpec post;
};

class ObjectLibrary;

/// A scene that has been read and checked. It never changes.
struct Scene : Surroundings {
  static constexpr int format_version = 1;
  static constexpr int max_frames = 1'000'000;
  static constexpr double max_seconds = 365 * 24 * 3600;

  /// As messages call it.
  std::string name;
  /// Keeps every Place valid.
  std::shared_ptr<const Document> document;
  /// What it was read from: the YAML as `resolve_scene` makes it, and each file that it names.
  const Node* tree = nullptr;
  std::vector<std::filesystem::path> files;
  /// Those of them that are more than drawn or heard.
  std::set<std::filesystem::path> simulated_files;
  /// The scenes' files that it includes, at any depth.
  std::vector<std::filesystem::path> includes;
  Context context;
  /// Lines for standard error, about what is written and has no effect.
  std::vector<std::string> warnings;

  Rational duration{3};
  Rational warmup;
  TimeScale time_scale;
  std::optional<MotionBlurSpec> motion_blur;
  std::vector<AudioSpec> audio;
  FloorSpec floor;
  std::vector<Counter> counters;
  std::vector<Rule> rules;
  GoldenSpec golden;
  std::vector<ExpectSpec> expect;

  /// In the order of drawing. A group comes before its members.
  std::vector<SceneObject> objects;
  std::map<std::string, ObjectId> ids_by_name;
  /// Leaders before their followers, groups before their members, and joints last.
  std::vector<ObjectId> stepping_order;
  /// Balls, joints, tiles and gel points, as the limit counts them.
  std::size_t parts = 0;
  /// For the rules that start and spawn objects, if there are any.
  std::shared_ptr<const ObjectLibrary> library;
  /// Whether a text or a rule has an expression that is worked out while the scene runs.
  bool has_live_values = false;

  const ObjectSpec& spec(ObjectId id) const { return *objects[index_of(id)].spec; }

  /// Whether what it shows may jump at times that its keys do not tell.
  bool reacts() const { return has_live_values || !rules.empty(); }
  /// Its sound, if that is one file as it is, which needs no mixing; or else null.
  const AudioSpec* lone_track() const;
  bool needs_mixing() const;

  /// Throws InputError if there are more than `max_frames`.
  int frame_count(Rational fps) const;
  /// A negative clip time lies in the warm-up, or at its start.
  Rational simulated_time(Rational clip_time) const {
    return std::max(warmup + time_scale.elapsed(clip_time), Rational());
  }
  /// The first at which the simulation has got this far.
  double clip_time(double simulated) const { return time_scale.reaches(simulated - warmup.to_double()); }
};

/// A `--set PATH=VALUE`, a flag that is short for one, or a variable's text.
struct Override {
  /// From `--var` or a table's cell. It is never read as YAML or as an expression.
  struct Variable {
    std::string name;
    std::string text;
    /// In place of `text` where a number is declared. A table may spell numbers in its own way.
    std::string as_number;
    /// What it is relative to, if it names a file.
    std::filesystem::path folder;
  };

  /// As it was typed, or where it stands, for messages.
  std::string flag;
  std::string assignment;
  /// In place of `assignment`.
  std::optional<Variable> variable;
};

/// The text of a file, or of standard input for "-". Throws InputError.
Source load_scene_text(const std::string& path);

/// Throws a SceneError with every mistake, or another InputError. Scenes that are read with copies of one `assets` load
/// each file once.
Scene read_scene(Source source, const std::vector<Override>& overrides = {}, const Assets& assets = {});

/// Both in one.
Scene load_scene(const std::string& path, const std::vector<Override>& overrides = {});

/// The variables that a scene declares, whatever else is wrong with it. Throws as `read_scene` does if it is not YAML.
std::vector<std::string> variables_of(Source source, const std::vector<Override>& overrides);

/// What a scene may hold.
const Form& scene_form();

}  // namespace wobble
