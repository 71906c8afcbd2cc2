sp_add_drawing_test(scene_shadow_maps cascades.c ground.c lamps.c redrawing.c)
southpaw_add_shaders(test_scene_shadow_maps reader.hlsl)
target_link_libraries(test_scene_shadow_maps PRIVATE southpaw_test_stage)

if(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
  sp_add_test(scene_shadow_memory EACH_BACKEND test_memory.c)
  target_link_libraries(test_scene_shadow_memory PRIVATE southpaw_test_stage southpaw_test_heap)
endif()
