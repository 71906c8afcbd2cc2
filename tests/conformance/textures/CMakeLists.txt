sp_add_drawing_test(textures
  comparisons.c copies.c formats.c loads.c main.c mips.c probe.c sampling.c targets.c
  typed_buffers.c views.c writes.c)
