// Command lines, read from a table of options: the app's, the tools' and the benchmark's.
//
// It uses only number.c, and not even sp_error(), so that a program can have a copy of its own
// beside a shared library.
#ifndef SP_BASE_OPTIONS_H
#define SP_BASE_OPTIONS_H

#include <southpaw/base.h>

#include <stdio.h>

enum {
    SP_EXIT_USAGE = 2,
    SP_MAX_COMMAND_OPTIONS = 64,
};

// --- Values ---

// A way of writing a value. All but `parse` and `placeholder` may be zero.
typedef struct sp_value_kind sp_value_kind;
struct sp_value_kind {
    bool (*parse)(const sp_value_kind *kind, const char *text, void *value);
    const char *placeholder; // For --help.
    const char *expected;    // For messages, which add the range.
    int least;               // The range of each number, if the two differ.
    int most;
    int count;                  // Of numbers. Default 1.
    const char *separators;     // One of these stands between numbers.
    const char *const *choices; // Ended by NULL.
    bool repeats;               // The value is an sp_word_list, and `parse` only checks each word.
};

// Words that point into the arguments, ended by NULL.
typedef struct sp_word_list {
    const char **words;
    int count;
} sp_word_list;

bool sp_read_text(const sp_value_kind *kind, const char *text, void *value);     // const char *
bool sp_read_integers(const sp_value_kind *kind, const char *text, void *value); // int[count]
bool sp_read_numbers(const sp_value_kind *kind, const char *text, void *value);  // float[count]
// An int: the index of a choice, which may be in any letter case.
bool sp_read_choice(const sp_value_kind *kind, const char *text, void *value);

extern const sp_value_kind sp_text_value;
extern const sp_value_kind sp_words_value;
extern const sp_value_kind sp_integer_value;
extern const sp_value_kind sp_number_value;
extern const sp_value_kind sp_size_value;  // WxH
extern const sp_value_kind sp_pixel_value; // X,Y
extern const sp_value_kind sp_threads_value;

#define SP_INTEGER_VALUE(least, most)                                                              \
    (&(const sp_value_kind){sp_read_integers, "N", "a whole number", least, most})

// --- Command lines ---

typedef struct sp_command_option {
    const char *name;
    const char *help;          // NULL leaves it out of --help.
    void *value;               // Left alone unless the option is given.
    const sp_value_kind *kind; // NULL for a flag, whose value is a bool.
    const char *placeholder;   // In place of the kind's.
    char letter;               // Its short form, if any.
    bool shared;               // The second reader knows it too, so it is passed on.
    const char *heading;       // Starts a new section of --help.
} sp_command_option;

typedef struct sp_command_line {
    const char *program; // NULL leaves -h and --help to the second reader.
    const char *arguments_help;
    const char *summary;
    int min_arguments;
    int max_arguments;
    sp_command_option options[SP_MAX_COMMAND_OPTIONS]; // They end at the first with no name.
    bool exact;      // Refuses abbreviations, which the next new option could make ambiguous.
    bool any_values; // Takes values that are empty, or that start with "--".
    // Leaves argv as it is, and lists in `passed` its first word and all that is not an option
    // spelled out, for a second reader.
    bool passes_on;

    char **arguments; // Those that are no options, moved to the front of argv.
    int argument_count;
    sp_word_list passed;
    int status; // The exit status, if reading returned false.
    char error[1024];
} sp_command_line;

bool sp_has_option(const sp_command_line *line, const char *name);

// Appends those whose names are new.
void sp_add_options(sp_command_line *line, const sp_command_option *options, size_t count);

// Returns false after printing the help, with status 0, or with an error. A line may be read again,
// with some of the same arguments.
bool sp_read_command_line(sp_command_line *line, int argc, char **argv);

void sp_print_help(const sp_command_line *line, FILE *stream);

// Frees the line's word lists. One with none needs no freeing.
void sp_command_line_free(sp_command_line *line);

#endif
