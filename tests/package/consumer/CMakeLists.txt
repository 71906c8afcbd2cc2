# A user's project. It fetches Southpaw from SOUTHPAW_GIT if that is set, and finds it otherwise.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(SOUTHPAW_GIT)
  include(FetchContent)
  FetchContent_Declare(southpaw GIT_REPOSITORY ${SOUTHPAW_GIT} GIT_TAG ${SOUTHPAW_COMMIT})
  FetchContent_MakeAvailable(southpaw)
else()
  find_package(southpaw 0.1 REQUIRED)
endif()

add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE southpaw::southpaw)
southpaw_add_shaders(consumer fill.hlsl)
