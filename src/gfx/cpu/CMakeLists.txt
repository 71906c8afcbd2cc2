target_sources(southpaw PRIVATE
  buffer.c device.c flush.c pass.c pipeline.c simd.c texture.c texture_frame.c)
target_compile_definitions(southpaw PRIVATE SP_HAS_CPU)

# The stages are written once, and compiled for each instruction set.
file(GLOB stages CONFIGURE_DEPENDS stages/*.c)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  set(instruction_sets NEON)
else()
  set(instruction_sets SSE2 AVX2 AVX512)
endif()
set(flags_AVX2 -mavx2 -mbmi -mbmi2)
set(flags_AVX512 ${flags_AVX2} -mavx512f -mavx512bw -mavx512dq -mavx512vl)

foreach(set ${instruction_sets})
  string(TOLOWER southpaw_cpu_${set} target)
  add_library(${target} OBJECT ${stages})
  sp_configure_library(${target})
  target_compile_definitions(${target} PRIVATE SP_LANES_${set})
  # Unoptimized, vector code is too slow to debug a program with.
  target_compile_options(${target} PRIVATE ${flags_${set}} -O2 -fno-strict-aliasing)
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
  target_sources(southpaw PRIVATE $<TARGET_OBJECTS:${target}>)
endforeach()
