target_sources(southpaw PRIVATE air.c constants.c daylight.c dome.c)
southpaw_add_shaders(southpaw PREFIX sp_ dome.hlsl)
