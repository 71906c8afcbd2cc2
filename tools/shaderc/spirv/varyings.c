// Inputs and outputs. Each vector in a variable is one, with the next semantic index.
#include "base/memory.h"
#include "shaderc/spirv/reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_VECTORS = 256, // Inputs that are not read count here, but not toward SP_MAX_VARYINGS.
    NO_BUILT_IN = SpvBuiltInMax,
};

static const struct system_value {
    uint32_t built_in;
    sp_system_value system;
    const char *semantic;
    sp_stages stage;
    bool is_output;
    const char *kinds;
} system_values[] = {
    {SpvBuiltInVertexIndex, SP_SYSTEM_VERTEX_ID, "SV_VERTEXID", SP_STAGE_VERTEX, false, "w"},
    {SpvBuiltInInstanceIndex, SP_SYSTEM_INSTANCE_ID, "SV_INSTANCEID", SP_STAGE_VERTEX, false, "w"},
    {SpvBuiltInPosition, SP_SYSTEM_POSITION, "SV_POSITION", SP_STAGE_VERTEX, true, "ffff"},
    {SpvBuiltInFragCoord, SP_SYSTEM_POSITION, "SV_POSITION", SP_STAGE_PIXEL, false, "ffff"},
    {SpvBuiltInFrontFacing, SP_SYSTEM_FRONT_FACING, "SV_ISFRONTFACE", SP_STAGE_PIXEL, false, "b"},
    {SpvBuiltInFragDepth, SP_SYSTEM_DEPTH, "SV_DEPTH", SP_STAGE_PIXEL, true, "f"},
};

// A walk over one variable's type, and what is known about the next vector in it.
typedef struct walk {
    sp_spirv_reader *reader;
    bool is_output;
    bool is_target;
    sp_ir_value *values;
    const char *semantic;
    uint32_t index;
    uint32_t built_in;
    bool is_flat;
    bool is_linear;
    bool is_centroid;
    bool is_per_sample;
} walk;

static void read_semantic(walk *at, const char *text)
{
    size_t length = strlen(text);
    sp_charge(at->reader->compilation, 0, length);
    char *semantic = sp_take_text(at->reader->compilation, text, length);
    for (size_t i = 0; i < length; i++) {
        unsigned char character = (unsigned char)text[i];
        semantic[i] = (char)(isalnum(character) ? toupper(character) : '_');
    }
    while (length > 0 && isdigit((unsigned char)semantic[length - 1])) {
        length--;
    }
    at->index = (uint32_t)strtoul(semantic + length, NULL, 10);
    semantic[length] = '\0';
    at->semantic = semantic;
}

// SPIR-V without semantics is linked by location, as TEXCOORDn.
static void read_decorations(walk *at, uint32_t id, int member)
{
    const sp_spirv *spirv = &at->reader->spirv;
    const sp_instruction *semantic =
        sp_spirv_find_decoration(spirv, id, member, SpvDecorationUserSemantic);
    if (semantic) {
        read_semantic(at, sp_operand_text(semantic, member == SP_SPIRV_WHOLE ? 2 : 3));
    } else if (sp_spirv_decoration(spirv, id, member, SpvDecorationLocation, &at->index)) {
        at->semantic = at->is_target ? "SV_TARGET" : "TEXCOORD";
    }
    sp_spirv_decoration(spirv, id, member, SpvDecorationBuiltIn, &at->built_in);
    // glslc does not recognize SV_Position on an inout parameter.
    if (at->is_output && !at->is_target && strcmp(at->semantic, "SV_POSITION") == 0) {
        at->built_in = SpvBuiltInPosition;
    }
    at->is_flat |= sp_spirv_decoration(spirv, id, member, SpvDecorationFlat, NULL);
    at->is_linear |= sp_spirv_decoration(spirv, id, member, SpvDecorationNoPerspective, NULL);
    at->is_centroid |= sp_spirv_decoration(spirv, id, member, SpvDecorationCentroid, NULL);
    at->is_per_sample |= sp_spirv_decoration(spirv, id, member, SpvDecorationSample, NULL);
}

