// A function's inputs. hlsl_outputs.h says how the stages' registers come to agree.
#include "shader/writers/hlsl.h"

#include "base/memory.h"
#include "shader/writers/hlsl_outputs.h"

// The system values that are parameters of their own. They follow the struct, since values that
// the system generates must come last, and the first is one that a geometry shader may also write.
static const struct parameter {
    sp_system_value system;
    int components;
    const char *scalar;
    const char *name;
    const char *semantic;
} parameters[] = {
    {SP_SYSTEM_PRIMITIVE_ID, 1, "uint", "primitive", "SV_PrimitiveID"},
    {SP_SYSTEM_VERTEX_ID, 1, "uint", "vertex_id", "SV_VertexID"},
    {SP_SYSTEM_INSTANCE_ID, 1, "uint", "instance_id", "SV_InstanceID"},
    {SP_SYSTEM_FRONT_FACING, 1, "bool", "is_front", "SV_IsFrontFace"},
    {SP_SYSTEM_SAMPLE_INDEX, 1, "uint", "sample_index", "SV_SampleIndex"},
    {SP_SYSTEM_COVERAGE, 1, "uint", "covered", "SV_Coverage"},
    {SP_SYSTEM_GEOMETRY_INSTANCE, 1, "uint", "instance_id", "SV_GSInstanceID"},
    {SP_SYSTEM_POINT_ID, 1, "uint", "point_id", "SV_OutputControlPointID"},
    {SP_SYSTEM_GROUP_ID, 3, "uint", "group_id", "SV_GroupID"},
    {SP_SYSTEM_GROUP_THREAD_ID, 3, "uint", "thread_id", "SV_GroupThreadID"},
};

// By the number of their vertices.
static const char *const primitives[] = {
    [1] = "point", [2] = "line", [3] = "triangle", [4] = "lineadj", [6] = "triangleadj",
};

const sp_ir_varying *sp_hlsl_find_system(const sp_ir_varyings *list, sp_system_value system)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].system == system) {
            return &list->items[i];
        }
    }
    return NULL;
}

static bool has_struct(const sp_ir_module *module)
{
    switch (module->stage) {
    case SP_STAGE_VERTEX:
        return sp_hlsl_find_system(&module->inputs, SP_SYSTEM_NONE);
    case SP_STAGE_PIXEL:
        return module->inputs.count > 0 || module->traits.depth_bound;
    default:
        return module->stage != SP_STAGE_COMPUTE;
    }
}

static void declare_varying(sp_hlsl_writer *w, const sp_ir_varying *input)
{
    const sp_shader_variable *variable = &input->variable;
    const char *type = sp_hlsl_scalar_name(variable->type);
    if (w->module->stage == SP_STAGE_PIXEL) {
        type = sp_take_printed(w->compilation, "%svector<%s, WIDTH(%d)>",
                               sp_hlsl_interpolation(variable), type, variable->components);
    } else {
        bool is_first_stage = w->module->stage == SP_STAGE_VERTEX;
        type = sp_hlsl_vector_name(w, type, is_first_stage ? variable->components : 4);
    }
    sp_hlsl_line(w, "    %s varying%d : TEXCOORD%d;", type, input->location, input->location);
}

static const char *position_modifier(const sp_ir_module *module)
{
    const sp_ir_varying *position = sp_hlsl_find_system(&module->inputs, SP_SYSTEM_POSITION);
    if (!position || module->stage != SP_STAGE_PIXEL) {
        return "";
    }
    return position->variable.per_sample ? "sample "
           : position->variable.centroid ? "centroid "
                                         : "";
}

void sp_hlsl_declare_inputs(sp_hlsl_writer *w)
{
    const sp_ir_module *module = w->module;
    if (!has_struct(module)) {
        return;
    }
    if (module->stage == SP_STAGE_PIXEL) {
        sp_hlsl_line(w, "#ifndef WIDTH\n#define WIDTH(components) 4\n#endif");
    }
    sp_hlsl_line(w, "struct Input {");
    if (module->stage != SP_STAGE_VERTEX) {
        sp_hlsl_line(w, "    %sfloat4 position : SV_Position;", position_modifier(module));
    }
    for (uint32_t i = 0; i < module->inputs.count; i++) {
        if (module->inputs.items[i].system == SP_SYSTEM_NONE) {
            declare_varying(w, &module->inputs.items[i]);
        }
    }
    if (sp_hlsl_find_system(&module->inputs, SP_SYSTEM_LAYER)) {
        sp_hlsl_line(w, "    nointerpolation vector<uint, WIDTH(1)> layer : LAYER;");
    }
    sp_hlsl_line(w, "};");
}

