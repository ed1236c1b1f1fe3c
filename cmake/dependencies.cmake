# Every library comes from the system; `tools/setup` installs them on Debian.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(GIF 5.1 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_library(csv_library csv REQUIRED) # libcsv has no pkg-config file

pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(fonts REQUIRED IMPORTED_TARGET harfbuzz>=4.0 fribidi>=1.0)
pkg_check_modules(highway REQUIRED libhwy) # headers only: see src/base/simd_kernel.hpp
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(jpeg REQUIRED IMPORTED_TARGET libjpeg>=2.1) # libjpeg-turbo
pkg_check_modules(lcms REQUIRED IMPORTED_TARGET lcms2)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(xml REQUIRED IMPORTED_TARGET pugixml)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)

if(WOBBLE_VIDEO)
  pkg_check_modules(libav REQUIRED IMPORTED_TARGET libavcodec libavformat libavutil libswresample libswscale)
  pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebpdemux libwebp)
endif()

# For `wobble --version`. The video module reports its own libraries.
string(JOIN ", " built_with "${CMAKE_CXX_COMPILER_ID} C++ ${CMAKE_CXX_COMPILER_VERSION}" "CLI11 ${CLI11_VERSION}"
       "fmt ${fmt_VERSION}" "FriBidi ${fonts_fribidi_VERSION}" "giflib ${GIF_VERSION}"
       "HarfBuzz ${fonts_harfbuzz_VERSION}" "Highway ${highway_VERSION}" "ICU ${icu_VERSION}"
       "ISA-L ${isal_VERSION}" "libdeflate ${deflate_VERSION}" "libexif ${exif_VERSION}"
       "libjpeg-turbo ${jpeg_VERSION}" "libspng ${spng_VERSION}" "Little CMS ${lcms_VERSION}"
       "nlohmann-json ${nlohmann_json_VERSION}" "oneTBB ${TBB_VERSION}" "pugixml ${xml_VERSION}"
       "xxHash ${xxhash_VERSION}" "yaml-cpp ${yaml_VERSION}")
