// The kinds of value that several subcommands take, and the reporting of mistakes.
#ifndef SOUTHPAW_TOOL_OPTIONS_H
#define SOUTHPAW_TOOL_OPTIONS_H

#include "base/options.h"

#include <southpaw/gfx.h>

extern const sp_value_kind NAME_VALUE;    // const char *
extern const sp_value_kind PATH_VALUE;    // const char *
extern const sp_value_kind BACKEND_VALUE; // sp_backend

#define ADAPTER_HELP "The GPU: part of its name, or its number (also SOUTHPAW_ADAPTER)"

// Returns false, with the exit status in `line`, after printing the help or a mistake.
bool read_command_line(sp_command_line *line, int argc, char **argv);

#endif
