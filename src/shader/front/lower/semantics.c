// What each semantic means in each stage.
#include "shader/front/lower/varyings.h"

#include "base/memory.h"

// The stages, in short.
enum {
    VS = SP_STAGE_VERTEX,
    HS = SP_STAGE_HULL,
    DS = SP_STAGE_DOMAIN,
    GS = SP_STAGE_GEOMETRY,
    PS = SP_STAGE_PIXEL,
    CS = SP_STAGE_COMPUTE,
    WITH_POINTS = HS | DS | GS,
    RASTERIZED = VS | DS | GS,
};

typedef enum condition {
    ALWAYS,
    IN_DIRECT3D9,
    OF_PATCH,
    NOT_OF_PATCH,
} condition;

typedef struct system_semantic {
    const char *name;
    unsigned readers;
    unsigned writers;
    sp_system_value system;
    condition condition;
    sp_derivation derivation;
    sp_depth_bound depth_bound;
} system_semantic;

static const system_semantic system_semantics[] = {
    {"SV_VERTEXID", VS, 0, SP_SYSTEM_VERTEX_ID},
    {"SV_INSTANCEID", VS, 0, SP_SYSTEM_INSTANCE_ID},
    {"SV_POSITION", WITH_POINTS | PS, WITH_POINTS | VS, SP_SYSTEM_POSITION, NOT_OF_PATCH},
    {"SV_PRIMITIVEID", WITH_POINTS | PS, GS, SP_SYSTEM_PRIMITIVE_ID},
    {"SV_OUTPUTCONTROLPOINTID", HS, 0, SP_SYSTEM_POINT_ID, NOT_OF_PATCH},
    {"SV_TESSFACTOR", DS, HS, SP_SYSTEM_EDGE_FACTOR, OF_PATCH},
    {"SV_INSIDETESSFACTOR", DS, HS, SP_SYSTEM_INSIDE_FACTOR, OF_PATCH},
    {"SV_DOMAINLOCATION", DS, 0, SP_SYSTEM_DOMAIN_LOCATION},
    {"SV_GSINSTANCEID", GS, 0, SP_SYSTEM_GEOMETRY_INSTANCE},
    {"SV_RENDERTARGETARRAYINDEX", PS, GS, SP_SYSTEM_LAYER},
    {"VPOS", PS, 0, SP_SYSTEM_POSITION, IN_DIRECT3D9},
    {"SV_ISFRONTFACE", PS, 0, SP_SYSTEM_FRONT_FACING},
    {"VFACE", PS, 0, SP_SYSTEM_FRONT_FACING, IN_DIRECT3D9, SP_DERIVE_SIGN},
    {"SV_SAMPLEINDEX", PS, 0, SP_SYSTEM_SAMPLE_INDEX},
    {"SV_COVERAGE", PS, PS, SP_SYSTEM_COVERAGE},
    {"SV_TARGET", 0, PS, SP_SYSTEM_TARGET},
    {"COLOR", 0, PS, SP_SYSTEM_TARGET},
    {"SV_DEPTH", 0, PS, SP_SYSTEM_DEPTH},
    {"SV_DEPTHGREATEREQUAL", 0, PS, SP_SYSTEM_DEPTH, .depth_bound = SP_DEPTH_GREATER_EQUAL},
    {"SV_DEPTHLESSEQUAL", 0, PS, SP_SYSTEM_DEPTH, .depth_bound = SP_DEPTH_LESS_EQUAL},
    {"DEPTH", 0, PS, SP_SYSTEM_DEPTH},
    {"SV_GROUPID", CS, 0, SP_SYSTEM_GROUP_ID},
    {"SV_GROUPTHREADID", CS, 0, SP_SYSTEM_GROUP_THREAD_ID},
    {"SV_DISPATCHTHREADID", CS, 0, SP_SYSTEM_GROUP_ID, ALWAYS, SP_DERIVE_DISPATCH_THREAD},
    {"SV_GROUPINDEX", CS, 0, SP_SYSTEM_GROUP_THREAD_ID, ALWAYS, SP_DERIVE_GROUP_INDEX},
};

