#include "gfx/vulkan/buffer.h"
#include "gfx/vulkan/pipeline.h"
#include "gfx/vulkan/sampler.h"
#include "gfx/vulkan/texture.h"

#include "chores.hlsl.h"

// NULL on failure.
static sp_native_pipeline *pipeline_for(sp_vk_device *device, sp_vk_chore chore)
{
    static const sp_linked_pipeline linked[SP_VK_CHORE_COUNT] = {
        [SP_VK_LIMIT_GROUPS] = {.shaders[SP_COMPUTE_STAGE] = &sp_vk_chores_LimitGroups},
        [SP_VK_LIMIT_INDICES] = {.shaders[SP_COMPUTE_STAGE] = &sp_vk_chores_LimitIndices},
        [SP_VK_COUNT_STREAMED] = {.shaders[SP_COMPUTE_STAGE] = &sp_vk_chores_CountStreamed},
        [SP_VK_HALVE] = {{&sp_vk_chores_Cover, &sp_vk_chores_Halve},
                         .raster.cull = SP_CULL_NONE,
                         .depth = {SP_COMPARE_ALWAYS, .read_only = true}},
    };
    sp_native_pipeline **pipeline = &device->chores.pipelines[chore];
    if (!*pipeline) {
        *pipeline = sp_vk_create_pipeline(&device->base, &linked[chore], "Southpaw's own");
    }
    return *pipeline;
}

void sp_vk_destroy_chores(sp_vk_device *device)
{
    const sp_vk_chores *chores = &device->chores;
    for (int chore = 0; chore < SP_VK_CHORE_COUNT; chore++) {
        if (chores->pipelines[chore]) {
            sp_vk_destroy_pipeline(&device->base, chores->pipelines[chore]);
        }
    }
    if (chores->arguments) {
        sp_vk_destroy_buffer(&device->base, chores->arguments);
    }
    if (chores->bilinear) {
        sp_vk_destroy_sampler(&device->base, chores->bilinear);
    }
}

// --- Indirect arguments ---

// What a chore's shader starts from: bytes of a buffer, and then any two more words.
typedef struct inputs {
    sp_native_buffer *buffer;
    size_t offset;
    size_t size;
    const uint32_t *more;
} inputs;

static sp_native_buffer *work_out_arguments(sp_vk_device *device, sp_vk_chore chore, inputs given)
{
    static const sp_buffer_desc desc = {SP_BUFFER_STORAGE,
                                        sizeof(sp_draw_indexed_arguments) + sizeof(uint32_t[2]),
                                        .name = "Southpaw's arguments"};
    sp_native_device *native = &device->base;
    if (!device->chores.arguments) {
        device->chores.arguments = sp_vk_create_buffer(native, &desc);
    }
    sp_native_buffer *arguments = device->chores.arguments;
    if (!arguments) {
        return NULL;
    }
    sp_stage_bindings bindings = {.views[0].buffer = arguments};
    sp_native_dispatch once = {pipeline_for(device, chore), &bindings, {1, 1, 1}};
    sp_vk_suspend_pass(device);
    bool done = once.pipeline &&
                sp_vk_copy_buffer(native, arguments, 0, given.buffer, given.offset, given.size) &&
                (!given.more || sp_vk_write_buffer(native, arguments, given.size, given.more,
                                                   sizeof(uint32_t[2]))) &&
                sp_vk_dispatch(native, &once);
    return done ? arguments : NULL;
}

sp_native_buffer *sp_vk_limit_groups(sp_vk_device *device, const sp_native_dispatch *dispatch)
{
    inputs given = {dispatch->arguments, dispatch->argument_offset, sizeof(sp_dispatch_arguments)};
    return work_out_arguments(device, SP_VK_LIMIT_GROUPS, given);
}

sp_native_buffer *sp_vk_limit_indices(sp_vk_device *device, const sp_native_draw *draw)
{
    // With robust access, indices that are not too far past the buffer read as 0.
    const uint32_t beyond = device->features.robust_indices ? 1u << 28 : 0;
    const uint32_t limits[] = {sp_vk_count_indices(draw->indices), beyond};
    inputs given = {draw->arguments, draw->argument_offset, sizeof(sp_draw_indexed_arguments),
                    limits};
    return work_out_arguments(device, SP_VK_LIMIT_INDICES, given);
}

sp_native_buffer *sp_vk_count_streamed(sp_vk_device *device, const sp_native_draw *draw)
{
    sp_native_buffer *source = draw->vertices[0];
    const uint32_t layout[] = {draw->vertex_offsets[0],
                               (uint32_t)draw->pipeline->linked.slots[0].stride};
    inputs given = {source, sp_vk_streamed_offset(source), sizeof(uint32_t), layout};
    return work_out_arguments(device, SP_VK_COUNT_STREAMED, given);
}

// --- Mips ---

static bool draw_level(sp_vk_device *device, sp_vk_level level, sp_native_texture *larger)
{
    sp_format format = level.texture->info.format;
    int width = sp_mip_size(level.texture->info.width, level.mip);
    int height = sp_mip_size(level.texture->info.height, level.mip);
    sp_native_pass pass = {
        .info = {width, height, .samples = 1, .color_count = 1, .color_formats = {format},
                 .layers = 1},
        .colors[0] = {level.texture, level.mip, level.layer},
    };
    sp_native_draw draw = {
        .pipeline = device->chores.pipelines[SP_VK_HALVE],
        .stages[SP_PIXEL_STAGE] = {.samplers[0] = device->chores.bilinear,
                                   .views[0].texture = larger},
        .viewport = {0, 0, (float)width, (float)height},
        .scissor = {0, 0, width, height},
        .count = 3,
        .instances = 1,
    };
    bool drawn = sp_vk_begin_pass(&device->base, &pass) && sp_vk_draw(&device->base, &draw);
    sp_vk_end_pass(&device->base);
    return drawn;
}

static bool halve(sp_vk_device *device, sp_vk_level level)
{
    sp_texture_info one_level = {SP_TEXTURE_2D, level.texture->info.format, .mips = 1, .layers = 1};
    sp_native_texture *larger = sp_vk_create_view(&device->base, level.texture, &one_level,
                                                  level.mip - 1, level.layer, NULL);
    if (!larger) {
        return false;
    }
    bool drawn = draw_level(device, level, larger);
    sp_vk_destroy_texture(&device->base, larger);
    return drawn;
}

bool sp_vk_draw_mips(sp_vk_device *device, sp_native_texture *texture)
{
    static const sp_sampler_desc bilinear = {
        .address_u = SP_ADDRESS_CLAMP, .address_v = SP_ADDRESS_CLAMP, .mip_count = 1};
    const sp_texture_info *info = &texture->info;
    if (info->kind == SP_TEXTURE_1D || info->kind == SP_TEXTURE_1D_ARRAY ||
        sp_vk_is_volume(texture)) {
        return sp_fail("this device makes mips of format %s only for 2D textures and cubes",
                       sp_format_describe(info->format)->name);
    }
    if (!device->chores.bilinear) {
        device->chores.bilinear = sp_vk_create_sampler(&device->base, &bilinear);
    }
    bool drawn = device->chores.bilinear && pipeline_for(device, SP_VK_HALVE);
    for (int mip = 1; mip < info->mips; mip++) {
        for (int layer = 0; drawn && layer < info->layers; layer++) {
            drawn = halve(device, (sp_vk_level){texture, mip, layer, 1});
        }
    }
    return drawn;
}
