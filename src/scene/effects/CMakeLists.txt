target_sources(southpaw PRIVATE bloom.c check.c effects.c finish.c occlusion.c scratch.c step.c)
southpaw_add_shaders(southpaw PREFIX sp_ bloom.hlsl fxaa.hlsl occlusion.hlsl picture.hlsl)
