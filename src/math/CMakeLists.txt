target_sources(southpaw PRIVATE color.c geometry.c matrix.c projection.c quaternion.c ray.c scalar.c
                                vector.c)
