# What `cmake --install` and the packages hold. The wheel takes the `linter`
# component alone.

# Not GNUInstallDirs' lib64: the programs look in ../lib/cuda-tidy.
set(bin bin)
set(data "")
if(SKBUILD)
  # pip then puts the program itself on PATH, with no Python launcher to start.
  set(bin ${SKBUILD_SCRIPTS_DIR})
  set(data ${SKBUILD_DATA_DIR}/)
endif()
set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(generated ${PROJECT_BINARY_DIR}/packaging)

install(TARGETS cuda-tidy DESTINATION ${bin} COMPONENT linter)
install(PROGRAMS ${packaging}/cuda-tidy-ide DESTINATION ${bin} COMPONENT linter)
configure_file(${packaging}/cuda-tidy-ide bin/cuda-tidy-ide COPYONLY)
install(FILES ${PROJECT_BINARY_DIR}/lib/cuda-tidy/prelude.h
        DESTINATION ${data}lib/cuda-tidy COMPONENT linter)
file(REAL_PATH ${CLANG_BUILTIN_HEADERS} builtin_headers)
install(DIRECTORY ${builtin_headers}/ DESTINATION ${data}lib/cuda-tidy/include COMPONENT linter)

# The build tree has the installed layout, so CMAKE_PREFIX_PATH may name either.
include(CMakePackageConfigHelpers)
set(package lib/cmake/CudaTidy)
configure_file(${packaging}/CudaTidyConfig.cmake ${package}/CudaTidyConfig.cmake COPYONLY)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/${package}/CudaTidyConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(DIRECTORY ${PROJECT_BINARY_DIR}/${package}/ DESTINATION ${data}${package} COMPONENT linter)

# The licences of what is linked in. LLVM's is the same as the project's.
set(doc ${data}share/doc/cuda-tidy)
install(FILES LICENSE DESTINATION ${doc} RENAME copyright COMPONENT linter)
foreach(library libzstd-dev zlib1g-dev)
  if(EXISTS /usr/share/doc/${library}/copyright)
    file(REAL_PATH /usr/share/doc/${library}/copyright notice)
    install(FILES ${notice} DESTINATION ${doc} RENAME copyright-${library} COMPONENT linter)
  endif()
endforeach()

install(TARGETS CudaTidy DESTINATION lib COMPONENT plugin)
if(TARGET cuda-clangd)
  install(TARGETS cuda-clangd DESTINATION bin COMPONENT clangd)
endif()

add_custom_command(OUTPUT ${generated}/cuda-tidy.1
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:cuda-tidy> -DVERSION=${PROJECT_VERSION}
          -DTEMPLATE=${packaging}/cuda-tidy.1.in -DOUTPUT=${generated}/cuda-tidy.1
          -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake
  DEPENDS cuda-tidy ${packaging}/cuda-tidy.1.in cmake/ManPage.cmake
  VERBATIM)
add_custom_target(man-page ALL DEPENDS ${generated}/cuda-tidy.1)
install(FILES ${generated}/cuda-tidy.1 DESTINATION share/man/man1 COMPONENT docs)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/cuda-tidy COMPONENT docs)
install(DIRECTORY docs DESTINATION share/doc/cuda-tidy COMPONENT docs)
install(FILES ${packaging}/completion.bash DESTINATION share/bash-completion/completions
        RENAME cuda-tidy COMPONENT docs)

# `cpack` in the build folder makes the .deb.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "OWNER" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds bugs where host meets device in CUDA C++")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A linter for projects that nvcc builds, with a plugin for clang-tidy 22\nand a language server.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For the C++ library's headers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS g++)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS clang-tidy-22)
include(CPack)
