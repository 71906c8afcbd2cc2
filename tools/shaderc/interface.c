#include "shaderc/interface.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_PARTS = 256,
    NO_BUILT_IN = SpvBuiltInMax,
};

static const SpvDecoration interpolations[] = {SpvDecorationFlat, SpvDecorationNoPerspective,
                                               SpvDecorationCentroid};

// A walk over one variable's type, and what is known about the next vector in it.
typedef struct walk {
    sp_interface *interface;
    const sp_instruction *variable;
    bool is_output;
    size_t *next_output;
    char semantic[SP_NAME_SIZE];
    uint32_t index;
    uint32_t built_in;
    bool interpolation[SP_COUNT_OF(interpolations)];
} walk;

bool sp_is_input_or_output(uint32_t storage_class)
{
    return storage_class == SpvStorageClassInput || storage_class == SpvStorageClassOutput;
}

static bool refuse(const walk *at, const char *problem)
{
    const sp_spirv *module = at->interface->rewriter->source;
    const char *name = sp_spirv_name(module, at->variable->id, SP_SPIRV_WHOLE);
    if (at->semantic[0]) {
        name = at->semantic;
    } else if (name[0] == '@') {
        name = strchr(name, '.') ? strchr(name, '.') + 1 : "the result";
    }
    return sp_spirv_fail(module, sp_spirv_first_use(module, at->variable->id), "%s %s", name,
                         problem);
}

static void read_semantic(walk *at, const char *text)
{
    size_t length = 0;
    for (; text[length] && length + 1 < SP_NAME_SIZE; length++) {
        unsigned char character = (unsigned char)text[length];
        at->semantic[length] = (char)(isalnum(character) ? toupper(character) : '_');
    }
    at->semantic[length] = '\0';
    while (length > 0 && isdigit((unsigned char)at->semantic[length - 1])) {
        length--;
    }
    at->index = (uint32_t)strtoul(at->semantic + length, NULL, 10);
    at->semantic[length] = '\0';
}

// SPIR-V without semantics is linked by location, as TEXCOORDn.
static bool read_decorations(walk *at, uint32_t id, int member)
{
    const sp_spirv *module = at->interface->rewriter->source;
    const sp_instruction *semantic =
        sp_spirv_find_decoration(module, id, member, SpvDecorationUserSemantic);
    bool is_target = at->is_output && !sp_is_vertex_shader(module);
    if (semantic) {
        read_semantic(at, sp_operand_text(semantic, member == SP_SPIRV_WHOLE ? 2 : 3));
    } else if (!at->interface->from_hlsl &&
               sp_spirv_decoration(module, id, member, SpvDecorationLocation, &at->index)) {
        snprintf(at->semantic, SP_NAME_SIZE, "%s", is_target ? "SV_TARGET" : "TEXCOORD");
    }
    sp_spirv_decoration(module, id, member, SpvDecorationBuiltIn, &at->built_in);
    // glslc does not recognize SV_Position on an inout parameter.
    if (at->is_output && !is_target && strcmp(at->semantic, "SV_POSITION") == 0) {
        at->built_in = SpvBuiltInPosition;
    }
    for (size_t i = 0; i < SP_COUNT_OF(interpolations); i++) {
        at->interpolation[i] |= sp_spirv_decoration(module, id, member, interpolations[i], NULL);
    }
    if (sp_spirv_decoration(module, id, member, SpvDecorationSample, NULL)) {
        return refuse(at, "is interpolated for each sample, which the back ends do not support");
    }
    return true;
}

static bool is_supported(uint32_t built_in)
{
    return built_in == SpvBuiltInPosition || built_in == SpvBuiltInVertexIndex ||
           built_in == SpvBuiltInInstanceIndex || built_in == SpvBuiltInFragCoord ||
           built_in == SpvBuiltInFrontFacing || built_in == SpvBuiltInFragDepth;
}

