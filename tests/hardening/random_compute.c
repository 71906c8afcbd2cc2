// Random calls of compute.h, and those for stream output and the pixel trace.
#include "hardening/random_values.h"

#include <southpaw/trace.h>

// A new one is sometimes given to the other calls too, which may then destroy it.
static bool bind_fitting(random_caller *caller, int fitting)
{
    uint64_t *id = &caller->fittings[fitting];
    if (one_in(caller, 6) || !fitting_bind(caller->device, fitting, *id)) {
        fitting_destroy(caller->device, fitting, *id);
        int size = 1 + below(caller, 16);
        *id = fitting_create(caller->device, fitting, size, data(caller));
        if (one_in(caller, 3)) {
            *place(caller, fitting < FITTING_VOLUME ? caller->buffers : caller->textures) = *id;
        }
    }
    return fitting_bind(caller->device, fitting, *id);
}

bool bind_fittings(random_caller *caller)
{
    bool bound = sp_pass_describe(caller->device).width || sp_pass_describe(caller->device).compute;
    for (int i = 0; bound && i < FITTING_COUNT; i++) {
        bound = one_in(caller, 8) || bind_fitting(caller, i);
    }
    return bound || sp_set_writable_buffer(caller->device, 0, (sp_buffer){0});
}

bool bind_storage(random_caller *caller)
{
    sp_device *device = caller->device;
    sp_stages stages = (sp_stages)number(caller, SP_STAGE_ALL + 1);
    int slot = number(caller, 8);
    switch (below(caller, 3)) {
    case 0:
        return sp_set_buffer(device, stages, slot, any_buffer(caller));
    case 1:
        return sp_set_writable_buffer(device, slot, any_buffer(caller));
    default:
        return sp_set_writable_texture(device, slot, any_texture(caller));
    }
}

bool begin_compute(random_caller *caller)
{
    sp_pipeline kernel = one_in(caller, 2) ? caller->kit.count : caller->kit.paint;
    return sp_compute_begin(caller->device, one_in(caller, 2) ? "%s" : NULL) &&
           sp_set_pipeline(caller->device, kernel) && bind_fittings(caller);
}

bool use_stages(random_caller *caller)
{
    const stage_kit *kit = &caller->kit;
    const sp_pipeline pipelines[] = {kit->amplify, kit->scatter, kit->count, kit->paint};
    bool computes = sp_pass_describe(caller->device).compute;
    return sp_set_pipeline(caller->device, pipelines[2 * computes + below(caller, 2)]) &&
           bind_fittings(caller) &&
           (computes || sp_set_stream_output(caller->device, 0, kit->streamed, one_in(caller, 2)));
}

// Few, or else too many: the most that are allowed are valid, and only slow.
static int group_count(random_caller *caller)
{
    static const int refused[] = {-1, SP_MAX_DISPATCH_GROUPS + 1, INT32_MAX, INT32_MIN};
    return one_in(caller, 20) ? refused[below(caller, SP_COUNT_OF(refused))] : below(caller, 5);
}

bool dispatch(random_caller *caller)
{
    int x = group_count(caller);
    int y = group_count(caller);
    return sp_dispatch(caller->device, x, y, group_count(caller));
}

// No other call has the kit's buffer of arguments, so it holds no huge counts.
static bool write_arguments(random_caller *caller, const void *arguments, size_t size,
                            size_t *offset)
{
    *offset = (size_t)option(caller, 5) * 4;
    return sp_buffer_write(caller->device, caller->kit.arguments, *offset, arguments, size);
}

bool dispatch_indirect(random_caller *caller)
{
    uint32_t groups[3];
    for (size_t i = 0; i < SP_COUNT_OF(groups); i++) {
        groups[i] = (uint32_t)group_count(caller);
    }
    size_t offset;
    return write_arguments(caller, groups, sizeof groups, &offset) &&
           sp_dispatch_indirect(caller->device, caller->kit.arguments, offset);
}

bool draw_indirect(random_caller *caller)
{
    uint32_t words[5] = {(uint32_t)below(caller, 20)};
    words[1] = (uint32_t)below(caller, 4);
    for (size_t i = 2; i < SP_COUNT_OF(words); i++) {
        words[i] = (uint32_t)option(caller, 9);
    }
    size_t offset;
    if (!write_arguments(caller, words, sizeof words, &offset)) {
        return false;
    }
    sp_buffer arguments = caller->kit.arguments;
    sp_buffer indices = one_in(caller, 2) ? caller->kit.quad.indices : any_buffer(caller);
    return one_in(caller, 2) ? sp_draw_indirect(caller->device, arguments, offset)
                             : sp_draw_indexed_indirect(caller->device, indices, arguments, offset);
}

bool set_stream_output(random_caller *caller)
{
    int slot = option(caller, SP_MAX_STREAM_BUFFERS);
    sp_buffer buffer = any_buffer(caller);
    return sp_set_stream_output(caller->device, slot, buffer, one_in(caller, 2));
}

bool draw_streamed(random_caller *caller)
{
    sp_buffer source = one_in(caller, 2) ? caller->kit.streamed : any_buffer(caller);
    return sp_set_vertices(caller->device, 0, source, (size_t)option(caller, 9) * 4) &&
           sp_draw_streamed(caller->device) && quad_bind(caller->device, &caller->kit.quad);
}

static bool read_count(random_caller *caller, sp_buffer buffer)
{
    uint32_t count = 0;
    bool read = sp_buffer_read_count(caller->device, buffer, &count);
    add_to_digest(caller, &count, sizeof count);
    return read;
}

bool use_counter(random_caller *caller)
{
    sp_buffer buffer =
        one_in(caller, 2) ? (sp_buffer){caller->fittings[FITTING_LIST]} : any_buffer(caller);
    uint32_t count = (uint32_t)number(caller, 20);
    switch (below(caller, 3)) {
    case 0:
        return sp_buffer_set_count(caller->device, buffer, count);
    case 1:
        return read_count(caller, buffer);
    default:
        return sp_buffer_copy_count(caller->device, any_buffer(caller), (size_t)count * 4, buffer);
    }
}

bool trace(random_caller *caller)
{
    int x = number(caller, 16);
    return one_in(caller, 3) ? sp_trace_begin(caller->device, x, number(caller, 16))
                             : sp_trace_end(caller->device) != NULL;
}
