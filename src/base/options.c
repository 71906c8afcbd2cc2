#include "base/options.h"

#include "base/error.h"
#include "base/number.h"

#include <southpaw/image.h>

#include <getopt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// What getopt_long() returns for an argument that is no option, and for the first long option.
enum {
    POSITIONAL = 1,
    FIRST_LONG = 256,
};

// --- Values ---

bool sp_read_text(const sp_value_kind *kind, const char *text, void *value)
{
    (void)kind;
    *(const char **)value = text;
    return true;
}

// Takes a number's text, with the spaces around it and the separator after it.
static bool take_field(const char **text, const char *separators, bool last,
                       char field[SP_NUMBER_SIZE])
{
    const char *start = *text + strspn(*text, " ");
    size_t length = 0;
    while (start[length] && start[length] != ' ' && !strchr(separators, start[length])) {
        length++;
    }
    snprintf(field, SP_NUMBER_SIZE, "%.*s", (int)length, start);
    const char *end = start + length + strspn(start + length, " ");
    bool separated = *end && strchr(separators, *end);
    *text = end + separated;
    return length < SP_NUMBER_SIZE && (last ? !*end : separated || strchr(separators, ' '));
}

static bool read_fields(const sp_value_kind *kind, const char *text, int *integers, float *numbers)
{
    int count = kind->count ? kind->count : 1;
    for (int i = 0; i < count; i++) {
        char field[SP_NUMBER_SIZE];
        if (!take_field(&text, kind->separators ? kind->separators : "", i + 1 == count, field) ||
            !(integers ? sp_parse_integer(field, &integers[i])
                       : sp_parse_float(field, &numbers[i]))) {
            return false;
        }
        double number = integers ? (double)integers[i] : numbers[i];
        if (kind->least != kind->most && (number < kind->least || number > kind->most)) {
            return false;
        }
    }
    return true;
}

bool sp_read_integers(const sp_value_kind *kind, const char *text, void *value)
{
    return read_fields(kind, text, value, NULL);
}

bool sp_read_numbers(const sp_value_kind *kind, const char *text, void *value)
{
    return read_fields(kind, text, NULL, value);
}

bool sp_read_choice(const sp_value_kind *kind, const char *text, void *value)
{
    for (int i = 0; kind->choices[i]; i++) {
        if (strcasecmp(text, kind->choices[i]) == 0) {
            *(int *)value = i;
            return true;
        }
    }
    return false;
}

const sp_value_kind sp_text_value = {sp_read_text, "VALUE"};
const sp_value_kind sp_words_value = {sp_read_text, "VALUE", .repeats = true};
const sp_value_kind sp_integer_value = {sp_read_integers, "VALUE", "a whole number"};
const sp_value_kind sp_number_value = {sp_read_numbers, "VALUE", "a number"};
const sp_value_kind sp_size_value = {
    sp_read_integers, "WxH", "WxH, such as 1280x720, each", 1, SP_MAX_TEXTURE_SIZE, 2, "xX"};
const sp_value_kind sp_pixel_value = {
    sp_read_integers, "X,Y", "X,Y, such as 400,300, each", 0, SP_MAX_TEXTURE_SIZE - 1, 2, ","};
const sp_value_kind sp_threads_value = {sp_read_integers, "N", "a whole number", 1, 64};

// --- The table ---

bool sp_has_option(const sp_command_line *line, const char *name)
{
    const sp_command_option *option = line->options;
    while (option->name && strcmp(option->name, name) != 0) {
        option++;
    }
    return option->name != NULL;
}

void sp_add_options(sp_command_line *line, const sp_command_option *options, size_t count)
{
    sp_command_option *end = line->options;
    while (end->name) {
        end++;
    }
    for (size_t i = 0; i < count && end + 1 < line->options + SP_MAX_COMMAND_OPTIONS; i++) {
        if (!sp_has_option(line, options[i].name)) {
            *end++ = options[i];
        }
    }
}