static bool check_part(const walk *at, sp_shape shape, bool is_target)
{
    bool is_system = strncmp(at->semantic, "SV_", 3) == 0 && !is_target &&
                     strcmp(at->semantic, "SV_POSITION") != 0;
    if (at->built_in != NO_BUILT_IN ? !is_supported(at->built_in) : is_system) {
        return refuse(at, "is a system value that the back ends do not support");
    }
    if (at->built_in != NO_BUILT_IN) {
        return true;
    }
    if (!at->semantic[0]) {
        return refuse(at, "needs a semantic of its own");
    }
    if (shape.components == 0 || shape.scalar->op == SpvOpTypeBool) {
        return refuse(at, "must be made of float, int or uint");
    }
    if (is_target && strcmp(at->semantic, "SV_TARGET") != 0) {
        return refuse(at, "is no output of a pixel shader: use SV_Target or SV_Depth");
    }
    if (is_target && shape.scalar->op != SpvOpTypeFloat) {
        return refuse(at, "must be made of float, since no render target holds integers");
    }
    return true;
}

static bool declare_part(const walk *at, uint32_t type, uint32_t *variable)
{
    sp_interface *interface = at->interface;
    sp_rewriter *rewriter = interface->rewriter;
    sp_shape shape = sp_shape_of(rewriter->source, type);
    bool is_vertex = sp_is_vertex_shader(rewriter->source);
    bool is_target = at->is_output && !is_vertex;
    if (!check_part(at, shape, is_target)) {
        return false;
    }
    if (rewriter->interface.count >= MAX_PARTS) {
        return refuse(at, "makes too many inputs and outputs");
    }
    *variable = sp_emit_variable(
        rewriter, 0, at->is_output ? SpvStorageClassOutput : SpvStorageClassInput, type);
    if (at->built_in != NO_BUILT_IN) {
        interface->writes_position |= at->built_in == SpvBuiltInPosition;
        sp_decorate(rewriter, SP_WORDS(*variable, SpvDecorationBuiltIn, at->built_in));
        return true;
    }
    uint32_t location = is_target ? at->index : interface->locations[at->is_output]++;
    sp_decorate(rewriter, SP_WORDS(*variable, SpvDecorationLocation, location));
    char name[SP_NAME_SIZE + 16];
    snprintf(name, sizeof name, "%s%u", at->semantic, at->index);
    sp_emit_name(rewriter, *variable, name);
    bool flat = at->interpolation[0] || shape.scalar->op == SpvOpTypeInt;
    for (size_t i = 0; is_vertex == at->is_output && i < SP_COUNT_OF(interpolations); i++) {
        if (flat ? i == 0 : at->interpolation[i]) {
            sp_decorate(rewriter, SP_WORDS(*variable, interpolations[i]));
        }
    }
    return true;
}

static bool copy_part(walk *at, uint32_t type, uint32_t *value)
{
    sp_interface *interface = at->interface;
    sp_rewriter *rewriter = interface->rewriter;
    uint32_t variable = 0;
    if (at->is_output && *at->next_output < interface->outputs.count) {
        variable = interface->outputs.items[*at->next_output];
    } else if (!declare_part(at, type, &variable)) {
        return false;
    } else if (at->is_output) {
        sp_add_word(rewriter, &interface->outputs, variable);
    }
    at->index++;
    if (at->is_output) {
        ++*at->next_output;
        sp_emit(rewriter, SP_SECTION_CODE, SpvOpStore, SP_WORDS(variable, *value));
        return true;
    }
    *value = sp_emit_value(rewriter, SpvOpLoad, type, SP_WORDS(variable));
    if (at->built_in == SpvBuiltInFragCoord && !interface->from_hlsl) {
        *value = sp_emit_invert_w(rewriter, *value);
    }
    return true;
}

static bool copy(walk *at, const sp_instruction *type, uint32_t *value);

static bool copy_member(walk *at, const sp_instruction *type, uint32_t member, uint32_t *value)
{
    const sp_spirv *module = at->interface->rewriter->source;
    walk inner = *at;
    if (!read_decorations(&inner, type->id, (int)member)) {
        return false;
    }
    // GLSL declares these whether or not it writes them. Writing a distance needs a capability.
    if (inner.built_in == SpvBuiltInPointSize || inner.built_in == SpvBuiltInClipDistance ||
        inner.built_in == SpvBuiltInCullDistance) {
        return true;
    }
    bool ok = copy(&inner, sp_spirv_child(module, type, member), value);
    at->index = inner.index;
    return ok;
}

