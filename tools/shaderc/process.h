// Runs another program, with no shell.
#ifndef SP_SHADERC_PROCESS_H
#define SP_SHADERC_PROCESS_H

#include <southpaw/base.h>

// Runs arguments[0], found on the PATH, and waits for it. The list ends with NULL. What it prints
// goes to the file `log`. Fails if it could not start or was killed; else `status` is its own.
bool sp_run_process(const char *const *arguments, const char *log, int *status);

#endif
