// The subcommands' command lines, but for what sp_app_create() reads.
#ifndef SOUTHPAW_TOOL_OPTIONS_H
#define SOUTHPAW_TOOL_OPTIONS_H

#include <southpaw/gfx.h>

enum {
    MAX_OPTIONS = 24
};

// A way of writing a value.
typedef struct value_kind {
    const char *placeholder; // For --help.
    const char *expected;    // For messages.
    bool (*parse)(const char *text, void *value);
} value_kind;

// The values of an option that repeats. It needs zeroed room for every argument and a NULL.
typedef struct word_list {
    const char **words;
    int count;
} word_list;

// Returns true.
bool append_word(word_list *list, const char *word);

extern const value_kind NAME_VALUE;    // const char *
extern const value_kind NAMES_VALUE;   // word_list
extern const value_kind PATHS_VALUE;   // word_list
extern const value_kind PIXEL_VALUE;   // int[2]
extern const value_kind SECONDS_VALUE; // float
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
    bool standard;          // Every sp_app has a flag of this name and meaning.
} command_option;

typedef struct command_line {
    const char *usage;
    const char *summary;
    int min_arguments;
    int max_arguments;
    command_option options[MAX_OPTIONS]; // They end at the first with no name.
    bool standard_help;                  // An sp_app answers --help.
                                         // The results.
    char **arguments;
    int argument_count;
    int status;
} command_line;

// Returns false, with the exit status in `line`, after printing the help or a mistake.
bool read_command_line(command_line *line, int argc, char **argv);

// Sorts the arguments into the line's options that are not standard, with --help unless that is,
// and all others. Both lists begin with argv[0].
void split_command_line(const command_line *line, int argc, char **argv, word_list *own,
                        word_list *others);

#endif
