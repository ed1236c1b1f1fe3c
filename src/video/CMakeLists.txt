# The libav module; encode/video_module.hpp is its interface. It uses only the headers of the layers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(wobble_video MODULE ${sources})
wobble_compile_by_folder(wobble_video)
set_target_properties(wobble_video PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
target_include_directories(wobble_video PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wobble_video PRIVATE PkgConfig::libav PkgConfig::webp)
add_dependencies(wobble_encode wobble_video)
