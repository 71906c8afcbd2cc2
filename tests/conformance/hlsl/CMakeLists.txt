sp_add_drawing_test(hlsl main.c probe.c test_expressions.c test_flow.c test_quads.c)
southpaw_add_shaders(test_hlsl expressions.hlsl flow.hlsl quads.hlsl)

# Unoptimized SPIR-V has calls and variables, and optimized has phis.
if(SOUTHPAW_GLSLC)
  set(modules plain.spv optimized.spv)
  set(levels -O0 -O)
  foreach(module level IN ZIP_LISTS modules levels)
    add_custom_command(OUTPUT ${module}
      COMMAND ${SOUTHPAW_GLSLC} -x hlsl ${level} -fshader-stage=fragment -fentry-point=InPixels
              -o ${module} ${CMAKE_CURRENT_SOURCE_DIR}/flow.hlsl
      DEPENDS flow.hlsl flow_cases.inc probe.hlsli VERBATIM)
    southpaw_add_shaders(test_hlsl ${CMAKE_CURRENT_BINARY_DIR}/${module})
  endforeach()
  target_compile_definitions(test_hlsl PRIVATE TEST_HAS_SPIRV)
endif()

sp_add_test(shader_math test_shader_math.c)
