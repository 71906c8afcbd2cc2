# Built by ../rebuilds.cmake, which writes the included file.
cmake_minimum_required(VERSION 3.16) # With policies older than those that the function needs.
project(rebuilds C)
include(${SOUTHPAW}/cmake/SouthpawShaders.cmake)

add_executable(sizes sizes.c)
target_include_directories(sizes PRIVATE ${SOUTHPAW}/include)
target_compile_options(sizes PRIVATE -Wall -Wextra -Werror )
target_compile_definitions(sizes PRIVATE SP_NO_CPU_SHADERS)
southpaw_add_shaders(sizes PREFIX my INCLUDE_DIRECTORIES "more includes" DEFINES "EXTRA=(1 + 1)"
  ENTRY_POINTS PS fill.hlsl)
