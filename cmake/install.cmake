# What `cmake --install` copies, and the Debian package that `cpack` makes of it. docs/install.md lists the files.
include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})

install(TARGETS wobble)
if(WOBBLE_VIDEO)
  install(TARGETS wobble_video DESTINATION ${CMAKE_INSTALL_LIBDIR}/wobble)
endif()
install(PROGRAMS tools/farm TYPE BIN RENAME wobble-farm)
install(DIRECTORY scenes DESTINATION ${data}/wobble)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md LICENSE TYPE DOC)

# Every licence in one file, under the name that Debian looks for.
set(licences ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/src/assets/font/LICENSE.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${licences})
file(READ LICENSE own_licence)
file(READ src/assets/font/LICENSE.txt font_licence)
configure_file(cmake/copyright.in share/copyright @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/share/copyright TYPE DOC)

# print_and_install(FILE ARGUMENT...): the build keeps what `wobble ARGUMENT...` prints, so it cannot go stale.
function(print_and_install file)
  set(printed ${PROJECT_BINARY_DIR}/share/${file})
  cmake_path(GET file PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
  add_custom_command(OUTPUT ${printed} COMMAND wobble ${ARGN} > ${printed} DEPENDS wobble VERBATIM)
  target_sources(printed_files PRIVATE ${printed})
  install(FILES ${printed} DESTINATION ${data}/${folder})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_target(printed_files ALL)
  print_and_install(man/man1/wobble.1.gz manual | gzip -9n)
  print_and_install(wobble/wobble.schema.json schema)
  print_and_install(bash-completion/completions/wobble completions bash)
  print_and_install(fish/vendor_completions.d/wobble.fish completions fish)
  # Debian's zsh looks in the first under /usr, and every zsh in the second under /usr/local.
  print_and_install(zsh/vendor-completions/_wobble completions zsh)
  print_and_install(zsh/site-functions/_wobble completions zsh)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The wobble maintainers" CACHE STRING "The package's maintainer, as Name <address>")
set(CPACK_PACKAGE_DESCRIPTION
    "Simulates the bodies, soft bodies and creatures of a scene and draws them with\n\
no window and no GPU, to PNG frames, video or GIF. A scene gives the same\n\
pixels on every machine, which suits render farms and golden tests.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "parallel, slurm-client")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # read from the program and from the video module
include(CPack)
