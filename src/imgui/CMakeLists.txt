target_sources(southpaw PRIVATE drawing.c game_input.c link.c pacing.c)
southpaw_add_shaders(southpaw PREFIX sp imgui.hlsl)
