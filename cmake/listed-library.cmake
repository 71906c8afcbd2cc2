# Stands in for the CMakeLists.txt of a dependency that scripts/cross-libraries.sh builds from a list
# of its files.
cmake_minimum_required(VERSION 3.21)
project(${NAME} C CXX)

file(GLOB sources ${SOURCES})
file(GLOB headers ${HEADERS})
add_library(${NAME} STATIC ${sources})
set(folders ${headers})
list(TRANSFORM folders REPLACE "/[^/]+$" "")
target_include_directories(${NAME} PRIVATE ${folders})
install(TARGETS ${NAME})
install(FILES ${headers} DESTINATION include/${HEADER_FOLDER})