// Stores `value` into outputs, or loads it from inputs.
static bool copy(walk *at, const sp_instruction *type, uint32_t *value)
{
    sp_rewriter *rewriter = at->interface->rewriter;
    if (type->op != SpvOpTypeStruct && type->op != SpvOpTypeArray && type->op != SpvOpTypeMatrix) {
        return copy_part(at, type->id, value);
    }
    uint32_t count = sp_spirv_child_count(rewriter->source, type);
    sp_words parts = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        const sp_instruction *child = sp_spirv_child(rewriter->source, type, i);
        uint32_t part = 0;
        if (at->is_output) {
            part = sp_emit_value(rewriter, SpvOpCompositeExtract, child->id, SP_WORDS(*value, i));
        }
        ok = type->op == SpvOpTypeStruct ? copy_member(at, type, i, &part) : copy(at, child, &part);
        sp_add_word(rewriter, &parts, part);
        ok &= !rewriter->failed;
    }
    if (!at->is_output) {
        *value =
            sp_emit_value(rewriter, SpvOpCompositeConstruct, type->id, parts.items, parts.count);
    }
    free(parts.items);
    return ok;
}

// glslc splits arrays itself, gives every element the first one's semantic, and names it "uv[1]".
static bool add_element_index(walk *at, const sp_instruction *type)
{
    const sp_spirv *module = at->interface->rewriter->source;
    const char *bracket = strchr(sp_spirv_name(module, at->variable->id, SP_SPIRV_WHOLE), '[');
    if (!bracket || !at->interface->from_hlsl) {
        return true;
    }
    char *end;
    uint32_t element = (uint32_t)strtoul(bracket + 1, &end, 10);
    at->index += element * (type->op == SpvOpTypeMatrix ? sp_spirv_child_count(module, type) : 1);
    return strcmp(end, "]") == 0 ||
           refuse(at, "is in an array of arrays or structs, which cannot pass between stages");
}

static bool copy_variable(walk *at, bool starting)
{
    sp_rewriter *rewriter = at->interface->rewriter;
    uint32_t id = at->variable->id;
    const sp_instruction *type = sp_spirv_pointee(rewriter->source, id);
    uint32_t value = 0;
    if (at->is_output && starting) {
        value = sp_global(rewriter, SpvOpConstantNull, type->id, NULL, 0);
    } else if (at->is_output) {
        value = sp_emit_value(rewriter, SpvOpLoad, type->id, SP_WORDS(id));
    }
    if (at->is_output != starting && !(read_decorations(at, id, SP_SPIRV_WHOLE) &&
                                       add_element_index(at, type) && copy(at, type, &value))) {
        return false;
    }
    if (starting) {
        sp_emit(rewriter, SP_SECTION_CODE, SpvOpStore, SP_WORDS(id, value));
    }
    return true;
}

static bool copy_variables(sp_interface *interface, bool starting)
{
    const sp_spirv *module = interface->rewriter->source;
    size_t next_output = 0;
    for (size_t i = 0; i < module->first_function && !interface->rewriter->failed; i++) {
        const sp_instruction *variable = &module->instructions[i];
        uint32_t storage = sp_operand(variable, 0);
        if (variable->op == SpvOpVariable && sp_is_input_or_output(storage)) {
            walk at = {interface, variable, storage == SpvStorageClassOutput, &next_output,
                       .built_in = NO_BUILT_IN};
            if ((starting || at.is_output) && !copy_variable(&at, starting)) {
                return false;
            }
        }
    }
    return true;
}

bool sp_copy_inputs(sp_interface *interface)
{
    return copy_variables(interface, true);
}

bool sp_copy_outputs(sp_interface *interface)
{
    return copy_variables(interface, false);
}
