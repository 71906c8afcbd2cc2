// Each method that is lacking becomes a macro: u0.Load(...) is written as u0_Load(...).
#include "adapt.h"

#include <stdlib.h>
#include <string.h>

enum {
    REGISTERS = 128
};

typedef enum adaptation {
    NONE,
    SIZES,
    WORDS, // And their size.
} adaptation;

typedef struct adapter {
    FILE *file;
    adaptation registers[2][REGISTERS]; // The `t` and the `u` registers.
} adapter;

// Each $ is the resource's name.
static const char word_macros[] =
    "#undef $_GetDimensions\n"
    "#define $_GetDimensions(size) size = 4u * $[SIZE_MARK + BUFFER_AXIS]\n"
    "#define $_Load(at) $[(at) >> 2u]\n"
    "#define $_Store(at, word) $[(at) >> 2u] = $_Computed(word)\n"
    "#define $_InterlockedCompareExchange(at, a, b, old) InterlockedCompareExchange($_Load(at), a, "
    "b, old)\n"
    "#define $_SignedInterlockedMin(at, word, old) SignedInterlockedMin($_Load(at), word, old)\n"
    "#define $_SignedInterlockedMax(at, word, old) SignedInterlockedMax($_Load(at), word, old)\n";

static const char signed_macros[] =
    "#define Retry(choice, place, word, old) old = 0; for (;;) { int guess = old; "
    "InterlockedCompareExchange(place, guess, choice(guess, word), old); if (old == guess) break; "
    "}\n"
    "#define SignedInterlockedMin(place, word, old) Retry(min, place, word, old)\n"
    "#define SignedInterlockedMax(place, word, old) Retry(max, place, word, old)\n";

static const char *const atomics[] = {"Add", "And", "Or", "Xor", "Min", "Max", "Exchange"};

static void define_words(const adapter *a, const char *name)
{
    for (const char *at = word_macros; *at; at++) {
        fwrite(*at == '$' ? name : at, 1, *at == '$' ? strlen(name) : 1, a->file);
    }
    for (size_t i = 0; i < sizeof atomics / sizeof atomics[0]; i++) {
        fprintf(a->file,
                "#define %s_Interlocked%s(at, word, old) Interlocked%s(%s_Load(at), word, old)\n",
                name, atomics[i], atomics[i], name);
    }
}

static void define_sizes(const adapter *a, const char *name, const char *type)
{
    const char *rank = strstr(type, "Texture");
    int axes = rank ? rank[strlen("Texture")] - '0' + (strstr(type, "Array") != NULL) : 1;
    fprintf(a->file, "#define %s_GetDimensions(%.*s)", name, 2 * axes - 1, "a,b,c");
    for (int axis = 0; axis < axes; axis++) {
        fprintf(a->file, " %c = asuint(%s[(uint%d)(SIZE_MARK + %d)].x);", 'a' + axis, name, axes,
                rank ? axis : BUFFER_AXIS);
    }
    fprintf(a->file,
            "\n#define %s_Computed(value) (asuint(%s[(uint%d)(SIZE_MARK + %d)].x) >> 31u ? 0 : "
            "value)\n",
            name, name, axes, rank ? 0 : BUFFER_AXIS);
}

// Returns false for a line that declares no buffer or `u` register.
static bool declare(adapter *a, const char *line)
{
    const char *place = strstr(line, " : register(");
    const char *letter = place ? strchr(place, '(') + 1 : "";
    if (*letter != 'u' && !(*letter == 't' && strstr(line, "Buffer"))) {
        return false;
    }
    int slot = (int)strtol(letter + 1, NULL, 10);
    char name[16];
    snprintf(name, sizeof name, "%c%d", *letter, slot);
    bool is_writable = *letter == 'u';
    bool is_raw = strstr(line, "ByteAddressBuffer");
    a->registers[is_writable][slot] = is_raw ? WORDS : SIZES;
    if (is_raw) {
        fprintf(a->file, "%sBuffer<uint> %s%s\n", is_writable ? "RW" : "", name, place);
    } else {
        fprintf(a->file, "%s\n", is_writable ? strstr(line, "RW") : line);
    }
    define_sizes(a, name, line);
    if (is_raw) {
        define_words(a, name);
    }
    return true;
}

// The dot of a method that has a macro, if the text starts with its resource's name.
static const char *find_dot(const adapter *a, const char *text)
{
    char *dot = NULL;
    long slot = *text == 't' || *text == 'u' ? strtol(text + 1, &dot, 10) : -1;
    if (slot < 0 || slot >= REGISTERS || dot == text + 1 || *dot != '.') {
        return NULL;
    }
    adaptation how = a->registers[*text == 'u'][slot];
    return how == WORDS || (how == SIZES && strstr(dot, ".GetDimensions(") == dot) ? dot : NULL;
}

static bool write_store(const adapter *a, const char *line)
{
    const char *start = line + strspn(line, " ");
    const char *value = strstr(line, "] = ");
    int length = (int)strspn(start, "u0123456789");
    if (!value || *start != 'u' || start[length] != '[') {
        return false;
    }
    value += strlen("] = ");
    fprintf(a->file, "%.*s%.*s_Computed(%.*s);\n", (int)(value - line), line, length, start,
            (int)strcspn(value, ";"), value);
    return true;
}

static void write_statement(const adapter *a, const char *line)
{
    const char *extreme = strstr(line, ", (int)") ? strstr(line, "InterlockedM") : NULL;
    for (const char *space = strchr(line, ' '); space; space = strchr(space + 1, ' ')) {
        const char *dot = find_dot(a, space + 1);
        if (dot) {
            fprintf(a->file, "%.*s_%s%s\n", (int)(dot - line), line, extreme ? "Signed" : "",
                    dot + 1);
            return;
        }
    }
    if (extreme && strstr(line, "(group")) {
        fprintf(a->file, "Signed%s\n", extreme);
    } else {
        fprintf(a->file, "%s\n",
                strstr(line, "[allow_uav_condition]") ? strstr(line, "[loop]") : line);
    }
}

uint32_t write_adapted_source(FILE *file, const char *source, size_t size)
{
    adapter a = {.file = file};
    char *lines = calloc(size + 1, 1);
    if (!lines) {
        return 0;
    }
    memcpy(lines, source, size);
    fprintf(file, "#define SIZE_MARK %uu\n#define BUFFER_AXIS %du\n", SIZE_MARK, BUFFER_AXIS);
    fputs(signed_macros, file);
    uint32_t instances = 0;
    for (const char *line = strtok(lines, "\n"); line; line = strtok(NULL, "\n")) {
        if (strstr(line, "[instance(") == line) {
            instances = (uint32_t)strtoul(strchr(line, '(') + 1, NULL, 10);
        } else if (!declare(&a, line) && !write_store(&a, line)) {
            write_statement(&a, line);
        }
    }
    free(lines);
    return instances;
}
