# wobble_compile_by_folder(TARGET)
#
# With WOBBLE_UNITY, each folder's files are compiled as one, because most of a file's time goes into the templates of
# its headers. So the names that a file keeps to itself must still be unique in its folder. Files of SIMD kernels, which
# include themselves, and those that hold an stb library stay apart.
function(wobble_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${WOBBLE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} loner REGEX "^#define (HWY_TARGET_INCLUDE|STB_.*_IMPLEMENTATION)")
    if(NOT loner)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
