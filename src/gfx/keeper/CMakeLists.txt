target_sources(southpaw PRIVATE buffers.c drawing.c keeper.c recovery.c results.c textures.c)