static void print_option(const sp_command_option *option, FILE *stream)
{
    int column = option->letter ? fprintf(stream, "  -%c, --%s", option->letter, option->name)
                                : fprintf(stream, "      --%s", option->name);
    if (option->kind) {
        column += fprintf(stream, " %s",
                          option->placeholder ? option->placeholder : option->kind->placeholder);
    }
    fprintf(stream, "%*s%s\n", column < 27 ? 29 - column : 2, "", option->help);
}

void sp_print_help(const sp_command_line *line, FILE *stream)
{
    fprintf(stream, "Usage: %s [OPTIONS]%s%s\n", line->program, line->arguments_help ? " " : "",
            line->arguments_help ? line->arguments_help : "");
    if (line->summary) {
        fprintf(stream, "%s\n", line->summary);
    }
    for (const sp_command_option *option = line->options; option->name; option++) {
        if (option->heading || option == line->options) {
            fprintf(stream, "\n%s:\n", option->heading ? option->heading : "Options");
        }
        if (option->help) {
            print_option(option, stream);
        }
    }
    if (!sp_has_option(line, "help")) {
        print_option(&(sp_command_option){"help", "Show this, and exit", .letter = 'h'}, stream);
    }
}

// No list can be longer than the command line.
static bool make_list(sp_word_list *list, int argc)
{
    list->words = list->words ? list->words : calloc((size_t)argc + 1, sizeof *list->words);
    return list->words != NULL;
}

static bool make_lists(sp_command_line *line, int argc)
{
    bool made = !line->passes_on || make_list(&line->passed, argc);
    for (const sp_command_option *option = line->options; option->name; option++) {
        made &= !option->kind || !option->kind->repeats || make_list(option->value, argc);
    }
    return made;
}

void sp_command_line_free(sp_command_line *line)
{
    free(line->passed.words);
    for (const sp_command_option *option = line->options; option->name; option++) {
        if (option->kind && option->kind->repeats) {
            free(((sp_word_list *)option->value)->words);
        }
    }
}

// --- Reading ---

// The table, as getopt_long() takes it.
typedef struct option_forms {
    struct option names[SP_MAX_COMMAND_OPTIONS + 1];
    char letters[2 * SP_MAX_COMMAND_OPTIONS + 4];
} option_forms;

static int code_of(const sp_command_line *line, const sp_command_option *option)
{
    return option->letter ? option->letter : FIRST_LONG + (int)(option - line->options);
}

static const sp_command_option *option_of(const sp_command_line *line, int code)
{
    const sp_command_option *option = line->options;
    while (option->name && code_of(line, option) != code) {
        option++;
    }
    return option->name ? option : NULL;
}

static option_forms forms_of(const sp_command_line *line)
{
    option_forms forms = {.letters = "-:h"};
    struct option *name = forms.names;
    char *letter = forms.letters + strlen(forms.letters);
    for (const sp_command_option *option = line->options; option->name; option++) {
        int takes = option->kind ? required_argument : no_argument;
        *name++ = (struct option){option->name, takes, NULL, code_of(line, option)};
        if (option->letter) {
            *letter++ = option->letter;
        }
        if (option->letter && option->kind) {
            *letter++ = ':';
        }
    }
    if (!sp_has_option(line, "help")) {
        *name = (struct option){"help", no_argument, NULL, 'h'};
    }
    return forms;
}

// Keeps the first mistake, and returns false.
static SP_PRINTF(2) bool fail(sp_command_line *line, const char *format, ...)
{
    if (!*line->error) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(line->error, sizeof line->error, format, arguments);
        va_end(arguments);
    }
    return false;
}

static bool store(sp_command_line *line, const sp_command_option *option, const char *text)
{
    const sp_value_kind *kind = option->kind;
    if (!kind) {
        *(bool *)option->value = true;
        return true;
    }
    if (!line->any_values && (!*text || strncmp(text, "--", 2) == 0)) {
        return fail(line, "--%s needs a value", option->name);
    }
    sp_word_list *list = option->value;
    if (kind->repeats) {
        list->words[list->count++] = text;
    }
    // A bad value does not end the reading, since a --help after it may be asking what is right.
    if (!kind->parse(kind, text, kind->repeats ? &text : option->value)) {
        char range[48];
        snprintf(range, sizeof range, " from %d to %d", kind->least, kind->most);
        fail(line, "--%s: expected %s%s, found \"%s\"", option->name, kind->expected,
             kind->least != kind->most ? range : "", text);
    }
    return true;
}

