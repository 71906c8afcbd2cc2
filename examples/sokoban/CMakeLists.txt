# A project of its own, built against an installed Southpaw:
#
#     cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.21)
project(sokoban LANGUAGES C)

if(NOT TARGET southpaw::southpaw)
  find_package(southpaw REQUIRED)
  if(NOT southpaw_AUDIO)
    message(FATAL_ERROR "This game needs a Southpaw that was built with SOUTHPAW_AUDIO")
  endif()
endif()

add_executable(sokoban main.c art.c controls.c hud.c island.c levels.c menu.c puzzle.c save.c
  sounds.c)
target_link_libraries(sokoban PRIVATE southpaw::southpaw)
southpaw_add_shaders(sokoban water.hlsl)
southpaw_add_web_page(sokoban TITLE Sokoban MAX_SCALE 1)

enable_testing()
foreach(device keyboard gamepad)
  add_test(NAME sokoban.${device}_wins_a_level COMMAND sokoban --headless --backend cpu
    --size 200x150 --replay ${CMAKE_CURRENT_SOURCE_DIR}/replays/${device}.input)
  set_tests_properties(sokoban.${device}_wins_a_level PROPERTIES
    PASS_REGULAR_EXPRESSION "^Solved level 1 in 15 moves[\r\n]+$")
endforeach()
