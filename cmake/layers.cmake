# wobble_layer(NAME [USES layer...] [LINKS library...])
#
# Makes src/NAME/ the library wobble_NAME. It may include its own headers, those of the layers it USES and of the
# layers that those use; the `layers` test fails on any other include.
function(wobble_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  add_library(wobble_${name} STATIC ${sources})
  wobble_compile_by_folder(wobble_${name})
  target_include_directories(wobble_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(wobble_${name} PUBLIC ${arg_LINKS})

  set(visible ${name})
  foreach(lower IN LISTS arg_USES)
    target_link_libraries(wobble_${name} PUBLIC wobble_${lower})
    get_target_property(through_lower wobble_${lower} WOBBLE_VISIBLE_LAYERS)
    list(APPEND visible ${through_lower})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_property(TARGET wobble_${name} PROPERTY WOBBLE_VISIBLE_LAYERS ${visible})
  set_property(GLOBAL APPEND PROPERTY WOBBLE_LAYERS ${name})
endfunction()
