add_library(southpaw_test_harness STATIC harness.c)
sp_configure_target(southpaw_test_harness)
target_link_libraries(southpaw_test_harness PUBLIC southpaw_test_support)
add_library(southpaw_test_interpreted OBJECT interpreted.c)
sp_configure_target(southpaw_test_interpreted)
target_link_libraries(southpaw_test_interpreted PRIVATE southpaw_test_support)
target_link_options(southpaw_test_interpreted INTERFACE LINKER:--wrap=sp_pipeline_create)

# sp_add_drawing_test(NAME SOURCE...) builds test_NAME on the harness. It runs on each back end, and
# as NAME.same_bytes at several thread counts and instruction sets, compiled and interpreted. The
# examples are other programs, whose shaders it cannot replace.
function(sp_add_drawing_test name)
  sp_add_test(${name} EACH_BACKEND ${ARGN})
  target_link_libraries(test_${name} PRIVATE southpaw_test_harness southpaw_test_interpreted)
  if(EMSCRIPTEN)
    # As on a page with workers, and then as on one without them that compiles its own shaders.
    set_property(TEST ${name}.cpu APPEND PROPERTY ENVIRONMENT SOUTHPAW_WORKERS=2)
    sp_register_test(${name}.cpu.interpreted test_${name} cpu)
    set_property(TEST ${name}.cpu.interpreted APPEND PROPERTY ENVIRONMENT
      SOUTHPAW_WORKERS=0 SOUTHPAW_TEST_INTERPRET=1)
  elseif(NOT CMAKE_CROSSCOMPILING)
    string(REGEX MATCH "^example_" is_example ${name})
    add_test(NAME ${name}.same_bytes COMMAND ${CMAKE_COMMAND} -DCOMPILED_ONLY=${is_example}
      -DPROGRAM=$<TARGET_FILE:test_${name}> -DFOLDER=${PROJECT_BINARY_DIR}/scratch/${name}.same_bytes
      -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/same_bytes.cmake)
    set_tests_properties(${name}.same_bytes PROPERTIES LABELS same_bytes TIMEOUT 600)
  endif()
endfunction()

add_subdirectory(compute)
add_subdirectory(device)
add_subdirectory(geometry)
add_subdirectory(hlsl)
add_subdirectory(idioms)
add_subdirectory(language)
add_subdirectory(pixels)
add_subdirectory(random)
add_subdirectory(textures)
add_subdirectory(transfer)
add_subdirectory(traps)

# These suites again, with their shaders in the form that Visual C++ gets. Only that is compiled anew.
if(NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_C_FLAGS MATCHES sanitize=)
  foreach(suite compute geometry hlsl pixels textures)
    get_target_property(shaders test_${suite} SOURCES)
    list(FILTER shaders INCLUDE REGEX "\\.main\\.c$")
    sp_add_test(${suite}_as_data ${shaders}
      "$<FILTER:$<TARGET_OBJECTS:test_${suite}>,EXCLUDE,\\.(main|avx2|avx512)\\.c\\.>")
    target_compile_definitions(test_${suite}_as_data PRIVATE SP_INTERPRET_SHADERS)
    target_link_libraries(test_${suite}_as_data PRIVATE southpaw_test_harness)
    add_dependencies(test_${suite}_as_data test_${suite})
  endforeach()
endif()
