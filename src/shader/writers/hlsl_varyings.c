// What a function gives. hlsl_outputs.h says how the stages' registers come to agree.
#include "shader/writers/hlsl.h"

#include "shader/writers/hlsl_outputs.h"

// A variable that holds an output, and the member that receives it.
typedef struct member {
    const char *name;
    const char *semantic; // NULL where a macro or an array declares the member.
    const char *scalar;
    int components;
} member;

static const member members[SP_SYSTEM_COUNT] = {
    [SP_SYSTEM_POSITION] = {"position", NULL, "float", 4},
    [SP_SYSTEM_DEPTH] = {"depth", "SV_Depth", "float", 1},
    [SP_SYSTEM_COVERAGE] = {"coverage", "SV_Coverage", "uint", 1},
    [SP_SYSTEM_LAYER] = {"layer", "SV_RenderTargetArrayIndex", "uint", 1},
    [SP_SYSTEM_PRIMITIVE_ID] = {"primitive_id", NULL, "uint", 1},
};

static const struct domain {
    int edges;
    int insides;
} domains[] = {
    [SP_DOMAIN_ISOLINES] = {2, 0},
    [SP_DOMAIN_TRIANGLE] = {3, 1},
    [SP_DOMAIN_QUAD] = {4, 2},
};

// It has no name if the output is one element of an array.
static member member_of(const sp_hlsl_writer *w, const sp_ir_varying *output)
{
    const char *scalar = sp_hlsl_scalar_name(output->variable.type);
    if (output->system == SP_SYSTEM_NONE) {
        return (member){sp_take_printed(w->compilation, "varying%d", output->location), NULL,
                        scalar, 4};
    }
    if (output->system == SP_SYSTEM_TARGET) {
        return (member){sp_take_printed(w->compilation, "target%d", output->location),
                        sp_take_printed(w->compilation, "SV_Target%d", output->location), scalar,
                        output->variable.components};
    }
    return members[output->system];
}

// The index of an output, or -1. `number` counts only for those that are elements of arrays.
static int find_output(const sp_ir_module *module, sp_system_value system, int number, int stream)
{
    for (uint32_t i = 0; i < module->outputs.count; i++) {
        const sp_ir_varying *output = &module->outputs.items[i];
        if (output->system == system && output->variable.stream == stream &&
            (members[system].name || output->variable.semantic_index == number)) {
            return (int)i;
        }
    }
    return -1;
}

// Every stage but the last takes a position as its first input, so one is made up if need be.
static bool has_position(const sp_ir_module *module, int stream)
{
    return module->stage == SP_STAGE_GEOMETRY
               ? find_output(module, SP_SYSTEM_POSITION, 0, stream) >= 0
               : module->stage != SP_STAGE_PIXEL;
}

// --- Clip and cull distances ---

// The distances share two registers, clip before cull, and no member may span both.
typedef struct distances {
    sp_system_value system;
    int semantic_index;
    int first;
    int count;
} distances;

enum {
    MAX_DISTANCE_MEMBERS = 3
};

static int split_distances(const sp_ir_module *module, int stream,
                           distances parts[MAX_DISTANCE_MEMBERS])
{
    int count = 0;
    int used = 0;
    for (int system = SP_SYSTEM_CLIP_DISTANCE; system <= SP_SYSTEM_CULL_DISTANCE; system++) {
        int first_part = count;
        for (int i = 0; used < SP_MAX_CLIP_DISTANCES && find_output(module, system, i, stream) >= 0;
             i++, used++) {
            if (i == 0 || used % 4 == 0) {
                parts[count] = (distances){system, count - first_part, i, 0};
                count++;
            }
            parts[count - 1].count++;
        }
    }
    return count;
}

// --- Declarations ---

static void define_own_links(sp_hlsl_writer *w)
{
    const sp_ir_module *module = w->module;
    sp_hlsl_output outputs[SP_HLSL_MAX_OUTPUTS];
    int count = 0;
    for (uint32_t i = 0; i < module->outputs.count; i++) {
        const sp_ir_varying *output = &module->outputs.items[i];
        if (output->system == SP_SYSTEM_NONE) {
            outputs[count++] = (sp_hlsl_output){SP_SYSTEM_NONE, output->variable, output->location};
        }
    }
    sp_hlsl_macros macros =
        sp_hlsl_link_outputs(module->stage, module->traits.streams, outputs, count);
    sp_hlsl_line(w, "#ifndef VARYINGS0\n%s#endif", macros.text);
}

