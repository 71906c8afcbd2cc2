target_sources(southpaw PRIVATE arena.c clock.c error.c file.c memory.c path.c pool.c sort.c text.c threads.c version.c)
if(NOT WIN32)
  target_link_libraries(southpaw PUBLIC m PRIVATE pthread)
endif()
