// What the keeper's files share.
#ifndef SP_GFX_KEEPER_INTERNAL_H
#define SP_GFX_KEEPER_INTERNAL_H

#include "base/memory.h"
#include "gfx/keeper/keeper.h"

enum {
    SP_KEPT_FORMAT_COUNT = SP_FORMAT_RGBA32_INT + 1
};

typedef struct sp_keeper sp_keeper;
typedef struct sp_kept sp_kept;

typedef struct sp_kept_type {
    const char *noun;
    // Makes the real object, or returns NULL. A readback, which cannot be made again, has none.
    void *(*make)(sp_keeper *keeper, sp_kept *kept);
    void (*unmake)(sp_keeper *keeper, void *real);
} sp_kept_type;

// The first member of everything that a keeper gives out.
struct sp_kept {
    const sp_kept_type *type;
    sp_kept *older;
    sp_kept *newer;
    void *real;       // NULL if the present device does not have it.
    sp_kept *storage; // Whose contents it shows: a view's texture, or else itself.
    bool proven;      // Some device has taken it.
    bool written;     // The present device has put something into it that no copy holds.
    bool lost;        // An earlier device had, and nothing has written it since.
    bool warned;      // Of a read since then.
    bool empty;       // It stands in for an unbound register.
    bool has_format;
    sp_format format;
    char name[SP_NAME_SIZE];
};

typedef struct sp_kept_buffer {
    sp_kept kept;
    sp_buffer_desc desc;
    unsigned char *bytes; // NULL while they are all zero.
    sp_buffer_tail tail;
    bool streamed; // On the present device.
} sp_kept_buffer;

typedef struct sp_kept_texture {
    sp_kept kept;
    sp_texture_info info;
    sp_image *texels; // NULL while they are all zero, and in a view.
    int first_mip;    // Of a view.
    int first_layer;
} sp_kept_texture;

struct sp_keeper {
    sp_native_device base;
    sp_backend_table table; // Its own, less what the real back end lacks.
    const sp_backend_table *backend;
    sp_native_device *real; // NULL from when a lost one is destroyed until the next starts.
    sp_device_desc desc;
    sp_window window; // These two are what it points to.
    char *adapter;
    sp_format_support formats[SP_KEPT_FORMAT_COUNT];
    sp_kept *oldest; // A view is newer than its texture.
    sp_kept *newest;
    bool restoring;
    bool warned_of_delay;
    bool tracing;  // On the present device.
    void *mapping; // The real buffer's memory, between map_buffer and unmap_buffer.
    size_t mapped_size;
    sp_native_draw draw;
};

// --- keeper.c ---

// Takes the result of a call to the real back end. Losing the device is no failure.
bool sp_keeper_settle(sp_keeper *keeper, bool succeeded);

// Keeps a copy of `model`, whose first member is an sp_kept, and makes the real object if there is
// a device. Returns the copy, or NULL if the device refuses it.
void *sp_keep(sp_keeper *keeper, const sp_kept_type *type, const void *model, size_t size,
              const char *name);

// Destroys the real object, and frees the kept one.
void sp_keeper_forget(sp_keeper *keeper, sp_kept *kept);

// Makes the real object. NULL if that fails, or there is no device.
void *sp_keeper_make(sp_keeper *keeper, sp_kept *kept);

// The real object behind a kept one. NULL as above.
static inline void *sp_keeper_real(sp_keeper *keeper, void *object)
{
    sp_kept *kept = object;
    return keeper->base.away ? NULL : kept->real ? kept->real : sp_keeper_make(keeper, kept);
}

// The same, for a buffer or texture that the device is about to read, or to write.
void *sp_keeper_source(sp_keeper *keeper, void *object);
void *sp_keeper_target(sp_keeper *keeper, void *object);

// --- recovery.c ---

// Asks the real device about every format.
void sp_keeper_survey_formats(const sp_keeper *keeper,
                              sp_format_support formats[SP_KEPT_FORMAT_COUNT]);

// Destroys what is left of a lost device, and tries once to go on with another.
void sp_keeper_recover(sp_keeper *keeper);

// --- Each of the other files fills in its part of the table ---

void sp_keeper_add_buffers(sp_backend_table *table);
void sp_keeper_add_textures(sp_backend_table *table);
void sp_keeper_add_drawing(sp_backend_table *table);
void sp_keeper_add_results(sp_backend_table *table);

#endif
