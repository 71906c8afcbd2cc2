add_library(southpaw_test_random STATIC evaluate.c expressions.c generate.c operations.c parts.c
  places.c program.c statements.c)
sp_configure_target(southpaw_test_random)
target_link_libraries(southpaw_test_random PUBLIC southpaw_test_support)

sp_add_test(random EACH_BACKEND test_random.c)
target_link_libraries(test_random PRIVATE southpaw_test_random southpaw_test_harness)

# The first few are also built in, to check the C that is printed for the CPU.
if(NOT CMAKE_CROSSCOMPILING)
  add_executable(write_random_shader write.c)
  sp_configure_target(write_random_shader)
  target_link_libraries(write_random_shader PRIVATE southpaw_test_random)
  set_target_properties(write_random_shader PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  foreach(seed 1 2 3)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/seed_${seed}.hlsl)
    add_custom_command(OUTPUT ${file} COMMAND write_random_shader ${seed} ${file}
      DEPENDS write_random_shader VERBATIM)
    southpaw_add_shaders(test_random ${file} ENTRY_POINTS PS)
  endforeach()
  target_compile_definitions(test_random PRIVATE HAS_BUILT_SHADERS)
endif()
