if(NOT SOUTHPAW_SPRITE)
  return()
endif()

sp_add_drawing_test(text main.c ../sprite/canvas.c box_font.c test_text.c test_fonts.c)
