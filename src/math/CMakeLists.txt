target_sources(southpaw_core PRIVATE color.c geometry.c matrix.c projection.c quaternion.c ray.c scalar.c
                                vector.c)
target_sources(southpaw PRIVATE easing.c random.c)
