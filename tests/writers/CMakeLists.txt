# What the compiler hands to Vulkan and to D3DCompile. The conformance tests run both.
sp_add_test(hlsl_text test_hlsl_text.c)

if(CMAKE_CROSSCOMPILING)
  return()
endif()
add_executable(write_spirv write_spirv.c)
sp_configure_target(write_spirv)
target_link_libraries(write_spirv PRIVATE southpaw_test_support)
set_target_properties(write_spirv PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

find_program(SOUTHPAW_SPIRV_VAL spirv-val HINTS $ENV{VULKAN_SDK}/bin)
add_test(NAME valid_spirv COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:write_spirv>
  -DVALIDATOR=${SOUTHPAW_SPIRV_VAL} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
  -P ${CMAKE_CURRENT_SOURCE_DIR}/valid_spirv.cmake)
set_tests_properties(valid_spirv PROPERTIES TIMEOUT 600 SKIP_REGULAR_EXPRESSION "Skipped: ")
