find_package(ZLIB REQUIRED)

sp_add_drawing_test(tilemap main.c maps.c test_drawing.c test_reading.c test_refusals.c)
target_link_libraries(test_tilemap PRIVATE ZLIB::ZLIB)

if(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
  sp_add_test(tilemap_tiled test_tiled.c maps.c)
  target_link_libraries(test_tilemap_tiled PRIVATE southpaw_test_harness ZLIB::ZLIB)
endif()
