// One scene against its goldens. These fill in `verdict`, and throw an Error if they cannot go on.
#pragma once

#include "golden/report_folder.hpp"
#include "golden/results.hpp"
#include "golden/store.hpp"
#include "golden/verdict.hpp"

namespace wobble {

/// It writes no golden. With a `report`, that gets the failing frames, and the verdict what the page and --accept need.
void test_scene(const Scene& scene, const GoldenStore& store, const std::optional<ReportFolder>& report,
                Verdict& verdict);

/// Stores the frames that would fail, and removes stale ones. If an expectation fails or the simulation diverges it
/// writes nothing.
void update_scene(const Scene& scene, const GoldenStore& store, Verdict& verdict);

/// Stores the frames that failed in a report, with the manifest's entries. Unless they are all whole, and the scene's
/// `expect` held there, it writes nothing.
void accept_scene(const ReportedScene& reported, const ReportFolder& report, const GoldenStore& store,
                  Verdict& verdict);

}  // namespace wobble
