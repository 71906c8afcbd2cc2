// Declarations that Microsoft's compiler refuses, but that can mean only one thing. Each is warned
// of, and then taken to mean that.
#include "shader/front/check/checker.h"

static bool has_all(unsigned modifiers, unsigned wanted)
{
    return (modifiers & wanted) == wanted;
}

void sp_note_reserved_name(sp_checker *checker, const sp_name *name, sp_position at)
{
    if (sp_is_among(name->text,
                    "bool int uint dword half float double vector matrix void unorm snorm "
                    "sampler texture fxgroup technique10 technique11 VertexShader "
                    "PixelShader") ||
        sp_is_among_any_case(name->text, "technique string vertexshader pixelshader")) {
        SP_TOLERATE(checker->compilation, at, "a reserved word as a name");
    }
}

void sp_note_attributes(sp_checker *checker, sp_attributes attributes)
{
    for (uint32_t i = 1; i < attributes.count; i++) {
        const sp_token *name = attributes.items[i].name;
        sp_charge(checker->compilation, name->position, i);
        for (uint32_t j = 0; j < i; j++) {
            const char *earlier = attributes.items[j].name->name->text;
            const char *rivals = "loop fastopt";
            if (earlier == name->name->text ||
                (sp_token_is(name, "unroll") && sp_is_among(earlier, rivals)) ||
                (sp_is_among(earlier, "unroll") && sp_is_among(name->name->text, rivals))) {
                SP_TOLERATE(checker->compilation, name->position,
                            "an attribute that repeats or contradicts another");
            }
        }
    }
}

// `type` is what the name stands for, before the modifiers apply.
void sp_note_type(sp_checker *checker, const sp_type_syntax *syntax, const sp_type *type)
{
    unsigned modifiers = syntax->modifiers;
    sp_packing packing = modifiers & SP_MODIFIER_ROW_MAJOR      ? SP_PACK_ROWS
                         : modifiers & SP_MODIFIER_COLUMN_MAJOR ? SP_PACK_COLUMNS
                                                                : SP_PACK_DEFAULT;
    const char *fault = NULL;
    if (packing && type->kind != SP_TYPE_MATRIX) {
        fault = "row_major or column_major on what is not a matrix";
    } else if ((packing && type->packing && type->packing != packing) ||
               has_all(modifiers, SP_MODIFIER_ROW_MAJOR | SP_MODIFIER_COLUMN_MAJOR)) {
        fault = "both row_major and column_major";
    } else if (has_all(modifiers, SP_MODIFIER_NOINTERPOLATION | SP_MODIFIER_CENTROID)) {
        fault = "both nointerpolation and centroid";
    } else if (has_all(modifiers, SP_MODIFIER_STATIC | SP_MODIFIER_UNIFORM)) {
        fault = "both static and uniform";
    } else if ((modifiers & SP_MODIFIER_OUT) &&
               (modifiers & (SP_MODIFIER_UNIFORM | SP_MODIFIER_CONST))) {
        fault = "an output that is uniform or const";
    } else if ((modifiers & SP_MODIFIER_UNSIGNED) && type->base == SP_BASE_UINT &&
               !sp_token_is(syntax->token, "unsigned")) {
        fault = "unsigned uint";
    } else if (sp_token_is(syntax->token, "struct") && !syntax->defines_struct &&
               (type->kind != SP_TYPE_STRUCT ||
                strcmp(type->structure->name, sp_path_end(syntax->name)->name->text) != 0)) {
        fault = "struct before a name that no struct has";
    }
    if (fault) {
        SP_TOLERATE(checker->compilation, syntax->token->position, "%s", fault);
    }
}

static bool has_packoffset(const sp_variable *variable)
{
    bool found = false;
    for (uint32_t i = 0; i < variable->reservations.count; i++) {
        found |= variable->reservations.items[i].is_packoffset;
    }
    return found;
}

void sp_note_packoffset(sp_checker *checker, const sp_variable *variable)
{
    const sp_cbuffer *cbuffer = variable->cbuffer;
    bool is_in_cbuffer = cbuffer && cbuffer->kind != SP_CBUFFER_IMPLIED;
    if (!is_in_cbuffer && has_packoffset(variable) && variable->type->has_numbers) {
        SP_TOLERATE(checker->compilation, variable->position, "packoffset outside a cbuffer");
    }
    if (is_in_cbuffer && has_packoffset(variable) != has_packoffset(cbuffer->variables.items[0])) {
        SP_TOLERATE(checker->compilation, variable->position,
                    "packoffset on only some members of a cbuffer");
    }
}

void sp_note_variable(sp_checker *checker, const sp_variable *variable)
{
    unsigned modifiers = variable->modifiers;
    const sp_type *type = variable->type;
    bool is_local = variable->storage == SP_STORAGE_LOCAL;
    const char *fault = NULL;
    if (modifiers & (SP_MODIFIER_IN | SP_MODIFIER_OUT)) {
        fault = "in or out on what is not a parameter";
    } else if (is_local && (modifiers & SP_MODIFIER_UNIFORM)) {
        fault = "a local variable that is uniform";
    } else if (is_local && (modifiers & SP_MODIFIER_CONST) && !variable->initializer) {
        fault = "a const with no value";
    } else if (variable->storage == SP_STORAGE_STATIC && type->has_objects && type->has_numbers) {
        fault = "a static that holds both objects and numbers";
    } else if (variable->cbuffer && variable->cbuffer->kind == SP_CBUFFER_IMPLIED &&
               type->base == SP_BASE_HALF) {
        fault = "a global of half, except in its compatibility mode";
    } else if (variable->storage != SP_STORAGE_UNIFORM && variable->has_state) {
        fault = "an effect's state, which is ignored, on what is not uniform";
    }
    if (fault) {
        SP_TOLERATE(checker->compilation, variable->position, "%s", fault);
    }
    sp_note_packoffset(checker, variable);
}

void sp_note_function(sp_checker *checker, const sp_function *function)
{
    sp_note_attributes(checker, function->attributes);
    sp_note_packoffset(checker, &function->result);
    if (function->result.modifiers & SP_MODIFIER_UNIFORM) {
        SP_TOLERATE(checker->compilation, function->result.position, "a uniform function");
    }
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const sp_variable *parameter = function->parameters.items[i];
        sp_note_packoffset(checker, parameter);
        if (parameter->initializer && (parameter->modifiers & SP_MODIFIER_OUT)) {
            SP_TOLERATE(checker->compilation, parameter->position,
                        "an output with a default value");
        }
        if (i > 0 && !parameter->initializer && function->parameters.items[i - 1]->initializer) {
            SP_TOLERATE(checker->compilation, parameter->position,
                        "a parameter with no default value after one that has");
        }
    }
}
