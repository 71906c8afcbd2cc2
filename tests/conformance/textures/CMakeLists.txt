sp_add_drawing_test(textures
  built.c comparisons.c copies.c formats.c loads.c main.c mips.c probe.c sampling.c targets.c
  typed_buffers.c views.c writes.c)
southpaw_add_shaders(test_textures built.hlsl)
