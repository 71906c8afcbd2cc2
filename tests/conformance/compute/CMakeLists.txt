sp_add_drawing_test(compute
  atomics.c buffers.c counters.c denormals.c flow.c groups.c main.c order.c passes.c suite.c
  textures.c)
southpaw_add_shaders(test_compute
  atomics.hlsl buffers.hlsl counters.hlsl denormals.hlsl flow.hlsl groups.hlsl order.hlsl
  passes.hlsl textures.hlsl)
