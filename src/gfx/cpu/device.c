// The CPU back end's table: the device itself, textures and samplers.
#include "gfx/cpu/amplify.h"
#include "gfx/cpu/buffer.h"
#include "gfx/cpu/compute.h"
#include "gfx/cpu/query.h"
#include "gfx/cpu/texture_transfer.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

static void destroy(sp_native_device *native)
{
    sp_cpu_device *device = sp_cpu_device_of(native);
    sp_cpu_free_compute(device);
    sp_cpu_destroy_amplifier(device->amplifier);
    sp_cpu_free_trace(device);
    sp_team_destroy(device->team);
    for (int i = 0; i < native->threads; i++) {
        sp_free_aligned(device->workers[i]);
        free(device->round.bins[i]);
    }
    sp_free_aligned(device->scratch);
    sp_free_aligned(device->commands);
    sp_free_aligned(device->round.bin_memory);
    free(device->round.draws);
    free(device->srgb_table);
    sp_free_aligned(device);
}

// These blocks are large, but cost only the pages that are touched.
static bool allocate(sp_cpu_device *device)
{
    for (int i = 0; i < device->base.threads; i++) {
        device->workers[i] = sp_alloc_aligned(device->stages->worker_bytes);
        if (!device->workers[i]) {
            return false;
        }
    }
    device->commands = sp_alloc_aligned(SP_COMMAND_BYTES);
    device->round.bin_memory =
        device->commands ? sp_alloc_aligned(SP_BIN_BYTES + SP_BIN_PADDING) : NULL;
    device->team = device->round.bin_memory ? sp_team_create(device->base.threads) : NULL;
    return device->team != NULL;
}

static sp_native_device *create(const sp_device_desc *desc, bool hardware_only)
{
    (void)hardware_only;
    if (desc->window && !desc->window->show_pixels) {
        sp_fail("the window has no show_pixels function");
        return NULL;
    }
    sp_cpu_device *device = sp_alloc_aligned(sizeof *device);
    if (!device) {
        return NULL;
    }
    int threads = desc->threads ? desc->threads : sp_processor_count();
    int limit = sp_team_limit() < SP_MAX_THREADS ? sp_team_limit() : SP_MAX_THREADS;
    device->base = (sp_native_device){
        .wireframe = true,
        .threads = threads < limit ? threads : limit,
        .max_texture_size = SP_MAX_TEXTURE_SIZE,
        .max_anisotropy = 16,
    };
    device->window = desc->window ? *desc->window : (sp_window){0};
    device->base.features = SP_FEATURE_ALL;
    device->base.untyped_outputs = true;
    device->flush_number = 1;
    device->round.threads = device->base.threads;
    if (!sp_cpu_choose_simd(device) || !allocate(device)) {
        destroy(&device->base);
        return NULL;
    }
    device->round.team = device->team;
    device->round.printer = &device->printer;
    device->printer.team = device->team;
    device->printer.logger = desc->logger;
    return &device->base;
}

static sp_format_support format_support(const sp_native_device *device, sp_format format)
{
    (void)device;
    const sp_format_info *info = sp_format_describe(format);
    bool plain = info->block_size == 1;
    bool color = plain && !info->depth;
    return (sp_format_support){.native = plain,
                               .filter = !info->integer,
                               .render_target = plain,
                               .blend = color && !info->integer,
                               .multisample = plain,
                               .typed_buffer = color && !info->srgb,
                               .writable = color && !info->srgb,
                               .writable_loads = color && !info->srgb};
}

static bool need_srgb_table(sp_cpu_device *device)
{
    if (!device->srgb_table) {
        device->srgb_table = sp_alloc(SP_SRGB_TABLE_SIZE + 1, sizeof *device->srgb_table);
        if (!device->srgb_table) {
            return false;
        }
        sp_cpu_fill_srgb_table(device->srgb_table);
        device->round.srgb_table = device->srgb_table;
    }
    return true;
}

static sp_native_texture *create_texture(sp_native_device *device, const sp_texture_info *info,
                                         const void *data, const char *name)
{
    (void)name;
    bool srgb_target = info->render_target && sp_format_describe(info->format)->srgb;
    if (srgb_target && !need_srgb_table(sp_cpu_device_of(device))) {
        return NULL;
    }
    return (sp_native_texture *)sp_cpu_texture_create(info, data);
}

static sp_native_texture *create_view(sp_native_device *device, sp_native_texture *texture,
                                      const sp_texture_info *info, int first_mip, int first_layer,
                                      const char *name)
{
    (void)device;
    (void)name;
    return (sp_native_texture *)sp_cpu_texture_create_view((sp_cpu_texture *)texture, info,
                                                           first_mip, first_layer);
}

