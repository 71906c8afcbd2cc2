// The attributes, the first line and the end of each stage's function.
#include "shader/writers/hlsl.h"

#include <string.h>

enum {
    LARGEST_FACTOR = 64 // D3D11_TESSELLATOR_MAX_TESSELLATION_FACTOR
};

static const char *const domains[] = {
    [SP_DOMAIN_ISOLINES] = "isoline",
    [SP_DOMAIN_TRIANGLE] = "tri",
    [SP_DOMAIN_QUAD] = "quad",
};

static const char *const partitionings[] = {
    [SP_PARTITION_INTEGER] = "integer",
    [SP_PARTITION_POWER_OF_TWO] = "pow2",
    [SP_PARTITION_FRACTIONAL_ODD] = "fractional_odd",
    [SP_PARTITION_FRACTIONAL_EVEN] = "fractional_even",
};

static const struct primitive {
    const char *stream;
    const char *topologies[2]; // Clockwise, and not.
} primitives[] = {
    [SP_PRIMITIVE_POINTS] = {"PointStream", {"point", "point"}},
    [SP_PRIMITIVE_LINES] = {"LineStream", {"line", "line"}},
    [SP_PRIMITIVE_TRIANGLES] = {"TriangleStream", {"triangle_cw", "triangle_ccw"}},
};

void sp_hlsl_declare_signatures(sp_hlsl_writer *w)
{
    sp_stages stage = w->module->stage;
    if (stage & (SP_STAGE_HULL | SP_STAGE_DOMAIN)) {
        sp_hlsl_declare_patch(w);
    }
    if (stage != SP_STAGE_DOMAIN) {
        sp_hlsl_declare_inputs(w);
    }
    if (stage != SP_STAGE_HULL) {
        sp_hlsl_declare_outputs(w);
    }
}

static void write_hull_attributes(sp_hlsl_writer *w, const sp_shader_traits *traits)
{
    sp_hlsl_line(w, "[domain(\"%s\")]", domains[traits->domain]);
    sp_hlsl_line(w, "[partitioning(\"%s\")]", partitionings[traits->partitioning]);
    sp_hlsl_line(w, "[outputtopology(\"%s\")]",
                 primitives[traits->output].topologies[traits->counter_clockwise]);
    sp_hlsl_line(w, "[outputcontrolpoints(%d)]", traits->output_points);
    sp_hlsl_line(w, "[patchconstantfunc(\"patch_main\")]");
    if (traits->max_factor < LARGEST_FACTOR) {
        uint32_t bits;
        memcpy(&bits, &traits->max_factor, sizeof bits);
        sp_hlsl_line(w, "[maxtessfactor(%s)]", sp_hlsl_literal(w, SP_IR_FLOAT, bits));
    }
}

static void write_attributes(sp_hlsl_writer *w)
{
    const sp_shader_traits *traits = &w->module->traits;
    sp_stages stage = w->module->stage;
    if (stage == SP_STAGE_HULL) {
        write_hull_attributes(w, traits);
    } else if (stage == SP_STAGE_DOMAIN) {
        sp_hlsl_line(w, "[domain(\"%s\")]", domains[traits->domain]);
    } else if (stage == SP_STAGE_GEOMETRY) {
        sp_hlsl_line(w, "[maxvertexcount(%d)]", traits->output_points);
    } else if (stage == SP_STAGE_COMPUTE) {
        sp_hlsl_line(w, "[numthreads(%d, %d, %d)]", traits->group_size[0], traits->group_size[1],
                     traits->group_size[2]);
    }
    if (traits->instances > 1) {
        sp_hlsl_line(w, "[instance(%d)]", traits->instances);
    }
    if (traits->early_tests) {
        sp_hlsl_line(w, "[earlydepthstencil]");
    }
}

static const char *result_type(const sp_hlsl_writer *w)
{
    return w->module->stage == SP_STAGE_GEOMETRY ? NULL : sp_hlsl_output_type(w, 0);
}

void sp_hlsl_open_function(sp_hlsl_writer *w)
{
    const sp_shader_traits *traits = &w->module->traits;
    const char *parameters = sp_hlsl_input_parameters(w);
    for (int i = 0; w->module->stage == SP_STAGE_GEOMETRY && i < traits->streams; i++) {
        const char *stream =
            sp_take_printed(w->compilation, "inout %s<%s> stream%d",
                            primitives[traits->output].stream, sp_hlsl_output_type(w, i), i);
        parameters = sp_hlsl_list(w, parameters, stream);
    }
    if (!w->is_patch_phase) {
        write_attributes(w);
    }
    const char *result = result_type(w);
    sp_hlsl_line(w, "%s %s(%s)\n{", result ? result : "void",
                 w->is_patch_phase ? "patch_main" : "main", parameters ? parameters : "");
    w->depth++;
}

void sp_hlsl_close_function(sp_hlsl_writer *w)
{
    if (result_type(w)) {
        sp_hlsl_gather_outputs(w, 0);
        sp_hlsl_line(w, "return output;");
    }
    w->depth--;
    sp_hlsl_line(w, "}");
}
