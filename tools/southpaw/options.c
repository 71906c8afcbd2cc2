#include "options.h"

#include "command.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// --- Values ---

// Reads exactly `count` numbers from `low` to `high`, with one of `separators` between them.
static bool parse_integers(const char *text, const char *separators, int low, int high, int *values,
                           int count)
{
    for (int i = 0; i < count; i++) {
        char *end;
        long value = strtol(text, &end, 10);
        bool ends_well = i + 1 < count ? *end && strchr(separators, *end) : !*end;
        if (end == text || !ends_well || value < low || value > high) {
            return false;
        }
        values[i] = (int)value;
        text = end + 1;
    }
    return true;
}

// Reads exactly `count` finite numbers, with commas or spaces between them.
static bool parse_floats(const char *text, float *values, int count)
{
    for (int i = 0; i < count; i++) {
        char *end;
        values[i] = strtof(text, &end);
        if (end == text || !isfinite(values[i]) || (*end && !strchr(", ", *end))) {
            return false;
        }
        text = end + strspn(end, " ");
        text += i + 1 < count && *text == ',';
    }
    return !*text;
}

static bool parse_path(const char *text, void *value)
{
    *(const char **)value = text;
    return *text && strncmp(text, "--", 2) != 0;
}

bool append_word(word_list *list, const char *word)
{
    list->words[list->count++] = word;
    return true;
}

static bool parse_word(const char *text, void *value)
{
    return parse_path(text, &text) && append_word(value, text);
}

static bool parse_pixel(const char *text, void *value)
{
    return parse_integers(text, ",", 0, INT32_MAX, value, 2);
}

static bool parse_seconds(const char *text, void *value)
{
    return parse_floats(text, value, 1);
}

static bool parse_index(const char *text, void *value)
{
    return parse_integers(text, "", 0, INT32_MAX, value, 1);
}

static bool parse_count(const char *text, void *value)
{
    return parse_integers(text, "", 1, 1000, value, 1);
}

static bool parse_threads(const char *text, void *value)
{
    return parse_integers(text, "", 1, 64, value, 1);
}

static bool parse_size(const char *text, void *value)
{
    return parse_integers(text, "xX", 1, SP_MAX_TEXTURE_SIZE, value, 2);
}

static bool parse_point(const char *text, void *value)
{
    float numbers[3] = {0};
    bool parsed = parse_floats(text, numbers, 3);
    *(sp_vec3 *)value = (sp_vec3){numbers[0], numbers[1], numbers[2]};
    return parsed;
}

static bool parse_angle(const char *text, void *value)
{
    float degrees = 0;
    bool parsed = parse_floats(text, &degrees, 1);
    *(float *)value = sp_radians(degrees);
    return parsed && degrees >= 1 && degrees <= 170;
}

static bool parse_hex_color(const char *text, sp_color *color)
{
    text += *text == '#';
    size_t length = strlen(text);
    if (strspn(text, "0123456789abcdefABCDEF") != length ||
        (length != 3 && length != 6 && length != 8)) {
        return false;
    }
    uint32_t digits = (uint32_t)strtoul(text, NULL, 16);
    if (length == 3) {
        digits = 17 * ((digits & 0xf00) << 8 | (digits & 0xf0) << 4 | (digits & 0xf));
    }
    *color = sp_color_from_hex(length == 8 ? digits >> 8 : digits);
    color->a = length == 8 ? (digits & 255) / 255.0f : 1;
    return true;
}

static bool parse_color(const char *text, void *value)
{
    static const char *const NAMES[][2] = {
        {"transparent", "00000000"}, {"none", "00000000"}, {"black", "000"}, {"white", "fff"},
        {"grey", "808080"},          {"gray", "808080"},
    };
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        if (strcasecmp(text, NAMES[i][0]) == 0) {
            return parse_hex_color(NAMES[i][1], value);
        }
    }
    return parse_hex_color(text, value);
}

static bool parse_face(const char *text, void *value)
{
    static const char *const FACES[] = {"+x", "-x", "+y", "-y", "+z", "-z"};
    for (int face = 0; face < 6; face++) {
        if (strcasecmp(text, FACES[face]) == 0) {
            *(int *)value = face;
            return true;
        }
    }
    return parse_integers(text, "", 0, 5, value, 1);
}

static bool parse_backend(const char *text, void *value)
{
    return sp_backend_parse(text, value);
}

const value_kind NAME_VALUE = {"NAME", "a name", parse_path};
const value_kind NAMES_VALUE = {"NAME", "a name", parse_word};
const value_kind PATHS_VALUE = {"PATH", "a path", parse_word};
const value_kind PIXEL_VALUE = {"X,Y", "two whole numbers from 0, such as 10,20", parse_pixel};
const value_kind SECONDS_VALUE = {"SECONDS", "a number", parse_seconds};
const value_kind PATH_VALUE = {"PATH", "a path", parse_path};
const value_kind INDEX_VALUE = {"N", "a whole number from 0", parse_index};
const value_kind COUNT_VALUE = {"N", "a whole number from 1 to 1000", parse_count};
const value_kind THREADS_VALUE = {"N", "a whole number from 1 to 64", parse_threads};
const value_kind SIZE_VALUE = {"WxH", "WxH, such as 1280x720, each from 1 to 16384", parse_size};
const value_kind POINT_VALUE = {"X,Y,Z", "three numbers, such as 0,2,-5", parse_point};
const value_kind ANGLE_VALUE = {"DEGREES", "degrees from 1 to 170", parse_angle};
const value_kind COLOR_VALUE = {"COLOR", "transparent, white, grey, black, RRGGBB or RRGGBBAA",
                                parse_color};
