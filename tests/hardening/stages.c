#include "hardening/stages.h"

#include "base/error.h"

#include <southpaw/trace.h>

enum {
    ELEMENT_SIZE = 16,
    KIT_SIZE = 8,
    STREAMED_VERTICES = 600
};

static const struct {
    int slot;
    bool writable;
    sp_buffer_desc buffer;
    sp_texture_desc texture;
} fittings[FITTING_COUNT] = {
    [FITTING_POINTS] = {4, .buffer.stride = ELEMENT_SIZE},
    [FITTING_WORDS] = {5},
    [FITTING_TEXELS] = {6, .buffer = {.typed = true, .format = SP_FORMAT_RGBA32F}},
    [FITTING_LIST] = {2, true, .buffer.stride = ELEMENT_SIZE},
    [FITTING_TOTALS] = {3, true},
    [FITTING_RESULTS] = {5, true, .buffer = {.typed = true, .format = SP_FORMAT_RGBA8}},
    [FITTING_VOLUME] = {7, .texture.kind = SP_TEXTURE_3D},
    [FITTING_SAMPLES] = {8, .texture.samples = 4},
    [FITTING_ROWS] = {100, .texture = {.kind = SP_TEXTURE_1D_ARRAY, .layers = 2}},
    [FITTING_CANVAS] = {4, true, .texture.render_target = true},
    [FITTING_CLOUD] = {6, true, .texture = {.kind = SP_TEXTURE_3D, .format = SP_FORMAT_RGBA16F}},
};

uint64_t fitting_create(sp_device *device, int fitting, int size, const void *data)
{
    if (fitting < FITTING_VOLUME) {
        sp_buffer_desc desc = fittings[fitting].buffer;
        desc.kind = SP_BUFFER_STORAGE;
        desc.size = (size_t)size * ELEMENT_SIZE;
        desc.data = data;
        return sp_buffer_create(device, &desc).id;
    }
    sp_texture_desc desc = fittings[fitting].texture;
    desc.width = size;
    desc.height = desc.kind == SP_TEXTURE_1D_ARRAY ? 1 : size;
    desc.depth = desc.kind == SP_TEXTURE_3D ? size : 0;
    desc.mips = size > 1 && !desc.samples ? 2 : 1;
    desc.writable = fittings[fitting].writable;
    return sp_texture_create(device, &desc).id;
}

void fitting_destroy(sp_device *device, int fitting, uint64_t id)
{
    if (fitting < FITTING_VOLUME) {
        sp_buffer_destroy(device, (sp_buffer){id});
    } else {
        sp_texture_destroy(device, (sp_texture){id});
    }
}

bool fitting_bind(sp_device *device, int fitting, uint64_t id)
{
    int slot = fittings[fitting].slot;
    if (fittings[fitting].writable) {
        return fitting < FITTING_VOLUME ? sp_set_writable_buffer(device, slot, (sp_buffer){id})
                                        : sp_set_writable_texture(device, slot, (sp_texture){id});
    }
    return fitting < FITTING_VOLUME ? sp_set_buffer(device, SP_STAGE_ALL, slot, (sp_buffer){id})
                                    : sp_set_texture(device, SP_STAGE_ALL, slot, (sp_texture){id});
}

// --- The kit ---

static bool create_pipeline(sp_device *device, sp_pipeline_desc desc, sp_pipeline *pipeline)
{
    *pipeline = sp_pipeline_create(device, &desc);
    return pipeline->id != 0;
}

static bool create_pipelines(sp_device *device, stage_kit *kit)
{
    sp_pipeline_desc amplify = quad_pipeline_desc();
    amplify.hull_shader = &stages_Hull;
    amplify.domain_shader = &stages_Domain;
    amplify.geometry_shader = &stages_Repeat;
    amplify.stream_output = (sp_stream_output){{{"SV_Position", 2}, {"TEXCOORD"}}};
    sp_pipeline_desc scatter = quad_pipeline_desc();
    scatter.pixel_shader = &stages_Scatter;
    scatter.blend[0].color = (sp_blend_equation){SP_FACTOR_DST_COLOR};
    return create_pipeline(device, (sp_pipeline_desc){.compute_shader = &stages_Count},
                           &kit->count) &&
           create_pipeline(device, (sp_pipeline_desc){.compute_shader = &stages_Paint},
                           &kit->paint) &&
           create_pipeline(device, amplify, &kit->amplify) &&
           create_pipeline(device, scatter, &kit->scatter);
}

bool stage_kit_create(sp_device *device, stage_kit *kit)
{
    *kit = (stage_kit){0};
    for (int i = 0; i < FITTING_COUNT; i++) {
        kit->fittings[i] = fitting_create(device, i, KIT_SIZE, NULL);
        if (!kit->fittings[i]) {
            return false;
        }
    }
    kit->streamed.id = fitting_create(device, FITTING_WORDS, STREAMED_VERTICES, NULL);
    kit->arguments.id = kit->streamed.id ? fitting_create(device, FITTING_WORDS, 2, NULL) : 0;
    return kit->arguments.id && quad_create(device, &kit->quad) && create_pipelines(device, kit);
}

// The rows are left out, so that a register with nothing bound is met too.
static bool bind_fittings(sp_device *device, const stage_kit *kit)
{
    bool bound = true;
    for (int i = 0; bound && i < FITTING_COUNT; i++) {
        bound = i == FITTING_ROWS || fitting_bind(device, i, kit->fittings[i]);
    }
    return bound;
}

