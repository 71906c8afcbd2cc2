// The subcommands. Each takes the arguments from its own name on, and returns the exit status.
#ifndef SOUTHPAW_TOOL_COMMAND_H
#define SOUTHPAW_TOOL_COMMAND_H

#include "base/error.h"

enum {
    EXIT_USAGE = 2
};

int run_convert(int argc, char **argv);
int run_info(int argc, char **argv);
int run_render(int argc, char **argv);
int run_shade(int argc, char **argv);
int run_view(int argc, char **argv);

// Prints a line on standard error, after the program's name, and returns EXIT_FAILURE.
SP_PRINTF(1) int report(const char *format, ...);

// Prints the library's warnings with report().
extern const sp_logger WARNINGS;

// Returns `status`, or reports a failure if standard output could not be written.
int finish_output(int status);

// Whether a path ends in `extension`, such as ".png", in any letter case.
bool has_extension(const char *path, const char *extension);

#endif
