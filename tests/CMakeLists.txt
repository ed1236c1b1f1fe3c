find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC WOBBLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               WOBBLE_BINARY_DIR="${PROJECT_BINARY_DIR}")
if(WOBBLE_SANITIZE)
  target_compile_definitions(test_support PUBLIC WOBBLE_SANITIZED)
endif()
# Test bodies are long and run once: optimizing them hard costs more time than it saves.
target_compile_options(test_support PUBLIC $<$<CONFIG:Release>:-Og> $<$<CONFIG:Debug>:-O0>)
target_link_libraries(test_support PUBLIC wobble_base GTest::gmock GTest::gtest_main)

# tests/ mirrors src/: the files of tests/LAYER/ make the program LAYER_tests.
get_property(layers GLOBAL PROPERTY WOBBLE_LAYERS)
foreach(layer IN LISTS layers)
  get_target_property(visible wobble_${layer} WOBBLE_VISIBLE_LAYERS)
  list(JOIN visible "," visible)
  add_test(NAME layers.${layer} COMMAND ${CMAKE_COMMAND} -D FOLDER=${PROJECT_SOURCE_DIR}/src/${layer}
                                        -D VISIBLE=${visible} -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(sources)
    add_executable(${layer}_tests ${sources})
    wobble_compile_by_folder(${layer}_tests)
    set_target_properties(${layer}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${layer}_tests PRIVATE wobble_${layer} test_support)
    gtest_discover_tests(${layer}_tests TEST_PREFIX ${layer}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  endif()
endforeach()

add_dependencies(cli_tests wobble)

# Every example scene is guarded by its goldens.
add_test(NAME scenes.golden COMMAND wobble test scenes --golden golden --report ${PROJECT_BINARY_DIR}/report
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_test(NAME tools.farm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tools/farm_test.sh $<TARGET_FILE:wobble>)
add_test(NAME tools.install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tools/install_test.sh ${PROJECT_BINARY_DIR})
set_tests_properties(tools.farm tools.install PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
