#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "base/size.hpp"
#include "draw/commands.hpp"
#include "draw/mesh/placed_mesh.hpp"

namespace wobble {

struct PlacedBlur;
struct PlacedShadow;

/// One picture's drawing commands, in pixels. A Canvas records them and the rasterizer plays them.
class DisplayList {
 public:
  struct Shadow {
    std::shared_ptr<const PlacedShadow> shadow;
    /// The pixels that it may change.
    PixelBox box;
  };

  struct Blur {
    std::shared_ptr<const PlacedBlur> blur;
    PixelBox box;
  };

  explicit DisplayList(Size size = {}) { reset(size); }

  /// Starts another picture, transparent all over, keeping the memory.
  void reset(Size size);

  Size size() const { return size_; }

  /// Back to front.
  std::span<const DrawCommand> commands() const { return commands_; }
  /// True if the first command covers the picture with opaque paint.
  bool opaque() const { return opaque_; }

  /// What the commands refer to.
  const OutlineStore& outlines() const { return outlines_; }
  OutlineStore& outlines() { return outlines_; }
  const ShaderStore& shaders() const { return shaders_; }
  ShaderStore& shaders() { return shaders_; }
  /// Only those that a command draws, because each is cut into facets before any band is painted.
  std::span<const PlacedMesh> meshes() const { return meshes_; }
  std::span<const Shadow> shadows() const { return shadows_; }
  std::span<const Blur> blurs() const { return blurs_; }
  std::span<const OffscreenSpace> offscreens() const { return offscreens_; }
  /// The box round all that is drawn.
  PixelBox bounds() const { return bounds_from(0); }

  /// Adds a command, unless it cannot be seen. Whatever it hides completely is dropped.
  void add(const DrawCommand& command);
  void add_mesh(PlacedMesh mesh, const PixelBox& box);
  void add_shadow(Shadow shadow);
  void add_blur(Blur blur);
  void add_offscreen(OffscreenSpace space);

  /// What `record` adds is faded and blended as one, by an opacity between 0 and 1.
  void add_group(float opacity, BlendMode blend, FunctionRef<void()> record);

  /// What `record` adds shows only inside `shape`, which `box` bounds.
  void add_clipped(const PixelShape& shape, const PixelBox& box, FunctionRef<void()> record);

 private:
  void clear_commands();
  /// Opens a layer of which only `window` will be seen, records into it, and returns the box round what it holds.
  PixelBox record_layer(const PixelBox& window, FunctionRef<void()> record);
  PixelBox bounds_from(std::size_t first_command) const;
  bool hides_everything(const DrawCommand& command) const;

  Size size_;
  std::vector<DrawCommand> commands_;
  OutlineStore outlines_;
  ShaderStore shaders_;
  std::vector<PlacedMesh> meshes_;
  std::vector<Shadow> shadows_;
  std::vector<Blur> blurs_;
  std::vector<OffscreenSpace> offscreens_;
  bool opaque_ = false;
  int open_layers_ = 0;
  PixelBox window_;  // what the open clips leave of the picture
};

}  // namespace wobble
