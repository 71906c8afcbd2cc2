#include "shaderc/entry_points.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct semantics {
    bool any;
    bool position;
    bool pixel_output;
    const sp_token *column_major; // A matrix that is packed so.
} semantics;

typedef struct signature {
    semantics inputs;
    semantics outputs;
    const sp_token *lacks_semantic;
    bool has_uniforms;
    bool is_helper;
    bool has_inout;
    const char *other_stage;
} signature;

static const sp_item *find_item(const sp_outline *outline, sp_item_kind kind, const sp_token *name,
                                const sp_token *before)
{
    for (size_t i = 0; i < outline->item_count; i++) {
        const sp_item *item = &outline->items[i];
        if (item->kind == kind && item->body->partner < before &&
            sp_tokens_equal(item->name, name)) {
            return item;
        }
    }
    return NULL;
}

static bool is_column_major(const sp_token *type)
{
    bool is_matrix = sp_is_matrix_type(type);
    bool column_major = type->column_major;
    for (const sp_token *word = type; is_matrix && word->kind == SP_TOKEN_WORD; word--) {
        column_major =
            sp_token_is(word, "column_major") || (column_major && !sp_token_is(word, "row_major"));
    }
    return is_matrix && column_major;
}

static void read_declarator(const sp_outline *outline, const sp_token *type, const sp_token *name,
                            semantics *found, signature *whole);

static void read_members(const sp_outline *outline, const sp_item *item, semantics *found,
                         signature *whole)
{
    if (sp_token_is(item->name + 1, ":")) {
        read_declarator(outline, item->body - 1, item->body - 1, found, whole);
    }
    const sp_token *token = item->body + 1;
    while (token < item->body->partner && !whole->lacks_semantic) {
        const sp_token *type;
        const sp_token *name = sp_declared_name(token, &type);
        const sp_token *end = sp_token_seek(name, "; {");
        for (; name < end && !sp_token_is(end, "{"); name = sp_token_seek(name, ", ;") + 1) {
            read_declarator(outline, type, name, found, whole);
        }
        token = sp_token_next(end);
        token += sp_token_is(token, ";");
    }
}

static void read_declarator(const sp_outline *outline, const sp_token *type, const sp_token *name,
                            semantics *found, signature *whole)
{
    const sp_token *colon = sp_token_seek(name, ": , ; { =");
    const sp_item *structure = find_item(outline, SP_ITEM_STRUCT, type, type);
    if (sp_token_is(colon, ":")) {
        found->any = true;
        found->column_major = name != type && !sp_token_is(name + 1, "(") && is_column_major(type)
                                  ? name
                                  : found->column_major;
        found->position |= sp_token_begins(colon + 1, "SV_Position");
        found->pixel_output |=
            sp_token_begins(colon + 1, "SV_Target") || sp_token_begins(colon + 1, "SV_Depth");
    } else if (structure) {
        read_members(outline, structure, found, whole);
    } else if (!sp_token_is(type, "void") && !whole->lacks_semantic) {
        whole->lacks_semantic = name;
    }
}

static bool has_word(const sp_token *first, const sp_token *end, const char *choices)
{
    while (first < end && !sp_token_is(first, choices)) {
        first++;
    }
    return first < end;
}

static const sp_token *next_in_list(const sp_token *item)
{
    const sp_token *type;
    return sp_token_seek(sp_declared_name(item, &type), ",") + 1;
}

static signature read_signature(const sp_outline *outline, const sp_item *function)
{
    signature whole = {0};
    const sp_token *type;
    const sp_token *open = sp_declared_name(function->first, &type) + 1;
    whole.is_helper = has_word(function->first, type, "static inline");
    whole.other_stage = has_word(function->first, type, "numthreads")          ? "compute"
                        : has_word(function->first, type, "maxvertexcount")    ? "geometry"
                        : has_word(function->first, type, "patchconstantfunc") ? "hull"
                        : has_word(function->first, type, "domain")            ? "domain"
                                                                               : NULL;
    read_declarator(outline, type, function->name, &whole.outputs, &whole);
    for (const sp_token *first = open + 1; first < open->partner; first = next_in_list(first)) {
        const sp_token *name = sp_declared_name(first, &type);
        whole.has_inout |= has_word(first, type, "inout");
        if (has_word(first, type, "uniform")) {
            whole.has_uniforms = true;
        } else {
            bool output = has_word(first, type, "out inout");
            read_declarator(outline, type, name, output ? &whole.outputs : &whole.inputs, &whole);
        }
    }
    return whole;
}

// A pixel shader with no outputs is there to discard.
static sp_stages stage_of(const signature *whole)
{
    if (whole->outputs.pixel_output || (!whole->outputs.any && whole->inputs.any)) {
        return SP_STAGE_PIXEL;
    }
    return whole->outputs.position ? SP_STAGE_VERTEX : 0;
}