static sp_cpu_texture *released_texture(sp_native_device *device, sp_native_texture *native)
{
    sp_cpu_texture *texture = (sp_cpu_texture *)native;
    sp_cpu_release(sp_cpu_device_of(device), texture->owner->last_flush);
    return texture;
}

static bool update_texture(sp_native_device *device, sp_native_texture *texture,
                           const sp_image *image, const sp_texture_origin *origin)
{
    sp_cpu_detach_texture(sp_cpu_device_of(device), (sp_cpu_texture *)texture);
    sp_cpu_texture_write((sp_cpu_texture *)texture, image, origin);
    return true;
}

static bool read_texture(sp_native_device *device, sp_native_texture *texture, int mip, int layer,
                         sp_image *image)
{
    (void)device;
    sp_cpu_texture_read((const sp_cpu_texture *)texture, mip, layer, image);
    return true;
}

static void destroy_texture(sp_native_device *device, sp_native_texture *texture)
{
    sp_cpu_texture_destroy(released_texture(device, texture));
}

static bool empty_buffer(sp_native_device *device, sp_native_buffer *native)
{
    (void)device;
    sp_buffer_extent *extent = &((sp_cpu_buffer *)native)->extent;
    extent->word_count = extent->texel_count = 0;
    return true;
}

static bool empty_texture(sp_native_device *device, sp_native_texture *native)
{
    (void)device;
    ((sp_cpu_texture *)native)->extent = (sp_texture_extent){0};
    return true;
}

static sp_native_sampler *create_sampler(sp_native_device *device, const sp_sampler_desc *desc)
{
    (void)device;
    sp_cpu_sampler *sampler = sp_alloc(1, sizeof *sampler);
    if (sampler) {
        sampler->desc = *desc;
        sampler->desc.name = NULL;
    }
    return (sp_native_sampler *)sampler;
}

static void destroy_sampler(sp_native_device *device, sp_native_sampler *sampler)
{
    sp_cpu_release(sp_cpu_device_of(device), ((sp_cpu_sampler *)sampler)->last_flush);
    free(sampler);
}

static bool present(sp_native_device *device, sp_native_texture *native)
{
    const sp_cpu_texture *screen = (const sp_cpu_texture *)native;
    const sp_window *window = &sp_cpu_device_of(device)->window;
    sp_cpu_print_next_frame(&sp_cpu_device_of(device)->printer);
    return !screen || window->show_pixels(window->user, sp_cpu_texel(screen, 0, 0, 0, 0),
                                          screen->widths[0], screen->heights[0],
                                          (size_t)screen->pitches[0] * (size_t)screen->texel_bytes);
}

const sp_backend_table sp_cpu_backend = {
    .create = create,
    .destroy = destroy,
    .format_support = format_support,
    .create_buffer = sp_cpu_create_buffer,
    .map_buffer = sp_cpu_map_buffer,
    .map_storage = sp_cpu_map_storage,
    .destroy_buffer = sp_cpu_destroy_buffer,
    .create_texture = create_texture,
    .update_texture = update_texture,
    .read_texture = read_texture,
    .create_view = create_view,
    .destroy_texture = destroy_texture,
    .copy_texture = sp_cpu_copy_texture,
    .clear_texture = sp_cpu_clear_texture,
    .generate_mips = sp_cpu_generate_mips,
    .empty_buffer = empty_buffer,
    .empty_texture = empty_texture,
    .create_sampler = create_sampler,
    .destroy_sampler = destroy_sampler,
    .create_pipeline = sp_cpu_create_pipeline,
    .destroy_pipeline = sp_cpu_destroy_pipeline,
    .begin_pass = sp_cpu_begin_pass,
    .draw = sp_cpu_take_draw,
    .end_pass = sp_cpu_end_pass,
    .present = present,
    .dispatch = sp_cpu_dispatch,
    .write_buffer = sp_cpu_write_buffer,
    .copy_buffer = sp_cpu_copy_buffer,
    .clear_buffer = sp_cpu_clear_buffer,
    .begin_read = sp_cpu_begin_read,
    .finish_read = sp_cpu_finish_read,
    .destroy_readback = sp_cpu_destroy_readback,
    .create_query = sp_cpu_create_query,
    .begin_query = sp_cpu_begin_query,
    .end_query = sp_cpu_end_query,
    .finish_query = sp_cpu_finish_query,
    .destroy_query = sp_cpu_destroy_query,
    .begin_trace = sp_cpu_begin_trace,
    .end_trace = sp_cpu_end_trace,
    .trace_skipped = sp_cpu_trace_skipped,
};
