#include <fmt/format.h>

#include <algorithm>

#include "assets/font/shaped_text.hpp"
#include "draw/region/region.hpp"
#include "kinds/common/font_type.hpp"
#include "kinds/common/live_value.hpp"
#include "kinds/common/mover.hpp"
#include "kinds/kind.hpp"

namespace wobble {
namespace {

using Align = TextLayout::Align;

struct TextSpec : ObjectSpec {
  TextSpec() { fill = colours::white; }

  LiveValue text;
  Fonts fonts;
  Animated<double> font_size{64};
  Align align = Align::centre;
  Animated<double> line_spacing{1.2};
  Animated<double> letter_spacing{0};
  std::optional<Animated<double>> max_width;
  TextFit fit = TextFit::wrap;
  /// It has a value once it has been read.
  std::optional<bool> even_digits;

  /// Of a text that is not live.
  std::shared_ptr<const ShapedText> shaped;
  /// It is written without a fill.
  bool hollow = false;

  bool wraps() const { return max_width && fit == TextFit::wrap; }
  ShapedText shape(std::string_view words) const {
    const bool spaced = !letter_spacing.constant() || letter_spacing.at(0) != 0;
    return {words, fonts, {.ligatures = !spaced, .even_digits = *even_digits, .digit_cells = *even_digits}};
  }
  Path outline_at(double time, const ShapedText& line) const {
    // An easing may overshoot.
    TextLayout layout{std::max(font_size.at(time), 0.0), align, line_spacing.at(time), letter_spacing.at(time)};
    if (max_width && fit == TextFit::shrink) layout = line.shrunk(std::max(max_width->at(time), 0.0), layout);
    if (layout.size == 0) return {};
    return wraps() ? line.wrapped(max_width->at(time), layout).outline(layout) : line.outline(layout);
  }
};

/// The scene as a text sees it: one that was spawned in a group names that copy's objects.
class OwnCopy final : public LiveSource {
 public:
  OwnCopy(const LiveSource& scene, const IdsByName& ids) : scene_(scene), ids_(ids) {}

  Value value_of(const LiveName& written) const override {
    LiveName name = written;
    name.object = ids_.own(name.object);
    return scene_.value_of(name);
  }

 private:
  const LiveSource& scene_;
  const IdsByName& ids_;
};

/// Without the contours inside a letter, which variable fonts and joined scripts have. Most texts have none, and keep
/// their curves.
Path outer_outline(const Path& letters, double tolerance) {
  const std::vector<Contour> contours = contours_of(letters, tolerance);
  const Region merged(contours);
  const bool is_same = merged.contours().size() == contours.size() &&
                       perimeter_of(contours) - perimeter_of(merged.contours()) < 10 * tolerance;
  return is_same ? letters : path_of(merged.contours());
}

class Text : public Stateful<Text> {
 public:
  Text(const TextSpec& spec, const Spawn& spawn)
      : spec_(&spec), mover_(spec.position, spawn), ids_(spawn.ids_by_name) {}

  void bind(const ObjectSpec& spec) override {
    spec_ = &static_cast<const TextSpec&>(spec);
    mover_.bind(spec.position, spec);
  }

  void revise(const StepContext& tick) override { mover_.advance(tick); }

  void check(const FrameContext& frame) const override {
    if (spec_->text.is_constant()) return;
    try {
      spec_->text.for_each_name([&](const LiveName& name) { frame.live->value_of(name); });
    } catch (const InputError& error) {
      throw Diagnostic(spec_->text.place(), error.what());
    }
    if (spec_->exists_at(frame.time)) live_words(frame);
  }

  void advance(const StepContext& tick) override { mover_.advance(tick); }
  double idle_until(double time) const override { return mover_.is_still() ? Aabb::endless : time; }
  Whereabouts whereabouts(const World& /*world*/) const override { return mover_.whereabouts(); }

  void interpolate(const Actor& next, double share, double time, WorldState& world) override {
    mover_.interpolate(static_cast<const Text&>(next).mover_, share, time, world);
  }

  Readings read(const FrameContext& /*frame*/) const override { return {{"position", position()}}; }

