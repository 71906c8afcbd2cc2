target_sources(southpaw PRIVATE event.c input.c names.c number.c recorder.c script.c script_line.c)
