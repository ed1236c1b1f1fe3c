// GitHub Actions' workflow commands, which pin a message to a file in a run's summary and in a pull request.
#pragma once

#include <filesystem>
#include <string>

#include "golden/verdict.hpp"

namespace wobble {

/// A line for its failure and for each warning. Paths inside `workspace`, the checkout, are relative to it.
std::string annotations_of(const Verdict& verdict, const std::filesystem::path& workspace);

/// A line if it has failed.
std::string annotations_of(const Orphan& orphan, const std::filesystem::path& workspace);

}  // namespace wobble
