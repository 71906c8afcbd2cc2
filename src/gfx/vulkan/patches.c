#include "gfx/vulkan/patches.h"

#include "gfx/vulkan/buffer.h"
#include "gfx/vulkan/readback.h"

enum {
    // SEGMENT_SIZE, in Mesa's draw_pt_vsplit.c.
    POINTS_PER_PIECE = 1024
};

// Partitioning may round a factor up by nearly two, and a side has one more point than parts.
int sp_vk_patches_per_piece(const sp_linked_pipeline *linked)
{
    int side = (int)linked->shaders[SP_HULL_STAGE]->traits.max_factor + 3;
    int by_vertices = UINT16_MAX / (side * side);
    int by_points = POINTS_PER_PIECE / linked->patch_points;
    return by_vertices < by_points ? by_vertices : by_points;
}

static bool divide(sp_vk_device *device, const sp_native_draw *whole)
{
    int points = whole->pipeline->linked.patch_points;
    int patches = whole->count / points;
    int most = whole->pipeline->patches_per_piece;
    sp_native_draw part = *whole;
    part.instances = 1;
    for (int instance = 0; instance < whole->instances; instance++) {
        for (int done = 0, count = 0; done < patches; done += count) {
            count = patches - done < most ? patches - done : most;
            part.count = count * points;
            part.first = whole->first + done * points;
            part.first_instance = whole->first_instance + instance;
            int skipped = whole->indices ? 0 : done * points;
            if (!sp_vk_draw_piece(
                    device, &part,
                    (sp_vk_piece){(uint32_t)done, (uint32_t)-skipped, (uint32_t)-instance})) {
                return false;
            }
            part.restarted_streams = 0;
        }
    }
    return true;
}

static int within_int(uint32_t number, int room)
{
    return number < (uint32_t)(INT32_MAX - room) ? (int)number : INT32_MAX - room;
}

// Waits for the driver, which has no GPU to keep busy.
static bool make_direct(sp_vk_device *device, sp_native_draw *draw)
{
    union {
        sp_draw_arguments plain;
        sp_draw_indexed_arguments indexed;
    } given;
    sp_native_read read = {draw->arguments, draw->argument_offset,
                           draw->indices ? sizeof given.indexed : sizeof given.plain};
    if (!sp_vk_read_now(device, &read, &given)) {
        return false;
    }
    draw->arguments = NULL;
    draw->count = within_int(given.plain.count, 0);
    draw->instances = within_int(given.plain.instances, 0);
    draw->first = within_int(given.plain.first, draw->count);
    draw->base_vertex = draw->indices ? given.indexed.base_vertex : 0;
    draw->first_instance = within_int(
        draw->indices ? given.indexed.first_instance : given.plain.first_instance, draw->instances);
    return true;
}

bool sp_vk_draw_in_pieces(sp_vk_device *device, const sp_native_draw *draw)
{
    const sp_native_pipeline *pipeline = draw->pipeline;
    sp_native_draw direct = *draw;
    if (draw->arguments && !make_direct(device, &direct)) {
        return false;
    }
    return direct.instances &&
                   direct.count / pipeline->linked.patch_points > pipeline->patches_per_piece
               ? divide(device, &direct)
               : sp_vk_draw_piece(device, draw, (sp_vk_piece){0});
}
