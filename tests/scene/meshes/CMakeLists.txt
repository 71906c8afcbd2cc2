foreach(name changes queue terrain)
  sp_add_drawing_test(scene_mesh_${name} test_${name}.c)
  target_link_libraries(test_scene_mesh_${name} PRIVATE southpaw_test_stage)
endforeach()
