#include "golden/examine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "encode/png.hpp"
#include "golden/motion.hpp"
#include "golden/pictures.hpp"

namespace wobble {
namespace {

constexpr std::size_t most_frames_shown = 6;

struct FrameResult {
  enum class Status { equal, different, missing };

  int frame = 0;
  Status status = Status::missing;
  Difference difference;
  /// Whether the golden is not the picture that the manifest was written for.
  bool replaced = false;
  /// None where the manifest cannot tell.
  std::optional<bool> same_state;
  /// Its manifest entry once the run is accepted, if there is a report.
  Manifest::Frame entry;
  /// Held only until its turn to be written.
  Exhibit exhibit;
};

class Examination {
 public:
  Examination(const Scene& scene, const GoldenStore& store, const ReportFolder* report, Verdict& verdict)
      : scene_(scene),
        store_(store),
        report_(report),
        verdict_(verdict),
        plan_(plan_test(scene)),
        manifest_(store.read_manifest()),
        results_(plan_.frames.size()) {}

  void run() {
    draw_golden_frames(
        scene_, plan_, [&](std::size_t i, const Image& actual) { results_[i] = examine(plan_.frames[i], actual); },
        [&](std::size_t i, const Image&) { collect(results_[i]); });
    const std::vector<int> different = frames_that_are(FrameResult::Status::different);
    const std::vector<int> missing = frames_that_are(FrameResult::Status::missing);

    // The state only explains pictures, so most scenes that pass are simulated once.
    std::vector<Finding> failed_expectations;
    if (!different.empty() || (report_ != nullptr && !missing.empty()) || !plan_.expectations.empty()) {
      failed_expectations =
          check_motion(scene_, plan_, [&](int frame, const Snapshot& snapshot) { compare_state(frame, snapshot); });
    }

    if (!different.empty()) verdict_.findings.push_back(explain(different));
    if (!missing.empty()) {
      verdict_.findings.push_back(
          {Finding::Kind::missing,
           fmt::format("no golden for {} in {}; store {} with --update", frames_in_words(missing),
                       quote(store_.folder().string()), missing.size() == 1 ? "it" : "them")});
    }
    verdict_.findings.insert(verdict_.findings.end(), failed_expectations.begin(), failed_expectations.end());
    verdict_.wants_update = !verdict_.failed_frames.empty() && failed_expectations.empty();
    if (report_ != nullptr && verdict_.wants_update) {
      verdict_.manifest.emplace();
      for (FrameResult& result : results_) verdict_.manifest->frames[result.frame] = std::move(result.entry);
    }
    add_notes();
    verdict_.summary = counted(std::ssize(plan_.frames), "frame");
    if (!plan_.expectations.empty()) verdict_.summary += ", " + counted(std::ssize(plan_.expectations), "expectation");
    if (report_ != nullptr && verdict_.findings.empty()) add_portrait();
  }

 private:
  const Manifest::Frame* record_of(int frame) const {
    return manifest_ && manifest_->frames.contains(frame) ? &manifest_->frames.at(frame) : nullptr;
  }

  FrameResult examine(int frame, const Image& actual) const {
    const std::optional<Image> golden = store_.read_frame(frame);
    FrameResult result{.frame = frame, .difference = {actual.size(), actual.size()}};
    if (golden) {
      result.difference = compare(*golden, actual, scene_.golden.tolerance);
      const bool differs = result.difference.exceeds(allowance_of(scene_));
      const Manifest::Frame* record = record_of(frame);
      result.status = differs ? FrameResult::Status::different : FrameResult::Status::equal;
      result.replaced = differs && record != nullptr && record->pixels != pixel_hash(*golden);
    }
    if (report_ == nullptr) return result;

    const bool passes = result.status == FrameResult::Status::equal;
    result.entry.pixels = pixel_hash(passes ? *golden : actual);
    if (passes) return result;
    result.exhibit = {.frame = frame, .difference = result.difference, .actual = encode_png(actual, PngEffort::fast)};
    if (golden)
      result.exhibit.marks = encode_png(draw_difference(*golden, actual, scene_.golden.tolerance), PngEffort::fast);
    return result;
  }

  void collect(FrameResult& result) {
    if (result.status == FrameResult::Status::equal) return;
    const bool has_golden = result.status == FrameResult::Status::different;
    verdict_.failed_frames.push_back({result.frame, has_golden ? std::optional(result.difference) : std::nullopt});
    if (report_ == nullptr) return;

    Exhibit exhibit = std::move(result.exhibit);
    report_->write_pictures(verdict_.name, exhibit);
    if (verdict_.exhibits.size() == most_frames_shown) return;
    // Encoded anew, as a browser would apply a gamma or colour profile that the comparison ignores.
    if (const std::optional<Image> golden = store_.read_frame(result.frame)) {
      exhibit.expected = encode_png(*golden, PngEffort::fast);
    }
    verdict_.exhibits.push_back(std::move(exhibit));
  }

