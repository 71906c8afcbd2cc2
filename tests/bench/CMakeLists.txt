# Speed is no test, but both sides must run and draw the same.
add_test(NAME bench.pictures_agree
  COMMAND southpaw-bench room crates overdraw dense sprites --size 320x180 --rounds 1 --frames 1)
add_test(NAME bench.interpreted_pictures_are_the_same
  COMMAND southpaw-bench --interpreted --size 320x180 --rounds 1 --frames 1)
if(SOUTHPAW_GLSLC)
  add_test(NAME bench.both_compilers_take_the_lit_shader
    COMMAND southpaw-bench --compile-time --rounds 1)
endif()
if(TARGET bench-jobs)
  add_test(NAME bench.ordinary_work_agrees_with_lavapipe
    COMMAND southpaw-bench blur-16f shadow-border march stencil mixed-filter local-stack updates
            gathers compute-blur --size 320x180 --rounds 1 --frames 1)
  add_test(NAME bench.a_cell_of_the_sweep_agrees_with_lavapipe
    COMMAND southpaw-bench --sweep --cells 1 --size 320x180 --rounds 1 --frames 1)
endif()
if(TARGET bench-growth)
  add_test(NAME bench.growing_scenes_draw
    COMMAND southpaw-bench --growth materials joints --size 320x180 --rounds 1 --frames 1)
endif()