static bool compute(sp_device *device, const stage_kit *kit)
{
    sp_buffer list = {kit->fittings[FITTING_LIST]};
    sp_buffer points = {kit->fittings[FITTING_POINTS]};
    const sp_dispatch_arguments groups = {0, 2, 1};
    const float dim = 0.25f;
    uint32_t count = 0;
    return sp_compute_begin(device, "kit") && bind_fittings(device, kit) &&
           sp_buffer_clear(device, points, 0) && sp_buffer_update(device, points, &dim, 4) &&
           sp_buffer_set_count(device, list, 0) && sp_set_pipeline(device, kit->count) &&
           sp_dispatch(device, 2, 1, 1) && sp_buffer_read_count(device, list, &count) &&
           (count == 2 * 5 * 3 || sp_fail("%u points were counted", count)) &&
           sp_buffer_write(device, kit->arguments, 0, &groups, sizeof groups) &&
           sp_buffer_copy_count(device, kit->arguments, 0, list) &&
           sp_set_texture(device, SP_STAGE_COMPUTE, QUAD_TEXTURE_SLOT, kit->quad.texture) &&
           sp_set_pipeline(device, kit->paint) && sp_dispatch_indirect(device, kit->arguments, 0) &&
           sp_pass_end(device);
}

static bool draw_indirectly(sp_device *device, const stage_kit *kit)
{
    const sp_draw_indexed_arguments quad = {.count = 6, .instances = 1};
    const sp_draw_arguments triangle = {.count = 3, .instances = 2};
    return sp_buffer_write(device, kit->arguments, 0, &quad, sizeof quad) &&
           sp_draw_indexed_indirect(device, kit->quad.indices, kit->arguments, 0) &&
           sp_buffer_write(device, kit->arguments, 0, &triangle, sizeof triangle) &&
           sp_draw_indirect(device, kit->arguments, 0);
}

static bool draw(sp_device *device, const stage_kit *kit, sp_texture painted, sp_query query)
{
    uint64_t drawn = 0;
    return sp_pass_begin(device, NULL) && quad_bind(device, &kit->quad) &&
           bind_fittings(device, kit) && sp_query_begin(device, query) &&
           sp_set_texture(device, SP_STAGE_PIXEL, QUAD_TEXTURE_SLOT, painted) &&
           sp_set_pipeline(device, kit->amplify) &&
           sp_set_stream_output(device, 0, kit->streamed, false) && draw_indirectly(device, kit) &&
           sp_query_end(device, query) && sp_set_pipeline(device, kit->scatter) &&
           sp_set_vertices(device, 0, kit->streamed, 0) && sp_draw_streamed(device) &&
           sp_pass_end(device) && sp_query_result(device, query, &drawn) &&
           (drawn || sp_fail("no sample was drawn"));
}

static bool copy_and_draw(sp_device *device, const stage_kit *kit, sp_texture copy)
{
    sp_texture canvas = {kit->fittings[FITTING_CANVAS]};
    sp_texture view = sp_texture_create_view(device, &(sp_texture_view_desc){copy, .first_mip = 1});
    sp_query query = view.id ? sp_query_create(device, SP_QUERY_OCCLUSION) : (sp_query){0};
    bool traces = sp_device_describe(device).backend == SP_BACKEND_CPU;
    bool worked = query.id && sp_texture_generate_mips(device, canvas) &&
                  sp_texture_copy(device, copy, canvas, NULL) &&
                  sp_texture_clear(device, canvas, (sp_color){0}) &&
                  (!traces || sp_trace_begin(device, 1, 1)) && draw(device, kit, view, query) &&
                  (!traces || sp_trace_end(device));
    sp_query_destroy(device, query);
    sp_texture_destroy(device, view);
    return worked;
}

static bool finish_reading(sp_device *device, sp_readback readback)
{
    bool arrived = readback.id && sp_readback_data(device, readback);
    sp_readback_destroy(device, readback);
    return arrived;
}

static bool read_results(sp_device *device, const stage_kit *kit)
{
    sp_buffer totals = {kit->fittings[FITTING_TOTALS]};
    sp_texture cloud = {kit->fittings[FITTING_CLOUD]};
    sp_query end = sp_query_create(device, SP_QUERY_TIMESTAMP);
    uint64_t time;
    uint32_t total;
    bool read = end.id && sp_query_end(device, end) && sp_query_result(device, end, &time) &&
                sp_buffer_copy(device, kit->arguments, 0, totals, 0, sizeof total) &&
                sp_buffer_read(device, kit->arguments, 0, &total, sizeof total) &&
                finish_reading(device, sp_buffer_read_later(device, totals, 0, sizeof total)) &&
                finish_reading(device, sp_texture_read_later(device, cloud, 0, 1));
    sp_query_destroy(device, end);
    return read;
}

bool stage_kit_run(sp_device *device, const stage_kit *kit)
{
    sp_texture copy = {fitting_create(device, FITTING_CANVAS, KIT_SIZE, NULL)};
    bool worked = copy.id && compute(device, kit) && copy_and_draw(device, kit, copy) &&
                  read_results(device, kit);
    sp_texture_destroy(device, copy);
    return worked;
}
