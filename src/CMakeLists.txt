# The layers, from the bottom up. docs/architecture.md says what each is for.
wobble_layer(base LINKS fmt::fmt PkgConfig::xxhash TBB::tbb Threads::Threads)

wobble_layer(image USES base LINKS PkgConfig::spng)

add_subdirectory(encode)
if(WOBBLE_VIDEO)
  add_subdirectory(video)
endif()

wobble_layer(draw USES image)

wobble_layer(raster USES draw)

