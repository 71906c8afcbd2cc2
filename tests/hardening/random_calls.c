// Random calls of gfx.h, and the list of all.
#include "hardening/random_values.h"

static sp_format format(random_caller *caller)
{
    if (one_in(caller, 5)) {
        return (sp_format)(SP_FORMAT_D16 + below(caller, 3));
    }
    return (sp_format)(one_in(caller, 2) ? number(caller, SP_FORMAT_RGBA32_INT + 1) : 0);
}

// Each valid one fits in the noise.
static sp_image image(random_caller *caller)
{
    return (sp_image){format(caller),    side(caller),
                      side(caller),      option(caller, 5),
                      option(caller, 7), one_in(caller, 12),
                      data(caller),      one_in(caller, 8) ? number(caller, 7) : 0};
}

void random_caller_make_noise(random_caller *caller)
{
    for (size_t i = 0; i < SP_COUNT_OF(caller->noise); i++) {
        caller->noise[i] = real(caller, -1.5f, 1.5f);
    }
}

static bool create_buffer(random_caller *caller)
{
    uint64_t *id = place(caller, caller->buffers);
    sp_buffer_destroy(caller->device, (sp_buffer){*id});
    sp_buffer_desc desc = {.kind = (sp_buffer_kind)number(caller, 4),
                           .size = (size_t)number(caller, 600),
                           .data = data(caller),
                           .dynamic = one_in(caller, 2)};
    if (one_in(caller, 2)) {
        desc.kind = SP_BUFFER_STORAGE;
        desc.size &= one_in(caller, 8) ? SIZE_MAX : ~(size_t)15;
        desc.stride = one_in(caller, 2) ? 16 : option(caller, 9);
        desc.typed = one_in(caller, 3);
        desc.format = desc.typed ? format(caller) : (sp_format)0;
    }
    sp_buffer made = sp_buffer_create(caller->device, &desc);
    *id = made.id ? made.id : *id;
    return made.id != 0;
}

static bool update_buffer(random_caller *caller)
{
    sp_buffer buffer = any_buffer(caller);
    return sp_buffer_update(caller->device, buffer, data(caller), (size_t)number(caller, 300));
}

static bool create_texture(random_caller *caller)
{
    uint64_t *id = place(caller, caller->textures);
    sp_texture_destroy(caller->device, (sp_texture){*id});
    sp_image texels = image(caller);
    sp_texture_desc desc = {.image = &texels, .generate_mips = one_in(caller, 3)};
    if (!one_in(caller, 3)) {
        desc = (sp_texture_desc){.format = texels.format,
                                 .width = texels.width,
                                 .height = texels.height,
                                 .mips = texels.mips,
                                 .layers = texels.layers,
                                 .samples = one_in(caller, 5) ? 4 : option(caller, 2),
                                 .depth = texels.depth};
    }
    desc.kind = texels.depth ? SP_TEXTURE_3D : (sp_texture_kind)option(caller, SP_TEXTURE_3D + 1);
    if (desc.kind == SP_TEXTURE_1D || desc.kind == SP_TEXTURE_1D_ARRAY) {
        desc.height = 0;
    }
    desc.writable = one_in(caller, 4);
    desc.render_target = !one_in(caller, 3);
    desc.srgb = one_in(caller, 8);
    sp_texture made = sp_texture_create(caller->device, &desc);
    *id = made.id ? made.id : *id;
    return made.id != 0;
}

static bool update_texture(random_caller *caller)
{
    sp_texture texture = any_texture(caller);
    sp_image texels = {sp_texture_describe(caller->device, texture).format, number(caller, 9),
                       number(caller, 9), .data = data(caller)};
    sp_texture_origin origin = {option(caller, 9), option(caller, 9), option(caller, 3),
                                option(caller, 3)};
    return sp_texture_update(caller->device, texture, &texels, &origin);
}

static bool read_level(random_caller *caller, sp_texture texture, int mip, int layer)
{
    sp_image *read = sp_texture_read(caller->device, texture, mip, layer);
    if (!read) {
        return false;
    }
    add_to_digest(caller, read->data, sp_image_size(read));
    sp_image_destroy(read);
    return true;
}

static bool read_texture(random_caller *caller)
{
    sp_texture texture = any_texture(caller);
    return read_level(caller, texture, option(caller, 3), option(caller, 3));
}

static bool create_sampler(random_caller *caller)
{
    uint64_t *id = place(caller, caller->samplers);
    sp_sampler_destroy(caller->device, (sp_sampler){*id});
    sp_sampler_desc desc = {.min_filter = (sp_filter)option(caller, 2),
                            .mag_filter = (sp_filter)option(caller, 2),
                            .mip_filter = (sp_filter)option(caller, 2),
                            .address_u = (sp_address)number(caller, 5),
                            .address_v = (sp_address)number(caller, 5),
                            .border = (sp_border)number(caller, 3),
                            .anisotropy = option(caller, 17),
                            .lod_bias = real(caller, -15, 15),
                            .first_mip = option(caller, SP_MAX_MIPS),
                            .mip_count = option(caller, SP_MAX_MIPS),
                            .compare = (sp_compare)option(caller, 9),
                            .address_w = (sp_address)number(caller, 5)};
    sp_sampler made = sp_sampler_create(caller->device, &desc);
    *id = made.id ? made.id : *id;
    return made.id != 0;
}

