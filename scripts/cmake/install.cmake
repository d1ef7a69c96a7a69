# Installing and packaging. The program finds its resources at ../lib/boardbench, so a prefix can move.
set(resources lib/boardbench)

set(generated "${PROJECT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")
add_custom_command(
  OUTPUT "${generated}/boardbench.1" "${generated}/boardbench" "${generated}/_boardbench"
  COMMAND boardbench --manual > "${generated}/boardbench.1"
  COMMAND boardbench --completion bash > "${generated}/boardbench"
  COMMAND boardbench --completion zsh > "${generated}/_boardbench"
  DEPENDS boardbench
  COMMENT "Writing the manual page and the completions"
  VERBATIM)
add_custom_target(manual ALL DEPENDS "${generated}/boardbench.1")

# For libraries from outside the system's folders, such as a conda environment's.
set_target_properties(boardbench PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS boardbench DESTINATION bin)
install(DIRECTORY "${PROJECT_BINARY_DIR}/sdk" "${PROJECT_BINARY_DIR}/plots" DESTINATION "${resources}"
  REGEX "/sdk/(families|runner)$" EXCLUDE)
install(DIRECTORY "${PROJECT_BINARY_DIR}/wrappers" DESTINATION "${resources}" USE_SOURCE_PERMISSIONS)
install(FILES "${PROJECT_BINARY_DIR}/revision.txt" DESTINATION "${resources}")
foreach(family IN LISTS families_names)
  install(TARGETS family_${family} DESTINATION "${resources}/sdk/families")
endforeach()
install(DIRECTORY harness/include/ kernels/ DESTINATION include/boardbench FILES_MATCHING PATTERN "*.h")
install(DIRECTORY datasets/samples DESTINATION share/boardbench)
install(FILES README.md DESTINATION share/doc/boardbench)
install(DIRECTORY docs DESTINATION share/doc/boardbench)
install(FILES "${generated}/boardbench.1" DESTINATION share/man/man1)
install(FILES "${generated}/boardbench" DESTINATION share/bash-completion/completions)
# Debian's zsh searches vendor-completions under /usr, and site-functions only under /usr/local.
install(CODE "
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES \"/usr$\" AND EXISTS /etc/debian_version)
    set(folder vendor-completions)
  endif()
  file(INSTALL [[${generated}/_boardbench]]
    DESTINATION \"\${CMAKE_INSTALL_PREFIX}/share/zsh/\${folder}\")")

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "boardbench" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_FILE_NAME "boardbench-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DESCRIPTION "\
Builds each variant with gcc and clang at six optimisation levels, checks it
against a reference, and times it against the others in paired slices. It
draws charts, and gates a git working tree against an earlier revision.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "gcc | clang, libc6-dev, gnuplot-nox | gnuplot")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, g++, clang, libomp-dev, binutils, git, ccache, hyperfine, valgrind")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
