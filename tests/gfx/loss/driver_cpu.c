#include "loss.h"

static bool fails(sp_native_device *device)
{
    assert_false(device->lost); // From then on, a back end may only be asked to destroy.
    device->lost = driver_fails() && !sp_fail("the device is lost");
    return device->lost;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists.
#define FAILING(Result, name, parameters, arguments)                                               \
    static Result failing_##name parameters                                                        \
    {                                                                                              \
        return fails(device) ? 0 : sp_cpu_backend.name arguments;                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)

#define DEVICE sp_native_device *device

FAILING(sp_native_buffer *, create_buffer, (DEVICE, const sp_buffer_desc *desc), (device, desc))
FAILING(void *, map_buffer, (DEVICE, sp_native_buffer *buffer, size_t size), (device, buffer, size))
FAILING(bool, write_buffer,
        (DEVICE, sp_native_buffer *buffer, size_t offset, const void *data, size_t size),
        (device, buffer, offset, data, size))
FAILING(bool, copy_buffer,
        (DEVICE, sp_native_buffer *to, size_t at, sp_native_buffer *from, size_t start,
         size_t size),
        (device, to, at, from, start, size))
FAILING(bool, clear_buffer, (DEVICE, sp_native_buffer *buffer, uint32_t word),
        (device, buffer, word))
FAILING(sp_native_texture *, create_texture,
        (DEVICE, const sp_texture_info *info, const void *data, const char *name),
        (device, info, data, name))
FAILING(bool, update_texture,
        (DEVICE, sp_native_texture *texture, const sp_image *image,
         const sp_texture_origin *origin),
        (device, texture, image, origin))
FAILING(bool, read_texture,
        (DEVICE, sp_native_texture *texture, int mip, int layer, sp_image *image),
        (device, texture, mip, layer, image))
FAILING(sp_native_texture *, create_view,
        (DEVICE, sp_native_texture *texture, const sp_texture_info *info, int mip, int layer,
         const char *name),
        (device, texture, info, mip, layer, name))
FAILING(bool, copy_texture, (DEVICE, const sp_native_copy *copy), (device, copy))
FAILING(bool, clear_texture, (DEVICE, sp_native_texture *texture, const uint32_t *words),
        (device, texture, words))
FAILING(bool, generate_mips, (DEVICE, sp_native_texture *texture), (device, texture))
FAILING(sp_native_readback *, begin_read, (DEVICE, const sp_native_read *read), (device, read))
FAILING(bool, finish_read,
        (DEVICE, sp_native_readback *readback, bool wait, void *bytes, bool *done),
        (device, readback, wait, bytes, done))
FAILING(sp_native_query *, create_query, (DEVICE, sp_query_kind kind), (device, kind))
FAILING(bool, begin_query, (DEVICE, sp_native_query *query), (device, query))
FAILING(bool, end_query, (DEVICE, sp_native_query *query), (device, query))
FAILING(bool, finish_query,
        (DEVICE, sp_native_query *query, bool wait, uint64_t *result, bool *done),
        (device, query, wait, result, done))
FAILING(sp_native_sampler *, create_sampler, (DEVICE, const sp_sampler_desc *desc), (device, desc))
FAILING(sp_native_pipeline *, create_pipeline,
        (DEVICE, const sp_linked_pipeline *linked, const char *name), (device, linked, name))
FAILING(bool, begin_pass, (DEVICE, const sp_native_pass *pass), (device, pass))
FAILING(bool, draw, (DEVICE, const sp_native_draw *draw), (device, draw))
FAILING(bool, end_pass, (DEVICE), (device))
FAILING(bool, dispatch, (DEVICE, const sp_native_dispatch *dispatch), (device, dispatch))
FAILING(bool, present, (DEVICE, sp_native_texture *screen), (device, screen))

void watch_cpu(sp_backend_table *table)
{
    table->create_buffer = failing_create_buffer;
    table->map_buffer = failing_map_buffer;
    table->write_buffer = failing_write_buffer;
    table->copy_buffer = failing_copy_buffer;
    table->clear_buffer = failing_clear_buffer;
    table->create_texture = failing_create_texture;
    table->update_texture = failing_update_texture;
    table->read_texture = failing_read_texture;
    table->create_view = failing_create_view;
    table->copy_texture = failing_copy_texture;
    table->clear_texture = failing_clear_texture;
    table->generate_mips = failing_generate_mips;
    table->begin_read = failing_begin_read;
    table->finish_read = failing_finish_read;
    table->create_query = failing_create_query;
    table->begin_query = failing_begin_query;
    table->end_query = failing_end_query;
    table->finish_query = failing_finish_query;
    table->create_sampler = failing_create_sampler;
    table->create_pipeline = failing_create_pipeline;
    table->begin_pass = failing_begin_pass;
    table->draw = failing_draw;
    table->end_pass = failing_end_pass;
    table->dispatch = failing_dispatch;
    table->present = failing_present;
}
