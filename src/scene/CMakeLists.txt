target_sources(southpaw PRIVATE camera.c geometry.c shapes.c)
if(NOT COMMAND southpaw_add_shaders)
  return()
endif()
