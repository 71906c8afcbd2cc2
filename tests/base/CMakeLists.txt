sp_add_test(base test_base.c)

# CMake's zip, by libarchive, is one that we did not write.
set(outside_zip ${CMAKE_CURRENT_BINARY_DIR}/outside.zip)
file(GLOB headers ${PROJECT_SOURCE_DIR}/include/southpaw/*.h)
add_custom_command(OUTPUT ${outside_zip}
  COMMAND ${CMAKE_COMMAND} -E tar cf ${outside_zip} --format=zip include
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DEPENDS ${headers} VERBATIM)

sp_add_test(files files/main.c files/folders.c files/loaders.c files/writing.c files/zip_writer.c
  files/zips.c ../model/samples.c ${outside_zip})
target_compile_definitions(test_files PRIVATE
  OUTSIDE_ZIP="${outside_zip}" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  $<$<BOOL:${SOUTHPAW_HAS_PHYSFS}>:HAS_ZIPS> $<$<BOOL:${SOUTHPAW_MODEL}>:HAS_MODELS>
  $<$<BOOL:${SOUTHPAW_AUDIO}>:HAS_AUDIO> $<$<BOOL:${SOUTHPAW_TILEMAP}>:HAS_TILEMAPS>
  $<$<BOOL:${SOUTHPAW_SPRITE}>:HAS_SPRITES> $<$<TARGET_EXISTS:PkgConfig::ASSIMP>:HAS_ASSIMP>)
if(SOUTHPAW_TEXT)
  target_sources(test_files PRIVATE ../text/box_font.c)
  target_compile_definitions(test_files PRIVATE HAS_TEXT)
endif()
if(SOUTHPAW_APP)
  target_sources(test_files PRIVATE files/saves.c)
  target_compile_definitions(test_files PRIVATE HAS_APP)
  target_link_libraries(test_files PRIVATE southpaw_test_app)
endif()
if(TARGET PkgConfig::ASSIMP)
  set_property(TEST files APPEND PROPERTY ENVIRONMENT
    "LSAN_OPTIONS=suppressions='${PROJECT_SOURCE_DIR}/tests/model/assimp.supp':print_suppressions=0"
    ASAN_OPTIONS=fast_unwind_on_malloc=0:malloc_context_size=6)
endif()