// A target has the type that it is declared with.
static const struct {
    const char *name;
    sp_base base;
    int components;
    bool is_numbered;
} system_types[SP_SYSTEM_COUNT] = {
    [SP_SYSTEM_NONE] = {.is_numbered = true},
    [SP_SYSTEM_POSITION] = {"SV_POSITION", SP_BASE_FLOAT, 4},
    [SP_SYSTEM_VERTEX_ID] = {"SV_VERTEXID", SP_BASE_UINT, 1},
    [SP_SYSTEM_INSTANCE_ID] = {"SV_INSTANCEID", SP_BASE_UINT, 1},
    [SP_SYSTEM_FRONT_FACING] = {"SV_ISFRONTFACE", SP_BASE_BOOL, 1},
    [SP_SYSTEM_TARGET] = {.is_numbered = true},
    [SP_SYSTEM_DEPTH] = {"SV_DEPTH", SP_BASE_FLOAT, 1},
    [SP_SYSTEM_CLIP_DISTANCE] = {"SV_CLIPDISTANCE", SP_BASE_FLOAT, 1, true},
    [SP_SYSTEM_CULL_DISTANCE] = {"SV_CULLDISTANCE", SP_BASE_FLOAT, 1, true},
    [SP_SYSTEM_PRIMITIVE_ID] = {"SV_PRIMITIVEID", SP_BASE_UINT, 1},
    [SP_SYSTEM_LAYER] = {"SV_RENDERTARGETARRAYINDEX", SP_BASE_UINT, 1},
    [SP_SYSTEM_COVERAGE] = {"SV_COVERAGE", SP_BASE_UINT, 1},
    [SP_SYSTEM_SAMPLE_INDEX] = {"SV_SAMPLEINDEX", SP_BASE_UINT, 1},
    [SP_SYSTEM_GEOMETRY_INSTANCE] = {"SV_GSINSTANCEID", SP_BASE_UINT, 1},
    [SP_SYSTEM_POINT_ID] = {"SV_OUTPUTCONTROLPOINTID", SP_BASE_UINT, 1},
    [SP_SYSTEM_EDGE_FACTOR] = {"SV_TESSFACTOR", SP_BASE_FLOAT, 1, true},
    [SP_SYSTEM_INSIDE_FACTOR] = {"SV_INSIDETESSFACTOR", SP_BASE_FLOAT, 1, true},
    [SP_SYSTEM_DOMAIN_LOCATION] = {"SV_DOMAINLOCATION", SP_BASE_FLOAT, 3},
    [SP_SYSTEM_PATCH_PHASE] = {"SV_PATCHPHASE", SP_BASE_BOOL, 1},
    [SP_SYSTEM_GROUP_ID] = {"SV_GROUPID", SP_BASE_UINT, 3},
    [SP_SYSTEM_GROUP_THREAD_ID] = {"SV_GROUPTHREADID", SP_BASE_UINT, 3},
};

uint32_t sp_find_varying(sp_compilation *compilation, const sp_ir_varyings *list,
                         const sp_ir_varying *wanted)
{
    const sp_shader_variable *its = &wanted->variable;
    sp_charge(compilation, wanted->position, 4 * (uint64_t)list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        const sp_shader_variable *known = &list->items[i].variable;
        if (list->items[i].system == wanted->system && known->stream == its->stream &&
            known->per_patch == its->per_patch &&
            (!system_types[wanted->system].is_numbered ||
             known->semantic_index == its->semantic_index) &&
            (wanted->system || strcmp(known->semantic, its->semantic) == 0)) {
            return i;
        }
    }
    return list->count;
}

// --- Meanings ---