  void draw(const FrameContext& frame, Canvas canvas) const override { draw_at(position().xy(), frame, canvas); }

  bool shows_in_front(const Context& context) const override { return !context.flat(); }

  void draw_in_front(const FrameContext& frame, Canvas canvas, const Affine3& to_canvas) const override {
    if (spec_->is_caption) return draw(frame, canvas);
    if (const Vec3 seen = to_canvas * position(); seen.z > 1e-3) draw_at(seen.xy() / seen.z, frame, canvas);
  }

  static auto members(auto& self) { return std::tie(self.mover_); }

 private:
  Vec3 position() const {
    return spec_->is_caption ? mover_.local().position + spec_->offset : mover_.whereabouts().position;
  }

  ShapedText live_words(const FrameContext& frame) const {
    Random random = spec_->random.fork("text");
    try {
      return spec_->shape(spec_->text.evaluate(OwnCopy(*frame.live, ids_), random).printed());
    } catch (const InputError& error) {
      throw_at_time(spec_->text.place(), frame.time, error.what());
    }
  }

  void draw_at(Vec2 place, const FrameContext& frame, Canvas canvas) const {
    const double time = frame.time;
    const Path outline =
        spec_->shaped ? spec_->outline_at(time, *spec_->shaped) : spec_->outline_at(time, live_words(frame));
    Aabb box;
    for (const Vec2 point : outline.points()) box.include(to_vec3(point));
    if (box.empty()) return;
    const Angle angle = spec_->angle.at(time) + mover_.transform().origin().angle;
    const Canvas page = canvas.transformed(Affine::translation(place) * Affine::rotation(angle) *
                                           Affine::scaling(spec_->scale_at(time)));
    if (spec_->stroke) draw_stroke(outline, box, time, page);
    page.fill(outline, spec_->fill.paint(time, box.centre().xy(), box.size().xy()));
  }

  /// Only its outer half shows, so it neither thins the letters nor marks where their parts overlap.
  void draw_stroke(const Path& outline, const Aabb& box, double time, Canvas page) const {
    const double width = spec_->stroke_width.at(time);
    const bool is_hollow = spec_->hollow && spec_->fill.colour(time).a == 0;
    const bool is_covered = !is_hollow && spec_->fill.opaque();
    const Path line = is_covered ? outline : outer_outline(outline, 0.02 / page.pixels_per_unit());
    const auto stroke = [&](Canvas canvas) { canvas.stroke(line, {.width = width}, spec_->stroke->at(time)); };
    if (is_covered || is_hollow) return stroke(page);
    const Aabb room = box.grown(width + 2 / page.pixels_per_unit());
    page.clip(Path::rectangle(room.centre().xy(), room.size().xy()).append(line), stroke, FillRule::even_odd);
  }

