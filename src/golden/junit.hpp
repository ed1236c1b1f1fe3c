#pragma once

#include <optional>
#include <string>

#include "golden/report_folder.hpp"
#include "golden/verdict.hpp"

namespace wobble {

/// JUnit XML with a case for each scene and for each orphan that failed. The pictures in `report` are attached.
std::string junit_xml(const Outcome& outcome, const std::optional<ReportFolder>& report);

}  // namespace wobble