static sp_entry_point *find_entry(const sp_entry_points *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i].name, name) == 0) {
            return &list->items[i];
        }
    }
    return NULL;
}

static bool check_signature(const sp_token *name, const signature *whole)
{
    if (whole->other_stage) {
        return sp_token_fail(name,
                             "%.*s is a %s shader, and only vertex and pixel shaders are supported;"
                             " name the entry points to compile just those",
                             name->length, name->text, whole->other_stage);
    }
    const sp_token *lacks = whole->lacks_semantic;
    if (lacks) {
        return sp_token_fail(lacks, "%.*s needs a semantic, for %.*s to be an entry point",
                             lacks->length, lacks->text, name->length, name->text);
    }
    const sp_token *matrix = whole->inputs.column_major;
    if (matrix && stage_of(whole) == SP_STAGE_VERTEX) {
        return sp_token_fail(matrix,
                             "%.*s must be row_major, since each vertex element gives a row",
                             matrix->length, matrix->text);
    }
    return stage_of(whole) ||
           sp_token_fail(name, "%.*s writes none of SV_Position, SV_Target and SV_Depth",
                         name->length, name->text);
}

static bool add_entry(sp_entry_points *list, const char *name, const sp_item *function,
                      const signature *whole)
{
    const sp_entry_point *same = find_entry(list, name);
    if (same) {
        return same->place == function->name ||
               sp_token_fail(function->name, "two entry points are named %s", name);
    }
    if (!check_signature(function->name, whole) ||
        !SP_RESERVE(list->items, list->capacity, list->count + 1)) {
        return false;
    }
    sp_entry_point *entry = &list->items[list->count++];
    *entry = (sp_entry_point){.stage = stage_of(whole), .place = function->name};
    snprintf(entry->name, sizeof entry->name, "%s", name);
    return true;
}

static bool is_wanted(const sp_text_list *wanted, const char *name)
{
    for (size_t i = 0; i < wanted->count; i++) {
        if (strcmp(wanted->items[i], name) == 0) {
            return true;
        }
    }
    return wanted->count == 0;
}

static void write_wrapper(const sp_item *function, const sp_token *call, sp_entry_point *entry)
{
    sp_text *out = &entry->wrapper;
    sp_text passed = {0};
    const sp_token *open = function->name + 1;
    const sp_token *argument = call + 2;
    const char *separator = "";
    sp_text_print(out, "\n#line %d \"%.*s\"\n", call->line, call->file_length, call->file);
    sp_write_token_range(function->first, function->name, out);
    sp_text_print(out, "%s(", entry->name);
    for (const sp_token *first = open + 1; first < open->partner; first = next_in_list(first)) {
        const sp_token *type;
        const sp_token *name = sp_declared_name(first, &type);
        if (!has_word(first, type, "uniform")) {
            sp_text_print(out, "%s", separator);
            sp_write_token_range(first, next_in_list(first) - 1, out);
            sp_text_print(&passed, "%s%.*s", passed.length ? ", " : "", name->length, name->text);
            separator = ", ";
        } else if (argument < call[1].partner) {
            const sp_token *end = sp_token_seek(argument, ",");
            sp_text_print(&passed, "%s", passed.length ? ", " : "");
            sp_write_token_range(argument, end, &passed);
            argument = end + 1;
        }
    }
    sp_write_token_range(open->partner, function->body, out);
    sp_text_print(out, "{ %s %.*s(%s); }\n",
                  sp_token_is(function->name - 1, "void") ? "" : "return", call->length, call->text,
                  sp_text_string(&passed));
    out->failed |= passed.failed;
    sp_text_free(&passed);
}

// A function with uniform parameters is named after the technique, and the pass if it must be.
static bool add_call(const sp_outline *outline, const sp_token *const owners[2],
                     const sp_token *call, const sp_text_list *wanted, sp_entry_points *list)
{
    const sp_item *function = find_item(outline, SP_ITEM_FUNCTION, call, call);
    if (!function) {
        return sp_token_fail(call, "there is no function %.*s", call->length, call->text);
    }
    signature whole = read_signature(outline, function);
    sp_text name = {0};
    for (int i = 0; whole.has_uniforms && i < 2 && owners[i]; i++) {
        sp_text_print(&name, "%.*s_", owners[i]->length, owners[i]->text);
    }
    sp_text_append(&name, call->text, (size_t)call->length);
    size_t count = list->count;
    bool ok = !name.failed &&
              (!is_wanted(wanted, name.bytes) || add_entry(list, name.bytes, function, &whole));
    if (list->count > count && whole.has_uniforms) {
        write_wrapper(function, call, &list->items[count]);
    }
    sp_text_free(&name);
    return ok;
}