// These return what is wrong with a vector, or else finish its description.
static const char *describe_built_in(const walk *at, const char *kinds, sp_ir_varying *varying)
{
    for (size_t i = 0; i < SP_COUNT_OF(system_values); i++) {
        const struct system_value *row = &system_values[i];
        if (row->built_in == at->built_in && row->stage == at->reader->module->stage &&
            row->is_output == at->is_output && strcmp(row->kinds, kinds) == 0) {
            varying->system = row->system;
            varying->variable.semantic = row->semantic;
            varying->variable.semantic_index = 0;
            return NULL;
        }
    }
    return "is a system value that the back ends do not support";
}

static const char *describe_plain(const walk *at, sp_ir_varying *varying)
{
    sp_shader_variable *variable = &varying->variable;
    if (!at->semantic[0]) {
        return "needs a semantic of its own";
    }
    if (variable->type == SP_SCALAR_BOOL) {
        return "must be made of float, int or uint";
    }
    if (at->is_target) {
        varying->system = SP_SYSTEM_TARGET;
        return strcmp(at->semantic, "SV_TARGET") != 0
                   ? "is no output of a pixel shader: use SV_Target or SV_Depth"
               : variable->type != SP_SCALAR_FLOAT
                   ? "must be made of float, since no render target holds integers"
                   : NULL;
    }
    if (strncmp(at->semantic, "SV_", 3) == 0 && strcmp(at->semantic, "SV_POSITION") != 0) {
        return "is a system value that the back ends do not support";
    }
    if ((at->reader->module->stage == SP_STAGE_VERTEX) == at->is_output) {
        bool is_flat = at->is_flat || variable->type != SP_SCALAR_FLOAT;
        variable->interpolation = is_flat         ? SP_INTERPOLATE_FLAT
                                  : at->is_linear ? SP_INTERPOLATE_LINEAR
                                                  : SP_INTERPOLATE_PERSPECTIVE;
        variable->centroid = at->is_centroid && !is_flat;
    }
    return NULL;
}

static const char *describe(const walk *at, const sp_instruction *type, sp_ir_varying *varying)
{
    const sp_spirv_reader *reader = at->reader;
    const sp_instruction *scalar =
        type->op == SpvOpTypeVector ? sp_child_type(reader, type, 0) : type;
    sp_parts shape = sp_shape_of(reader, type->id);
    sp_spirv_require(reader, scalar->op >= SpvOpTypeBool && scalar->op <= SpvOpTypeFloat);
    varying->variable = (sp_shader_variable){
        .semantic = at->semantic,
        .semantic_index = (int)(at->index & INT32_MAX),
        .type = scalar->op == SpvOpTypeFloat  ? SP_SCALAR_FLOAT
                : scalar->op == SpvOpTypeBool ? SP_SCALAR_BOOL
                : sp_operand(scalar, 1)       ? SP_SCALAR_INT
                                              : SP_SCALAR_UINT,
        .components = (int)shape.count,
    };
    const char *problem = at->is_per_sample ? "is interpolated for each sample, which the back "
                                              "ends do not support"
                          : at->built_in != NO_BUILT_IN
                              ? describe_built_in(at, shape.kinds, varying)
                              : describe_plain(at, varying);
    const sp_ir_varyings *list = at->is_output ? &reader->module->outputs : &reader->module->inputs;
    for (uint32_t i = 0; i < list->count && !problem; i++) {
        const sp_shader_variable *other = &list->items[i].variable;
        if (other->semantic_index == varying->variable.semantic_index &&
            strcmp(other->semantic, varying->variable.semantic) == 0) {
            problem = "is the semantic of two variables";
        }
    }
    return list->count == MAX_VECTORS ? "makes too many inputs and outputs" : problem;
}

