# A project of its own, and the example in the zip for Windows:
#
#     cmake -S . -B build && cmake --build build --config Release
cmake_minimum_required(VERSION 3.21)
project(gem LANGUAGES C)

# In the zip, Southpaw is the folder above this one. Elsewhere, pass -DCMAKE_PREFIX_PATH=FOLDER.
if(NOT TARGET southpaw::southpaw)
  find_package(southpaw REQUIRED HINTS ${CMAKE_CURRENT_SOURCE_DIR}/.. NO_CMAKE_FIND_ROOT_PATH)
endif()

add_executable(gem gem.c)
target_link_libraries(gem PRIVATE southpaw::southpaw)
southpaw_add_shaders(gem vignette.hlsl)
southpaw_copy_dll(gem)

add_custom_command(TARGET gem POST_BUILD WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E copy_if_different gem.obj rays.hlsl $<TARGET_FILE_DIR:gem>)