// A struct cannot be empty, though a stream that nothing reads may have no other member.
static void write_for_empty_stream(sp_hlsl_writer *w, int stream, const char *line)
{
    if (w->module->stage == SP_STAGE_GEOMETRY && !has_position(w->module, stream)) {
        sp_hlsl_line(w, "#ifdef NO_VARYINGS%d\n    %s\n#endif", stream, line);
    }
}

static void declare_stream(sp_hlsl_writer *w, int stream)
{
    const sp_ir_module *module = w->module;
    sp_hlsl_line(w, "struct %s {", sp_hlsl_output_type(w, stream));
    if (has_position(module, stream)) {
        sp_hlsl_line(w, "    float4 position : SV_Position;");
    }
    if (module->stage != SP_STAGE_PIXEL) {
        sp_hlsl_line(w, "    VARYINGS%d", stream);
    }
    write_for_empty_stream(w, stream, "float unused : UNUSED;");
    distances parts[MAX_DISTANCE_MEMBERS];
    for (int i = 0, count = split_distances(module, stream, parts); i < count; i++) {
        sp_hlsl_line(w, "    %s distances%d : SV_%sDistance%d;",
                     sp_hlsl_vector_name(w, "float", parts[i].count), i,
                     parts[i].system == SP_SYSTEM_CLIP_DISTANCE ? "Clip" : "Cull",
                     parts[i].semantic_index);
    }
    for (uint32_t i = 0; i < module->outputs.count; i++) {
        member m = member_of(w, &module->outputs.items[i]);
        if (m.semantic && module->outputs.items[i].variable.stream == stream) {
            sp_hlsl_line(w, "    %s %s : %s;", sp_hlsl_vector_name(w, m.scalar, m.components),
                         m.name, m.semantic);
        }
    }
    sp_hlsl_line(w, "};");
}

void sp_hlsl_declare_outputs(sp_hlsl_writer *w)
{
    if (!sp_hlsl_output_type(w, 0)) {
        return;
    }
    if (w->module->stage != SP_STAGE_PIXEL) {
        define_own_links(w);
    }
    for (int stream = 0; stream == 0 || stream < w->module->traits.streams; stream++) {
        declare_stream(w, stream);
    }
}

static void define_own_patch(sp_hlsl_writer *w)
{
    bool is_hull = w->module->stage == SP_STAGE_HULL;
    const sp_ir_varyings *list = is_hull ? &w->module->outputs : &w->module->inputs;
    sp_shader_variable variables[2 * SP_MAX_VARYINGS] = {0};
    uint8_t sources[2 * SP_MAX_VARYINGS] = {0};
    int count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const sp_ir_varying *varying = &list->items[i];
        if (varying->system == SP_SYSTEM_NONE) {
            variables[varying->location] = varying->variable;
            sources[varying->location] = (uint8_t)varying->location;
            count++;
        }
    }
    int points = w->module->traits.input_points;
    sp_hlsl_line(w, "#ifndef POINTS\n" SP_HLSL_POINTS "#endif", points ? points : 1);
    sp_hlsl_macros macros = sp_hlsl_link_patch(variables, count, sources, is_hull ? 0 : count);
    sp_hlsl_line(w, "#ifndef PATCH_VARYINGS\n%s#endif", macros.text);
}

void sp_hlsl_declare_patch(sp_hlsl_writer *w)
{
    struct domain domain = domains[w->module->traits.domain];
    define_own_patch(w);
    sp_hlsl_line(w, "struct Point {\n    float4 position : SV_Position;\n    POINT_VARYINGS\n};");
    sp_hlsl_line(w, "struct Patch {\n    float edges[%d] : SV_TessFactor;", domain.edges);
    if (domain.insides > 0) {
        sp_hlsl_line(w, "    float inside[%d] : SV_InsideTessFactor;", domain.insides);
    }
    sp_hlsl_line(w, "    PATCH_VARYINGS\n};");
}

