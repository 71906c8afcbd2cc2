# A project of its own, built against an installed Southpaw:
#
#     cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.21)
project(valley LANGUAGES C)

if(NOT TARGET southpaw::southpaw)
  find_package(southpaw REQUIRED)
  if(NOT southpaw_AUDIO)
    message(FATAL_ERROR "This game needs a Southpaw that was built with SOUTHPAW_AUDIO")
  endif()
endif()

add_executable(valley main.c fires.c hero.c hud.c land.c menu.c save.c sound.c woods.c)
target_link_libraries(valley PRIVATE southpaw::southpaw)
southpaw_add_shaders(valley valley.hlsl map.hlsl)
southpaw_add_web_page(valley TITLE Valley MAX_SCALE 1)

enable_testing()
foreach(device keyboard gamepad)
  add_test(NAME valley.${device}_wins COMMAND valley --headless --backend cpu
    --size 160x90 --replay ${CMAKE_CURRENT_SOURCE_DIR}/replays/${device}.input)
endforeach()
set(won "Lit every beacon in 2[0-9] seconds[\r\n]+")
set_tests_properties(valley.keyboard_wins PROPERTIES PASS_REGULAR_EXPRESSION "^${won}${won}$")
set_tests_properties(valley.gamepad_wins PROPERTIES PASS_REGULAR_EXPRESSION "^${won}$")
