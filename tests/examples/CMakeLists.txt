if(NOT TARGET hello)
  return()
endif()

add_library(southpaw_test_examples STATIC example.c)
sp_configure_target(southpaw_test_examples)
target_link_libraries(southpaw_test_examples PUBLIC southpaw_test_harness)
target_compile_definitions(southpaw_test_examples PRIVATE
  SP_EXAMPLE_FOLDER="$<TARGET_FILE_DIR:hello>"
  SP_EXAMPLE_SUFFIX="${CMAKE_EXECUTABLE_SUFFIX}"
  SP_STORED_PICTURES="${CMAKE_CURRENT_SOURCE_DIR}/pictures")

# sp_add_example_test(EXAMPLE) builds test_EXAMPLE.c, which runs that example through example.h.
function(sp_add_example_test example)
  sp_add_drawing_test(example_${example} test_${example}.c)
  target_link_libraries(test_example_${example} PRIVATE southpaw_test_examples)
  add_dependencies(test_example_${example} ${example})
endfunction()

sp_add_example_test(deferred)
sp_add_example_test(foxes)
sp_add_example_test(glass)
sp_add_example_test(hello)
sp_add_example_test(particles)
sp_add_example_test(pyramid)
sp_add_example_test(room)
sp_add_example_test(shapes)
sp_add_example_test(sprites)
sp_add_example_test(terrain)
if(TARGET tiles)
  sp_add_example_test(tiles)
endif()
if(TARGET tuner)
  sp_add_example_test(tuner)
  if(NOT SOUTHPAW_IMGUI_DIR)
    file(STRINGS ${IMGUI_INCLUDE_DIR}/imgui.h version_1_86 REGEX "define IMGUI_VERSION_NUM +18600")
  endif()
  target_compile_definitions(test_example_tuner PRIVATE
    TUNER_REPLAY="${tuner_SOURCE_DIR}/tune.input" HAS_IMGUI_1_86=$<BOOL:${version_1_86}>)
endif()

if(TARGET tiles AND TARGET tuner)
  sp_add_test(example_survivors test_survivors.c)
  target_link_libraries(test_example_survivors PRIVATE southpaw_test_examples)
  add_dependencies(test_example_survivors terrain tiles tuner)
endif()

if(TARGET valley)
  sp_add_example_test(valley)
  target_compile_definitions(test_example_valley PRIVATE
    VALLEY_REPLAYS="${valley_SOURCE_DIR}/replays")

  sp_add_test(example_sokoban test_sokoban.c
    ${sokoban_SOURCE_DIR}/levels.c ${sokoban_SOURCE_DIR}/puzzle.c)
  target_include_directories(test_example_sokoban PRIVATE ${sokoban_SOURCE_DIR})

  sp_add_test(example_games test_games.c)
  target_link_libraries(test_example_games PRIVATE southpaw_test_examples)
  target_compile_definitions(test_example_games PRIVATE SOKOBAN_REPLAYS="${sokoban_SOURCE_DIR}/replays")
  add_dependencies(test_example_games sokoban valley)
endif()
