// The CPU device, shared by the files that fill in its table.
#ifndef SP_GFX_CPU_DEVICE_H
#define SP_GFX_CPU_DEVICE_H

#include "base/text.h"
#include "base/threads.h"
#include "gfx/cpu/print.h"
#include "gfx/cpu/work.h"

enum {
    SP_COMMAND_BYTES = 16 << 20,
};

typedef struct sp_cpu_device {
    sp_native_device base;
    sp_window window;
    sp_simd simd;
    const sp_cpu_stages *stages;
    sp_team *team;
    void *workers[SP_MAX_THREADS];
    uint8_t *scratch; // For shaders: `scratch_bytes` for each thread.
    size_t scratch_bytes;
    size_t bin_capacities[SP_MAX_THREADS];
    float *srgb_table;
    uint64_t resolutions;
    struct sp_cpu_compute *compute;     // NULL until it is needed.
    struct sp_cpu_amplifier *amplifier; // Likewise.

    // What waits for the next flush. A resource with this number must not change until then.
    uint64_t flush_number;
    size_t draw_capacity;
    uint64_t work;
    uint8_t *commands; // Bindings, and the contents of updated buffers.
    size_t command_bytes;
    struct sp_cpu_buffer *moved_buffers;

    sp_cpu_round round;
    sp_cpu_printer printer;
    struct sp_cpu_query *open_query;
    sp_text history; // Of the last trace.
} sp_cpu_device;

static inline sp_cpu_device *sp_cpu_device_of(sp_native_device *device)
{
    return (sp_cpu_device *)device;
}

// simd.c: takes the widest instruction set that the processor has, or that of SOUTHPAW_SIMD.
bool sp_cpu_choose_simd(sp_cpu_device *device);

// flush.c
void sp_cpu_flush(sp_cpu_device *device, bool ends_pass);
// Runs the waiting draws, if there are any.
void sp_cpu_finish_draws(sp_cpu_device *device);
// Flushes if the waiting draws use a resource that was last marked with `last_flush`.
void sp_cpu_release(sp_cpu_device *device, uint64_t last_flush);
// Memory that lasts until the next flush; NULL if there is no room.
void *sp_cpu_command_memory(sp_cpu_device *device, size_t size);

// texture_snapshot.c: sees to it that no waiting draw uses a texture, which is not a view.
void sp_cpu_detach_texture(sp_cpu_device *device, sp_cpu_texture *texture);

// pipeline.c
sp_native_pipeline *sp_cpu_create_pipeline(sp_native_device *native,
                                           const sp_linked_pipeline *linked, const char *name);
void sp_cpu_destroy_pipeline(sp_native_device *device, sp_native_pipeline *pipeline);

// targets.c
bool sp_cpu_begin_pass(sp_native_device *device, const sp_native_pass *native);
bool sp_cpu_end_pass(sp_native_device *device);

// call.c
bool sp_cpu_take_draw(sp_native_device *device, const sp_native_draw *native);

// pass.c
bool sp_cpu_record_draw(sp_native_device *device, const sp_native_draw *native);

#endif
