add_library(southpaw_test_stage STATIC stage.c)
sp_configure_target(southpaw_test_stage)
target_link_libraries(southpaw_test_stage PUBLIC southpaw_test_harness)
southpaw_add_shaders(southpaw_test_stage custom.hlsl)
target_include_directories(southpaw_test_stage
  INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/southpaw_test_stage_shaders)

sp_add_test(scene_shapes test_shapes.c)
sp_add_test(scene_camera test_camera.c)
target_link_libraries(test_scene_camera PRIVATE southpaw_test_stage)
foreach(name lighting materials objects picking shadows views)
  sp_add_drawing_test(scene_${name} test_${name}.c)
  target_link_libraries(test_scene_${name} PRIVATE southpaw_test_stage)
endforeach()
