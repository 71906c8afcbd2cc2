add_library(southpaw_test_drawing STATIC drawing.c)
sp_configure_target(southpaw_test_drawing)
target_link_libraries(southpaw_test_drawing PUBLIC southpaw_test_harness)
southpaw_add_shaders(southpaw_test_drawing suite.hlsl)
target_include_directories(southpaw_test_drawing INTERFACE
  $<TARGET_PROPERTY:southpaw_test_drawing,INCLUDE_DIRECTORIES>)

sp_add_drawing_test(device
  blending.c clipping.c combinations.c coverage.c depth.c interpolation.c large_frames.c main.c multisampling.c
  primitives.c random_draws.c random_scenes.c resources.c rules.c sampling.c stencil.c targets.c
  textures.c vertices.c)
target_link_libraries(test_device PRIVATE southpaw_test_drawing)
