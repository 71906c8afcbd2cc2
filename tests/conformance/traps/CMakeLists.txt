sp_add_drawing_test(traps test_traps.c)
southpaw_add_shaders(test_traps traps.hlsl)
