# Tests that drive a Windows program under Wine from outside.
if(NOT WIN32 OR NOT CMAKE_CROSSCOMPILING OR NOT TARGET room)
  return()
endif()

foreach(backend ${SOUTHPAW_TEST_BACKENDS})
  set(name wine_room_window.${backend})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/scratch/${name})
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/scratch/${name}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/room-window $<TARGET_FILE:room> ${backend})
  set_tests_properties(${name} PROPERTIES LABELS ${backend} RESOURCE_LOCK display TIMEOUT 300)
endforeach()
