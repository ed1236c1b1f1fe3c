#include "kinds/common/effects.hpp"

#include "schema/animated_types.hpp"

namespace wobble::types {

Type<Boxed<TrailSpec>> trail() {
  const Type<double> length = time({0, 3600});
  const Type<TrailSpec> full =
      Fields<TrailSpec>("trail",
                        "A ribbon along the way that an object has come. A time alone stands for its `length`.")
          .add("length", &TrailSpec::length, length, "How far back it reaches, in simulated time.")
          .add("width", &TrailSpec::width, animated(pixels()), "At the object. By default it suits the object.")
          .add("fill", &TrailSpec::fill, animated(colour()), "Its colour. By default the object's.")
          .add("end_fill", &TrailSpec::end_fill, animated(colour()), "The colour that it turns to as it ages.")
          .add("opacity", &TrailSpec::opacity, animated(share()), "At the object.")
          .add("taper", &TrailSpec::taper, share(), "The share of its width that is gone at its end.")
          .add("fade", &TrailSpec::fade, share(), "The share of its opacity that is gone at its end.")
          .type();
  return {any_of({any_of({length.form, full.form}), words({"none"})}),
          [length, full](const Node& node, Reader& reader) -> Boxed<TrailSpec> {
            if (is_word(node, "none")) return {};
            return node.is_map() ? full.read(node, reader) : TrailSpec{length.read(node, reader)};
          },
          [](const Boxed<TrailSpec>&) { return "none"; }, finder_through<Boxed<TrailSpec>>(full.find_keyed)};
}

Type<Boxed<ShadowSpec>> shadow() {
  const Type<Animated<Colour>> tint = animated(colour());
  const Type<ShadowSpec> full =
      Fields<ShadowSpec>("shadow",
                         "A drop shadow of a 2D object as a whole. `true` stands for these defaults, and a "
                         "colour alone for its `fill`, with no blur.")
          .add("fill", &ShadowSpec::fill, tint, "Its colour.")
          .add("offset", &ShadowSpec::offset, animated(pair()), "From the object to its shadow.")
          .add("blur", &ShadowSpec::blur, animated(pixels()),
               "How far its edge fades either way, as in CSS's `box-shadow`.")
          .type();
  const Type<bool> switched = boolean();
  return {any_of({full.form, tint.form, switched.form, words({"none"})}),
          [=](const Node& node, Reader& reader) -> Boxed<ShadowSpec> {
            if (is_word(node, "none")) return {};
            if (is_boolean(node)) return switched.read(node, reader) ? Boxed(ShadowSpec{}) : Boxed<ShadowSpec>();
            if (node.is_map() && node.find("keys") == nullptr) return full.read(node, reader);
            return ShadowSpec{.fill = tint.read(node, reader), .blur = 0};
          },
          [](const Boxed<ShadowSpec>&) { return "none"; }, finder_through<Boxed<ShadowSpec>>(full.find_keyed)};
}

Type<Boxed<GlowSpec>> glow() {
  const Type<Animated<double>> radius = animated(pixels());
  const Type<GlowSpec> full =
      Fields<GlowSpec>("glow", "Light round a 2D object and its trail. A number or keys alone stand for its `radius`.")
          .add("radius", &GlowSpec::radius, radius, "About how far it shows.")
          .add("strength", &GlowSpec::strength, animated(number({0, 20})),
               "Times its brightness. Thin lines take 2 or more.")
          .add("fill", &GlowSpec::fill, animated(colour()), "Its colour. By default each part glows in its own.")
          .type();
  return {any_of({radius.form, full.form, words({"none"})}),
          [=](const Node& node, Reader& reader) -> Boxed<GlowSpec> {
            if (is_word(node, "none")) return {};
            if (node.is_map() && node.find("keys") == nullptr) return full.read(node, reader);
            return GlowSpec{radius.read(node, reader)};
          },
          [](const Boxed<GlowSpec>&) { return "none"; },
          [find = finder_through<Boxed<GlowSpec>>(full.find_keyed)](Boxed<GlowSpec>& glow, KeyedPath path) {
            return find(glow, path.empty() ? KeyedPath{"radius", path.time} : path);
          }};
}

Type<BlendMode> blend() {
  using enum BlendMode;
  return choice<BlendMode>({{"normal", normal}, {"add", add}, {"multiply", multiply}, {"screen", screen}});
}

}  // namespace wobble::types
