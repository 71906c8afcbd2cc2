# the seeds and the inputs kept in inputs/NAME/, and with Clang the libFuzzer target fuzz_NAME.
# That one compiles the sources that match the patterns again, to see their coverage.
function(sp_add_fuzzer name)
  sp_add_test(fuzz_${name} fuzz_${name}.c replay.c)
  set(kept ${CMAKE_CURRENT_SOURCE_DIR}/inputs/${name})
  if(EXISTS ${kept})
    target_compile_definitions(test_fuzz_${name} PRIVATE KEPT_INPUTS="${kept}")
  endif()
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/scratch/fuzz_${name}/seeds)

  if(CMAKE_C_COMPILER_ID STREQUAL Clang)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
    file(GLOB covered ${ARGN})
    add_executable(fuzz_${name} EXCLUDE_FROM_ALL fuzz_${name}.c libfuzzer.c ${covered})
    sp_configure_target(fuzz_${name})
    target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_include_directories(fuzz_${name} PRIVATE $<TARGET_PROPERTY:southpaw,INCLUDE_DIRECTORIES>)
    target_link_libraries(fuzz_${name} PRIVATE southpaw_test_support)
  endif()
endfunction()

if(CMAKE_CROSSCOMPILING)
  return()
endif()

sp_add_fuzzer(dds src/image/bc*.c src/image/bptc.c src/image/convert.c src/image/dds*.c
                  src/image/image.c src/image/mips.c src/image/texel.c)
sp_add_fuzzer(script src/input/*.c)
