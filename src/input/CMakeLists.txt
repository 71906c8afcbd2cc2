target_sources(southpaw_core PRIVATE event.c input.c names.c recorder.c script.c script_line.c)
