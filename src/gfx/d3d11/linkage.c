// Direct3D passes values between stages by register, and its compiler packs them into registers by
// their order, size and interpolation. Southpaw promises linkage by semantic alone, so a vertex
// shader's output struct is rewritten to begin exactly as the pixel shader's input struct does.
#include "gfx/d3d11/linkage.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define VARYING_SEMANTIC " : TEXCOORD"

typedef struct source_text {
    char *data;
    size_t length;
    size_t capacity;
    bool failed;
} source_text;

// A line of the form "[modifiers] type name : TEXCOORDn;".
typedef struct varying {
    const char *line;
    const char *name;
    const char *semantic;
    int location;
} varying;

static void append_span(source_text *text, const char *start, const char *end)
{
    size_t length = (size_t)(end - start);
    text->failed |= !SP_RESERVE(text->data, text->capacity, text->length + length + 1);
    if (!text->failed) {
        memcpy(text->data + text->length, start, length);
        text->length += length;
        text->data[text->length] = 0;
    }
}

static void append(source_text *text, const char *start)
{
    append_span(text, start, start + strlen(start));
}

static void append_line(source_text *text, const char *line)
{
    append_span(text, line, line + strcspn(line, "\n"));
    append(text, "\n");
}

static bool starts_with(const char *line, const char *prefix)
{
    return strncmp(line, prefix, strlen(prefix)) == 0;
}

// The first member of a struct, or the end of the lines if there is no such struct.
static const char *const *find_members(const char *const *line, const char *declaration)
{
    while (*line && !starts_with(*line, declaration)) {
        line++;
    }
    while (*line && !strchr(*line, ';')) {
        line++;
    }
    return line;
}

static bool is_member(const char *const *line)
{
    return *line && !starts_with(*line, "};");
}

static bool parse_varying(const char *line, varying *parsed)
{
    const char *semantic = strstr(line, VARYING_SEMANTIC);
    if (!semantic) {
        return false;
    }
    const char *name = semantic;
    while (name > line && name[-1] != ' ') {
        name--;
    }
    int location = (int)strtol(semantic + strlen(VARYING_SEMANTIC), NULL, 10);
    *parsed = (varying){line, name, semantic, location};
    return location >= 0 && location < SP_MAX_VARYINGS;
}

// Declares an output with an input's type, modifiers and semantic. Where the input has fewer
// components, the assignment to it truncates.
static void append_as_input(source_text *text, const varying *output, const varying *input)
{
    append_span(text, input->line, input->name);
    append_span(text, output->name, output->semantic);
    append_line(text, input->semantic);
}

static void append_unread(source_text *text, const varying *output)
{
    append_span(text, output->line, output->semantic);
    append(text, " : UNREAD");
    append_line(text, output->semantic + strlen(VARYING_SEMANTIC));
}

// Writes the pixel shader's inputs, then the system values (which come last in its struct too),
// then the outputs that it does not read. Returns the line after the members.
static const char *const *append_outputs(source_text *text, const char *const *member,
                                         const sp_linked_pipeline *linked)
{
    varying outputs[SP_MAX_VARYINGS] = {0};
    varying parsed;
    for (const char *const *line = member; is_member(line); line++) {
        if (parse_varying(*line, &parsed)) {
            outputs[parsed.location] = parsed;
        }
    }
    const char *const *input =
        find_members(linked->shaders[SP_PIXEL_STAGE]->hlsl, "struct SPIRV_Cross_Input");
    for (; is_member(input); input++) {
        varying *output = parse_varying(*input, &parsed)
                              ? &outputs[linked->varying_sources[parsed.location]]
                              : NULL;
        if (output && output->line) {
            append_as_input(text, output, &parsed);
            output->line = NULL;
        } else if (output) {
            append_line(text, *input);
        }
    }
    for (; is_member(member); member++) {
        if (!parse_varying(*member, &parsed)) {
            append_line(text, *member);
        }
    }
    for (int i = 0; i < SP_MAX_VARYINGS; i++) {
        if (outputs[i].line) {
            append_unread(text, &outputs[i]);
        }
    }
    return member;
}

char *sp_d3d11_linked_source(const sp_linked_pipeline *linked, int stage)
{
    const char *const *line = linked->shaders[stage]->hlsl;
    bool feeds_pixels = stage == SP_VERTEX_STAGE && linked->shaders[SP_PIXEL_STAGE];
    const char *const *outputs =
        feeds_pixels ? find_members(line, "struct SPIRV_Cross_Output") : NULL;
    source_text text = {0};
    append(&text, "");
    while (*line) {
        if (line == outputs) {
            line = append_outputs(&text, line, linked);
            outputs = NULL;
        } else {
            append_line(&text, *line++);
        }
    }
    if (text.failed) {
        free(text.data);
        return NULL;
    }
    return text.data;
}