static const char *struct_parameters(const sp_hlsl_writer *w)
{
    const sp_shader_traits *traits = &w->module->traits;
    switch (w->module->stage) {
    case SP_STAGE_GEOMETRY:
        return sp_take_printed(w->compilation, "%s Input input[%d]",
                               primitives[traits->input_points], traits->input_points);
    case SP_STAGE_HULL:
        return w->is_patch_phase ? sp_take_printed(w->compilation,
                                                   "InputPatch<Input, POINTS> input, "
                                                   "const OutputPatch<Point, %d> points",
                                                   traits->output_points)
                                 : "InputPatch<Input, POINTS> input";
    case SP_STAGE_DOMAIN:
        return sp_take_printed(w->compilation,
                               "Patch patch, float%d location : SV_DomainLocation, "
                               "const OutputPatch<Point, POINTS> input",
                               traits->domain == SP_DOMAIN_TRIANGLE ? 3 : 2);
    default:
        return has_struct(w->module) ? "Input input" : NULL;
    }
}

const char *sp_hlsl_input_parameters(const sp_hlsl_writer *w)
{
    const char *list = struct_parameters(w);
    for (size_t i = 0; i < SP_COUNT_OF(parameters); i++) {
        const struct parameter *row = &parameters[i];
        if (sp_hlsl_find_system(&w->module->inputs, row->system) &&
            !(w->is_patch_phase && row->system == SP_SYSTEM_POINT_ID)) {
            const char *type = sp_hlsl_vector_name(w, row->scalar, row->components);
            list = sp_hlsl_list(
                w, list,
                sp_take_printed(w->compilation, "%s %s : %s", type, row->name, row->semantic));
        }
    }
    return list;
}

static const char *system_input(const sp_hlsl_writer *w, const sp_ir_varying *input,
                                uint32_t component)
{
    switch (input->system) {
    case SP_SYSTEM_LAYER:
        return "input.layer.x";
    case SP_SYSTEM_EDGE_FACTOR:
    case SP_SYSTEM_INSIDE_FACTOR:
        return sp_take_printed(w->compilation, "patch.%s[%d]",
                               input->system == SP_SYSTEM_EDGE_FACTOR ? "edges" : "inside",
                               input->variable.semantic_index);
    case SP_SYSTEM_DOMAIN_LOCATION:
        return component == 2 && w->module->traits.domain != SP_DOMAIN_TRIANGLE
                   ? "0.0f"
                   : sp_take_printed(w->compilation, "location.%c", "xyz"[component]);
    default:
        break;
    }
    for (size_t i = 0; i < SP_COUNT_OF(parameters); i++) {
        const struct parameter *row = &parameters[i];
        if (row->system == input->system) {
            return row->components == 1
                       ? row->name
                       : sp_take_printed(w->compilation, "%s.%c", row->name, "xyz"[component]);
        }
    }
    sp_refuse(w->compilation, input->position,
              "this is a fault of the compiler: system value %d has no HLSL", input->system);
}

const char *sp_hlsl_input(const sp_hlsl_writer *w, const sp_ir_instruction *input)
{
    const sp_ir_module *module = w->module;
    bool is_own = input->op == SP_IR_OUTPUT_POINT;
    const sp_ir_varying *varying =
        &(is_own ? &module->outputs : &module->inputs)->items[input->index];
    if (varying->system > SP_SYSTEM_POSITION) {
        return system_input(w, varying, input->literal);
    }
    const char *owner = varying->variable.per_patch ? "patch" : is_own ? "points" : "input";
    if (is_own || sp_ir_has_points(module, varying)) {
        sp_ir_value vertex = input->operands[0];
        owner = sp_take_printed(w->compilation, "%s[%s]", owner,
                                vertex ? sp_hlsl_value(w, vertex) : "0");
    }
    const char *prefix = module->stage == SP_STAGE_DOMAIN ? "INPUT" : "varying";
    const char *member = varying->system
                             ? "position"
                             : sp_take_printed(w->compilation, "%s%d", prefix, varying->location);
    const char *cast = varying->variable.type == SP_SCALAR_INT ? "(uint)" : "";
    return sp_take_printed(w->compilation, "%s%s.%s.%c", cast, owner, member,
                           "xyzw"[input->literal]);
}
