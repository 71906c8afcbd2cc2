#include "shaderc/outline.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_REGISTER = 4095
};

#define MODIFIERS                                                                                  \
    "static const uniform extern volatile shared groupshared precise inline row_major "            \
    "column_major snorm unorm unsigned in out inout linear centroid nointerpolation "              \
    "noperspective sample struct"
#define TECHNIQUES "technique technique10 technique11 Technique Technique10 Technique11 fxgroup"
#define EFFECT_TYPES                                                                               \
    "BlendState DepthStencilState RasterizerState VertexShader PixelShader GeometryShader "        \
    "HullShader DomainShader ComputeShader vertexshader pixelshader string"
#define TEXTURE_TYPES                                                                              \
    "Texture1D Texture1DArray Texture2D Texture2DArray Texture2DMS Texture2DMSArray Texture3D "    \
    "TextureCube TextureCubeArray Buffer StructuredBuffer ByteAddressBuffer"
#define SAMPLER_TYPES "SamplerState SamplerComparisonState sampler"

// What the variables of one statement have in common.
typedef struct statement {
    bool in_cbuffer;
    bool is_static;
    bool is_const;
    sp_resource_kind kind; // SP_RESOURCE_KINDS for a number, a struct and the like.
} statement;

static void warn(const sp_outline *outline, const sp_token *name, const char *problem)
{
    sp_text_print(outline->warnings, "%.*s:%d: warning: %.*s: %s\n", name->file_length, name->file,
                  name->line, name->length, name->text, problem);
}

static bool add_item(sp_outline *outline, sp_item item)
{
    if (!SP_RESERVE(outline->items, outline->item_capacity, outline->item_count + 1)) {
        return false;
    }
    outline->items[outline->item_count++] = item;
    return true;
}

static sp_token *skip_attributes(const sp_token *token)
{
    while (sp_token_is(token, "[")) {
        token = sp_token_next(token);
    }
    return (sp_token *)token;
}

// Passes over template arguments or an effect's annotations.
static sp_token *skip_angles(const sp_token *token)
{
    return sp_token_is(token, "<") ? sp_token_next(sp_token_seek(token, ">")) : (sp_token *)token;
}

bool sp_is_matrix_type(const sp_token *word)
{
    const char *end = word->text + word->length;
    return sp_token_is(word, "matrix") ||
           (word->kind == SP_TOKEN_WORD && word->length > 3 && strchr("234", end[-3]) &&
            end[-2] == 'x' && strchr("234", end[-1]));
}

sp_token *sp_declared_name(const sp_token *first, const sp_token **type)
{
    const sp_token *token = skip_attributes(first);
    while (sp_token_is(token, MODIFIERS)) {
        token++;
    }
    while (sp_token_is(sp_token_next(token), ":") && sp_token_is(token + 2, ":")) {
        token += 3;
    }
    *type = token;
    return sp_token_is(token, ") ] }") ? (sp_token *)token : skip_angles(sp_token_next(token));
}

// The number in a word such as t3, or -1.
static int register_number(const sp_token *token, char letter)
{
    char *end = NULL;
    if (!sp_token_begins(token, (const char[]){letter, '\0'}) || token->length < 2) {
        return -1;
    }
    unsigned long number = strtoul(token->text + 1, &end, 10);
    return end == token->text + token->length && number <= MAX_REGISTER ? (int)number : -1;
}

static bool read_register(const sp_token *open, sp_resource *resource)
{
    char letter = sp_register_spaces[resource->kind].letter;
    for (const sp_token *token = open + 1; token < open->partner; token++) {
        if (sp_token_begins(token, "space") && !sp_token_is(token, "space0")) {
            return sp_token_fail(token, "register spaces belong to Direct3D 12");
        }
        if (register_number(token, letter) >= 0) {
            resource->slot = register_number(token, letter);
        }
    }
    return resource->slot >= 0 ||
           sp_token_fail(open, "%s needs a register such as %c0", resource->name, letter);
}

static bool read_placement(sp_outline *outline, const sp_token *name, const sp_token *open)
{
    static const char components[] = "xyzwrgba";
    int number = register_number(open + 1, 'c');
    const char *component = sp_token_is(open + 2, ".") ? strchr(components, *open[3].text) : "x";
    if (number < 0 || !component) {
        return sp_token_fail(open, "expected a place from c0 to c%d, such as c1.y", MAX_REGISTER);
    }
    sp_declarations *all = &outline->declarations;
    if (!SP_RESERVE(all->placements, all->placement_capacity, all->placement_count + 1)) {
        return false;
    }
    sp_placement *placement = &all->placements[all->placement_count++];
    placement->offset =
        (uint32_t)(number * 16 + (strchr(components, *component) - components) % 4 * 4);
    return sp_token_name(name, placement->name);
}

