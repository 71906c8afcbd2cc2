// Lines and literals.
#include "shader/writers/hlsl.h"

#include "shader/ir/simplify.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    INDENT = 4,
    NUMBER_SIZE = 48,
};

// Returns where the bytes go. A zero byte may be written after them.
static char *extend(sp_hlsl_writer *w, size_t length)
{
    uint32_t start = w->text.count;
    w->text.count += (uint32_t)length;
    sp_make_room(w->compilation, &w->text.items, &w->text.capacity, w->text.count, 1);
    return w->text.items + start;
}

void sp_hlsl_append(sp_hlsl_writer *w, const char *text)
{
    size_t length = strlen(text);
    memcpy(extend(w, length), text, length + 1);
}

void sp_hlsl_line(sp_hlsl_writer *w, const char *format, ...)
{
    size_t indent = (size_t)w->depth * INDENT;
    memset(extend(w, indent), ' ', indent);
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *line = extend(w, length);
    va_start(arguments, format);
    vsnprintf(line, length + 1, format, arguments);
    va_end(arguments);
    sp_hlsl_append(w, "\n");
}

const char *sp_hlsl_type_name(sp_ir_type type)
{
    static const char *const names[] = {
        [SP_IR_VOID] = "void",
        [SP_IR_BOOL] = "bool",
        [SP_IR_WORD] = "uint",
        [SP_IR_FLOAT] = "float",
    };
    return names[type];
}

// Nine digits tell any two floats apart.
static const char *decimal(sp_compilation *compilation, float number)
{
    char printed[NUMBER_SIZE];
    snprintf(printed, sizeof printed, "%.9g", (double)number);
    int whole = (int)strspn(printed, "-0123456789");
    const char *rest = printed + whole;
    // The locale chooses the decimal point, which may have several bytes.
    size_t point = strcspn(rest, "0123456789e");
    return sp_take_printed(compilation, "%.*s.%s%sf", whole, printed, point ? "" : "0",
                           rest + point);
}

const char *sp_hlsl_literal(const sp_hlsl_writer *w, sp_ir_type type, uint32_t bits)
{
    if (type == SP_IR_BOOL) {
        return bits ? "true" : "false";
    }
    if (type == SP_IR_WORD) {
        return sp_take_printed(w->compilation, bits >> 16 ? "0x%xu" : "%uu", bits);
    }
    float number = sp_float_of_bits(bits);
    return bits == 0 || isnormal(number) ? decimal(w->compilation, number)
                                         : sp_take_printed(w->compilation, "asfloat(0x%xu)", bits);
}

const char *sp_hlsl_value(const sp_hlsl_writer *w, sp_ir_value value)
{
    const sp_ir_instruction *at = sp_ir_at(w->module, value);
    return at->op == SP_IR_CONSTANT ? sp_hlsl_literal(w, at->type, at->literal)
                                    : w->expressions[value];
}

const char *sp_hlsl_list(const sp_hlsl_writer *w, const char *list, const char *item)
{
    return list && item ? sp_take_printed(w->compilation, "%s, %s", list, item)
           : list       ? list
                        : item;
}

const char *sp_hlsl_vector_name(const sp_hlsl_writer *w, const char *scalar, int components)
{
    return components == 1 ? scalar : sp_take_printed(w->compilation, "%s%d", scalar, components);
}

const char *sp_hlsl_vector(const sp_hlsl_writer *w, const char *scalar, const sp_ir_value *values,
                           int most)
{
    const char *list = NULL;
    int count = 0;
    for (; count < most && values[count]; count++) {
        list = sp_hlsl_list(w, list, sp_hlsl_value(w, values[count]));
    }
    return count < 2 ? list : sp_take_printed(w->compilation, "%s%d(%s)", scalar, count, list);
}
