// The beginning and the end of a pass.
#include "base/memory.h"
#include "gfx/cpu/tracer.h"

static sp_cpu_color_target color_target(const sp_native_color_target *native)
{
    sp_cpu_texture *texture = (sp_cpu_texture *)native->texture;
    sp_cpu_texture *resolve = (sp_cpu_texture *)native->resolve;
    int channels = texture->channels;
    sp_cpu_color_target target = {
        .texture = texture,
        .resolve = resolve,
        .mip = native->mip,
        .layer = native->layer,
        .channels = (1u << channels) - 1,
        .keep = native->keep,
        .resolved = !resolve || (resolve->resolution && resolve->resolution == texture->resolution),
    };
    sp_color clear = native->clear;
    clear = (sp_color){clear.r, channels > 1 ? clear.g : 0, channels > 2 ? clear.b : 0,
                       channels > 3 ? clear.a : 1};
    sp_clear_words(texture->format, clear, target.clear);
    return target;
}

bool sp_cpu_begin_pass(sp_native_device *native_device, const sp_native_pass *native)
{
    sp_cpu_device *device = sp_cpu_device_of(native_device);
    const sp_pass_info *info = &native->info;
    bool float_depth = !info->has_depth || info->depth_format == SP_FORMAT_D32F;
    float unorm_scale = info->depth_format == SP_FORMAT_D16 ? 65535.0f : 16777215.0f;
    sp_cpu_pass *pass = &device->round.pass;
    *pass = (sp_cpu_pass){
        .info = *info,
        .columns = (info->width + SP_TILE_SIZE - 1) / SP_TILE_SIZE,
        .rows = (info->height + SP_TILE_SIZE - 1) / SP_TILE_SIZE,
        .depth = (sp_cpu_texture *)native->depth,
        .depth_layer = native->depth_layer,
        .keep_depth = native->keep_depth,
        .discard_depth = native->discard_depth,
        .read_only_depth = native->read_only_depth,
        .float_depth = float_depth,
        .depth_scale = float_depth ? 1 : unorm_scale,
        .clear_depth = native->clear_depth,
        .clear_stencil = native->clear_stencil,
    };
    for (int i = 0; i < info->color_count; i++) {
        pass->colors[i] = color_target(&native->colors[i]);
    }
    for (int i = 0; i < device->base.threads; i++) {
        if (!SP_RESERVE(device->round.bins[i], device->bin_capacities[i],
                        pass->columns * pass->rows)) {
            return false;
        }
    }
    sp_copy_name(pass->name, native->name);
    pass->open = true;
    if (device->round.tracer) {
        sp_cpu_trace_pass_begin(&device->round);
    }
    return true;
}

bool sp_cpu_end_pass(sp_native_device *device)
{
    sp_cpu_round *round = &sp_cpu_device_of(device)->round;
    sp_cpu_flush(sp_cpu_device_of(device), true);
    if (round->tracer) {
        sp_cpu_trace_pass_end(round);
    }
    round->pass.open = false;
    return true;
}
