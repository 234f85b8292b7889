# find_package(CudaTidy) gives one function:
#
#   cuda_tidy_add_target(<name> [ALL] [PATHS <path>...] [OPTIONS <option>...])
#
# It adds a target that lints PATHS, by default every CUDA file of the build,
# and fails on a finding. Relative paths start at the current source folder.

get_filename_component(CudaTidy_EXECUTABLE "${CMAKE_CURRENT_LIST_DIR}/../../../bin/cuda-tidy" ABSOLUTE)
if(NOT TARGET CudaTidy::cuda-tidy)
  add_executable(CudaTidy::cuda-tidy IMPORTED GLOBAL)
  set_target_properties(CudaTidy::cuda-tidy PROPERTIES IMPORTED_LOCATION "${CudaTidy_EXECUTABLE}")
endif()

function(_cuda_tidy_export_commands directory)
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  set_property(TARGET ${targets} PROPERTY EXPORT_COMPILE_COMMANDS ON)
  get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _cuda_tidy_export_commands("${child}")
  endforeach()
endfunction()

function(cuda_tidy_add_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL" "" "PATHS;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "cuda_tidy_add_target: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(CMAKE_VERSION VERSION_LESS 3.20 OR NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "cuda_tidy_add_target needs CMake 3.20 and a Ninja or Makefile generator")
  endif()
  # At the end, so that targets defined after this call are in the database too.
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
                 CALL _cuda_tidy_export_commands "${CMAKE_SOURCE_DIR}")
  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()
  add_custom_target(${name} ${all}
    COMMAND CudaTidy::cuda-tidy -p "${CMAKE_BINARY_DIR}" ${arg_OPTIONS} ${arg_PATHS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
endfunction()
