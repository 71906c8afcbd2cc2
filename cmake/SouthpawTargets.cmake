# Compiler settings shared by Southpaw's own targets.

# Gives a target C11, strict warnings and reproducible floating point.
function(sp_configure_target target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(WIN32)
    target_compile_definitions(${target} PRIVATE _WIN32_WINNT=0x0A00 _CRT_SECURE_NO_WARNINGS)
  else()
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  endif()
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wvla
      "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
      -Wundef -Wno-missing-field-initializers $<$<BOOL:${SOUTHPAW_WERROR}>:-Werror>
      -ffp-contract=off -fno-math-errno)
  endif()
endfunction()

# What a program with C++ in it also needs. The C compiler links it, since the library's objects
# may need that compiler's run-time libraries, such as a sanitizer's.
function(sp_configure_cxx_program target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS OFF LINKER_LANGUAGE C)
endfunction()

# As sp_configure_target(), for a target whose objects go into a Southpaw library.
function(sp_configure_library target)
  sp_configure_target(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden)
  if(EMSCRIPTEN)
    target_compile_options(${target} PUBLIC -pthread -msimd128)
  else()
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${southpaw_SOURCE_DIR}/include>
    PRIVATE ${southpaw_SOURCE_DIR}/src)
  if(NOT SOUTHPAW_AVX512)
    target_compile_definitions(${target} PUBLIC SP_NO_AVX512)
  endif()
  if(BUILD_SHARED_LIBS)
    target_compile_definitions(${target} PRIVATE SP_BUILDING_SHARED)
  endif()
endfunction()

# As target_link_libraries(), for what southpaw_core's sources use.
function(sp_link_core)
  target_link_libraries(southpaw_core ${ARGN})
  target_link_libraries(southpaw ${ARGN})
endfunction()

# Adds sources that use runtime/lanes.h to libraries, compiled once for each instruction set.
function(sp_add_for_each_instruction_set name libraries)
  if(EMSCRIPTEN)
    set(instruction_sets WASM)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
    set(instruction_sets NEON)
  else()
    set(instruction_sets SSE2 AVX2)
    if(SOUTHPAW_AVX512)
      list(APPEND instruction_sets AVX512)
    endif()
  endif()
  set(flags_AVX2 -mavx2 -mbmi -mbmi2 -mprfchw -mtune=skylake)
  set(flags_AVX512 ${flags_AVX2} -mavx512f -mavx512bw -mavx512dq -mavx512vl)

  foreach(set ${instruction_sets})
    string(TOLOWER ${name}_${set} target)
    add_library(${target} OBJECT ${ARGN})
    sp_configure_library(${target})
    target_compile_definitions(${target} PRIVATE SP_LANES_${set})
    # Unoptimized, vector code is too slow to debug a program with.
    target_compile_options(${target} PRIVATE ${flags_${set}} -O2 -fno-strict-aliasing)
    if(flags_${set} AND ARGC GREATER 3 AND NOT CMAKE_C_COMPILER_LAUNCHER MATCHES ccache)
      # Reading this header takes most of the time of a small file. ccache cannot keep the results.
      target_precompile_headers(${target} PRIVATE <immintrin.h>)
    endif()
    if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
      # GCC does not align the stack beyond 16 bytes on Windows, but spills as if it did.
      target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
    if(CMAKE_C_COMPILER_ID STREQUAL Clang AND CMAKE_C_FLAGS MATCHES "sanitize=address")
      # Inline checks of each pointer make these files several times slower to compile. ASan still
      # sees every access.
      target_compile_options(${target} PRIVATE -fno-sanitize=null,alignment,pointer-overflow,object-size
        "SHELL:-mllvm -asan-instrumentation-with-call-threshold=0")
    endif()
    foreach(library ${libraries})
      target_sources(${library} PRIVATE $<TARGET_OBJECTS:${target}>)
    endforeach()
  endforeach()
endfunction()

# As sp_configure_target(), for a command that users run.
function(sp_configure_tool target)
  sp_configure_target(${target})
  if(WIN32)
    target_sources(${target} PRIVATE
      ${southpaw_SOURCE_DIR}/tools/windows/start_windows.c ${southpaw_SOURCE_DIR}/tools/windows/utf8.rc)
  endif()
endfunction()

# Lets a program use src/base/options.h, which a shared library does not export.
function(sp_use_options target)
  target_include_directories(${target} PRIVATE ${southpaw_SOURCE_DIR}/src)
  if(BUILD_SHARED_LIBS)
    target_sources(${target} PRIVATE
      ${southpaw_SOURCE_DIR}/src/base/number.c ${southpaw_SOURCE_DIR}/src/base/options.c)
  endif()
endfunction()
