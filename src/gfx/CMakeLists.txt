target_sources(southpaw PRIVATE
  backends.c bindings.c buffer.c checks.c device.c draw.c link.c pass.c pipeline.c sampler.c
  premultiplied.c screen.c stream.c texture.c texture_transfer.c vertex_format.c
  shaders/create.c shaders/layout.c shaders/life.c shaders/reflect.c shaders/sources.c
  shaders/swap.c shaders/watch.c)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_subdirectory(cpu)
endif()
if(SOUTHPAW_VULKAN AND NOT WIN32)
  add_subdirectory(vulkan)
endif()
if(WIN32)
  add_subdirectory(d3d11)
endif()
