// An update between two draws leaves the first one a copy of the old texels, as it does for a
// buffer, so that the pass need not be cut in two.
#include "gfx/cpu/device.h"

#include <string.h>

enum {
    // A flush loads and stores every tile that it touches, which costs about as much as copying
    // this.
    MOST_BYTES = 512 << 10,
    // So many draws repay a flush, and searching no more keeps a pass's cost linear.
    MOST_DRAWS = 256,
};

static void rebind(const sp_cpu_draw *draw, int stage, const sp_cpu_texture *texture,
                   const sp_cpu_texture *snapshot)
{
    const sp_shader *shader = draw->pipeline->state.shaders[stage];
    sp_batch_resources *bound = (sp_batch_resources *)draw->resources[stage];
    for (int i = 0; shader && i < shader->view_count; i++) {
        if (bound->views[i].texture == &texture->extent) {
            bound->views[i].texture = &snapshot->extent;
        }
    }
}

void sp_cpu_detach_texture(sp_cpu_device *device, sp_cpu_texture *texture)
{
    if (texture->last_flush != device->flush_number) {
        return;
    }
    const sp_cpu_round *round = &device->round;
    size_t first = texture->detached_flush == device->flush_number ? texture->detached_draws : 0;
    bool is_cheap = texture->bytes <= MOST_BYTES && round->draw_count - first <= MOST_DRAWS &&
                    !texture->has_views && !texture->writable;
    sp_cpu_texture *snapshot =
        is_cheap ? sp_cpu_command_memory(device, sizeof *snapshot + texture->bytes) : NULL;
    if (!snapshot) {
        sp_cpu_release(device, texture->last_flush);
        return;
    }
    *snapshot = *texture;
    snapshot->texels = memcpy(snapshot + 1, texture->texels, texture->bytes);
    for (const sp_cpu_draw *draw = &round->draws[first]; draw < &round->draws[round->draw_count];
         draw++) {
        rebind(draw, SP_PIXEL_STAGE, texture, snapshot);
        // Any other draw's vertices are finished already.
        if (!draw->finished) {
            rebind(draw, SP_VERTEX_STAGE, texture, snapshot);
        }
    }
    texture->last_flush = 0;
    texture->detached_flush = device->flush_number;
    texture->detached_draws = round->draw_count;
}
