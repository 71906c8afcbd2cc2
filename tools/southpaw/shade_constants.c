// Numbers, from the command line and the frame loop, as the bytes of a shader's constants.
#include "shade.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// --- Text ---

// Reads a number and the comma or spaces after it.
static bool read_number(const char **text, double *value)
{
    const char *start = *text + strspn(*text, " ");
    char *end;
    *value = strtod(start, &end);
    size_t length = (size_t)(end - start);
    if (strncmp(start, "true", 4) == 0 || strncmp(start, "false", 5) == 0) {
        *value = *start == 't';
        length = *start == 't' ? 4 : 5;
    }
    const char *rest = start + length;
    if (length == 0 || (*rest && !strchr(", ", *rest))) {
        return false;
    }
    rest += strspn(rest, " ");
    *text = rest + (rest[0] == ',' && rest[1]);
    return true;
}

static bool parse_constant(const sp_value_kind *kind, const char *text, void *value)
{
    const char *numbers = strchr(text, '=');
    if (!numbers || numbers == text) {
        return false;
    }
    numbers++;
    double number;
    while (read_number(&numbers, &number)) {
        if (!*numbers) {
            return sp_read_text(kind, text, value);
        }
    }
    return false;
}

const sp_value_kind CONSTANT_VALUE = {parse_constant, "NAME=1,2,3",
                                      "NAME=NUMBERS, such as tint=1,0.5,0", .repeats = true};

// --- Bytes ---

static const struct {
    const char *name;
    double low;
    double high;
} SCALARS[] = {
    [SP_SCALAR_FLOAT] = {"a float", -FLT_MAX, FLT_MAX},
    [SP_SCALAR_INT] = {"an int", INT32_MIN, INT32_MAX},
    [SP_SCALAR_UINT] = {"a uint", 0, UINT32_MAX},
    [SP_SCALAR_BOOL] = {"a bool", -INFINITY, INFINITY},
};

// Converts as HLSL does, and says whether the type has room for the value.
static bool convert(double value, sp_scalar_type type, uint32_t *bits)
{
    if (type == SP_SCALAR_FLOAT) {
        float narrow = (float)value;
        memcpy(bits, &narrow, sizeof narrow);
        return isfinite(narrow) || !isfinite(value);
    }
    double whole = type == SP_SCALAR_BOOL ? value != 0 : trunc(value);
    double held = fmin(fmax(whole, SCALARS[type].low), SCALARS[type].high);
    *bits = (uint32_t)(int64_t)held;
    return held == whole;
}

// `index` counts along each row in turn. A cbuffer that the shader does not use has no memory.
static bool store(shade_effect *effect, const sp_shader_constant *constant, int index, double value)
{
    int row = index / constant->columns;
    int column = index % constant->columns;
    size_t offset =
        (size_t)constant->offset +
        (size_t)(constant->column_major ? 16 * column + 4 * row : 16 * row + 4 * column);
    uint32_t bits;
    bool fits = convert(value, constant->type, &bits);
    int slot = constant->slot;
    if (slot >= 0 && slot < SP_MAX_CONSTANT_SLOTS && offset + sizeof bits <= effect->sizes[slot]) {
        memcpy(effect->constants[slot] + offset, &bits, sizeof bits);
    }
    return fits;
}

static void fill_automatic(shade_effect *effect, const char *name, const double values[4])
{
    sp_shader_constant constant = sp_shader_find_constant(effect->latest, name);
    for (int i = 0; constant.rows == 1 && constant.count == 0 && i < constant.columns; i++) {
        store(effect, &constant, i, values[i]);
    }
}

// A --set that is being written.
typedef struct setting {
    char path[MESSAGE_SIZE];
    const char *numbers; // Those that are left.
    int given;
    int needed;
} setting;

static void fill_part(shade_effect *effect, setting *set)
{
    sp_shader_constant constant = sp_shader_find_constant(effect->latest, set->path);
    size_t length = strlen(set->path);
    for (int i = 0; i < constant.count; i++) {
        snprintf(set->path + length, sizeof set->path - length, "[%d]", i);
        if (strlen(set->path) > length) {
            fill_part(effect, set);
        }
        set->path[length] = '\0';
    }
    for (int i = 0; constant.count == 0 && i < constant.rows * constant.columns; i++) {
        double value;
        set->needed++;
        if (!read_number(&set->numbers, &value)) {
            continue;
        }
        set->given++;
        if (!store(effect, &constant, i, value)) {
            effect_complain(effect, "--set: %s is %s, which cannot hold %.17g", set->path,
                            SCALARS[constant.type].name, value);
        }
    }
}

static bool fill_given(shade_effect *effect, const char *text)
{
    setting set = {.numbers = strchr(text, '=') + 1};
    snprintf(set.path, sizeof set.path, "%.*s", (int)(set.numbers - 1 - text), text);
    sp_shader_constant constant = sp_shader_find_constant(effect->latest, set.path);
    if (!constant.name) {
        return effect_complain(effect, "--set: %s has no constant \"%s\"", effect->asked->path,
                               set.path);
    }
    if (constant.rows == 0) {
        return effect_complain(effect, "--set: %s is a struct, so name a member: %s%s.NAME",
                               set.path, set.path, constant.count ? "[0]" : "");
    }
    fill_part(effect, &set);
    for (double spare; read_number(&set.numbers, &spare);) {
        set.given++;
    }
    return set.given == set.needed ||
           effect_complain(effect, "--set: %s takes %d number%s, not %d", set.path, set.needed,
                           set.needed == 1 ? "" : "s", set.given);
}

void effect_fill_constants(shade_effect *effect, const shade_moment *moment)
{
    fill_automatic(effect, "time", moment->time);
    fill_automatic(effect, "resolution", moment->resolution);
    fill_automatic(effect, "mouse", moment->mouse);
    for (int i = 0; i < effect->asked->constants.count; i++) {
        fill_given(effect, effect->asked->constants.words[i]);
    }
}