// Reads and removes what follows a name after colons, and its annotations.
static bool read_qualifiers(sp_outline *outline, const sp_token *name, sp_resource *resource,
                            sp_token **cursor)
{
    sp_token *token = *cursor;
    while (sp_token_is(token, ":") && token[1].kind == SP_TOKEN_WORD) {
        token += 2;
        if (sp_token_is(token, "(")) {
            bool is_resource = resource->kind != SP_RESOURCE_KINDS;
            if (!(is_resource ? read_register(token, resource)
                              : read_placement(outline, name, token))) {
                return false;
            }
            token = sp_token_next(token);
        }
    }
    token = skip_angles(token);
    sp_remove_tokens(*cursor, token);
    *cursor = token;
    return true;
}

static void read_initializer(sp_outline *outline, const statement *shared, const sp_token *name,
                             sp_token **cursor)
{
    sp_token *first = *cursor;
    bool present = sp_token_is(first, "= {");
    bool is_value = shared->kind == SP_RESOURCE_KINDS;
    bool constant = shared->is_static || (shared->is_const && present && !shared->in_cbuffer);
    outline->has_globals |= is_value && !constant && !shared->in_cbuffer;
    if (present) {
        *cursor = sp_token_seek(first, ", ;");
    }
    if (present && !constant) {
        sp_remove_tokens(first, *cursor);
        warn(outline, name,
             is_value
                 ? "Direct3D 11 ignores this initializer; set it from C, or make it static const"
                 : "this state is ignored; make the sampler with sp_sampler_create()");
    }
}

static bool read_variable(sp_outline *outline, const statement *shared, sp_token **cursor)
{
    const sp_token *name = (*cursor)++;
    sp_resource resource = {.kind = shared->kind, .slot = -1, .count = 1};
    bool is_resource = shared->kind != SP_RESOURCE_KINDS && !shared->is_static;
    for (; sp_token_is(*cursor, "["); *cursor = sp_token_next(*cursor)) {
        const sp_token *size = *cursor + 1;
        long count = size + 1 == (*cursor)->partner ? strtol(size->text, NULL, 0) : 0;
        if (is_resource && (count < 1 || count > MAX_REGISTER)) {
            return sp_token_fail(size,
                                 "an array of textures or samplers needs a number as its size");
        }
        resource.count = (int)count;
    }
    if (!sp_token_name(name, resource.name) || !read_qualifiers(outline, name, &resource, cursor)) {
        return false;
    }
    read_initializer(outline, shared, name, cursor);
    return !is_resource || sp_declare_resource(&outline->declarations, &resource);
}

static bool read_variables(sp_outline *outline, const statement *shared, sp_token **cursor)
{
    while ((*cursor)->kind == SP_TOKEN_WORD) {
        if (!read_variable(outline, shared, cursor)) {
            return false;
        }
        if (!sp_token_is(*cursor, ",")) {
            break;
        }
        (*cursor)++;
    }
    return true;
}

static statement describe_statement(const sp_token *first, const sp_token *type, bool in_cbuffer)
{
    statement shared = {.in_cbuffer = in_cbuffer};
    for (const sp_token *token = first; token < type; token++) {
        shared.is_static |= sp_token_is(token, "static groupshared");
        shared.is_const |= sp_token_is(token, "const");
    }
    shared.kind = sp_token_is(type, TEXTURE_TYPES)   ? SP_RESOURCE_TEXTURE
                  : sp_token_is(type, SAMPLER_TYPES) ? SP_RESOURCE_SAMPLER
                                                     : SP_RESOURCE_KINDS;
    return shared;
}

static bool read_block(sp_outline *outline, sp_token *token, bool in_cbuffer);

static bool read_cbuffer(sp_outline *outline, sp_token **cursor)
{
    sp_item item = {SP_ITEM_CBUFFER, *cursor, *cursor + 1, *cursor + 2};
    sp_resource resource = {.kind = SP_RESOURCE_CBUFFER, .slot = -1, .count = 1};
    if (!sp_token_name(item.name, resource.name) ||
        !read_qualifiers(outline, item.name, &resource, &item.body)) {
        return false;
    }
    *cursor = sp_token_next(item.body);
    return !sp_token_is(item.body, "{") ||
           (add_item(outline, item) && sp_declare_resource(&outline->declarations, &resource) &&
            read_block(outline, item.body + 1, true));
}

