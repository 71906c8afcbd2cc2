# Gives the target southpaw::vorbisfile, if the libraries are found. Debian's have no CMake package.
find_path(SOUTHPAW_VORBIS_INCLUDE_DIR vorbis/vorbisfile.h)
find_path(SOUTHPAW_OGG_INCLUDE_DIR ogg/ogg.h)
find_library(SOUTHPAW_VORBISFILE_LIBRARY vorbisfile)
find_library(SOUTHPAW_VORBIS_LIBRARY vorbis)
find_library(SOUTHPAW_OGG_LIBRARY ogg)

if(SOUTHPAW_VORBIS_INCLUDE_DIR AND SOUTHPAW_OGG_INCLUDE_DIR AND SOUTHPAW_VORBISFILE_LIBRARY AND
   SOUTHPAW_VORBIS_LIBRARY AND SOUTHPAW_OGG_LIBRARY AND NOT TARGET southpaw::vorbisfile)
  add_library(southpaw::vorbisfile INTERFACE IMPORTED GLOBAL)
  target_include_directories(southpaw::vorbisfile INTERFACE
    ${SOUTHPAW_VORBIS_INCLUDE_DIR} ${SOUTHPAW_OGG_INCLUDE_DIR})
  target_link_libraries(southpaw::vorbisfile INTERFACE
    ${SOUTHPAW_VORBISFILE_LIBRARY} ${SOUTHPAW_VORBIS_LIBRARY} ${SOUTHPAW_OGG_LIBRARY})
endif()
