if(NOT SOUTHPAW_APP OR NOT SOUTHPAW_TEXT OR EMSCRIPTEN)
  return()
endif()

add_executable(southpaw_command
  backend.c convert.c main.c options.c shade.c shade_capture.c shade_constants.c shade_effect.c
  shade_window.c trace.c)
sp_configure_tool(southpaw_command)
sp_use_options(southpaw_command)
set_target_properties(southpaw_command PROPERTIES OUTPUT_NAME southpaw)
target_link_libraries(southpaw_command PRIVATE southpaw)
southpaw_add_shaders(southpaw_command shade.hlsl)

if(SOUTHPAW_MODEL)
  find_package(cJSON REQUIRED CONFIG)
  target_sources(southpaw_command PRIVATE
    framing.c info.c look.c outputs.c render.c stage.c view.c
    $<IF:$<BOOL:${WIN32}>,isolate_windows.c,isolate.c>)
  target_link_libraries(southpaw_command PRIVATE cjson)
  target_compile_definitions(southpaw_command PRIVATE HAS_MODELS)
endif()
