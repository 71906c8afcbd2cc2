sp_add_test(run_time_shaders EACH_BACKEND
  main.c compiling.c drawing.c layouts.c lifetime.c reflection.c reload.c stages.c)
target_link_libraries(test_run_time_shaders PRIVATE southpaw_test_harness)
southpaw_add_shaders(test_run_time_shaders built.hlsl)

if(TARGET hello AND CMAKE_NM AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME links_no_compiler COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM}
    -DWITH=$<TARGET_FILE:test_run_time_shaders> -DWITHOUT=$<TARGET_FILE:hello>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/links_no_compiler.cmake)
endif()
