if(NOT TARGET PkgConfig::ASSIMP)
  return()
endif()

sp_add_test(model_files test_files.c samples.c)
sp_add_drawing_test(model_drawing test_drawing.c samples.c)
sp_add_test(model_obj test_obj.c)
sp_add_drawing_test(model_obj_drawing test_obj_drawing.c samples.c)
