// From the tree of elements to an Artwork.
#include "assets/svg/svg.hpp"

#include <fmt/core.h>

#include "assets/svg/clips.hpp"
#include "assets/svg/gradients.hpp"
#include "assets/svg/shapes.hpp"
#include "assets/svg/values.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace wobble {
namespace svg {
namespace {

using Group = Artwork::Group;

Group clipped(Group group, Artwork::Clip clip) {
  if (group.clip) return {.groups = {std::move(group)}, .clip = std::move(clip)};
  group.clip = std::move(clip);
  return group;
}

/// Clips only what juts out, since a clip costs time and smooths an edge that lies along it twice.
Group cropped(Group group, const Aabb& box, const Affine& placement) {
  const Aabb reached = group.bounds(placement.inverse());
  const Aabb room = box.grown(length(box.size()) * 1e-5);
  if (group.empty() || (room.contains(reached.min) && room.contains(reached.max))) return group;
  return clipped(std::move(group), {Path::rectangle(box.centre().xy(), box.size().xy()).transformed(placement)});
}

bool is_usable(const Affine& m) {
  return length(m.x_axis) + length(m.y_axis) + length(m.origin) < 1e15 && std::abs(m.determinant()) > 1e-30;
}

class Converter {
 public:
  explicit Converter(Document& document) : document_(document) {}

  Artwork artwork() {
    const Element& root = document_.root();
    std::optional<Aabb> box = document_.read(root, "viewBox", parse_view_box);
    const Vec2 stated = read_point(root, "width", "height", {}, document_);
    if (!box && stated.x > 1e-9 && stated.y > 1e-9) box = Aabb{{}, to_vec3(stated)};
    // Without either, it is as large as what it shows. Percentages are then of a browser's default size.
    if (!box) box = contents({{}, {300, 150}}).silhouette(tolerance_).bounds();
    if (box->empty()) document_.refuse(root, "has no size and draws nothing; export it with its shapes");
    return {box->size().xy(), cropped(contents(*box), {{}, box->size()}, {})};
  }

 private:
  Group contents(const Aabb& view_box) {
    tolerance_ = length(view_box.size()) * 1e-5;
    return convert(document_.root(),
                   {.placement = Affine::translation(-view_box.min.xy()), .viewport = view_box.size().xy()});
  }

  /// Notes that an element is being converted, which bounds the work and finds loops of references.
  class Visit {
   public:
    Visit(Converter& converter, const Element& element) : open_(converter.open_) {
      const Document& document = converter.document_;
      if (std::ranges::find(open_, &element) != open_.end())
        document.refuse(element, "holds or refers to itself; remove the reference");
      if (++converter.visits_ > Document::max_elements || open_.size() > Document::max_depth) {
        document.refuse(element, fmt::format("takes the drawing past {} elements or {} levels, with all the copies "
                                             "that <use> makes; simplify it",
                                             Document::max_elements, Document::max_depth));
      }
      open_.push_back(&element);
    }
    ~Visit() { open_.pop_back(); }
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;

   private:
    std::vector<const Element*>& open_;
  };

  /// `user` is the `<use>` that has led straight here, if one has.
  Group convert(const Element& element, const Style& outer, const Element* user = nullptr) {
    const Visit visit(*this, element);
    if (element.property("display") == "none" || !is_drawn(element, user != nullptr)) return {};
    Style style = outer.inside(element, document_);
    if (element.name == "use")
      style.placement = style.placement * Affine::translation(read_point(element, "x", "y", style.viewport, document_));
    if (!is_usable(style.placement)) return {};

    Group group = body_of(element, style, user);
    if (group.empty()) return {};
    if (!style.is_clip) {
      group.opacity *= document_.read(element, "opacity", parse_share).value_or(1);
      warn_of_effects(element);
      group = masked(std::move(group), element, style);
    }
    return group.opacity > 0 ? with_clip_path(std::move(group), element, style) : Group{};
  }

  bool is_drawn(const Element& element, bool is_used) {
    static const std::vector<std::string_view> drawn =
        split("svg g a switch use path rect circle ellipse line polyline polygon image", " ");
    const std::string& name = element.name;
    if (name == "text" || name == "flowRoot")
      document_.warn(element, "is live text, which is not drawn; convert it to outlines");
    if (name == "foreignObject") document_.warn(element, "is not drawn; convert it to paths");
    if (name.starts_with("animate") || name == "set" || name == "script")
      document_.warn(element, "is not played; animate the object in the scene");
    return std::ranges::find(drawn, name) != drawn.end() || (is_used && name == "symbol");
  }

  void warn_of_effects(const Element& element) {
    const auto has = [&](std::string_view key, std::string_view usual) {
      const std::string_view value = element.property(key);
      return !value.empty() && value != usual && value != "inherit";
    };
    if (has("filter", "none")) {
      document_.warn(element,
                     "is drawn without its filter; expand the effect into shapes, or give the object a 'shadow'");
    }
    if (has("mix-blend-mode", "normal"))
      document_.warn(element, "is drawn without its blend mode; flatten the transparency");
    if (has("transform-origin", "0 0") && has("transform", "none"))
      document_.warn(element, "is drawn without its transform-origin; apply its transform to its points");
  }

