# southpaw_add_shaders(TARGET [PREFIX text] [INCLUDE_DIRECTORIES folder...] [DEFINES name[=value]...]
#                      [ENTRY_POINTS name...] FILE...)
#
# Compiles HLSL or SPIR-V files into TARGET, whose sources can then include "FILE.h". A FILE is any
# argument that ends in .hlsl, .fx or .spv, or that comes before the keywords. See docs/shaders.md.

cmake_policy(VERSION 3.21)

set(SOUTHPAW_SHADERC "" CACHE FILEPATH "A southpaw-shaderc for the build machine, to cross-compile")

# The tool is the last word of the result.
function(_southpaw_shader_command result)
  if(SOUTHPAW_SHADERC)
    set(command "${SOUTHPAW_SHADERC}")
  elseif(TARGET southpaw::shaderc AND NOT CMAKE_CROSSCOMPILING)
    set(command "$<TARGET_FILE:southpaw::shaderc>")
  elseif(TARGET southpaw::shaderc AND CMAKE_CROSSCOMPILING_EMULATOR)
    set(command ${CMAKE_CROSSCOMPILING_EMULATOR} "$<TARGET_FILE:southpaw::shaderc>")
  else()
    message(FATAL_ERROR "Set SOUTHPAW_SHADERC to a southpaw-shaderc that runs on this machine.")
  endif()
  set(${result} "${command}" PARENT_SCOPE)
endfunction()

# The CPU's shaders are always optimized, and give the same bits whatever the project's own flags.
function(_southpaw_shader_options result)
  set(options)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    set(options -O2 -g0 -w -fno-lto -fno-fast-math -ffp-contract=off -fno-math-errno
                -fno-strict-aliasing)
    # Inline checks on each of the many loads and stores make a sanitized build many times slower.
    list(APPEND options -fno-sanitize=undefined)
    if(CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_FLAGS MATCHES "sanitize=address")
      list(APPEND options -mllvm -asan-instrumentation-with-call-threshold=0)
    endif()
    # GCC does not align the stack for AVX on Windows (GCC bug 54412).
    if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
      list(APPEND options -Wa,-muse-unaligned-vector-move)
    endif()
  endif()
  set(${result} "${options}" PARENT_SCOPE)
endfunction()

# The folder that holds southpaw/, in an installation or beside this file in the sources.
function(_southpaw_include_root result)
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../include" ABSOLUTE)
  if(NOT EXISTS "${root}/southpaw")
    get_target_property(folders southpaw::southpaw INTERFACE_INCLUDE_DIRECTORIES)
    list(GET folders 0 root)
  endif()
  set(${result} "${root}" PARENT_SCOPE)
endfunction()

function(southpaw_add_shaders target)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(NOT "C" IN_LIST languages)
    message(FATAL_ERROR "Shaders become C, so add C to the LANGUAGES of your project().")
  endif()

  set(file_pattern "\\.([hH][lL][sS][lL]|[fF][xX]|[sS][pP][vV])$")
  set(files ${ARGN})
  set(others ${ARGN})
  list(FILTER files INCLUDE REGEX "${file_pattern}")
  list(FILTER others EXCLUDE REGEX "${file_pattern}")
  cmake_parse_arguments(arg "" PREFIX "INCLUDE_DIRECTORIES;DEFINES;ENTRY_POINTS" ${others})
  list(APPEND files ${arg_UNPARSED_ARGUMENTS})
  if(NOT files)
    message(FATAL_ERROR "southpaw_add_shaders(${target}) was given no .hlsl, .fx or .spv file.")
  endif()

  _southpaw_shader_command(command)
  list(GET command -1 tool)
  if(arg_PREFIX)
    list(APPEND command --prefix "${arg_PREFIX}")
  endif()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    get_filename_component(folder "${folder}" ABSOLUTE)
    list(APPEND command -I "${folder}")
  endforeach()
  _southpaw_include_root(root)
  list(APPEND command -I "${root}" -I "${root}/southpaw/hlsl")
  list(TRANSFORM arg_DEFINES PREPEND --define=)
  list(TRANSFORM arg_ENTRY_POINTS PREPEND --entry=)

  get_target_property(folder ${target} BINARY_DIR)
  set(folder "${folder}/${target}_shaders")
  _southpaw_shader_options(options)
  foreach(file IN LISTS files)
    get_filename_component(file "${file}" ABSOLUTE)
    get_filename_component(name "${file}" NAME)
    string(MAKE_C_IDENTIFIER "${target}_${name}" step)
    if(TARGET ${step})
      message(FATAL_ERROR "${target} has two shader files named ${name}. For a variant, write a "
                          "file with another name that has its #defines and includes the first.")
    endif()
    set(stem "${folder}/${name}")
    set(sources "${stem}.main.c" "${stem}.avx2.c" "${stem}.avx512.c")
    add_custom_command(OUTPUT "${stem}.h" ${sources}
      COMMAND ${command} ${arg_DEFINES} ${arg_ENTRY_POINTS} -o "${folder}" "${file}"
      DEPENDS "${file}" "${tool}" DEPFILE "${stem}.d" COMMENT "Compiling shaders in ${name}" VERBATIM)
    # A step of its own lets the target be defined in another folder.
    add_custom_target(${step} DEPENDS "${stem}.h")
    add_dependencies(${target} ${step})
    target_sources(${target} PRIVATE ${sources})
    set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON
      COMPILE_OPTIONS "${options}" SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
  target_include_directories(${target} PRIVATE "${folder}")
  # Visual C++ has no C11 unless it is asked for.
  if(MSVC)
    target_compile_features(${target} PRIVATE c_std_11)
  endif()
endfunction()
