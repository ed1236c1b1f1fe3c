set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The hot loops are vectorized by hand, so -O3 would only lengthen the build.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# A fused multiply-add rounds once where a multiply and an add round twice, and only some CPUs have it.
add_compile_options(-ffp-contract=off -fno-math-errno)

# Highway marks its NEON functions +crypto, and GCC will not inline them into implicit constructors that lack the mark.
# No instruction of that extension is ever emitted.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  add_compile_options(-march=armv8-a+crypto)
  add_compile_options(-Wno-psabi) # notes on calling code that was built with GCC 9 or older
endif()

# Designated initializers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
                    -Wfloat-conversion -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # misfires inside std::string's operator+ (GCC bug 105329)
endif()
# A newer compiler must not stop a user's build, so only the presets for developers turn this on.
option(CMAKE_COMPILE_WARNING_AS_ERROR "Stop at a warning" OFF)

if(WOBBLE_SANITIZE)
  add_compile_options(-fsanitize=${WOBBLE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${WOBBLE_SANITIZE})
endif()
