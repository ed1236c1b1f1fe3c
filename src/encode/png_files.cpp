#include <fmt/core.h>

#include <optional>

#include "base/atomic_file.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "encode/outputs.hpp"
#include "encode/png_fast.hpp"

namespace wobble {
namespace {

class PngFiles final : public NotedOutput {
 public:
  PngFiles(Destination destination, const std::vector<int>& frames) : destination_(std::move(destination)) {
    if (!frames.empty()) file_.emplace(destination_.path_of(frames.front()));
  }

  void prepare(OutgoingFrame& frame) const override { encode_fast_png(*frame.image, frame.prepared); }

  void write(const OutgoingFrame& frame) override {
    const std::filesystem::path path = destination_.path_of(frame.number);
    if (!file_ || file_->destination() != path) file_.emplace(path);
    file_->write(as_text(frame.prepared));
    file_->commit();
    file_.reset();
  }

  void finish() override { file_.reset(); }

 private:
  Destination destination_;
  /// The first frame's file is opened at the start, to learn early whether it can be.
  std::optional<AtomicFile> file_;
};

}  // namespace

std::unique_ptr<NotedOutput> open_png_files(const Destination& destination, const ClipSettings& settings) {
  if (!destination.is_sequence() && settings.frames.size() > 1) {
    const std::string numbered = std::filesystem::path(destination.out).replace_extension().string() + "_####.png";
    throw InputError(
        fmt::format("{} holds one frame, but {} are selected; pick one with --frames {}, number them with -o {}, or "
                    "write a clip such as .apng or .mp4",
                    destination.description(), settings.frames.size(), settings.frames.front(), quote(numbered)));
  }
  return std::make_unique<PngFiles>(destination, settings.frames);
}

}  // namespace wobble