const value_kind FACE_VALUE = {"FACE", "+x, -x, +y, -y, +z or -z", parse_face};
const value_kind BACKEND_VALUE = {"NAME", "auto, d3d11, vulkan or cpu", parse_backend};

// --- Command lines ---

enum {
    FIRST_LONG_CODE = 256
};

// What getopt_long() returns for an option.
static int code_of(const command_line *line, const command_option *option)
{
    return option->letter ? option->letter : FIRST_LONG_CODE + (int)(option - line->options);
}

static void print_help(const command_line *line)
{
    printf("Usage: southpaw %s\n%s\n\nOptions:\n", line->usage, line->summary);
    for (const command_option *option = line->options; option->name; option++) {
        char form[64];
        snprintf(form, sizeof form, "%s%s --%s %s",
                 option->letter ? (char[]){'-', option->letter, '\0'} : "  ",
                 option->letter ? "," : " ", option->name,
                 option->kind ? option->kind->placeholder : "");
        printf("  %-24s%s\n", form, option->help);
    }
    printf("  %-24s%s\n", "-h, --help", "Show this, and exit");
}

// `argument` is the last that getopt_long() finished with.
static bool take_option(const command_line *line, int code, const char *argument)
{
    const command_option *option = line->options;
    while (option->name && code_of(line, option) != code) {
        option++;
    }
    if (code == ':') {
        report("%s needs a value (see --help)", argument);
    } else if (!option->name) {
        bool is_letter = optopt > 0 && optopt < FIRST_LONG_CODE;
        report("unknown option \"%s\" (see --help)",
               is_letter ? (char[]){'-', (char)optopt, '\0'} : argument);
    } else if (!option->kind) {
        *(bool *)option->value = true;
        return true;
    } else if (option->kind->parse(optarg, option->value)) {
        return true;
    } else {
        report("--%s: expected %s; found \"%s\"", option->name, option->kind->expected, optarg);
    }
    return false;
}

static bool check_arguments(const command_line *line)
{
    if (line->argument_count > line->max_arguments) {
        report("unexpected argument \"%s\" (see --help)", line->arguments[line->max_arguments]);
        return false;
    }
    if (line->argument_count < line->min_arguments) {
        report("an argument is missing; usage: southpaw %s", line->usage);
        return false;
    }
    return true;
}

bool read_command_line(command_line *line, int argc, char **argv)
{
    struct option long_forms[MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    char letters[2 * MAX_OPTIONS + 3] = ":h";
    for (const command_option *option = line->options; option->name; option++) {
        int takes = option->kind ? required_argument : no_argument;
        long_forms[1 + (option - line->options)] =
            (struct option){option->name, takes, NULL, code_of(line, option)};
        if (option->letter) {
            memcpy(letters + strlen(letters), (char[]){option->letter, option->kind ? ':' : '\0'},
                   2);
        }
    }
    line->status = EXIT_USAGE;
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, letters, long_forms, NULL)) != -1;) {
        if (code == 'h') {
            print_help(line);
            line->status = EXIT_SUCCESS;
            return false;
        }
        if (!take_option(line, code, argv[optind - 1])) {
            return false;
        }
    }
    line->arguments = argv + optind;
    line->argument_count = argc - optind;
    return check_arguments(line);
}

// How many arguments from this one on belong to an option that is not standard: 0, 1 or 2.
static int length_of_option(const command_line *line, const char *argument)
{
    if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
        return !line->standard_help;
    }
    for (const command_option *option = line->options; *argument == '-' && option->name; option++) {
        size_t end = strcspn(argument, "=");
        bool is_long = argument[1] == '-' && end == 2 + strlen(option->name) &&
                       strncmp(argument + 2, option->name, end - 2) == 0;
        bool is_short = option->letter && argument[1] == option->letter;
        if (!option->standard && (is_long || is_short)) {
            return option->kind && !argument[is_long ? end : 2] ? 2 : 1;
        }
    }
    return 0;
}

void split_command_line(const command_line *line, int argc, char **argv, word_list *own,
                        word_list *others)
{
    append_word(own, argv[0]);
    append_word(others, argv[0]);
    bool options_ended = false;
    int left = 0;
    for (int i = 1; i < argc; i++) {
        if (left == 0) {
            options_ended |= strcmp(argv[i], "--") == 0;
            left = options_ended ? 0 : length_of_option(line, argv[i]);
        }
        append_word(left ? own : others, argv[i]);
        left -= left > 0;
    }
}
