if(NOT TARGET PkgConfig::ASSIMP OR NOT SOUTHPAW_APP OR NOT SOUTHPAW_SPRITE OR NOT UNIX)
  return()
endif()

add_executable(southpaw_command
  convert.c info.c isolate.c main.c options.c outputs.c render.c stage.c view.c)
sp_configure_target(southpaw_command)
set_target_properties(southpaw_command PROPERTIES OUTPUT_NAME southpaw)
target_link_libraries(southpaw_command PRIVATE southpaw)
