# Speed is no test, but both sides must run and draw the same.
add_test(NAME bench.pictures_agree
  COMMAND southpaw-bench room crates overdraw dense sprites --size 320x180 --rounds 1 --frames 1)
