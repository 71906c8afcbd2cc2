sp_add_test(loss EACH_BACKEND
  main.c app.c contents.c driver.c driver_cpu.c recovery.c sweep.c sweep_device.c sweep_world.c
  ../../model/samples.c)
target_link_libraries(test_loss PRIVATE southpaw_test_harness southpaw_test_quad southpaw_test_app)
southpaw_add_shaders(test_loss loss.hlsl)
if(vulkan IN_LIST SOUTHPAW_TEST_BACKENDS AND SOUTHPAW_VULKAN)
  target_sources(test_loss PRIVATE driver_vulkan.c)
  target_include_directories(test_loss SYSTEM PRIVATE ${SOUTHPAW_VULKAN_INCLUDES})
  target_compile_definitions(test_loss PRIVATE HAS_VULKAN)
endif()
if(WIN32)
  target_sources(test_loss PRIVATE driver_windows.c)
endif()
