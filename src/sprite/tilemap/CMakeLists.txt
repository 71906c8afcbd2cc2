find_package(ZLIB)
if(NOT ZLIB_FOUND)
  message(STATUS "Tile maps are left out: zlib was not found")
  set(SOUTHPAW_TILEMAP OFF PARENT_SCOPE)
  return()
endif()

target_sources(southpaw PRIVATE cells.c draw.c grid.c json.c map.c read_cells.c read_files.c
  read_layers.c read_map.c read_objects.c read_properties.c read_tilesets.c)
target_link_libraries(southpaw PRIVATE ZLIB::ZLIB)
