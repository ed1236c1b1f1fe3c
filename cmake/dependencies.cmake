# Every library comes from the system; `tools/setup` installs them on Debian.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(GIF 5.1 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(fonts REQUIRED IMPORTED_TARGET harfbuzz>=4.0 fribidi>=1.0)
pkg_check_modules(highway REQUIRED libhwy) # headers only: see src/base/simd_kernel.hpp
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)

if(WOBBLE_VIDEO)
  pkg_check_modules(libav REQUIRED IMPORTED_TARGET libavcodec libavformat libavutil libswresample libswscale)
  pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebpdemux libwebp)
endif()
