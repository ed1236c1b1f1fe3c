// Users' names and paths, kept as text wherever they are written. They may be any bytes.
#pragma once

#include <string>
#include <string_view>

namespace wobble {

/// Valid UTF-8 on one line, with control characters spelt out, so that it cannot steer a terminal or a CI log.
std::string printable(std::string_view text);

/// Printable, and no command to GitHub Actions, which obeys a line that starts with `::` or holds `##[`.
std::string log_text(std::string_view text);

/// Printable, and safe between tags and in quoted attributes, in HTML.
std::string html_text(std::string_view text);

/// One shell word that means this path, and that no program takes for a flag.
std::string shell_path(std::string_view path);

}  // namespace wobble
