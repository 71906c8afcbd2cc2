// Refusing a call that writes what it also has bound in another way. Direct3D would unbind one of
// the two, and say so only in its debug layer.
#include "gfx/registers.h"

#include <stdio.h>

enum {
    MAX_WRITES = SP_MAX_WRITABLE_SLOTS + SP_MAX_STREAM_BUFFERS,
    ROLE_SIZE = 48
};

// One way in which a call has a resource bound.
typedef struct use {
    sp_view_handle owner;
    sp_levels levels;
    const char *role; // Such as "register t", which the slot follows unless it is negative.
    int slot;
} use;

typedef struct write_list {
    const sp_device *device;
    use items[MAX_WRITES];
    int count;
} write_list;

static bool ranges_overlap(int first_a, int count_a, int first_b, int count_b)
{
    return count_a && count_b && first_a < first_b + count_b && first_b < first_a + count_a;
}

bool sp_levels_overlap(sp_levels a, sp_levels b)
{
    return ranges_overlap(a.first_mip, a.mips, b.first_mip, b.mips) &&
           ranges_overlap(a.first_layer, a.layers, b.first_layer, b.layers);
}

static use use_of_buffer(sp_buffer buffer, const char *role, int slot)
{
    return (use){{buffer.id, true}, {.mips = 1, .layers = 1}, role, slot};
}

static use use_of_view(const sp_device *device, int stage, const sp_shader_view *view)
{
    sp_view_handle handle = sp_bound_view(device, stage, view);
    const char *role = view->writable ? "register u" : "register t";
    if (handle.is_buffer || !handle.id) {
        return use_of_buffer((sp_buffer){handle.id}, role, view->slot);
    }
    const sp_texture_record *record = sp_pool_get(&device->textures, handle.id);
    handle.id = record->owner.id ? record->owner.id : handle.id;
    return (use){handle, view->writable ? sp_written_levels(record->levels) : record->levels, role,
                 view->slot};
}

static const char *spell_role(const use *bound, char text[ROLE_SIZE])
{
    snprintf(text, ROLE_SIZE, "%s%d", bound->role, bound->slot);
    return bound->slot < 0 ? bound->role : text;
}

static bool refuse(const sp_device *device, const use *written, const use *other)
{
    uint64_t id = written->owner.id;
    const sp_buffer_record *buffer = sp_pool_get(&device->buffers, id);
    const sp_texture_record *texture = sp_pool_get(&device->textures, id);
    bool is_buffer = written->owner.is_buffer;
    char first[ROLE_SIZE];
    char second[ROLE_SIZE];
    return sp_fail("%s \"%s\" is written through %s, so it cannot also be %s",
                   is_buffer ? "buffer" : "texture", is_buffer ? buffer->name : texture->name,
                   spell_role(written, first), spell_role(other, second));
}

static bool check_use(const write_list *writes, use bound)
{
    for (int i = 0; bound.owner.id && i < writes->count; i++) {
        const use *written = &writes->items[i];
        if (written->owner.id == bound.owner.id &&
            written->owner.is_buffer == bound.owner.is_buffer &&
            sp_levels_overlap(written->levels, bound.levels)) {
            return refuse(writes->device, written, &bound);
        }
    }
    return true;
}

static bool add_write(write_list *writes, use bound)
{
    bool alone = check_use(writes, bound);
    writes->items[writes->count++] = bound;
    return alone;
}

// Adds the `u` registers to the writes, or else checks the `t` registers against them.
static bool visit_views(write_list *writes, const sp_pipeline_record *pipeline, bool writable)
{
    for (uint32_t rest = pipeline->stage_mask; rest; rest &= rest - 1) {
        int stage = __builtin_ctz(rest);
        const sp_shader *shader = pipeline->shaders[stage];
        for (int i = 0; i < shader->view_count; i++) {
            if (shader->views[i].writable != writable) {
                continue;
            }
            use bound = use_of_view(writes->device, stage, &shader->views[i]);
            if (!(writable ? add_write(writes, bound) : check_use(writes, bound))) {
                return false;
            }
        }
    }
    return true;
}

bool sp_check_hazards(const sp_device *device, const sp_pipeline_record *pipeline,
                      sp_buffer indices, sp_buffer arguments)
{
    const sp_open_pass *pass = &device->pass;
    write_list writes = {.device = device};
    bool clear = visit_views(&writes, pipeline, true);
    for (uint32_t rest = pipeline->stream_mask; clear && rest; rest &= rest - 1) {
        int slot = __builtin_ctz(rest);
        clear = add_write(&writes, use_of_buffer(pass->streams[slot], "stream output slot ", slot));
    }
    for (uint32_t rest = pipeline->slot_mask; clear && rest; rest &= rest - 1) {
        int slot = __builtin_ctz(rest);
        clear = check_use(&writes, use_of_buffer(pass->vertices[slot], "vertex slot ", slot));
    }
    return clear && visit_views(&writes, pipeline, false) &&
           check_use(&writes, use_of_buffer(indices, "the indices", -1)) &&
           check_use(&writes, use_of_buffer(arguments, "the arguments", -1));
}
