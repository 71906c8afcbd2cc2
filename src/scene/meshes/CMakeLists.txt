target_sources(southpaw PRIVATE change.c field.c levels.c piece.c terrain.c)
