# Gives the target southpaw::draco, if the library is found. Its own CMake package would make every
# program that uses Southpaw a C++ one.
find_path(SOUTHPAW_DRACO_INCLUDE_DIR draco/compression/decode.h)
find_library(SOUTHPAW_DRACO_LIBRARY draco)

if(SOUTHPAW_DRACO_INCLUDE_DIR AND SOUTHPAW_DRACO_LIBRARY AND NOT TARGET southpaw::draco)
  add_library(southpaw::draco INTERFACE IMPORTED GLOBAL)
  target_link_libraries(southpaw::draco INTERFACE ${SOUTHPAW_DRACO_LIBRARY} stdc++)
endif()
