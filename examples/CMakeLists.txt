# sp_add_example(NAME SOURCE...) builds bin/NAME. Sources that end in .hlsl are its shaders.
function(sp_add_example name)
  set(sources ${ARGN})
  set(shaders ${ARGN})
  list(FILTER sources EXCLUDE REGEX "\\.hlsl$")
  list(FILTER shaders INCLUDE REGEX "\\.hlsl$")
  add_executable(${name} ${sources})
  sp_configure_target(${name})
  target_link_libraries(${name} PRIVATE southpaw::southpaw)
  if(shaders)
    southpaw_add_shaders(${name} ${shaders})
  endif()
endfunction()

sp_add_example(hello hello.c)
sp_add_example(room room/room.c room/player.c room/textures.c)
sp_add_example(shapes shapes/shapes.c shapes/shapes.hlsl)
sp_add_example(pyramid pyramid/pyramid.c pyramid/pyramid.hlsl)
sp_add_example(sprites sprites/sprites.c sprites/art.c)

# The game brings its own tests.
enable_testing()
add_subdirectory(sokoban)
sp_configure_target(sokoban)