  const TextSpec* spec_;
  Mover mover_;
  IdsByName ids_;
};

void shape_text(TextSpec& spec, const Written& written) {
  // Numbers that stand beside a counter's are set like it.
  if (!spec.even_digits) spec.even_digits = !spec.text.is_constant() || !written.reader().counters.empty();
  if (spec.fonts.empty()) spec.fonts = {Font::built_in()};
  written.reader().diagnostics.attempt(written.place("text"), [&] {
    const Node& node = *written.node().find("text");
    written.reader().claim_parts(static_cast<double>(node.text.size()), written.place("text"));
    if (!spec.text.is_constant()) return;
    const std::string words =
        node.style == Node::Style::live ? spec.text.constant().printed() : types::text().read(node, written.reader());
    spec.shaped = std::make_shared<const ShapedText>(spec.shape(words));
  });
}

Fields<TextSpec> text_fields() {
  using namespace types;
  const Type<LiveValue> wording{any_of({text().form, number().form}), [](const Node& node, Reader& reader) {
                                  if (!node.is_scalar()) reader.refuse(node, "text");
                                  return LiveValue(node, LiveValue::Site::text, reader);
                                }};
  return kind_fields<TextSpec>("text",
                               "Lines of text, which touch nothing. In 3D it is in front of everything, and a "
                               "`position` of two numbers is a place on the screen.",
                               object_fields())
      .require("text", &TextSpec::text, wording,
               "What it says. Without a `max_width`, lines break only where it has a line break. It is "
               "[live](rules.md#live-text) if it names a counter, a traced field or `time`.")
      .add("font", &TextSpec::fonts, fonts(),
           "A TrueType or OpenType file, or a list of fallbacks. By default the built-in Inter Bold, which a list "
           "calls `default`.")
      .add("font_size", &TextSpec::font_size, animated(pixels()), "The em. Capitals are about 0.7 times as tall.")
      .add("align", &TextSpec::align, text_align(), "Which point of each line is at the x of `position`.")
      .add("line_spacing", &TextSpec::line_spacing, animated(number({0, 1000})), "From baseline to baseline, in ems.")
      .add("letter_spacing", &TextSpec::letter_spacing, animated(pixels({})), "Added between letters.")
      .add("even_digits", &TextSpec::even_digits, boolean(),
           "Gives all digits one width. By default it is true for live text, and for any text of a scene that has "
           "`counters`.")
      .add("max_width", &TextSpec::max_width, animated(pixels()), "No line is wider.")
      .add("fit", &TextSpec::fit, text_fit(), "Whether a text that is too wide gets more lines or smaller letters.")
      .cosmetic(
          {"text", "font", "font_size", "align", "line_spacing", "letter_spacing", "even_digits", "max_width", "fit"})
      .finish(shape_text)
      .no_effect(
          {"fit"}, [](const TextSpec& spec) { return !spec.max_width; }, "without a 'max_width'", "add one")
      .no_effect({"gloss", "metal"}, "on a text")
      .no_effect(
          {"line_spacing"},
          [](const TextSpec& spec) {
            return spec.text.is_constant() && is_one_line(spec.text.constant().printed()) && !spec.wraps();
          },
          "on a single line")
      .no_effect({"trail"}, [](const TextSpec& spec) { return spec.stays_put(); }, "on an object that does not move");
}

/// Whether a point of two numbers is written anywhere in it.
bool holds_pair(const Node& node) {
  if (node.is_list() && node.children.size() == 2 && node.children.front()->is_scalar()) return true;
  return std::ranges::any_of(node.children, [](const Node* child) { return holds_pair(*child); });
}

bool is_caption(const Node& text, const Context& context) {
  const Node* const position = text.find("position");
  if (position == nullptr) return !context.nesting.group;
  return position->find("follow") == nullptr && holds_pair(*position);
}

/// While it lives, values are read as in a 2D scene.
class FlatReading {
 public:
  explicit FlatReading(Context& context) : context_(context), dimensions_(std::exchange(context.dimensions, 2)) {}
  ~FlatReading() { context_.dimensions = dimensions_; }
  FlatReading(const FlatReading&) = delete;
  FlatReading& operator=(const FlatReading&) = delete;

 private:
  Context& context_;
  int dimensions_;
};

}  // namespace

Kind text_kind() {
  Kind kind = make_kind<Text>(text_fields());
  const auto read = [read_fields = kind.read](const Node& node, Reader& reader) {
    const auto spec = std::static_pointer_cast<TextSpec>(read_fields(node, reader));
    const Node* const fill = node.find("fill");
    spec->hollow = fill != nullptr && fill->is_scalar() && spec->fill.colour(0).a == 0;
    return std::shared_ptr<ObjectSpec>(spec);
  };
  kind.read = [read](const Node& node, Reader& reader) {
    if (reader.context.flat() || !is_caption(node, reader.context)) return read(node, reader);
    const FlatReading as_caption(reader.context);
    std::shared_ptr<ObjectSpec> spec = read(node, reader);
    spec->is_caption = true;
    if (spec->visible) Written(node, reader).no_effect("on_screen", "in a 3D scene");
    if (spec->trail) {
      reader.diagnostics.add(
          node.find("trail")->place,
          "in 3D a trail lies in the scene; give the text a 'position' of three numbers, or remove it");
    }
    return spec;
  };
  return kind;
}

}  // namespace wobble
