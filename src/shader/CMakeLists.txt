# The library and southpaw-shaderc share these objects.
set(include_folder ${southpaw_SOURCE_DIR}/include/southpaw/hlsl)
file(GLOB includes CONFIGURE_DEPENDS ${include_folder}/*.hlsli)
add_custom_command(OUTPUT built_in_includes.c DEPENDS ${includes} embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${include_folder} -DOUTPUT=built_in_includes.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS front/*.c ir/*.c lanes/*.c passes/*.c writers/*.c)
add_library(southpaw_shader_objects OBJECT compilation.c compiler.c describe.c stages.c unit.c ${sources}
  interpreter/assemble.c interpreter/temporaries.c interpreter/write_program.c
  ${CMAKE_CURRENT_BINARY_DIR}/built_in_includes.c)
sp_configure_library(southpaw_shader_objects)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # Every shader waits for this to be built, which -O3 slows.
  target_compile_options(southpaw_shader_objects PRIVATE $<$<CONFIG:Release>:-O2>)
endif()
target_sources(southpaw PRIVATE $<TARGET_OBJECTS:southpaw_shader_objects>)
target_sources(southpaw_core PRIVATE $<TARGET_OBJECTS:southpaw_shader_objects>)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_subdirectory(interpreter)
endif()
