target_sources(southpaw_shaderc_core PRIVATE
  arithmetic.c blocks.c emit.c flow.c graph.c intrinsics.c operations.c reader.c regions.c rows.c
  schedule.c simplify.c textures.c translate.c values.c variables.c)
