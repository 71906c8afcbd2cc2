if(WIN32 OR CMAKE_CROSSCOMPILING)
  return()
endif()

# sp_add_fuzzer(NAME LIBRARY PATTERN...) makes two programs of fuzz_NAME.c. The test fuzz_NAME tries
# the seeds and the inputs kept in inputs/NAME/. With Clang, the libFuzzer target fuzz_NAME compiles
# the library's sources that match the patterns again, to see their coverage.
function(sp_add_fuzzer name library)
  sp_add_test(fuzz_${name} fuzz_${name}.c replay.c)
  target_link_libraries(test_fuzz_${name} PRIVATE ${library})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/scratch/fuzz_${name}/seeds)
  set(kept ${CMAKE_CURRENT_SOURCE_DIR}/inputs/${name})
  if(EXISTS ${kept})
    target_compile_definitions(test_fuzz_${name} PRIVATE KEPT_INPUTS="${kept}")
  endif()

  if(CMAKE_C_COMPILER_ID STREQUAL Clang)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
    file(GLOB covered ${ARGN})
    list(FILTER covered EXCLUDE REGEX "/main\\.c$")
    add_executable(fuzz_${name} EXCLUDE_FROM_ALL fuzz_${name}.c libfuzzer.c ${covered})
    sp_configure_target(fuzz_${name})
    target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_compile_definitions(fuzz_${name} PRIVATE $<TARGET_PROPERTY:${library},COMPILE_DEFINITIONS>)
    target_include_directories(fuzz_${name} PRIVATE $<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz_${name} PRIVATE southpaw_test_support ${library})
  endif()
endfunction()

sp_add_fuzzer(dds southpaw src/image/bc*.c src/image/bptc.c src/image/convert.c src/image/dds*.c
                           src/image/image.c src/image/mips.c src/image/texel.c)
sp_add_fuzzer(image southpaw_test_images
  src/image/bmp.c src/image/claims.c src/image/dds_unpack.c src/image/foreign.c src/image/jpeg.c
  src/image/load.c src/image/png_chunks.c src/image/png_read.c src/image/tga.c)
if(TARGET fuzz_image AND SOUTHPAW_HAS_PNG)
  find_package(PNG QUIET REQUIRED)
  target_link_libraries(fuzz_image PRIVATE PNG::PNG)
  target_compile_definitions(fuzz_image PRIVATE SP_HAS_PNG)
endif()
sp_add_fuzzer(radiance southpaw src/image/radiance.c)
sp_add_fuzzer(script southpaw src/input/*.c)

if(SOUTHPAW_AUDIO)
  sp_add_fuzzer(wav southpaw src/audio/cursor.c src/audio/resample.c src/audio/wav.c)
  foreach(program test_fuzz_wav fuzz_wav)
    if(TARGET ${program})
      target_link_libraries(${program} PRIVATE southpaw_test_sound)
    endif()
  endforeach()
endif()

set_source_files_properties(fuzz_hlsl.c PROPERTIES
  COMPILE_DEFINITIONS SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/hlsl")
sp_add_fuzzer(hlsl southpaw src/shader/*.c src/shader/front/*.c src/shader/front/*/*.c
                            src/shader/ir/*.c src/shader/lanes/*.c src/shader/passes/*.c
                            src/shader/writers/*.c)
foreach(program test_fuzz_hlsl fuzz_hlsl)
  if(TARGET ${program})
    target_link_options(${program} PRIVATE LINKER:--wrap=sp_path_find)
  endif()
endforeach()

if(SOUTHPAW_SPRITE)
  sp_add_fuzzer(atlas southpaw src/sprite/animation.c src/sprite/atlas.c src/sprite/atlas_json.c)
endif()

if(SOUTHPAW_TILEMAP)
  sp_add_fuzzer(tilemap southpaw src/sprite/tilemap/*.c src/base/base64.c)
endif()

if(TARGET southpaw_shaderc_core AND SOUTHPAW_GLSLC)
  set_source_files_properties(fuzz_spirv.c PROPERTIES
    COMPILE_DEFINITIONS COMPILED_SEEDS="${CMAKE_CURRENT_BINARY_DIR}")
  sp_add_fuzzer(spirv southpaw_shaderc_core tools/shaderc/*.c tools/shaderc/spirv/*.c)
  set(entries VS BranchesPS TexturesPS)
  set(stages vertex fragment fragment)
  foreach(entry stage IN ZIP_LISTS entries stages)
    add_custom_command(OUTPUT ${entry}.spv
      COMMAND ${SOUTHPAW_GLSLC} -x hlsl -O -fhlsl_functionality1 -fshader-stage=${stage}
              -fentry-point=${entry} -o ${entry}.spv ${CMAKE_CURRENT_SOURCE_DIR}/seeds.hlsl
      DEPENDS seeds.hlsl VERBATIM)
    target_sources(test_fuzz_spirv PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${entry}.spv)
  endforeach()
endif()

if(SOUTHPAW_MODEL)
  sp_add_fuzzer(gltf southpaw src/model/gltf/*.c src/model/geometry.c)
  foreach(program test_fuzz_gltf fuzz_gltf)
    if(TARGET ${program})
      target_sources(${program} PRIVATE ../model/gltf_writer.c)
      target_compile_definitions(${program} PRIVATE ${SOUTHPAW_GLTF_DEFINITIONS})
      target_link_options(${program} PRIVATE LINKER:--wrap=sp_file_find_beside)
    endif()
  endforeach()
  sp_add_fuzzer(obj southpaw src/model/obj/*.c src/model/geometry.c src/model/normals.c)
  foreach(program test_fuzz_obj fuzz_obj)
    if(TARGET ${program})
      target_link_options(${program} PRIVATE LINKER:--wrap=sp_file_find_beside)
    endif()
  endforeach()
endif()
