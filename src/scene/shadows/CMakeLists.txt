target_sources(southpaw PRIVATE casters.c fitted.c lamps.c map.c sun.c update.c)
southpaw_add_shaders(southpaw PREFIX sp_ wipe.hlsl)