// Only the first stream is rasterized, so the others have no system values.
static const system_semantic *find_system(const sp_lowering *lowering, sp_port port,
                                          const char *name)
{
    const bool holds[] = {[ALWAYS] = true,
                          [IN_DIRECT3D9] = lowering->entry->is_direct3d9,
                          [OF_PATCH] = port.is_of_patch,
                          [NOT_OF_PATCH] = !port.is_of_patch};
    for (size_t i = 0; port.stream == 0 && i < SP_COUNT_OF(system_semantics); i++) {
        const system_semantic *row = &system_semantics[i];
        if (((port.is_output ? row->writers : row->readers) & lowering->module->stage) &&
            holds[row->condition] && strcmp(row->name, name) == 0) {
            return row;
        }
    }
    return NULL;
}

// Whether a name that begins with SV_ may pass from stage to stage as a plain value.
static bool passes_plainly(sp_port port, const char *name)
{
    return sp_is_among(name, "SV_VERTEXID SV_INSTANCEID SV_CLIPDISTANCE SV_CULLDISTANCE "
                             "SV_RENDERTARGETARRAYINDEX SV_POSITION") ||
           (port.stream > 0 && strcmp(name, "SV_PRIMITIVEID") == 0);
}

static const char *obstacle_to_ordinary(sp_lowering *lowering, sp_port port, const char *name,
                                        const char *spelling)
{
    sp_compilation *compilation = lowering->compilation;
    unsigned stage = lowering->module->stage;
    const char *stage_name = sp_stage_name(lowering->module->stage);
    bool is_reserved = strncmp(name, "SV_", 3) == 0;
    if (stage == VS && !port.is_output) {
        return NULL; // A vertex element may have any name.
    }
    if (is_reserved &&
        (!passes_plainly(port, name) || stage == CS || (stage == PS && port.is_output))) {
        return sp_take_printed(compilation, "%s is not supported as an %s of a %s %s", spelling,
                               port.is_output ? "output" : "input",
                               stage == HS && port.is_of_patch ? "patch constant" : stage_name,
                               stage == HS && port.is_of_patch ? "function" : "shader");
    }
    if (port.is_output && stage == PS) {
        return sp_take_printed(compilation, "a pixel shader writes SV_Target or SV_Depth, not %s",
                               name);
    }
    if (stage == CS) {
        return sp_take_printed(compilation, "a compute shader has no %s %s",
                               port.is_output ? "output" : "input", spelling);
    }
    return NULL;
}

static void describe_system(const system_semantic *row, sp_meaning *made)
{
    made->varying.system = row->system;
    made->derivation = row->derivation;
    made->depth_bound = row->depth_bound;
    made->varying.variable.per_patch = row->condition == OF_PATCH;
    if (row->system != SP_SYSTEM_TARGET) {
        made->base = system_types[row->system].base;
        made->varying.variable.components =
            row->derivation == SP_DERIVE_GROUP_INDEX ? 1 : system_types[row->system].components;
    }
}

static void describe_ordinary(sp_lowering *lowering, sp_port port, const char *spelling,
                              sp_meaning *made)
{
    const char *name = made->varying.variable.semantic;
    unsigned stage = lowering->module->stage;
    made->varying.variable.per_patch = port.is_of_patch;
    made->obstacle = obstacle_to_ordinary(lowering, port, name, spelling);
    if (!port.is_output || !(stage & RASTERIZED) || port.stream > 0) {
        return;
    }
    made->distance = strcmp(name, "SV_CLIPDISTANCE") == 0   ? SP_SYSTEM_CLIP_DISTANCE
                     : strcmp(name, "SV_CULLDISTANCE") == 0 ? SP_SYSTEM_CULL_DISTANCE
                                                            : SP_SYSTEM_NONE;
    if (made->distance && !sp_is_float(made->base)) {
        made->obstacle = sp_take_printed(lowering->compilation, "%s must be of floats", spelling);
    }
    if (strcmp(name, "SV_RENDERTARGETARRAYINDEX") == 0) {
        sp_warn(lowering->compilation, made->varying.position,
                "only a geometry shader chooses the layer, so here %s is a plain value", spelling);
    }
}