static bool read_effect(sp_outline *outline, sp_token *type, sp_token **cursor)
{
    sp_item item = {SP_ITEM_EFFECT, *cursor, type + 1};
    sp_token *rest = skip_angles(sp_token_seek(type, "< { ; ="));
    item.body = sp_token_seek(rest, sp_token_is(type, TECHNIQUES) ? "{" : ";");
    *cursor = sp_token_next(item.body);
    sp_remove_tokens(item.first, *cursor);
    if (sp_token_is(type, "BlendState DepthStencilState RasterizerState")) {
        warn(outline, item.name, "this state is ignored; give it in the sp_pipeline_desc");
    }
    return add_item(outline, item);
}

static bool read_statement(sp_outline *outline, sp_token **cursor, bool in_cbuffer)
{
    sp_token *first = *cursor;
    const sp_token *type;
    sp_token *name = sp_declared_name(first, &type);
    if (sp_token_is(type, TECHNIQUES " " EFFECT_TYPES)) {
        return read_effect(outline, (sp_token *)type, cursor);
    }
    if (sp_token_is(type, "cbuffer") && name->kind == SP_TOKEN_WORD) {
        *cursor = (sp_token *)type;
        return read_cbuffer(outline, cursor);
    }
    if (sp_token_is(type, "ConstantBuffer")) {
        return sp_token_fail(type, "ConstantBuffer<T> belongs to Direct3D 12; use a cbuffer");
    }
    sp_token *body = sp_token_seek(name, "{ ;");
    if (sp_token_is(type, "namespace") && sp_token_is(body, "{")) {
        *cursor = sp_token_next(body);
        return read_block(outline, body + 1, false);
    }
    if (name->kind == SP_TOKEN_WORD && sp_token_is(name + 1, "(")) {
        *cursor = sp_token_next(body);
        return !sp_token_is(body, "{") ||
               add_item(outline, (sp_item){SP_ITEM_FUNCTION, first, name, body});
    }
    if (type > first && sp_token_is(type - 1, "struct") && sp_token_is(name, "{ :") &&
        sp_token_is(body, "{")) {
        if (!add_item(outline, (sp_item){SP_ITEM_STRUCT, first, (sp_token *)type, body})) {
            return false;
        }
        name = sp_token_next(body);
    }
    if (sp_token_is(type, "typedef") && sp_token_is(name, "struct") && sp_token_is(body, "{")) {
        *cursor = sp_token_seek(body, ";");
        return add_item(outline, (sp_item){SP_ITEM_STRUCT, first, sp_token_next(body), body});
    }
    statement shared = describe_statement(first, type, in_cbuffer);
    if (in_cbuffer && (shared.is_static || shared.kind != SP_RESOURCE_KINDS)) {
        return sp_token_fail(name, "move %.*s out of the cbuffer, which holds only what C sets",
                             name->length, name->text);
    }
    bool writable = sp_token_begins(type, "RW") || sp_token_begins(type, "Append");
    bool ok = writable || sp_token_is(type, "typedef tbuffer class interface") ||
              read_variables(outline, &shared, &name);
    *cursor = sp_token_next(sp_token_seek(name, "; {"));
    return ok;
}

static bool read_block(sp_outline *outline, sp_token *token, bool in_cbuffer)
{
    while (token->kind != SP_TOKEN_END && !sp_token_is(token, "}")) {
        if (token->kind != SP_TOKEN_WORD && !sp_token_is(token, "[")) {
            token = sp_token_next(token);
        } else if (!read_statement(outline, &token, in_cbuffer)) {
            return false;
        }
    }
    return true;
}

bool sp_read_outline(const char *text, sp_text *warnings, sp_outline *outline)
{
    *outline = (sp_outline){.declarations.from_hlsl = true, .warnings = warnings};
    sp_declarations *declarations = &outline->declarations;
    // Direct3D gives the globals the first free register, so they come first until found absent.
    sp_resource globals = {SP_GLOBALS_NAME, SP_RESOURCE_CBUFFER, .slot = -1, .count = 1};
    if (!sp_tokenize(text, &outline->tokens) || !sp_declare_resource(declarations, &globals) ||
        !read_block(outline, outline->tokens.items, false)) {
        return false;
    }
    if (!outline->has_globals) {
        memmove(declarations->resources, declarations->resources + 1,
                --declarations->resource_count * sizeof globals);
    }
    sp_assign_registers(declarations);
    return true;
}

void sp_outline_free(sp_outline *outline)
{
    free(outline->tokens.items);
    free(outline->items);
    sp_declarations_free(&outline->declarations);
}