// An input that is not supported matters only if it is read.
static sp_ir_value read_input(sp_ir_module *module, char kind, uint32_t component,
                              const char *cause)
{
    uint32_t index = module->inputs.count - 1;
    sp_ir_type type = sp_type_of_part(kind);
    sp_ir_value value = sp_ir_add(
        module, (sp_ir_instruction){SP_IR_INPUT, type, .index = index, .literal = component});
    if (cause) {
        return sp_ir_add(module,
                         (sp_ir_instruction){SP_IR_IF_CONSTANT, type, {value}, .cause = cause});
    }
    // SPIR-V's FragCoord has the reciprocal of clip w.
    bool is_w = module->inputs.items[index].system == SP_SYSTEM_POSITION && component == 3;
    return is_w ? sp_ir_binary(module, SP_IR_DIVIDE, sp_ir_float(module, 1), value) : value;
}

static void connect_vector(walk *at, const sp_instruction *type)
{
    sp_spirv_reader *reader = at->reader;
    sp_ir_module *module = reader->module;
    sp_ir_varyings *list = at->is_output ? &module->outputs : &module->inputs;
    sp_ir_varying varying = {0};
    const char *cause = describe(at, type, &varying);
    if (cause) {
        const char *name = sp_spirv_name(&reader->spirv, reader->at->id, SP_SPIRV_WHOLE);
        name = at->semantic[0] ? at->semantic : name[0] ? name : "a variable";
        cause = sp_take_printed(reader->compilation, "%.200s %s", name, cause);
        if (at->is_output || list->count == MAX_VECTORS) {
            sp_spirv_refuse(reader, "%s", cause);
        }
        varying.variable.semantic = "";
    }
    SP_APPEND(reader->compilation, *list, varying);
    sp_parts shape = sp_shape_of(reader, type->id);
    for (uint32_t i = 0; i < shape.count; i++) {
        if (at->is_output) {
            sp_ir_add(module, (sp_ir_instruction){SP_IR_OUTPUT, .operands = {at->values[i]},
                                                  .index = list->count - 1, .literal = i});
        } else {
            at->values[i] = read_input(module, shape.kinds[i], i, cause);
        }
    }
    at->index++;
}

static void connect(walk *at, const sp_instruction *type)
{
    if (type->op != SpvOpTypeStruct && type->op != SpvOpTypeArray && type->op != SpvOpTypeMatrix) {
        connect_vector(at, type);
        return;
    }
    for (uint32_t i = 0; i < sp_record_of(at->reader, type->id)->child_count; i++) {
        walk inner = *at;
        inner.values += sp_child_offset(at->reader, type, i);
        if (type->op == SpvOpTypeStruct) {
            read_decorations(&inner, type->id, (int)i);
        }
        // GLSL declares these whether or not it writes them. Writing a distance needs a capability.
        if (inner.built_in != SpvBuiltInPointSize && inner.built_in != SpvBuiltInClipDistance &&
            inner.built_in != SpvBuiltInCullDistance) {
            connect(&inner, sp_child_type(at->reader, type, i));
            at->index = inner.index;
        }
    }
}

void sp_connect_variable(sp_spirv_reader *reader)
{
    uint32_t id = reader->at->id;
    const sp_instruction *type = sp_spirv_pointee(&reader->spirv, id);
    sp_storage storage = sp_record_of(reader, id)->storage;
    sp_ir_value first = sp_ir_word(reader->module, 0);
    sp_parts value = sp_new_parts(reader, type->id);
    bool is_output = sp_operand(reader->at, 0) == SpvStorageClassOutput;
    bool is_target = is_output && reader->module->stage == SP_STAGE_PIXEL;
    walk at = {reader, is_output, is_target, value.values, "", .built_in = NO_BUILT_IN};
    if (is_output) {
        sp_load_parts(reader, storage, first, value);
    }
    read_decorations(&at, id, SP_SPIRV_WHOLE);
    connect(&at, type);
    if (!is_output) {
        sp_store_parts(reader, storage, first, value);
    }
}
