#include "draw/display_list.hpp"

#include <utility>

namespace wobble {

void DisplayList::reset(Size size) {
  size_ = size;
  clear_commands();
  outlines_.clear();
  shaders_.clear();
  opaque_ = false;
  open_layers_ = 0;
  window_ = PixelBox::whole(size);
}

void DisplayList::clear_commands() {
  commands_.clear();
  meshes_.clear();
  shadows_.clear();
  blurs_.clear();
  offscreens_.clear();
}

void DisplayList::add(const DrawCommand& command) {
  const PixelBox seen = command.box.within(window_);
  if (seen.empty()) return;
  if (hides_everything(command)) {
    clear_commands();
    opaque_ = true;
  }
  // A command must not reach a band that its layer does not. Its sides stay, as a shape is scanned from its left edge.
  PixelBox& box = commands_.emplace_back(command).box;
  box.top = seen.top;
  box.bottom = seen.bottom;
}

void DisplayList::add_mesh(PlacedMesh mesh, const PixelBox& box) {
  if (box.within(window_).empty()) return;
  add({box, DrawMesh{meshes_.size()}});
  meshes_.push_back(std::move(mesh));
}

void DisplayList::add_shadow(Shadow shadow) {
  if (shadow.box.within(window_).empty()) return;
  add({shadow.box, DrawShadow{shadows_.size()}});
  shadows_.push_back(std::move(shadow));
}

void DisplayList::add_blur(Blur blur) {
  if (blur.box.within(window_).empty()) return;
  add({blur.box, DrawBlur{blurs_.size()}});
  blurs_.push_back(std::move(blur));
}

void DisplayList::add_offscreen(OffscreenSpace space) {
  if (window_.empty()) return;
  add({PixelBox::whole(size_), DrawOffscreen{offscreens_.size()}});
  offscreens_.push_back(std::move(space));
}

void DisplayList::add_group(float opacity, BlendMode blend, FunctionRef<void()> record) {
  const std::size_t opening = commands_.size();
  const PixelBox box = record_layer(window_, record);
  auto* const only = commands_.size() == opening + 2 ? std::get_if<FillShape>(&commands_.back().action) : nullptr;
  if (box.empty()) {
    commands_.resize(opening);
  } else if (blend != BlendMode::normal) {
    commands_[opening].box = box;
    commands_.push_back({box, BlendLayer{blend, opacity}});
  } else if (only != nullptr) {
    only->opacity *= opacity;
    commands_.erase(commands_.begin() + opening);
  } else {
    commands_[opening].box = box;
    commands_.push_back({box, FillShape{WholeBox{}, LayerShader{}, opacity}});
  }
}

void DisplayList::add_clipped(const PixelShape& shape, const PixelBox& box, FunctionRef<void()> record) {
  const PixelBox window = box.within(window_);
  if (window.empty()) return;
  const std::size_t opening = commands_.size();
  const PixelBox held = record_layer(window, record);
  if (held.empty()) {
    commands_.resize(opening);
    return;
  }
  const PixelBox layer{box.left, held.top, box.right, held.bottom};
  commands_[opening].box = layer;
  commands_.push_back({layer, FillShape{shape, LayerShader{}}});
}

PixelBox DisplayList::record_layer(const PixelBox& window, FunctionRef<void()> record) {
  commands_.push_back({window, OpenLayer{}});
  const std::size_t first = commands_.size();
  const PixelBox outer = std::exchange(window_, window);
  ++open_layers_;
  record();
  --open_layers_;
  window_ = outer;
  return bounds_from(first);
}

PixelBox DisplayList::bounds_from(std::size_t first_command) const {
  PixelBox held;
  for (const DrawCommand& command : commands().subspan(first_command)) held = held.joined(command.box);
  return held;
}

bool DisplayList::hides_everything(const DrawCommand& command) const {
  const auto* fill = std::get_if<FillShape>(&command.action);
  return fill != nullptr && std::holds_alternative<WholeBox>(fill->shape) && open_layers_ == 0 &&
         command.box == PixelBox::whole(size_) && fill->opacity == 1 && shaders_.opaque(fill->shader);
}

}  // namespace wobble
