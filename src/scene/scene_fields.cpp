#include "scene/scene_fields.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "scene/objects.hpp"
#include "scene/rules/rule_fields.hpp"

namespace wobble {
namespace {

using namespace types;

/// The most seconds that a warm-up or a sped-up clip may ask for. More is a slip that would never finish.
constexpr int longest_simulation = 24 * 3600;

/// The keys that say how the others are read.
struct Header : Context {
  int version = Scene::format_version;
  std::int64_t seed = 0;
};

Type<int> version_type() {
  Type<int> type = integer({1, Scene::format_version});
  type.read = [read = type.read](const Node& node, Reader& reader) {
    if (parse_number(node.text).value_or(0) <= Scene::format_version) return read(node, reader);
    // Its other keys would only add confusing messages.
    Diagnostics only;
    only.add(node.place, fmt::format("this scene is of version {}, and this wobble reads up to version {}; install a "
                                     "newer wobble",
                                     node.text, Scene::format_version));
    only.throw_if_any();
    return 0;
  };
  return type;
}

Type<Size> size_type() {
  const auto sides = list(integer({1, Size::max_side}), 2, 2);
  Form form = *sides.form;
  form.summary = fmt::format("[width, height] up to {}", Size::max_side);
  return {make_form(form),
          [sides](const Node& node, Reader& reader) {
            if (!node.is_list()) reader.refuse(node, "[width, height], such as [1280, 720]");
            const std::vector<int> read = sides.read(node, reader);
            return read.size() == 2 ? Size{read[0], read[1]} : Context{}.size;
          },
          [](Size size) { return fmt::format("[{}, {}]", size.width, size.height); }};
}

Type<std::int64_t> seed_type() {
  return {make_form({.kind = Form::Kind::integer, .summary = "whole number", .range = {-0x1p63, 0x1p63}}),
          [](const Node& node, Reader& reader) {
            const auto seed = parse_integer(node.text);
            if (!seed) reader.refuse(node, "a whole number of up to 18 digits");
            return *seed;
          },
          [](std::int64_t seed) { return std::to_string(seed); }};
}

Type<Rational> tempo_type() {
  return converted<Rational>(number({1, 10'000}), [](double bpm, const Node& node, Reader&) {
    return Rational::parse(node.text).value_or(static_cast<int>(bpm));
  });
}

const Type<Header>& header_type() {
  static const Type<Header> type =
      Fields<Header>()
          .add("version", &Header::version, version_type(),
               "Of the scene format. Without it, a scene is of version 1 for ever.")
          .add("dimensions", &Header::dimensions, integer({2, 3}),
               "2D has its origin at the top left and y down; 3D is right-handed with y up.")
          .add("size", &Header::size, size_type(), "The canvas. All lengths are pixels at this size.")
          .add("fps", &Header::fps, frame_rate(), "Frames a second. 23.976, 29.97 and 59.94 mean the NTSC fractions.")
          .add("bpm", &Header::bpm, tempo_type(), "Beats a minute, which allows times such as `2b`.")
          .add("seed", &Header::seed, seed_type(), "With an object's name, it decides all that is random about it.")
          .type();
  return type;
}

Type<Bounds> bounds_type() {
  using enum Bounds::Kind;
  const auto word = choice<Bounds::Kind>({{"canvas", canvas}, {"floor", floor}, {"none", none}});
  return {any_of({word.form, types::area().form}), [word](const Node& node, Reader& reader) {
            if (node.is_list()) return Bounds{area, types::area().read(node, reader)};
            const Bounds::Kind kind = word.read(node, reader);
            if (kind == canvas && !reader.context.flat()) reader.refuse(node, "floor, none or an area in 3D");
            return Bounds{kind};
          }};
}

void complete_world(WorldSpec& world, const Context& context) {
  if (!world.gravity) world.gravity = Vec3{0, context.flat() ? 980.0 : -980.0};
  auto& [kind, room] = world.bounds;
  if (kind == Bounds::Kind::usual) kind = context.flat() ? Bounds::Kind::canvas : Bounds::Kind::floor;
  if (kind == Bounds::Kind::canvas) room = Aabb::between({}, context.centre() * 2);
  if (kind == Bounds::Kind::floor && context.flat()) room.max.y = context.size.height;
  if (kind == Bounds::Kind::floor && !context.flat()) room.min.y = 0;
}

Type<WorldSpec> world_type() {
  return Fields<WorldSpec>("world", "What acts on every body.")
      .add("gravity", &WorldSpec::gravity, animated(vector("px/s²")), "By default 980 downwards.")
      .add(
          "bounds", &WorldSpec::bounds, bounds_type(),
          "By default `canvas` in 2D and `floor`, the plane y = 0, in 3D. A body that starts outside enters freely and "
          "is then kept in.")
      .type();
}

Type<AudioSpec> audio_type() {
  const auto full =
      Fields<AudioSpec>("audio", "A sound for the clip formats that hold one. It is cut or padded to fit.")
          .require("file", &AudioSpec::file, file(), "A local sound file, in any format that libav reads.")
          .add("start", &AudioSpec::start, exact_time({}),
               "When in the clip it begins. If negative, that much of the sound is skipped.")
          .add("volume", &AudioSpec::volume, number(SoundAction::volumes), "Times its amplitude.")
          .finish([](AudioSpec& audio, const Written& written) {
            audio.place = written.node().find("file")->place;
            written.reader().note_onset(written.place("start"), audio.start.to_double(), "this sound starts");
          })
          .type();
  return {any_of({full.form, file().form}), [full](const Node& node, Reader& reader) {
            return node.is_scalar() ? AudioSpec{.file = file().read(node, reader), .place = node.place}
                                    : full.read(node, reader);
          }};
}

const Type<Scene>& scene_type() {
  static const Type<Scene> type = [] {
    Fields<Scene> fields(
        "",
        "Every key of a scene. `wobble schema --markdown` writes this page from the tables that scenes are read by.");
    for (const Form::Field& field : header_type().form->fields) fields.mention(field);
    return fields
        .add("duration", &Scene::duration, exact_time({0, Scene::max_seconds, true}),
             "There are duration x fps frames, rounded up.")
        .add("warmup", &Scene::warmup, exact_time({0, longest_simulation}),
             "Simulated before frame 0. Times inside `objects`, `rules` and `world` count from its start.")
        .add("time_scale", &Scene::time_scale, time_scale_type(),
             "Simulated seconds in a second of the clip: below 1 is slow motion, and 0 freezes. Keys are in clip time.")
        .add("audio", &Scene::audio, one_or_more(audio_type()),
             "The clip's sound, or several tracks, which are mixed with what rules play.")
        .add("background", &Scene::background, fill(), "Fixed to the screen. It may be `transparent`.")
        .mention(
            {"vars", make_form({.summary = "map"}),
             "Values by name. `$name` stands for a whole value, `$(…)` for an [expression](language.md#expressions) "
             "and `$$` for a dollar. Also a home for anchors."})
        .mention(
            {"include", one_or_more(file()).form,
             "Other scenes' files, which this one is merged over. Their `objects`, `rules` and `expect` come first."})
        .add("world", &Scene::world, world_type(), "Gravity and bounds.")
        .add("camera", &Scene::camera, camera_type(), "By default it shows the canvas, or in 3D all the objects.")
        .add("motion_blur", &Scene::motion_blur, motion_blur_type(), "Smears what moves, as a film camera does.")
        .add("light", &Scene::light, light_type(), "In 3D: the sun and the sky.")
        .add("floor", &Scene::floor, floor_type(), "In 3D: how the plane y = 0 looks, or `none` to hide it.")
        .add("post", &Scene::post, post_type(), "Bloom, a vignette and grain.")
        .add("objects", &Scene::objects, objects_type(), "Drawn in this order.")
        .mention({"counters", counters_type().form,
                  "Numbers by name, as they are at first. [Rules](rules.md) change them, and a text can show them."})
        .add("rules", &Scene::rules, rules_type(), "What the scene does when something happens.")
        .add("golden", &Scene::golden, golden_type(), "The pictures that `wobble test` compares.")
        .add("expect", &Scene::expect, expect_type(), "Claims about the motion, which `wobble test` checks.")
        // The values of the variables, and what is included, stand wherever they are used.
        .cosmetic({"duration", "warmup", "time_scale", "audio", "background", "vars", "include", "camera",
                   "motion_blur", "light", "floor", "post", "golden", "expect"})
        .type();
  }();
  return type;
}

/// Reads those of the scene's keys that `type` has, ahead of the others.
template <class Record>
Record read_ahead(const Type<Record>& type, const Node& root, Reader& reader) {
  Node part{.place = root.place, .kind = Node::Kind::map};
  for (const Form::Field& field : type.form->fields) {
    const std::size_t entry = root.entry_of(field.key);
    if (entry < root.entry_count()) part.children.insert(part.children.end(), {&root.key(entry), &root.value(entry)});
  }
  return type.read(part, reader);
}

std::vector<Counter> read_counters(const Node& root, Reader& reader) {
  struct Declared {
    std::vector<Counter> counters;
  };
  static const Type<Declared> type =
      Fields<Declared>().add("counters", &Declared::counters, counters_type(), "").type();
  return read_ahead(type, root, reader).counters;
}

}  // namespace

const Type<Surroundings>& surroundings_type() {
  static const Type<Surroundings> type = Fields<Surroundings>()
                                             .add("background", &Surroundings::background, fill(), "")
                                             .add("world", &Surroundings::world, world_type(), "")
                                             .add("camera", &Surroundings::camera, camera_type(), "")
                                             .add("light", &Surroundings::light, light_type(), "")
                                             .add("post", &Surroundings::post, post_type(), "")
                                             .type();
  return type;
}

const Form& scene_form() { return *scene_type().form; }

Scene read_scene_fields(const Node& root, Reader& reader) {
  const Header header = read_ahead(header_type(), root, reader);
  reader.context = static_cast<const Context&>(header);
  reader.context.random = Random(header.seed);
  const Node* const model = root.find("light") != nullptr ? root.find("light")->find("model") : nullptr;
  reader.context.is_studio = !header.flat() && model != nullptr && is_word(*model, "studio");

  std::vector<Counter> counters = read_counters(root, reader);
  for (const Counter& counter : counters) reader.counters.push_back(counter.name);

  Scene scene = scene_type().read(root, reader);
  scene.counters = std::move(counters);
  scene.tree = &root;
  scene.files = reader.files;
  scene.simulated_files = reader.simulated_files;
  scene.context = reader.context;
  complete_world(scene.world, scene.context);
  link_objects(scene, reader.diagnostics);

  const Written written(root, reader);
  if (const Node* vars = root.find("vars"); vars != nullptr && (vars->is_list() || vars->is_scalar())) {
    written.complain("vars", "'vars' must be a map of names and values, such as {wind: 120}");
  }
  if (const Rational span = scene.time_scale.elapsed(scene.duration);
      span > std::max(scene.duration, Rational(longest_simulation))) {
    written.complain("time_scale", fmt::format("the clip would cover {:.0f} simulated seconds, and the limit is {}, a "
                                               "day; lower 'time_scale' or shorten 'duration'",
                                               span.to_double(), longest_simulation));
  }
  reader.diagnostics.attempt(written.place("duration"), [&] { scene.frame_count(scene.context.fps); });
  return scene;
}

}  // namespace wobble