  void add_portrait() {
    constexpr std::size_t largest = 256 << 10;
    std::string png = read_file(store_.frame_path(plan_.frames[plan_.frames.size() / 2]));
    if (png.size() <= largest) verdict_.portrait = std::move(png);
  }

  void compare_state(int frame, const Snapshot& snapshot) {
    FrameResult& result = *std::ranges::lower_bound(results_, frame, {}, &FrameResult::frame);
    if (report_ != nullptr && !verdict_.failed_frames.empty())
      result.entry.state = FrameState::of(snapshot).condensed();
    const Manifest::Frame* record = record_of(frame);
    if (record == nullptr) return;
    const bool same = record->state.hash == snapshot.hash().to_string();
    result.same_state = same;
    if (same && !first_changed_) last_unchanged_ = frame;
    if (same || first_changed_) return;
    first_changed_ = frame;
    changed_objects_ = describe_change(record->state, FrameState::of(snapshot));
  }

  std::vector<int> frames_that_are(FrameResult::Status status) const {
    std::vector<int> frames;
    for (const FrameResult& result : results_) {
      if (result.status == status) frames.push_back(result.frame);
    }
    return frames;
  }

  bool any_difference_with(std::optional<bool> same_state) const {
    return std::ranges::any_of(results_, [&](const FrameResult& result) {
      return result.status == FrameResult::Status::different && result.same_state == same_state;
    });
  }

  Finding blame(const std::vector<int>& different) const {
    if (first_changed_ && any_difference_with(false)) {
      return {Finding::Kind::simulation,
              last_unchanged_ ? fmt::format("simulation changed by frame {} (it is the same at frame {})",
                                            *first_changed_, *last_unchanged_)
                              : fmt::format("simulation changed by frame {}", *first_changed_),
              changed_objects_};
    }
    if (any_difference_with(true)) {
      return {Finding::Kind::drawing,
              fmt::format("drawing changed in {}; the simulated state is the same", frames_in_words(different))};
    }
    return {Finding::Kind::picture, fmt::format("picture changed in {}; no manifest has the state that would say why",
                                                frames_in_words(different))};
  }

  Finding explain(const std::vector<int>& different) const {
    Finding finding = blame(different);
    std::size_t shown = 0;
    for (const FrameResult& result : results_) {
      if (result.status != FrameResult::Status::different || shown++ >= most_frames_shown) continue;
      const bool odd_one_out = finding.kind == Finding::Kind::simulation && result.same_state == true;
      finding.details.push_back(
          fmt::format("frame {}: {}{}{}", result.frame, result.difference.to_string(),
                      odd_one_out ? ", although its state is the same" : "",
                      result.replaced ? "; its golden was altered after the manifest was written" : ""));
    }
    if (shown > most_frames_shown) {
      finding.details.push_back("and " + counted(static_cast<std::int64_t>(shown - most_frames_shown), "more frame"));
    }
    const auto [tolerance, max_pixels] = allowance_of(scene_);
    if (tolerance > 0 || max_pixels > 0) {
      finding.details.push_back(
          fmt::format("the scene allows {} beyond a tolerance of {}", counted(max_pixels, "pixel"), tolerance));
    }
    if (manifest_ && manifest_->revision != engine_revision) {
      finding.details.push_back(fmt::format("the goldens are from engine revision {}, and this is revision {}",
                                            manifest_->revision, engine_revision));
    }
    return finding;
  }

  void add_notes() {
    if (!verdict_.failed_frames.empty() && !verdict_.wants_update) {
      verdict_.notes.emplace_back("--update will store its pictures only once its `expect` holds");
    }
    if (const std::vector<int> stale = store_.frames_beyond(plan_.frames); !stale.empty() && manifest_) {
      verdict_.notes.push_back(
          fmt::format("the scene no longer asks for golden {}, which --update removes", frames_in_words(stale)));
    }
    if (verdict_.failed_frames.empty() && !manifest_) {
      verdict_.notes.emplace_back("there is no manifest to explain a future failure; --update writes one");
    }
  }

  const Scene& scene_;
  const GoldenStore& store_;
  const ReportFolder* report_;
  Verdict& verdict_;
  TestPlan plan_;
  std::optional<Manifest> manifest_;
  std::vector<FrameResult> results_;

  std::optional<int> last_unchanged_;
  std::optional<int> first_changed_;
  std::vector<std::string> changed_objects_;
};

}  // namespace

void test_scene(const Scene& scene, const GoldenStore& store, const std::optional<ReportFolder>& report,
                Verdict& verdict) {
  Examination(scene, store, report ? &*report : nullptr, verdict).run();
}

}  // namespace wobble
