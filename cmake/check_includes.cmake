# cmake -D FOLDER=src/sim -D VISIBLE=sim,anim,base -P check_includes.cmake
# Fails if a file in FOLDER includes a project header from outside the VISIBLE layers.
cmake_minimum_required(VERSION 3.25)
string(REPLACE "," ";" visible "${VISIBLE}")
file(GLOB_RECURSE files ${FOLDER}/*.cpp ${FOLDER}/*.hpp)
foreach(file IN LISTS files)
  file(STRINGS ${file} includes REGEX "^#include \"")
  foreach(include IN LISTS includes)
    if(NOT include MATCHES "\"([a-z_]+)/" OR NOT CMAKE_MATCH_1 IN_LIST visible)
      message(SEND_ERROR "${file}: ${include} is outside the layers it may use (${VISIBLE})")
    endif()
  endforeach()
endforeach()
