// The inputs and outputs of the HLSL. hlsl_outputs.h says how the stages' registers come to agree.
#include "shader/writers/hlsl.h"

#include "shader/writers/hlsl_outputs.h"

// A member of the struct of inputs or of outputs.
typedef struct member {
    const char *name;
    const char *semantic;
    const char *scalar; // NULL where the variable gives the type, and the location ends the names.
    int components;
} member;

static const member members[] = {
    [SP_SYSTEM_NONE] = {"varying", "TEXCOORD"},
    [SP_SYSTEM_POSITION] = {"position", "SV_Position", "float", 4},
    [SP_SYSTEM_VERTEX_ID] = {"vertex_id", "SV_VertexID", "uint", 1},
    [SP_SYSTEM_INSTANCE_ID] = {"instance_id", "SV_InstanceID", "uint", 1},
    [SP_SYSTEM_FRONT_FACING] = {"is_front", "SV_IsFrontFace", "bool", 1},
    [SP_SYSTEM_TARGET] = {"target", "SV_Target"},
    [SP_SYSTEM_DEPTH] = {"depth", "SV_Depth", "float", 1},
};

static member member_of(const sp_hlsl_writer *w, const sp_ir_varying *varying, bool is_input)
{
    member row = members[varying->system];
    if (row.scalar) {
        return row;
    }
    bool is_between_stages = w->module->stage != (is_input ? SP_STAGE_VERTEX : SP_STAGE_PIXEL);
    row.name = sp_take_printed(w->compilation, "%s%d", row.name, varying->location);
    row.semantic = sp_take_printed(w->compilation, "%s%d", row.semantic, varying->location);
    row.scalar = sp_hlsl_scalar_name(varying->variable.type);
    row.components = is_between_stages ? 4 : varying->variable.components;
    return row;
}

static const char *type_of(const sp_hlsl_writer *w, member m)
{
    return m.components == 1 ? m.scalar
                             : sp_take_printed(w->compilation, "%s%d", m.scalar, m.components);
}

static void declare(sp_hlsl_writer *w, const char *modifiers, member m)
{
    sp_hlsl_line(w, "    %s%s %s : %s;", modifiers, type_of(w, m), m.name, m.semantic);
}

static const char *interpolation_of(const sp_shader_variable *variable)
{
    if (variable->interpolation == SP_INTERPOLATE_FLAT || variable->type != SP_SCALAR_FLOAT) {
        return "nointerpolation ";
    }
    if (variable->interpolation == SP_INTERPOLATE_LINEAR) {
        return variable->centroid ? "noperspective centroid " : "noperspective ";
    }
    return variable->centroid ? "centroid " : "";
}

// Values that the system generates must come last.
static void declare_inputs(sp_hlsl_writer *w)
{
    const sp_ir_varyings *inputs = &w->module->inputs;
    bool is_pixel = w->module->stage == SP_STAGE_PIXEL;
    sp_hlsl_line(w, "struct Input {");
    if (is_pixel) {
        declare(w, "", members[SP_SYSTEM_POSITION]);
    }
    for (uint32_t i = 0; i < inputs->count; i++) {
        const sp_ir_varying *input = &inputs->items[i];
        if (input->system == SP_SYSTEM_NONE) {
            declare(w, is_pixel ? interpolation_of(&input->variable) : "",
                    member_of(w, input, true));
        }
    }
    for (uint32_t i = 0; i < inputs->count; i++) {
        const sp_ir_varying *input = &inputs->items[i];
        if (input->system != SP_SYSTEM_NONE && input->system != SP_SYSTEM_POSITION) {
            declare(w, "", member_of(w, input, true));
        }
    }
    sp_hlsl_line(w, "};");
}

static void define_own_links(sp_hlsl_writer *w)
{
    sp_shader_variable variables[SP_MAX_VARYINGS] = {0};
    uint8_t locations[SP_MAX_VARYINGS] = {0};
    int count = 0;
    for (uint32_t i = 0; i < w->module->outputs.count; i++) {
        const sp_ir_varying *output = &w->module->outputs.items[i];
        if (output->system == SP_SYSTEM_NONE) {
            variables[count] = output->variable;
            locations[count++] = output->location;
        }
    }
    sp_hlsl_macros macros = sp_hlsl_link_outputs(variables, locations, count);
    sp_hlsl_line(w, "#ifndef VARYINGS\n%s#endif", macros.text);
}

static void declare_outputs(sp_hlsl_writer *w)
{
    if (w->module->stage == SP_STAGE_VERTEX) {
        define_own_links(w);
    }
    sp_hlsl_line(w, "struct Output {");
    for (uint32_t i = 0; i < w->module->outputs.count; i++) {
        const sp_ir_varying *output = &w->module->outputs.items[i];
        if (output->system != SP_SYSTEM_NONE) {
            declare(w, "", member_of(w, output, false));
        }
    }
    if (w->module->stage == SP_STAGE_VERTEX) {
        sp_hlsl_line(w, "    VARYINGS");
    }
    sp_hlsl_line(w, "};");
}

void sp_hlsl_open_main(sp_hlsl_writer *w)
{
    bool has_inputs = w->module->inputs.count > 0;
    bool has_outputs = w->module->outputs.count > 0;
    if (has_inputs) {
        declare_inputs(w);
    }
    if (has_outputs) {
        declare_outputs(w);
    }
    sp_hlsl_line(w, "%s main(%s)\n{", has_outputs ? "Output" : "void",
                 has_inputs ? "Input input" : "");
    w->depth++;
}

const char *sp_hlsl_input(const sp_hlsl_writer *w, const sp_ir_instruction *input)
{
    const sp_ir_varying *varying = &w->module->inputs.items[input->index];
    member m = member_of(w, varying, true);
    const char *cast = varying->variable.type == SP_SCALAR_INT && !varying->system ? "(uint)" : "";
    return m.components == 1 ? sp_take_printed(w->compilation, "%sinput.%s", cast, m.name)
                             : sp_take_printed(w->compilation, "%sinput.%s.%c", cast, m.name,
                                               "xyzw"[input->literal]);
}

static void set_output(sp_hlsl_writer *w, const sp_ir_varying *output, sp_hlsl_components parts)
{
    member m = member_of(w, output, false);
    const char *type = type_of(w, m);
    const char *list = parts[0] ? parts[0] : "0";
    for (int i = 1; i < m.components; i++) {
        list = sp_take_printed(w->compilation, "%s, %s", list, parts[i] ? parts[i] : "0");
    }
    // A second pass over the same geometry must meet the same depths, whatever it is linked to.
    const char *modifier = output->system == SP_SYSTEM_POSITION ? "precise " : "";
    sp_hlsl_line(w, "%s%s %s = %s(%s);", modifier, type, m.name, type, list);
    if (output->system != SP_SYSTEM_NONE) {
        sp_hlsl_line(w, "output.%s = %s;", m.name, m.name);
    }
}

void sp_hlsl_close_main(sp_hlsl_writer *w)
{
    const sp_ir_varyings *outputs = &w->module->outputs;
    if (outputs->count > 0) {
        sp_hlsl_line(w, "Output output;");
        for (uint32_t i = 0; i < outputs->count; i++) {
            set_output(w, &outputs->items[i], w->outputs[i]);
        }
        if (w->module->stage == SP_STAGE_VERTEX) {
            sp_hlsl_line(w, "SET_VARYINGS");
        }
        sp_hlsl_line(w, "return output;");
    }
    w->depth--;
    sp_hlsl_line(w, "}");
}
