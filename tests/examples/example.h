// Running the example programs, on the back end under test.
#ifndef SP_TESTS_EXAMPLES_EXAMPLE_H
#define SP_TESTS_EXAMPLES_EXAMPLE_H

#include "conformance/harness.h"
#include "support/pictures.h"

// Runs bin/PROGRAM headless with these further arguments, and returns its exit status. What it
// prints goes to output.txt in the working folder. SOUTHPAW_TEST_THREADS is passed on.
#define example_status(program, ...) test_run_example((const char *[]){program, __VA_ARGS__, NULL})
int test_run_example(const char *const *words);

// Runs it likewise, fails unless it succeeds, and returns its screenshot. That is added to the
// harness's digest, and freed when the test ends.
#define example_picture(device, program, ...)                                                      \
    test_example_picture(device, example_status(program, __VA_ARGS__))
const sp_image *test_example_picture(sp_device *device, int status);

// Writes an input script with these lines after its heading, and returns its path.
const char *example_script(const char *events);

// Fails unless the last run printed this text.
void assert_example_printed(const char *text);

// Fails unless a picture is close to tests/examples/pictures/NAME.png, which guards against change.
// With SOUTHPAW_UPDATE_PICTURES=1 it replaces that file instead.
void assert_matches_stored(const sp_image *picture, const char *name);

#endif
