#include "golden/pictures.hpp"

#include <algorithm>

#include "render/render.hpp"

namespace wobble {
namespace {

class VisitingOutput : public Output {
 public:
  VisitingOutput(const std::vector<int>& frames, PictureVisitor examine, PictureVisitor collect)
      : frames_(frames), examine_(examine), collect_(collect) {}

  void prepare(OutgoingFrame& frame) const override { examine_(position_of(frame), *frame.image); }
  void write(const OutgoingFrame& frame) override { collect_(position_of(frame), *frame.image); }
  void finish() override {}

 private:
  std::size_t position_of(const OutgoingFrame& frame) const {
    return std::ranges::lower_bound(frames_, frame.number) - frames_.begin();
  }

  const std::vector<int>& frames_;
  PictureVisitor examine_;
  PictureVisitor collect_;
};

}  // namespace

void draw_golden_frames(const Scene& scene, const TestPlan& plan, PictureVisitor examine, PictureVisitor collect) {
  std::vector<RenderTarget> targets;
  targets.push_back({plan.view, std::make_unique<VisitingOutput>(plan.frames, examine, collect)});
  render(scene, scene.context.fps, plan.frames, targets, [](int) {});
}

}  // namespace wobble
