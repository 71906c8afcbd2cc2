// Running the southpaw command, and other programs, as a user would.
#ifndef SP_TESTS_TOOLS_COMMAND_H
#define SP_TESTS_TOOLS_COMMAND_H

#include "model/samples.h"
#include "support/pictures.h"

// Runs a program from the PATH, or the built command if it is "southpaw", with no display. Returns
// its exit status, and skips the test if there is no such program.
#define run(...) run_words((const char *[]){__VA_ARGS__, NULL})
int run_words(const char *const *words);

// Runs the command, and fails unless it exits with this status.
#define assert_southpaw(status, ...)                                                               \
    assert_status(run("southpaw", __VA_ARGS__), status, __FILE__, __LINE__)
void assert_status(int actual, int expected, const char *file, int line);

// Makes the next run's standard error a terminal.
void use_terminal_once(void);

// What the last run printed on standard output, and on standard error.
const char *last_output(void);
const char *last_errors(void);

#define assert_has(text, part) assert_text_has(text, part, __FILE__, __LINE__)
void assert_text_has(const char *text, const char *part, const char *file, int line);

// How many files match a shell pattern.
size_t count_files(const char *pattern);

#endif
