target_sources(southpaw_core PRIVATE arena.c clock.c error.c file.c memory.c path.c pool.c sort.c text.c threads.c version.c)
if(NOT WIN32)
  sp_link_core(PUBLIC m PRIVATE pthread)
endif()
