# A project of its own, built against an installed Southpaw. For your own copy of Dear ImGui, add
# -DSOUTHPAW_IMGUI_DIR=FOLDER:
#
#     cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.21)
project(tuner LANGUAGES C CXX)

if(NOT TARGET southpaw::imgui)
  find_package(southpaw REQUIRED)
  southpaw_find_imgui(REQUIRED)
endif()

add_executable(tuner tuner.cpp)
target_link_libraries(tuner PRIVATE southpaw::imgui)
southpaw_add_web_page(tuner TITLE Tuner)

enable_testing()
add_test(NAME tuner.replay COMMAND tuner --headless --backend cpu --size 400x300
  --replay ${CMAKE_CURRENT_SOURCE_DIR}/tune.input)
set_tests_properties(tuner.replay PROPERTIES
  PASS_REGULAR_EXPRESSION "^Evening: sun 15 degrees, 7 rings[\r\n]+$")