static bool add_calls(const sp_outline *outline, const sp_item *effect, const sp_text_list *wanted,
                      sp_entry_points *list)
{
    const sp_token *owners[2] = {effect->name};
    const sp_token *end = sp_token_next(effect->body);
    int passes = 0;
    for (const sp_token *token = effect->name; token < end; token++) {
        if (sp_token_begins(token, "technique") && token[1].kind == SP_TOKEN_WORD) {
            owners[0] = token + 1;
            passes = 0;
        } else if (sp_token_is(token, "pass")) {
            owners[1] = passes++ > 0 && token[1].kind == SP_TOKEN_WORD ? token + 1 : NULL;
        }
        // CompileShader(vs_5_0, VS()), or compile vs_4_0 VS().
        int distance = sp_token_is(token, "CompileShader") ? 4 : sp_token_is(token, "compile") * 2;
        const sp_token *call = token + distance;
        if (distance && call < end && sp_token_is(call + 1, "(") &&
            !add_call(outline, owners, call, wanted, list)) {
            return false;
        }
    }
    return true;
}

static bool is_called(const sp_outline *outline, const sp_item *function)
{
    for (const sp_token *token = outline->tokens.items; token->kind != SP_TOKEN_END; token++) {
        if (token != function->name && sp_tokens_equal(token, function->name)) {
            return true;
        }
    }
    return false;
}

// A function that others call may be a helper that happens to have semantics.
static bool looks_like_entry(const sp_outline *outline, const sp_item *function,
                             const signature *whole)
{
    if (whole->other_stage) {
        return true;
    }
    if (whole->is_helper || whole->has_uniforms || !stage_of(whole)) {
        return false;
    }
    if (whole->lacks_semantic) {
        return sp_token_is(sp_token_next(function->name + 1), ":") && !is_called(outline, function);
    }
    return (whole->outputs.any && !whole->has_inout) || !is_called(outline, function);
}

static bool refuse_uniforms(const sp_token *name)
{
    return sp_token_fail(name, "%.*s has uniform parameters, which only a technique can give",
                         name->length, name->text);
}

static bool add_functions(const sp_outline *outline, const char *file, const sp_text_list *wanted,
                          sp_entry_points *list)
{
    for (size_t i = 0; i < outline->item_count; i++) {
        const sp_item *function = &outline->items[i];
        const sp_token *place = function->name;
        char name[SP_NAME_SIZE];
        if (function->kind != SP_ITEM_FUNCTION || !sp_token_name(place, name) ||
            (file && (strlen(file) != (size_t)place->file_length ||
                      strncmp(file, place->file, strlen(file)) != 0))) {
            continue;
        }
        signature whole = read_signature(outline, function);
        if (wanted->count ? !is_wanted(wanted, name)
                          : !looks_like_entry(outline, function, &whole)) {
            continue;
        }
        if (whole.has_uniforms) {
            return refuse_uniforms(place);
        }
        if (!add_entry(list, name, function, &whole)) {
            return false;
        }
    }
    return true;
}

// Says what the last function with any semantic lacks.
static bool fail_without_entry(const sp_outline *outline, const char *main_file)
{
    for (size_t i = outline->item_count; i-- > 0;) {
        const sp_item *function = &outline->items[i];
        if (function->kind == SP_ITEM_FUNCTION) {
            signature whole = read_signature(outline, function);
            if (whole.has_uniforms && whole.outputs.any) {
                return refuse_uniforms(function->name);
            }
            if (whole.outputs.any && !check_signature(function->name, &whole)) {
                return false;
            }
        }
    }
    return sp_fail("%s: no entry point: a vertex shader writes SV_Position, and a pixel shader "
                   "writes SV_Target",
                   main_file);
}

bool sp_find_entry_points(const sp_outline *outline, const char *main_file,
                          const sp_text_list *wanted, sp_entry_points *found)
{
    for (size_t i = 0; i < outline->item_count; i++) {
        const sp_item *item = &outline->items[i];
        if (item->kind == SP_ITEM_EFFECT && !add_calls(outline, item, wanted, found)) {
            return false;
        }
    }
    if (!add_functions(outline, wanted->count ? NULL : main_file, wanted, found) ||
        (!found->count && !add_functions(outline, NULL, wanted, found))) {
        return false;
    }
    for (size_t i = 0; i < wanted->count; i++) {
        if (!find_entry(found, wanted->items[i])) {
            return sp_fail("%s: there is no entry point %s", main_file, wanted->items[i]);
        }
    }
    return found->count > 0 || fail_without_entry(outline, main_file);
}

void sp_entry_points_free(sp_entry_points *list)
{
    for (size_t i = 0; i < list->count; i++) {
        sp_text_free(&list->items[i].wrapper);
    }
    free(list->items);
}