static sp_blend_equation equation(random_caller *caller)
{
    return (sp_blend_equation){(sp_blend_factor)option(caller, 14),
                               (sp_blend_factor)option(caller, 14), (sp_blend_op)option(caller, 5)};
}

static sp_stencil_face stencil_face(random_caller *caller)
{
    return (sp_stencil_face){(sp_compare)option(caller, 9), (sp_stencil_op)option(caller, 8),
                             (sp_stencil_op)option(caller, 8), (sp_stencil_op)option(caller, 8)};
}

static void add_stages(random_caller *caller, sp_pipeline_desc *desc)
{
    const sp_shader *pixel_shaders[] = {desc->pixel_shader, &stages_Scatter, &stages_EachSample};
    desc->pixel_shader = pixel_shaders[below(caller, SP_COUNT_OF(pixel_shaders))];
    desc->topology = (sp_topology)option(caller, SP_TOPOLOGY_PATCHES + 1);
    desc->geometry_shader = one_in(caller, 2) ? &stages_Repeat : NULL;
    desc->hull_shader = one_in(caller, 2) ? &stages_Hull : NULL;
    desc->domain_shader = !desc->hull_shader == one_in(caller, 20) ? &stages_Domain : NULL;
    desc->compute_shader = one_in(caller, 20) ? &stages_Count : NULL;
    desc->patch_points = one_in(caller, 10) ? number(caller, 5) : 0;
    desc->alpha_to_coverage = one_in(caller, 4);
    if (one_in(caller, 3)) {
        desc->stream_output =
            (sp_stream_output){{{"SV_Position", option(caller, 5)},
                                {"TEXCOORD", option(caller, 3), option(caller, 2)}},
                               {option(caller, 64) & ~3},
                               one_in(caller, 3)};
    }
}

static bool create_pipeline(random_caller *caller)
{
    uint64_t *id = place(caller, caller->pipelines);
    sp_pipeline_destroy(caller->device, (sp_pipeline){*id});
    sp_pipeline_desc desc = quad_pipeline_desc();
    const sp_shader *others[] = {NULL, quad_shadow_shader, quad_unlinkable_shader};
    desc.pixel_shader = one_in(caller, 3) ? others[below(caller, 3)] : desc.pixel_shader;
    sp_vertex_element *element = &desc.layout.elements[below(caller, 2)];
    element->format = one_in(caller, 2) ? (sp_vertex_format)number(caller, 16) : element->format;
    element->slot = option(caller, 2);
    desc.layout.slots[below(caller, 2)] =
        (sp_vertex_slot){option(caller, 64) & ~3, one_in(caller, 4)};
    desc.topology = (sp_topology)number(caller, 5);
    desc.raster = (sp_raster_state){(sp_cull)number(caller, 3), one_in(caller, 2),
                                    one_in(caller, 6), option(caller, 100), real(caller, -2, 2)};
    desc.depth = (sp_depth_state){(sp_compare)number(caller, 9), one_in(caller, 3)};
    desc.stencil = (sp_stencil_state){stencil_face(caller), stencil_face(caller)};
    desc.blend[0] =
        (sp_blend_state){equation(caller), equation(caller), (unsigned)option(caller, 16)};
    if (one_in(caller, 2)) {
        add_stages(caller, &desc);
    }
    sp_pipeline made = sp_pipeline_create(caller->device, &desc);
    *id = made.id ? made.id : *id;
    return made.id != 0;
}

static sp_texture maybe_texture(random_caller *caller, int times)
{
    return (sp_texture){one_in(caller, times) ? handle(caller, caller->textures) : 0};
}

static bool begin_pass(random_caller *caller)
{
    sp_pass_desc desc = {
        .colors = {{maybe_texture(caller, 2), option(caller, 2), option(caller, 2), color(caller),
                    one_in(caller, 2), maybe_texture(caller, 6)},
                   {maybe_texture(caller, 6)}},
        .depth = {maybe_texture(caller, 4), option(caller, 2), one_in(caller, 2), one_in(caller, 4),
                  (uint8_t)option(caller, 4), one_in(caller, 4), one_in(caller, 6)},
        .layers = one_in(caller, 3) ? option(caller, 4) : 0,
    };
    if (one_in(caller, 12)) {
        desc = (sp_pass_desc){
            .width = number(caller, 40), .height = number(caller, 40), .layers = desc.layers};
    }
    return sp_pass_begin(caller->device, &desc) && quad_bind(caller->device, &caller->kit.quad);
}

