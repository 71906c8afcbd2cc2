add_library(southpaw_test_quad STATIC quad.c)
sp_configure_target(southpaw_test_quad)
southpaw_add_shaders(southpaw_test_quad quad.hlsl)
target_link_libraries(southpaw_test_quad PUBLIC southpaw_test_support)

sp_add_test(gfx main.c buffers.c devices.c dispatches.c draws.c faults.c hazards.c passes.c
                pipelines.c queries.c registers.c samplers.c stages.c textures.c transfers.c views.c)
target_link_libraries(test_gfx PRIVATE southpaw_test_quad)
sp_keep_lavapipe_loaded(gfx)

if(WIN32)
  add_subdirectory(d3d11)
endif()
