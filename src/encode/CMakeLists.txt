wobble_layer(encode USES image LINKS PkgConfig::deflate PkgConfig::isal GIF::GIF nlohmann_json::nlohmann_json
                                     ${CMAKE_DL_LIBS})

# stb's filter loops are plain C, which only -O3 vectorizes.
set_source_files_properties(png_fast.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)

# Once installed, the video module is looked for in the library folder wobble/, by way of the program's own place.
include(GNUInstallDirs)
file(RELATIVE_PATH from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/wobble)
set_source_files_properties(video_module.cpp PROPERTIES COMPILE_DEFINITIONS
  "WOBBLE_VIDEO_MODULE=\"wobble_video${CMAKE_SHARED_MODULE_SUFFIX}\";WOBBLE_INSTALLED_MODULE_FOLDER=\"${from_program}\"")
