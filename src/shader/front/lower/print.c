// printf and errorf. Each call becomes a message of the module, and a PRINT of each scalar.
#include "shader/front/lower/lowering.h"

#include "base/path.h"

// Joins the strings that stand side by side, without their quotes and escapes.
static const char *text_of(sp_compilation *compilation, const sp_token *first)
{
    size_t room = 1;
    for (const sp_token *token = first; token->kind == SP_TOKEN_STRING; token++) {
        room += strlen(token->name->text);
    }
    char *text = sp_take(compilation, room, 1);
    char *end = text;
    for (const sp_token *token = first; token->kind == SP_TOKEN_STRING; token++) {
        for (const char *next = token->name->text + 1; next[0] && next[1]; next++) {
            if (*next == '\\') {
                *end++ = sp_escaped_letter(*++next);
            } else {
                *end++ = *next;
            }
        }
    }
    return text;
}

static uint32_t count_directives(const char *format)
{
    uint32_t count = 0;
    for (const char *next = strchr(format, '%'); next && next[1]; next = strchr(next + 2, '%')) {
        count += next[1] != '%';
    }
    return count;
}

static const char *place_of(sp_compilation *compilation, sp_position at)
{
    int line;
    const sp_source *source = sp_source_at(compilation, at, &line);
    return sp_take_printed(compilation, "%s:%d", sp_path_name(source->name), line);
}

typedef struct arguments {
    SP_LIST(sp_ir_value) scalars;
    SP_LIST(char) letters;
} arguments;

static void add_argument(sp_lowering *lowering, arguments *all, const sp_expression *argument)
{
    static const char letters[] = {[SP_SCALAR_FLOAT] = 'f',
                                   [SP_SCALAR_INT] = 'i',
                                   [SP_SCALAR_UINT] = 'u',
                                   [SP_SCALAR_BOOL] = 'b'};
    if (argument->type->has_objects) {
        sp_warn(lowering->compilation, argument->token->position,
                "only numbers can be printed, so this is left out");
        return;
    }
    sp_value value = sp_lower_value(lowering, argument);
    const uint8_t *bases = sp_bases_of(lowering->types, value.type);
    for (uint32_t i = 0; i < value.type->scalars; i++) {
        SP_APPEND(lowering->compilation, all->scalars, value.scalars[i]);
        SP_APPEND(lowering->compilation, all->letters,
                  letters[sp_scalar_type_of((sp_base)bases[i])]);
    }
}

void sp_lower_print(const sp_builtin_call *call)
{
    sp_compilation *compilation = call->lowering->compilation;
    sp_ir_module *module = call->module;
    sp_expressions operands = call->expression->operands;
    const sp_token *name = call->expression->token;
    if (!operands.count || operands.items[0]->kind != SP_EXPRESSION_STRING) {
        sp_warn(compilation, name->position, "%s needs a format in quotes, so this is ignored",
                name->name->text);
        return;
    }
    arguments all = {0};
    for (uint32_t i = 1; i < operands.count; i++) {
        add_argument(call->lowering, &all, operands.items[i]);
    }
    SP_APPEND(compilation, all.letters, '\0');
    sp_shader_message message = {text_of(compilation, operands.items[0]->token), all.letters.items,
                                 place_of(compilation, name->position)};
    uint32_t count = all.scalars.count;
    if (count_directives(message.format) != count) {
        sp_warn(compilation, name->position, "this format takes %u scalars, but %u are given",
                count_directives(message.format), count);
    }
    module->position = name->position;
    SP_APPEND(compilation, module->messages, message);
    for (uint32_t i = 0; i == 0 || i < count; i++) {
        sp_ir_add(module,
                  (sp_ir_instruction){SP_IR_PRINT, .operands = {count ? all.scalars.items[i] : 0},
                                      .index = module->messages.count - 1, .literal = i});
    }
}
