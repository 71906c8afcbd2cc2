target_sources(southpaw PRIVATE billboards.c emitter.c face.c particle.c quads.c set.c spot.c)