// `option` is the one that getopt_long() had in mind, if any.
static bool refuse(sp_command_line *line, const sp_command_option *option, const char *word)
{
    if (option) {
        return option->kind ? fail(line, "%s needs a value", word)
                            : fail(line, "--%s takes no value, found \"%s\"", option->name, word);
    }
    if (word[1] != '-') {
        return fail(line, "unknown option \"-%c\"", optopt);
    }
    int matches = 0;
    for (option = line->options; !line->exact && option->name; option++) {
        matches += strncmp(option->name, word + 2, strcspn(word + 2, "=")) == 0;
    }
    return fail(line, "%s option \"%s\"", matches > 1 ? "ambiguous" : "unknown", word);
}

// A swap, since the caller may own the words.
static void take_positional(sp_command_line *line, char **word)
{
    char *taken = *word;
    *word = line->arguments[line->argument_count];
    line->arguments[line->argument_count++] = taken;
}

static void pass_on(sp_command_line *line, char **words, int count)
{
    for (int i = 0; i < count; i++) {
        line->passed.words[line->passed.count++] = words[i];
    }
}

// getopt_long() returned `code` for `words[0]`, and has finished with `count` of them.
static bool take(sp_command_line *line, int code, char **words, int count)
{
    bool refused = code == '?' || code == ':';
    const sp_command_option *option = option_of(line, refused ? optopt : code);
    const char *name = option ? option->name : code == 'h' ? "help" : NULL;
    bool abbreviated = name && words[0][1] == '-' && strcspn(words[0] + 2, "=") != strlen(name);
    bool known = name && !(abbreviated && (line->exact || line->passes_on));
    if (known && code == 'h' && line->program) {
        sp_print_help(line, stdout);
        fflush(stdout); // In a DLL it is not the stream that the program flushes as it ends.
        line->status = EXIT_SUCCESS;
        return false;
    }
    if (line->passes_on && (!known || !option || option->shared)) {
        pass_on(line, words, count);
    } else if (code == POSITIONAL) {
        take_positional(line, words);
    } else if (refused || !known || !option) {
        return refuse(line, known ? option : NULL, words[0]);
    } else {
        return store(line, option, optarg);
    }
    return true;
}

static bool check_arguments(sp_command_line *line)
{
    if (line->argument_count > line->max_arguments) {
        return fail(line, "unexpected argument \"%s\"", line->arguments[line->max_arguments]);
    }
    return line->argument_count >= line->min_arguments ||
           fail(line, "missing %s", line->arguments_help ? line->arguments_help : "an argument");
}

bool sp_read_command_line(sp_command_line *line, int argc, char **argv)
{
    line->status = make_lists(line, argc) ? SP_EXIT_USAGE : EXIT_FAILURE;
    if (line->status == EXIT_FAILURE) {
        return fail(line, "out of memory");
    }
    line->arguments = argv + 1;
    line->argument_count = 0;
    pass_on(line, argv, line->passes_on && argc > 0);
    option_forms forms = forms_of(line);
    int next = 1;
    optind = 0;
    while (next < argc) {
        optopt = 0;
        int code = getopt_long(argc, argv, forms.letters, forms.names, NULL);
        // musl, the web's C library, stops at a lone "-".
        if (code == -1 && strcmp(argv[next], "-") == 0) {
            code = POSITIONAL;
            optind = next + 1;
        } else if (code == -1) {
            break;
        }
        if (!take(line, code, argv + next, optind - next)) {
            return false;
        }
        next = optind;
    }
    // What is left starts with "--".
    if (line->passes_on) {
        pass_on(line, argv + next, argc - next);
        return !*line->error;
    }
    for (next++; next < argc; next++) {
        take_positional(line, &argv[next]);
    }
    return check_arguments(line) && !*line->error;
}
