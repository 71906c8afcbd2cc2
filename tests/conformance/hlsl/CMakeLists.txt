sp_add_drawing_test(hlsl main.c probe.c test_expressions.c test_flow.c test_quads.c)
southpaw_add_shaders(test_hlsl expressions.hlsl flow.hlsl quads.hlsl)

sp_add_test(shader_math test_shader_math.c)