  Group body_of(const Element& element, const Style& style, const Element* user) {
    if (element.name == "use") {
      const Element* const used = document_.find(element.attribute("href"), element);
      return used != nullptr ? convert(*used, style, &element) : Group{};
    }
    if (element.name == "switch") {
      // Illustrator keeps its own data in a first child, behind an extension.
      const auto chosen = std::ranges::find_if(element.children, [](const Element* child) {
        return !child->attributes.contains("requiredExtensions") && child->name != "foreignObject";
      });
      return chosen != element.children.end() ? convert(**chosen, style) : Group{};
    }
    if (element.parent != nullptr && (element.name == "svg" || element.name == "symbol"))
      return viewport_of(element, style, user);
    Group group = children_of(element, style);
    group.shapes = shapes_of(element, style, document_);
    return group;
  }

  Group children_of(const Element& element, const Style& style) {
    Group group;
    for (const Element* child : element.children) {
      if (Group inner = convert(*child, style); !inner.empty()) group.groups.push_back(std::move(inner));
    }
    return group;
  }

  Group viewport_of(const Element& element, const Style& outer, const Element* user) {
    const auto side = [&](std::string_view key, double whole) {
      const Element& giver = user != nullptr && !user->attribute(key).empty() ? *user : element;
      return read_length(giver, key, whole, document_).value_or(whole);
    };
    const Vec2 corner = read_point(element, "x", "y", outer.viewport, document_);
    const Vec2 size{side("width", outer.viewport.x), side("height", outer.viewport.y)};
    if (!(size.x > 1e-9 && size.y > 1e-9)) return {};
    const Aabb port{to_vec3(corner), to_vec3(corner + size)};
    const Aabb box = document_.read(element, "viewBox", parse_view_box).value_or(Aabb{{}, to_vec3(size)});
    Style style = outer;
    style.placement = outer.placement * fitted(box, port, element.attribute("preserveAspectRatio"));
    style.viewport = box.size().xy();
    Group group = children_of(element, style);
    const std::string_view overflow = element.property("overflow");
    return overflow == "visible" || overflow == "auto" ? group : cropped(std::move(group), port, outer.placement);
  }

  /// What a property such as `clip-path` names, if that is an element of this kind.
  const Element* referred(const Element& element, std::string_view key, std::string_view kind) {
    if (element.property(key) == "none") return nullptr;
    const std::optional<Reference> reference = document_.read(element, key, parse_reference);
    const Element* const found = reference ? document_.find(reference->address, element) : nullptr;
    if (found == nullptr || found->name == kind) return found;
    document_.warn_of_value(element, key, element.property(key));
    return nullptr;
  }

  /// A clip path or a mask takes its styles from where it stands, and its coordinates from what it acts on.
  Style style_within(const Element& effect, std::string_view units, const Group& target, const Style& user) {
    std::vector<const Element*> lineage;
    for (const Element* outer = effect.parent; outer != nullptr; outer = outer->parent) lineage.push_back(outer);
    Style style{.viewport = user.viewport};
    for (; !lineage.empty(); lineage.pop_back()) style = style.inside(*lineage.back(), document_);
    style.placement = user.placement;
    style = style.inside(effect, document_);
    if (effect.attribute(units) == "objectBoundingBox")
      style.placement = style.placement * from_unit_square(target.bounds(user.placement.inverse(), false));
    return style;
  }

  Group with_clip_path(Group group, const Element& element, const Style& user) {
    const Element* const path = referred(element, "clip-path", "clipPath");
    if (path == nullptr) return group;
    const Visit visit(*this, *path);
    Style style = style_within(*path, "clipPathUnits", group, user);
    style.is_clip = true;
    Artwork::Clip clip = clip_of(children_of(*path, style), tolerance_);
    document_.spend(element, 20 * clip.path.points().size());
    return with_clip_path(clipped(std::move(group), std::move(clip)), *path, user);
  }

  Group masked(Group group, const Element& element, const Style& user) {
    const Element* const mask = referred(element, "mask", "mask");
    if (mask == nullptr) return group;
    const Visit visit(*this, *mask);
    const std::size_t before = visits_;
    Group shapes = children_of(*mask, style_within(*mask, "maskContentUnits", group, user));
    // Each shape is added to all those before it.
    document_.spend(element, 100 * (visits_ - before) * (visits_ - before));
    const Vec2 size = read_point(*mask, "width", "height", user.viewport, document_);
    if (mask->attribute("maskUnits") == "userSpaceOnUse" && size.x > 0 && size.y > 0) {
      const Vec2 corner = read_point(*mask, "x", "y", user.viewport, document_);
      shapes = cropped(std::move(shapes), {to_vec3(corner), to_vec3(corner + size)}, user.placement);
    }
    const auto [region, is_rounded] = hard_mask_of(shapes, mask->property("mask-type") == "alpha", tolerance_);
    if (is_rounded)
      document_.warn(*mask, "is soft, and is drawn with hard edges; use a clip path, or a gradient that fades out");
    Artwork::Clip clip{path_of(region.contours())};
    document_.spend(element, 20 * clip.path.points().size());
    return clipped(std::move(group), std::move(clip));
  }

  Document& document_;
  /// For clips that lose their curves.
  double tolerance_ = 0;
  std::vector<const Element*> open_;
  std::size_t visits_ = 0;
};

}  // namespace
}  // namespace svg

bool looks_like_xml(std::string_view bytes) { return trim(decode_text(bytes.substr(0, 256))).starts_with('<'); }

DecodedArtwork parse_svg(std::string_view bytes, std::string_view name) {
  svg::Document document(bytes, name);
  try {
    Artwork artwork = svg::Converter(document).artwork();
    return {std::move(artwork), document.warnings()};
  } catch (const InputError& error) {
    if (std::string_view(error.what()).starts_with(name)) throw;
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace wobble
