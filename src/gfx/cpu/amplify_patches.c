// Tessellation: the hull shader plans each patch, and the domain shader runs on their points.
#include "gfx/cpu/amplifier.h"
#include "gfx/cpu/topology.h"

#include <string.h>

enum {
    HULL_JOB_PATCHES = 64,
    PATTERN_JOB_VERTICES = 1024,
    DOMAIN_JOB_VERTICES = 2 * SP_SHORT_BATCH_LANES,
};

static const sp_pattern *pattern_of(const sp_cpu_job *job, const sp_patch_plan *plan)
{
    const sp_cpu_amplifier *amplifier = job->step->amplifier;
    sp_kept_pattern *kept = &amplifier->patterns[job->thread];
    if (kept->draw != amplifier->draw_number || memcmp(&kept->plan, plan, sizeof *plan) != 0) {
        kept->draw = amplifier->draw_number;
        kept->plan = *plan;
        sp_tessellate(&amplifier->state->shaders[SP_HULL_STAGE]->traits, plan, &kept->pattern);
    }
    return &kept->pattern;
}

// Every primitive of a patch has the patch's ID (D3D11.3, 11.7.9.1).
static void lay_out_patch(const sp_cpu_job *job, uint32_t index)
{
    const sp_cpu_step *step = job->step;
    const sp_cpu_patch *patch = &step->patches[index];
    const sp_pattern *pattern = pattern_of(job, &patch->plan);
    const sp_finished_layout *to = &step->to->layout;
    uint32_t stride = sp_finished_stride(to);
    uint32_t start = step->vertices + patch->first_vertex * stride;
    for (uint32_t i = 0; i < patch->plan.point_count; i++) {
        *(sp_domain_vertex *)(to->memory + start + (size_t)i * stride) =
            (sp_domain_vertex){pattern->points[i], index, i};
    }
    uint32_t *corners = &to->corners[patch->first_primitive * to->corner_count];
    for (int i = 0; i < pattern->corner_count; i++) {
        corners[i] = start + pattern->corners[i] * stride;
    }
    sp_primitive_label label = step->from->labels[index];
    for (uint32_t i = 0; i < patch->plan.primitive_count; i++) {
        to->labels[patch->first_primitive + i] = label;
    }
}

static void lay_out_patches(const sp_cpu_job *job)
{
    const sp_cpu_step *step = job->step;
    for (uint32_t i = 0; i < job->count; i++) {
        uint32_t index = step->skipped + job->first + i;
        if (step->patches[index].plan.point_count) {
            lay_out_patch(job, index);
        }
    }
}

typedef struct totals {
    uint32_t vertices;
    uint32_t primitives;
    size_t bytes;
} totals;

// Gives the step as many of the next patches as fit in a mesh.
static totals place_patches(sp_cpu_step *step)
{
    const sp_finished_layout *to = &step->to->layout;
    totals sum = {0};
    step->count = 0;
    for (uint32_t i = step->skipped; i < step->from->primitive_count; i++) {
        sp_cpu_patch *patch = &step->patches[i];
        size_t bytes = sum.bytes + (size_t)patch->plan.point_count * sp_finished_stride(to) +
                       (size_t)patch->plan.primitive_count * sp_primitive_bytes(to);
        if (bytes > SP_MESH_BYTES - SP_MESH_SLACK) {
            break;
        }
        patch->first_vertex = sum.vertices;
        patch->first_primitive = sum.primitives;
        sum = (totals){sum.vertices + patch->plan.point_count,
                       sum.primitives + patch->plan.primitive_count, bytes};
        step->count++;
    }
    return sum;
}

static bool run_domain_shader(sp_cpu_amplifier *amplifier, const sp_finished_layout *from,
                              sp_cpu_patch *patches)
{
    sp_primitive output = amplifier->state->shaders[SP_HULL_STAGE]->traits.output;
    sp_cpu_mesh mesh = {sp_cpu_shape_mesh(amplifier, SP_DOMAIN_STAGE, sp_corners_of(output))};
    sp_cpu_step step = {amplifier, from, &mesh, .patches = patches};
    for (; step.skipped < from->primitive_count; step.skipped += step.count) {
        totals sum = place_patches(&step);
        if (!sum.vertices) {
            continue;
        }
        sp_cpu_open_mesh(amplifier, SP_DOMAIN_STAGE, &mesh, sum.bytes);
        sp_cpu_take_primitives(&mesh, sum.primitives);
        step.vertices = sp_cpu_take(&mesh, (size_t)sum.vertices * sp_finished_stride(&mesh.layout));
        sp_cpu_run_step(&step, lay_out_patches,
                        step.count * PATTERN_JOB_VERTICES / sum.vertices + 1);
        sp_cpu_step shading = step;
        shading.count = sum.vertices;
        sp_cpu_run_step(&shading, amplifier->device->stages->amplify->shade_domain,
                        DOMAIN_JOB_VERTICES);
        amplifier->invocations[SP_DOMAIN_STAGE] += sum.vertices;
        if (!sp_cpu_hand_on(amplifier, SP_DOMAIN_STAGE, &mesh)) {
            return false;
        }
    }
    return true;
}

bool sp_cpu_run_tessellation(sp_cpu_amplifier *amplifier, const sp_finished_layout *from)
{
    const sp_shader *hull = amplifier->state->shaders[SP_HULL_STAGE];
    sp_cpu_mesh mesh = {sp_cpu_shape_mesh(amplifier, SP_HULL_STAGE, hull->traits.output_points)};
    sp_finished_layout *layout = &mesh.layout;
    uint32_t point_bytes = layout->corner_count * sp_finished_stride(layout);
    uint32_t constant_bytes =
        (uint32_t)(SP_FACTOR_QUADS + hull->output_count - layout->locations) * SP_QUAD_BYTES;
    uint32_t bytes =
        sp_primitive_bytes(layout) + point_bytes + constant_bytes + (uint32_t)sizeof(sp_cpu_patch);
    sp_cpu_step step = {amplifier, from, &mesh};
    for (; step.skipped < from->primitive_count; step.skipped += step.count) {
        step.count = sp_fit_in_mesh(from->primitive_count - step.skipped, bytes);
        sp_cpu_open_mesh(amplifier, SP_HULL_STAGE, &mesh, (size_t)step.count * bytes);
        sp_cpu_take_primitives(&mesh, step.count);
        step.vertices = sp_cpu_take(&mesh, (size_t)step.count * point_bytes);
        step.patches = (sp_cpu_patch *)(layout->memory +
                                        sp_cpu_take(&mesh, step.count * sizeof(sp_cpu_patch)));
        sp_cpu_run_step(&step, amplifier->device->stages->amplify->shade_patches, HULL_JOB_PATCHES);
        if (!run_domain_shader(amplifier, layout, step.patches)) {
            return false;
        }
    }
    return true;
}
