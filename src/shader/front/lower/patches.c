// The inputs that have a value at each point: a geometry shader's primitive, and patches.
#include "shader/front/lower/varyings.h"

static bool is_output_patch(const sp_type *type)
{
    return type->patch && strcmp(type->patch->name, "OutputPatch") == 0;
}

// In a hull shader, an OutputPatch has what the control point function wrote.
static bool has_own_outputs(const sp_ir_module *module, const sp_type *type)
{
    return module->stage == SP_STAGE_HULL && is_output_patch(type);
}

static void check_primitive(sp_lowering *lowering, const sp_variable *parameter)
{
    const sp_type *type = parameter->type;
    int points = parameter->type_syntax->primitive_points;
    // A list of such patches is a list of points, lines or triangles, with or without neighbours.
    if (type->patch && (type->length == 5 || type->length > 6)) {
        sp_refuse(lowering->compilation, parameter->position,
                  "a geometry shader's patch is supported only with 1, 2, 3, 4 or 6 points");
    }
    if (points && (type->kind != SP_TYPE_ARRAY || (int)type->length != points)) {
        sp_refuse(lowering->compilation, parameter->position,
                  "this primitive is an array of %d vert%s", points, points > 1 ? "ices" : "ex");
    }
}

static void check_patch(sp_lowering *lowering, const sp_variable *parameter, bool in_patch_function)
{
    const sp_ir_module *module = lowering->module;
    int points = (int)parameter->type->length;
    if (points > SP_MAX_PATCH_POINTS) {
        sp_refuse(lowering->compilation, parameter->position,
                  "a patch of %d points passes the limit of %d", points, SP_MAX_PATCH_POINTS);
    }
    if (!has_own_outputs(module, parameter->type)) {
        return;
    }
    if (!in_patch_function) {
        sp_refuse(lowering->compilation, parameter->position,
                  "only the patch constant function can read the OutputPatch");
    }
    if (points != module->traits.output_points) {
        sp_refuse(lowering->compilation, parameter->position,
                  "this OutputPatch has %d points, but [outputcontrolpoints] says %d", points,
                  module->traits.output_points);
    }
}

const sp_place *sp_place_of_points(sp_lowering *lowering, const sp_variable *parameter,
                                   bool in_patch_function)
{
    sp_ir_module *module = lowering->module;
    const sp_type *type = parameter->type;
    // Once one parameter has named the primitive, other arrays need not.
    if (module->stage == SP_STAGE_GEOMETRY &&
        (type->kind == SP_TYPE_ARRAY || parameter->type_syntax->primitive_points)) {
        check_primitive(lowering, parameter);
    } else if ((module->stage & (SP_STAGE_HULL | SP_STAGE_DOMAIN)) && type->patch) {
        check_patch(lowering, parameter, in_patch_function);
    } else {
        return NULL;
    }
    int *points = &module->traits.input_points;
    if (!has_own_outputs(module, type)) {
        if (*points && *points != (int)type->length) {
            sp_refuse(lowering->compilation, parameter->position,
                      "this input has %u points, and another has %d", type->length, *points);
        }
        *points = (int)type->length;
    }
    return sp_keep_place(
        lowering, (sp_place){SP_PLACE_POINTS, type, .is_fixed = true, .parameter = parameter});
}

sp_value sp_read_point(sp_lowering *lowering, const sp_place *points, sp_ir_value index)
{
    sp_port port = {has_own_outputs(lowering->module, points->type), .point = index};
    return sp_read_varyings(lowering, port, points->parameter, points->type->element);
}

sp_value sp_read_points(sp_lowering *lowering, const sp_place *points)
{
    sp_value whole = sp_new_value(lowering, points->type);
    size_t each = points->type->element->scalars;
    for (uint32_t i = 0; each > 0 && i < points->type->length; i++) {
        sp_value point = sp_read_point(lowering, points, sp_ir_word(lowering->module, i));
        memcpy(whole.scalars + i * each, point.scalars, each * sizeof *point.scalars);
    }
    return whole;
}

// --- Tessellation factors ---

int sp_factor_count(sp_domain domain, sp_system_value kind)
{
    static const int edges[] = {
        [SP_DOMAIN_ISOLINES] = 2, [SP_DOMAIN_TRIANGLE] = 3, [SP_DOMAIN_QUAD] = 4};
    return kind == SP_SYSTEM_EDGE_FACTOR ? edges[domain] : edges[domain] - 2;
}

static void check_factors(sp_lowering *lowering, const sp_function *function, sp_system_value kind,
                          const char *name)
{
    const sp_ir_module *module = lowering->module;
    int wanted = sp_factor_count(module->traits.domain, kind);
    int count = 0;
    for (uint32_t i = 0; i < module->outputs.count; i++) {
        count += module->outputs.items[i].system == kind;
    }
    if (count != wanted) {
        sp_refuse(lowering->compilation, function->result.position,
                  "for its domain, %s must write %d of %s, not %d", function->result.name->text,
                  wanted, name, count);
    }
}

void sp_check_factors(sp_lowering *lowering, const sp_function *patch_function)
{
    check_factors(lowering, patch_function, SP_SYSTEM_EDGE_FACTOR, "SV_TessFactor");
    check_factors(lowering, patch_function, SP_SYSTEM_INSIDE_FACTOR, "SV_InsideTessFactor");
}