static bool end_pass(random_caller *caller)
{
    sp_device *device = caller->device;
    return sp_pass_end(device) && read_level(caller, sp_device_screen(device), 0, 0);
}

static bool bind(random_caller *caller)
{
    sp_device *device = caller->device;
    sp_stages stages =
        (sp_stages)(one_in(caller, 4) ? number(caller, SP_STAGE_ALL + 1) : SP_STAGE_PIXEL);
    sp_buffer buffer = any_buffer(caller);
    int slot = one_in(caller, 4) ? number(caller, 16) : below(caller, 4);
    switch (below(caller, 6)) {
    case 0:
        return sp_set_pipeline(device, (sp_pipeline){handle(caller, caller->pipelines)});
    case 1:
        return sp_set_vertices(device, slot % 2, buffer, (size_t)option(caller, 64) & ~2u);
    case 2:
        return sp_set_constants(device, stages, slot, buffer);
    case 3:
        return sp_set_texture(device, stages, slot, maybe_texture(caller, 1));
    case 4:
        return sp_set_sampler(device, stages, slot, (sp_sampler){handle(caller, caller->samplers)});
    default:
        return sp_set_stencil_reference(device, (uint8_t)slot) &&
               sp_set_blend_constant(device, color(caller));
    }
}

static bool set_rectangles(random_caller *caller)
{
    sp_rect area = {real(caller, -8, 8), real(caller, -8, 8), real(caller, 0, 40),
                    real(caller, 0, 40)};
    sp_irect scissor = {option(caller, 9), option(caller, 9), side(caller), side(caller)};
    return sp_set_viewport(caller->device, area, real(caller, 0, 0.5f), real(caller, 0.5f, 1)) &&
           sp_set_scissor(caller->device, scissor);
}

// Counts stay small, since a huge one is valid and only slow.
static bool draw(random_caller *caller)
{
    sp_draw_desc desc = {.count = below(caller, 32) - 1,
                         .first = option(caller, 9),
                         .first_instance = option(caller, 9)};
    if (one_in(caller, 3)) {
        desc.indices.id = handle(caller, caller->buffers);
        desc.base_vertex = option(caller, 9);
    }
    return sp_draw_instanced(caller->device, &desc, below(caller, 8) - 1);
}

static bool present(random_caller *caller)
{
    return sp_device_present(caller->device);
}

static bool resize(random_caller *caller)
{
    return sp_device_resize(caller->device, number(caller, 150), number(caller, 150));
}

const random_call random_calls[] = {
    {"create_buffer", create_buffer, 4, ANYWHERE},
    {"update_buffer", update_buffer, 4, ANYWHERE},
    {"create_texture", create_texture, 5, ANYWHERE},
    {"update_texture", update_texture, 4, ANYWHERE},
    {"read_texture", read_texture, 2, ANYWHERE},
    {"create_sampler", create_sampler, 2, ANYWHERE},
    {"create_pipeline", create_pipeline, 2, ANYWHERE},
    {"begin_pass", begin_pass, 24, BETWEEN_PASSES},
    {"end_pass", end_pass, 5, IN_A_PASS},
    {"bind", bind, 14, IN_A_PASS},
    {"set_rectangles", set_rectangles, 3, DRAWING},
    {"draw", draw, 30, DRAWING},
    {"present", present, 3, BETWEEN_PASSES},
    {"resize", resize, 2, BETWEEN_PASSES},
    {"bind_fittings", bind_fittings, 2, IN_A_PASS},
    {"bind_storage", bind_storage, 3, IN_A_PASS},
    {"begin_compute", begin_compute, 3, BETWEEN_PASSES},
    {"use_stages", use_stages, 5, IN_A_PASS},
    {"dispatch", dispatch, 8, DISPATCHING},
    {"dispatch_indirect", dispatch_indirect, 4, DISPATCHING},
    {"draw_indirect", draw_indirect, 8, DRAWING},
    {"set_stream_output", set_stream_output, 2, DRAWING},
    {"draw_streamed", draw_streamed, 3, DRAWING},
    {"use_counter", use_counter, 3, NOT_DRAWING},
    {"trace", trace, 1, ANYWHERE, .cpu_only = true},
    {"change_buffer", change_buffer, 6, ANYWHERE},
    {"read_buffer", read_buffer, 3, NOT_DRAWING},
    {"copy_texture", copy_texture, 6, NOT_DRAWING},
    {"clear_texture", clear_texture, 3, NOT_DRAWING},
    {"generate_mips", generate_mips, 2, NOT_DRAWING},
    {"create_view", create_view, 2, ANYWHERE},
    {"read_later", read_later, 4, NOT_DRAWING},
    {"finish_read", finish_read, 3, ANYWHERE},
    {"create_query", create_query, 1, ANYWHERE},
    {"mark_query", mark_query, 5, ANYWHERE},
    {"finish_query", finish_query, 2, ANYWHERE},
    {0},
};
