wobble_layer(golden USES render LINKS nlohmann_json::nlohmann_json PkgConfig::xml)

# The report's style and script are compiled in, so that the page needs no other file.
file(READ page/report.css REPORT_STYLE)
file(READ page/report.js REPORT_SCRIPT)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/report.css page/report.js)
configure_file(page/report_assets.hpp.in generated/golden/report_assets.hpp @ONLY)
target_include_directories(wobble_golden PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
