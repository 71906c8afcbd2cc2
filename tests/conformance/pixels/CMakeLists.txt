sp_add_drawing_test(pixels
  depth.c layers.c main.c printing.c queries.c reasons.c samples.c suite.c trace.c writes.c)
southpaw_add_shaders(test_pixels
  depth.hlsl layers.hlsl plain.hlsl printing.hlsl samples.hlsl writes.hlsl)
