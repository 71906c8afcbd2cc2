sp_add_test(scene_particles EACH_BACKEND test_particles.c)
foreach(name particles)
  target_link_libraries(test_scene_${name} PRIVATE southpaw_test_stage)
endforeach()

if(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
  sp_add_test(scene_billboard_memory EACH_BACKEND test_memory.c)
  target_link_libraries(test_scene_billboard_memory PRIVATE southpaw_test_stage southpaw_test_heap)
endif()