sp_meaning sp_meaning_of(sp_lowering *lowering, sp_port port, sp_shader_variable declared,
                         sp_base base, unsigned modifiers, const char *spelling)
{
    const sp_ir_module *module = lowering->module;
    sp_meaning made = {{.variable = declared, .position = module->position}};
    sp_shader_variable *variable = &made.varying.variable;
    made.base = base == SP_BASE_BOOL ? SP_BASE_UINT : base == SP_BASE_DOUBLE ? SP_BASE_FLOAT : base;
    const system_semantic *row = find_system(lowering, port, declared.semantic);
    if (row) {
        describe_system(row, &made);
        if (row->condition == OF_PATCH &&
            declared.semantic_index >= sp_factor_count(module->traits.domain, row->system)) {
            made.obstacle =
                sp_take_printed(lowering->compilation, "this domain has %d of %s",
                                sp_factor_count(module->traits.domain, row->system), spelling);
        }
    } else {
        describe_ordinary(lowering, port, spelling, &made);
    }
    if (!port.is_output && !port.point && !made.obstacle &&
        made.varying.system <= SP_SYSTEM_POSITION && (module->stage & (HS | GS))) {
        made.obstacle = sp_take_printed(lowering->compilation, "%s belongs to each %s", spelling,
                                        module->stage == SP_STAGE_HULL ? "point of an InputPatch"
                                                                       : "vertex of the primitive");
    }
    variable->type = sp_scalar_type_of(made.base);
    variable->stream = port.stream;
    variable->centroid = modifiers & SP_MODIFIER_CENTROID;
    variable->per_sample = module->stage == SP_STAGE_PIXEL && (modifiers & SP_MODIFIER_SAMPLE);
    variable->interpolation = !sp_is_float(made.base) || (modifiers & SP_MODIFIER_NOINTERPOLATION)
                                  ? SP_INTERPOLATE_FLAT
                              : modifiers & SP_MODIFIER_NOPERSPECTIVE ? SP_INTERPOLATE_LINEAR
                                                                      : SP_INTERPOLATE_PERSPECTIVE;
    return made;
}

// --- System inputs that no parameter names ---

sp_ir_value sp_read_system(sp_ir_module *module, sp_system_value system, uint32_t component)
{
    sp_base base = system_types[system].base;
    sp_ir_varying input = {system,
                           {system_types[system].name, 0, sp_scalar_type_of(base),
                            system_types[system].components, SP_INTERPOLATE_FLAT},
                           .position = module->position};
    uint32_t index = sp_find_varying(module->compilation, &module->inputs, &input);
    if (index == module->inputs.count) {
        SP_APPEND(module->compilation, module->inputs, input);
    }
    return sp_ir_add(module,
                     (sp_ir_instruction){SP_IR_INPUT, sp_ir_type_of(base), {0}, index, component});
}

// `outer` times the group's size along an axis, plus the thread's place along it.
static sp_ir_value within_group(sp_ir_module *module, sp_ir_value outer, uint32_t axis)
{
    uint32_t size = (uint32_t)module->traits.group_size[axis];
    if (size == 1) {
        return outer;
    }
    return sp_ir_binary(module, SP_IR_INT_ADD,
                        sp_ir_binary(module, SP_IR_INT_MULTIPLY, outer, sp_ir_word(module, size)),
                        sp_read_system(module, SP_SYSTEM_GROUP_THREAD_ID, axis));
}

sp_ir_value sp_derive_input(sp_ir_module *module, sp_derivation derivation, uint32_t component)
{
    if (derivation == SP_DERIVE_DISPATCH_THREAD) {
        return within_group(module, sp_read_system(module, SP_SYSTEM_GROUP_ID, component),
                            component);
    }
    if (derivation == SP_DERIVE_SIGN) {
        return sp_ir_select(module, sp_read_system(module, SP_SYSTEM_FRONT_FACING, 0),
                            sp_ir_float(module, 1), sp_ir_float(module, -1));
    }
    sp_ir_value index = sp_ir_word(module, 0);
    for (uint32_t axis = 3; axis-- > 0;) {
        index = within_group(module, index, axis);
    }
    return index;
}
