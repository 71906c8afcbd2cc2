# These need POSIX. tests/package/windows runs the tools that are for Windows.
if(NOT TARGET southpaw_shaderc_core OR WIN32)
  return()
endif()

sp_add_test(shaderc main.c compiling.c test_command.c test_entry_points.c test_errors.c
  test_files.c test_header.c test_spirv.c test_spirv_input.c test_translate.c)
target_link_libraries(test_shaderc PRIVATE southpaw_shaderc_core)
add_dependencies(test_shaderc southpaw-shaderc)
target_compile_definitions(test_shaderc PRIVATE
  TEST_SHADERC="$<TARGET_FILE:southpaw-shaderc>" TEST_GLSLC="${SOUTHPAW_GLSLC}"
  TEST_SPIRV_VAL="${SOUTHPAW_SPIRV_VAL}" TEST_SPIRV_AS="${SOUTHPAW_SPIRV_AS}"
  TEST_COMPILER="${CMAKE_C_COMPILER}" TEST_INCLUDE="${PROJECT_SOURCE_DIR}/include")

foreach(generator Ninja "Unix Makefiles")
  string(MAKE_C_IDENTIFIER "${generator}" name)
  string(TOLOWER shaderc.rebuilds.${name} name)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DGENERATOR=${generator}"
    -DSOUTHPAW=${PROJECT_SOURCE_DIR} -DSHADERC=$<TARGET_FILE:southpaw-shaderc>
    -DFOLDER=${PROJECT_BINARY_DIR}/scratch/${name} -P ${CMAKE_CURRENT_SOURCE_DIR}/rebuilds.cmake)
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "is not installed" TIMEOUT 600)
endforeach()
