add_library(fuzz_entry OBJECT fuzzer.cpp)
target_include_directories(fuzz_entry PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(fuzz_entry PUBLIC wobble_base)

# wobble_fuzzer(NAME library...) makes NAME_fuzzer.cpp the program that `tools/fuzz NAME` runs. Without libFuzzer's
# instrumentation, which the preset `fuzz` adds, it is only compiled.
function(wobble_fuzzer name)
  if(WOBBLE_SANITIZE MATCHES fuzzer-no-link)
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzzer OBJECT ${name}_fuzzer.cpp)
  endif()
  target_link_libraries(${name}_fuzzer PRIVATE fuzz_entry ${ARGN})
endfunction()

wobble_fuzzer(colour)
wobble_fuzzer(expression wobble_schema)
wobble_fuzzer(frames wobble_scene)
wobble_fuzzer(manifest wobble_golden)
wobble_fuzzer(obj wobble_assets)
wobble_fuzzer(raster wobble_raster)
wobble_fuzzer(svg wobble_assets)
wobble_fuzzer(track wobble_assets)

add_library(extremes STATIC ${PROJECT_SOURCE_DIR}/tests/render/extremes.cpp)
target_include_directories(extremes PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(extremes PRIVATE WOBBLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(extremes PUBLIC wobble_raster wobble_scene)
wobble_fuzzer(scene extremes)

add_executable(scene_seeds scene_seeds.cpp)
target_link_libraries(scene_seeds PRIVATE extremes)
add_dependencies(scene_fuzzer scene_seeds)
