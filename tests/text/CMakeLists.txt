if(NOT SOUTHPAW_TEXT)
  return()
endif()

sp_add_drawing_test(text main.c ../sprite/canvas.c box_font.c
  test_text.c test_fonts.c test_languages.c test_shaping.c test_work.c)
target_link_libraries(test_text PRIVATE southpaw_text_headers)
target_link_options(test_text PRIVATE LINKER:--wrap=FT_Render_Glyph,--wrap=hb_shape_full)

find_program(SOUTHPAW_HB_SHAPE hb-shape)
if(SOUTHPAW_HB_SHAPE AND NOT WIN32)
  target_compile_definitions(test_text PRIVATE HB_SHAPE="${SOUTHPAW_HB_SHAPE}")
endif()
