if(NOT SOUTHPAW_TEXT)
  return()
endif()

sp_add_drawing_test(sprite main.c canvas.c ../text/box_font.c
  test_sprites.c test_order.c test_styles.c test_views.c test_shapes.c test_atlas_pack.c
  test_atlas_file.c test_animation.c test_pixel_art.c)
southpaw_add_shaders(test_sprite effect.hlsl)

sp_add_test(sprite_memory EACH_BACKEND test_memory.c ../text/box_font.c)
target_link_libraries(test_sprite_memory PRIVATE southpaw_test_harness)
target_link_options(test_sprite_memory PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
