add_library(bench_harness STATIC harness.cpp ${PROJECT_SOURCE_DIR}/tests/support/process.cpp
                                 ${PROJECT_SOURCE_DIR}/tests/support/scratch_folder.cpp)
target_include_directories(bench_harness PUBLIC ${PROJECT_SOURCE_DIR}/tools ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(bench_harness PUBLIC WOBBLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                WOBBLE_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(bench_harness PUBLIC wobble_base)

# wobble_benchmark(NAME library...) makes NAME_bench.cpp the program that `tools/bench NAME` runs.
function(wobble_benchmark name)
  add_executable(${name}_bench ${name}_bench.cpp)
  set_target_properties(${name}_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmarks)
  target_link_libraries(${name}_bench PRIVATE bench_harness ${ARGN})
  # Most peers are templates, compiled here: give them the optimizer's best.
  target_compile_options(${name}_bench PRIVATE -O3)
endfunction()

pkg_check_modules(agg REQUIRED IMPORTED_TARGET libagg)
wobble_benchmark(ellipses wobble_raster PkgConfig::agg)
wobble_benchmark(squares wobble_raster PkgConfig::agg)
wobble_benchmark(still wobble_raster PkgConfig::agg)
wobble_benchmark(fish wobble_raster PkgConfig::agg)
wobble_benchmark(mesh wobble_raster PkgConfig::agg)

pkg_check_modules(osmesa REQUIRED IMPORTED_TARGET osmesa)
wobble_benchmark(prisms wobble_raster PkgConfig::agg PkgConfig::osmesa)

pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
wobble_benchmark(png wobble_image PkgConfig::cairo)
wobble_benchmark(mp4 wobble_encode PkgConfig::cairo)
wobble_benchmark(gif wobble_encode)
foreach(name png mp4 gif)
  add_dependencies(${name}_bench wobble)
endforeach()

find_package(box2d REQUIRED)
find_library(CHIPMUNK chipmunk REQUIRED)
add_library(rigid_engines STATIC rigid_engines.cpp)
target_link_libraries(rigid_engines PUBLIC bench_harness wobble_sim PRIVATE box2d::box2d ${CHIPMUNK})
wobble_benchmark(pile rigid_engines)
wobble_benchmark(boxes rigid_engines)
wobble_benchmark(joints wobble_sim box2d::box2d)
wobble_benchmark(broad_phase wobble_scene)

pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
wobble_benchmark(springs wobble_sim PkgConfig::bullet)
wobble_benchmark(solids wobble_sim PkgConfig::bullet)
wobble_benchmark(gels wobble_scene)
wobble_benchmark(land wobble_scene)
wobble_benchmark(liquid wobble_scene)
wobble_benchmark(looks wobble_render)
add_dependencies(looks_bench wobble)

foreach(name checkpoints growth memory prores repeats rules scenes shapes start)
  wobble_benchmark(${name})
endforeach()
foreach(name boxes checkpoints growth liquid memory pile prores repeats rules scenes shapes start still)
  add_dependencies(${name}_bench wobble)
endforeach()
