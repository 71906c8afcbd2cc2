target_sources(southpaw_core PRIVATE upload.c)
target_sources(southpaw PRIVATE clusters.c grouping.c)
