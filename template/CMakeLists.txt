# One game for Linux, Windows and the web. Southpaw's docs/shipping.md has the commands.
cmake_minimum_required(VERSION 3.21)
project(starfall LANGUAGES C)

find_package(southpaw REQUIRED)

add_executable(starfall main.c)
target_link_libraries(starfall PRIVATE southpaw::southpaw)
southpaw_add_shaders(starfall sky.hlsl)

# All that a player needs goes to dist/, in the build folder.
set(dist ${PROJECT_BINARY_DIR}/dist)
if(EMSCRIPTEN)
  southpaw_add_web_page(starfall PAGE ${dist}/index.html TITLE Starfall ASSETS assets)
else()
  # A generator expression keeps Visual Studio from adding a folder for each configuration.
  set_target_properties(starfall PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${dist}>)
  southpaw_copy_dll(starfall)
  add_custom_target(assets
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${dist}/assets
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/assets ${dist}/assets VERBATIM)
  add_dependencies(starfall assets)
endif()

# Two replays, with no window. The second must find the first's save.
enable_testing()
set(replay starfall --headless --backend cpu --size 320x240 --save-folder saves --replay)
add_test(NAME no_save COMMAND ${CMAKE_COMMAND} -E rm -rf saves)
add_test(NAME catches_stars COMMAND ${replay} ${PROJECT_SOURCE_DIR}/replays/three.input)
add_test(NAME remembers_the_best COMMAND ${replay} ${PROJECT_SOURCE_DIR}/replays/idle.input)
set_tests_properties(no_save PROPERTIES FIXTURES_SETUP clean)
set_tests_properties(catches_stars PROPERTIES FIXTURES_REQUIRED clean FIXTURES_SETUP played
  PASS_REGULAR_EXPRESSION "^Caught 3, best 3[\r\n]+$")
set_tests_properties(remembers_the_best PROPERTIES FIXTURES_REQUIRED played
  PASS_REGULAR_EXPRESSION "^Caught 1, best 3[\r\n]+$")
