target_sources(southpaw PRIVATE cursor.c load.c mixer.c resample.c sound.c voice.c wav.c)

include(${PROJECT_SOURCE_DIR}/cmake/SouthpawVorbis.cmake)
if(TARGET southpaw::vorbisfile)
  target_sources(southpaw PRIVATE vorbis.c)
  target_link_libraries(southpaw PRIVATE southpaw::vorbisfile)
  set_source_files_properties(load.c TARGET_DIRECTORY southpaw
    PROPERTIES COMPILE_DEFINITIONS SP_HAS_VORBIS)
else()
  message(STATUS "libvorbisfile was not found, so Ogg Vorbis files will be refused")
endif()
