target_sources(southpaw PRIVATE error.c file.c memory.c pool.c sort.c version.c)
if(NOT WIN32)
  target_link_libraries(southpaw PUBLIC m)
endif()
