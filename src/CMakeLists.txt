# The layers, from the bottom up. docs/architecture.md says what each is for.
wobble_layer(base LINKS fmt::fmt PkgConfig::icu PkgConfig::xxhash TBB::tbb Threads::Threads)

wobble_layer(image USES base LINKS PkgConfig::exif PkgConfig::jpeg PkgConfig::lcms PkgConfig::spng)

add_subdirectory(encode)
if(WOBBLE_VIDEO)
  add_subdirectory(video)
endif()

wobble_layer(draw USES image)

wobble_layer(raster USES draw)

wobble_layer(anim USES base)
wobble_layer(assets USES anim raster LINKS PkgConfig::fonts PkgConfig::xml ${csv_library})
wobble_embed(wobble_assets built_in_fonts assets/font/Inter-Bold.otf)
wobble_layer(schema USES assets LINKS nlohmann_json::nlohmann_json PkgConfig::yaml)
wobble_layer(sim USES anim)
wobble_layer(kinds USES schema sim)
wobble_layer(sound USES base)
wobble_layer(scene USES kinds sound)
wobble_layer(render USES encode raster scene)
add_subdirectory(golden)
wobble_layer(batch USES render)
wobble_layer(cli USES batch golden LINKS CLI11::CLI11)
file(GLOB starters CONFIGURE_DEPENDS cli/starters/*.yaml)
wobble_embed(wobble_cli starters ${starters})
set_source_files_properties(cli/about.cpp PROPERTIES COMPILE_DEFINITIONS
                            "WOBBLE_VERSION=\"${PROJECT_VERSION}\";WOBBLE_BUILT_WITH=\"${built_with}\"")

# These layers are mostly templates that run once, and optimizing their instrumented code takes longer than it saves.
if(WOBBLE_SANITIZE AND NOT WOBBLE_FUZZERS)
  foreach(layer schema kinds scene)
    target_compile_options(wobble_${layer} PRIVATE -O0)
  endforeach()
endif()

# The mixer's loops are plain C++, which only -O3 vectorizes.
target_compile_options(wobble_sound PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3>)

# GCC would join the halves of each Vec2 argument through memory, and stall on every one.
foreach(layer draw raster sim)
  target_compile_options(wobble_${layer} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
endforeach()

add_executable(wobble main.cpp)
target_link_libraries(wobble PRIVATE wobble_cli)
