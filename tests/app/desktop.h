// A virtual X11 desktop with no window manager, and programs that run on it.
#ifndef SP_TESTS_APP_DESKTOP_H
#define SP_TESTS_APP_DESKTOP_H

#include "support/support.h"

#include <sys/types.h>

// An entry of a test list, which runs on a new desktop: 1280x960 at a display scale of 1, or twice
// that size and density. It is the process's DISPLAY, so `function` never sees the developer's.
#define desktop_test(function)                                                                     \
    cmocka_unit_test_setup_teardown(function, desktop_start, desktop_stop)
#define dense_desktop_test(function)                                                               \
    cmocka_unit_test_setup_teardown(function, desktop_start_dense, desktop_stop)
int desktop_start(void **state);
int desktop_start_dense(void **state);
int desktop_stop(void **state);

// Starts a program, which ends with this one at the latest.
#define start_program(...) start_process((const char *const[]){__VA_ARGS__, NULL})
pid_t start_process(const char *const *arguments);

// Waits for a program, and fails unless it succeeds.
void finish_program(pid_t process);

#define run_program(...) finish_program(start_program(__VA_ARGS__))

// Runs commands of xdotool, which spaces separate. %1 is the window whose title has `title` in it.
void xdotool(const char *title, const char *commands);

#endif
