// Starts apps with a command line, and keeps what they say.
#ifndef SP_TESTS_APP_LAUNCH_H
#define SP_TESTS_APP_LAUNCH_H

#include "support/support.h"

#include <southpaw/app.h>

// Starts "game" with the arguments in `line`, which spaces separate. `desc` may be NULL.
sp_app *launch(const sp_app_desc *desc, const char *line);

// The warnings and errors since the last launch, each followed by a line break.
const char *launch_messages(void);

#define assert_said(text) launch_assert_said(text, __FILE__, __LINE__)
void launch_assert_said(const char *text, const char *file, int line);

// Writes an input script, given the lines that follow its header.
void write_script(const char *path, const char *events);

// Fills the screen.
void clear_screen(sp_app *app, sp_color color);

#endif
