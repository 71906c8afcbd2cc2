// A device's life, and what it says about itself.
#include "gfx/device.h"

#include "base/memory.h"
#include "gfx/backends.h"
#include "gfx/keeper/keeper.h"

#include <stdlib.h>

enum {
    DEFAULT_WIDTH = 800,
    DEFAULT_HEIGHT = 600,
    MAX_THREADS = 64
};

static bool complete_desc(sp_device_desc *desc)
{
    desc->width = desc->width ? desc->width : DEFAULT_WIDTH;
    desc->height = desc->height ? desc->height : DEFAULT_HEIGHT;
    return sp_check_range("backend", desc->backend, SP_BACKEND_AUTO, SP_BACKEND_D3D11) &&
           sp_check_range("width", desc->width, 1, SP_MAX_TEXTURE_SIZE) &&
           sp_check_range("height", desc->height, 1, SP_MAX_TEXTURE_SIZE) &&
           sp_check_range("threads", desc->threads, 0, MAX_THREADS) &&
           sp_check_samples(&desc->samples) &&
           (!desc->survive_loss || sp_heavy_keeper ||
            sp_fail("survive_loss needs the whole library, and only its core is linked"));
}

sp_device *sp_device_open(sp_device_desc full, bool hardware_only)
{
    sp_device *device = sp_alloc(1, sizeof *device);
    if (!device || !sp_backend_start(device, &full, hardware_only)) {
        free(device);
        return NULL;
    }
    device->has_window = full.window != NULL;
    device->logger = full.logger;
    device->buffers.item_size = sizeof(sp_buffer_record);
    device->textures.item_size = sizeof(sp_texture_record);
    device->samplers.item_size = sizeof(sp_sampler_record);
    device->pipelines.item_size = sizeof(sp_pipeline_record);
    device->readbacks.item_size = sizeof(sp_readback_record);
    device->queries.item_size = sizeof(sp_query_record);
    device->screen =
        (sp_screen){.width = full.width, .height = full.height, .samples = full.samples};
    if ((full.survive_loss && !sp_heavy_keeper->install(device, &full)) ||
        !sp_screen_create(device, &device->screen)) {
        sp_device_destroy(device);
        return NULL;
    }
    return device;
}

sp_device *sp_device_create(const sp_device_desc *desc)
{
    sp_device_desc full = desc ? *desc : (sp_device_desc){0};
    if (!complete_desc(&full)) {
        sp_fail_in("device", NULL);
        return NULL;
    }
    return sp_device_open_best(full);
}

static void destroy_resources(sp_device *device)
{
    for (uint32_t i = 0; i < device->queries.slot_count; i++) {
        sp_query_destroy(device, (sp_query){device->queries.slots[i].id});
    }
    for (uint32_t i = 0; i < device->readbacks.slot_count; i++) {
        sp_readback_destroy(device, (sp_readback){device->readbacks.slots[i].id});
    }
    for (uint32_t i = 0; i < device->pipelines.slot_count; i++) {
        sp_pipeline_destroy(device, (sp_pipeline){device->pipelines.slots[i].id});
    }
    for (uint32_t i = 0; i < device->samplers.slot_count; i++) {
        sp_sampler_destroy(device, (sp_sampler){device->samplers.slots[i].id});
    }
    for (uint32_t i = 0; i < device->buffers.slot_count; i++) {
        sp_buffer_destroy(device, (sp_buffer){device->buffers.slots[i].id});
    }
    for (uint32_t i = 0; i < device->textures.slot_count; i++) {
        sp_texture_release(device, (sp_texture){device->textures.slots[i].id});
    }
}

void sp_device_destroy(sp_device *device)
{
    if (!device) {
        return;
    }
    if (device->pass.open) {
        sp_pass_end(device);
    }
    destroy_resources(device);
    if (device->watch) {
        device->watch->destroy(device->watch);
    }
    device->table->destroy(device->native);
    free(device->stand_ins);
    sp_free_aligned(device->staging);
    sp_pool_free(&device->queries);
    sp_pool_free(&device->readbacks);
    sp_pool_free(&device->pipelines);
    sp_pool_free(&device->samplers);
    sp_pool_free(&device->buffers);
    sp_pool_free(&device->textures);
    free(device);
}

sp_device_info sp_device_describe(const sp_device *device)
{
    if (!device) {
        return (sp_device_info){.name = ""};
    }
    const sp_native_device *native = device->native;
    return (sp_device_info){
        .backend = device->backend,
        .name = native->name,
        .hardware = native->hardware,
        .threads = native->threads,
        .width = device->screen.width,
        .height = device->screen.height,
        .samples = device->screen.samples,
        .max_texture_size = native->max_texture_size,
        .max_anisotropy = native->max_anisotropy,
        .wireframe = native->wireframe,
        .lost = native->lost || native->away,
        .features = native->features,
        .recoveries = native->recoveries,
    };
}

void sp_device_lose(sp_device *device)
{
    if (device && device->kept) {
        sp_heavy_keeper->lose(device->native);
    } else if (device) {
        device->native->lost = true;
    }
}

sp_format_support sp_device_format_support(const sp_device *device, sp_format format)
{
    if (!sp_device_usable(device) || !sp_format_describe(format)) {
        return (sp_format_support){0};
    }
    sp_format_support support = device->table->format_support(device->native, format);
    support.filter |= !support.native;
    return support;
}

sp_frame_stats sp_device_stats(const sp_device *device)
{
    return device ? device->stats : (sp_frame_stats){0};
}
