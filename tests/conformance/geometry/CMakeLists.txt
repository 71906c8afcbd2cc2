sp_add_drawing_test(geometry
  distances.c indirect.c main.c patches.c patterns.c primitives.c streams.c strips.c suite.c)
southpaw_add_shaders(test_geometry distances.hlsl patches.hlsl strips.hlsl suite.hlsl)
target_compile_definitions(test_geometry PRIVATE
  PATTERNS_HLSL="${CMAKE_CURRENT_SOURCE_DIR}/patterns.hlsl")
