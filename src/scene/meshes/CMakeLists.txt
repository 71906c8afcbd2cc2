target_sources(southpaw PRIVATE change.c levels.c)