const char *sp_hlsl_output_type(const sp_hlsl_writer *w, int stream)
{
    const sp_ir_module *module = w->module;
    if (module->stage == SP_STAGE_HULL) {
        return w->is_patch_phase ? "Patch" : "Point";
    }
    bool gives_nothing =
        module->stage & (SP_STAGE_PIXEL | SP_STAGE_COMPUTE) && module->outputs.count == 0;
    return gives_nothing ? NULL : sp_take_printed(w->compilation, "Output%d", stream);
}

// --- Values ---

static const char *component_of(const sp_hlsl_writer *w, int output, int component)
{
    return output >= 0 && w->outputs[output][component] ? w->outputs[output][component] : "0";
}

static void set_output(sp_hlsl_writer *w, int index, member m)
{
    sp_system_value system = w->module->outputs.items[index].system;
    const char *type = sp_hlsl_vector_name(w, m.scalar, m.components);
    const char *list = NULL;
    for (int i = 0; i < m.components; i++) {
        list = sp_hlsl_list(w, list, component_of(w, index, i));
    }
    // SV_DepthGreaterEqual itself would move SV_Position to the centroid.
    if (system == SP_SYSTEM_DEPTH && w->module->traits.depth_bound) {
        bool is_floor = w->module->traits.depth_bound == SP_DEPTH_GREATER_EQUAL;
        list = sp_take_printed(w->compilation, "%s(%s, input.position.z)", is_floor ? "max" : "min",
                               list);
    }
    // A second pass over the same geometry must meet the same depths, whatever it is linked to.
    const char *modifier = system == SP_SYSTEM_POSITION ? "precise " : "";
    sp_hlsl_line(w, "%s%s %s = %s(%s);", modifier, type, m.name, type, list);
    bool is_member = w->module->stage == SP_STAGE_HULL ? system == SP_SYSTEM_NONE : !!m.semantic;
    if (is_member || system == SP_SYSTEM_POSITION) {
        sp_hlsl_line(w, "output.%s = %s;", m.name, m.name);
    }
}

static void set_factors(sp_hlsl_writer *w, const char *array, sp_system_value system, int count)
{
    for (int i = 0; i < count; i++) {
        sp_hlsl_line(w, "output.%s[%d] = %s;", array, i,
                     component_of(w, find_output(w->module, system, i, 0), 0));
    }
}

static void set_distances(sp_hlsl_writer *w, int stream)
{
    distances parts[MAX_DISTANCE_MEMBERS];
    for (int i = 0, count = split_distances(w->module, stream, parts); i < count; i++) {
        for (int k = 0; k < parts[i].count; k++) {
            int output = find_output(w->module, parts[i].system, parts[i].first + k, stream);
            sp_hlsl_line(w, "output.distances%d.%c = %s;", i, "xyzw"[k],
                         component_of(w, output, 0));
        }
    }
}

void sp_hlsl_gather_outputs(sp_hlsl_writer *w, int stream)
{
    const sp_ir_module *module = w->module;
    sp_hlsl_line(w, "%s output;", sp_hlsl_output_type(w, stream));
    if (w->is_patch_phase) {
        struct domain domain = domains[module->traits.domain];
        set_factors(w, "edges", SP_SYSTEM_EDGE_FACTOR, domain.edges);
        set_factors(w, "inside", SP_SYSTEM_INSIDE_FACTOR, domain.insides);
    } else if (has_position(module, stream) &&
               find_output(module, SP_SYSTEM_POSITION, 0, stream) < 0) {
        sp_hlsl_line(w, "output.position = 0;");
    }
    for (uint32_t i = 0; i < module->outputs.count; i++) {
        const sp_shader_variable *variable = &module->outputs.items[i].variable;
        member m = member_of(w, &module->outputs.items[i]);
        if (m.name && variable->stream == stream && variable->per_patch == w->is_patch_phase) {
            set_output(w, (int)i, m);
        }
    }
    if (!(module->stage & (SP_STAGE_PIXEL | SP_STAGE_HULL))) {
        set_distances(w, stream);
        write_for_empty_stream(w, stream, "output.unused = 0;");
        sp_hlsl_line(w, "SET_VARYINGS%d", stream);
    }
}
