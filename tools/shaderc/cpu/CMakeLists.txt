file(GLOB lanes ${southpaw_SOURCE_DIR}/src/shader/lanes/*.c)
target_sources(southpaw_shaderc_core PRIVATE ${lanes}
  arithmetic.c blocks.c flow.c intrinsics.c reader.c regions.c textures.c translate.c values.c
  variables.c)
