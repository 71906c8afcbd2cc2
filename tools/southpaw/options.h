// The command lines of the subcommands that open no window.
#ifndef SOUTHPAW_TOOL_OPTIONS_H
#define SOUTHPAW_TOOL_OPTIONS_H

#include <southpaw/gfx.h>

enum {
    MAX_OPTIONS = 16
};

// A way of writing a value.
typedef struct value_kind {
    const char *placeholder; // For --help.
    const char *expected;    // For messages.
    bool (*parse)(const char *text, void *value);
} value_kind;

extern const value_kind PATH_VALUE;    // const char *
extern const value_kind INDEX_VALUE;   // int
extern const value_kind COUNT_VALUE;   // int
extern const value_kind THREADS_VALUE; // int
extern const value_kind SIZE_VALUE;    // int[2]
extern const value_kind POINT_VALUE;   // sp_vec3
extern const value_kind ANGLE_VALUE;   // float, in radians
extern const value_kind COLOR_VALUE;   // sp_color
extern const value_kind FACE_VALUE;    // int
extern const value_kind BACKEND_VALUE; // sp_backend

typedef struct command_option {
    const char *name;
    const char *help;
    void *value;            // Left alone unless the option is given.
    const value_kind *kind; // NULL for a flag, whose value is a bool.
    char letter;            // Its short form, if any.
} command_option;

typedef struct command_line {
    const char *usage;
    const char *summary;
    int min_arguments;
    int max_arguments;
    command_option options[MAX_OPTIONS]; // They end at the first with no name.
    // The results.
    char **arguments;
    int argument_count;
    int status;
} command_line;

// Returns false, with the exit status in `line`, after printing the help or a mistake.
bool read_command_line(command_line *line, int argc, char **argv);

#endif
