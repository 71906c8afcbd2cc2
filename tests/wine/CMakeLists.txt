# What is particular to testing under Wine.
if(NOT WIN32 OR NOT CMAKE_CROSSCOMPILING)
  return()
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS skips.txt)
file(STRINGS skips.txt reruns REGEX "^[a-z_]+ [a-z0-9_]+ rerun ")
foreach(line IN LISTS reruns)
  string(REGEX MATCH "^([^ ]+) ([^ ]+)" words "${line}")
  set(name ${CMAKE_MATCH_1}.d3d11.${CMAKE_MATCH_2})
  sp_register_test(${name} test_${CMAKE_MATCH_1} d3d11)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT
    WINE_D3D_CONFIG=renderer=vulkan SOUTHPAW_TEST_FILTER=${CMAKE_MATCH_2} SOUTHPAW_D3D11_SKIPS=)
endforeach()

# The whole suite runs on this back end on Linux. Here it is enough to see it loaded and called.
set(window_backends ${SOUTHPAW_TEST_BACKENDS})
if(SOUTHPAW_VULKAN)
  list(APPEND window_backends vulkan)
  foreach(suite compute transfer)
    sp_register_test(${suite}.vulkan test_${suite} vulkan)
  endforeach()
endif()

if(NOT TARGET room)
  return()
endif()
foreach(backend ${window_backends})
  set(name wine_room_window.${backend})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/scratch/${name})
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/scratch/${name}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/room-window $<TARGET_FILE:room> ${backend})
  set_tests_properties(${name} PROPERTIES LABELS ${backend} TIMEOUT 200)
endforeach()
