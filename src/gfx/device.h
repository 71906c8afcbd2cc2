// The front end's record of a device and its resources.
#ifndef SP_GFX_DEVICE_H
#define SP_GFX_DEVICE_H

#include "base/error.h"
#include "base/pool.h"
#include "gfx/backend.h"
#include "image/image.h"

enum {
    SP_NAME_SIZE = 64,
    SP_TEXTURE_KINDS = SP_TEXTURE_CUBE + 1
};

typedef struct sp_buffer_record {
    sp_native_buffer *native;
    sp_buffer_kind kind;
    size_t size;
    bool dynamic;
    unsigned char *constants; // What a dynamic constant buffer holds, to skip repeated uploads.
    bool uploaded;            // The back end has the same constants.
    char name[SP_NAME_SIZE];
} sp_buffer_record;

typedef struct sp_texture_record {
    sp_native_texture *native;
    sp_texture_info info;
    sp_format stored_format; // Differs from the info's if blocks were decoded for the back end.
    sp_texture twin; // What sp_texture_premultiplied() last returned, which may be this texture.
    bool part_of_screen;
    bool in_pass;   // A target of the open pass.
    bool destroyed; // Destroyed while in the pass, and waiting for its end.
    char name[SP_NAME_SIZE];
} sp_texture_record;

typedef struct sp_sampler_record {
    sp_native_sampler *native;
    bool comparison;
    char name[SP_NAME_SIZE];
} sp_sampler_record;

typedef struct sp_pipeline_record {
    sp_native_pipeline *native;
    sp_pipeline_desc *desc;                   // A copy, which retains the program's shaders.
    const sp_shader *shaders[SP_STAGE_COUNT]; // Those, or their reloads; also retained.
    // While shaders are watched: the cbuffer slots that some draw has left empty.
    uint32_t unbound_constants[SP_STAGE_COUNT];
    uint32_t slot_mask;
    uint32_t blend_mask; // The targets that it blends.
    sp_topology topology;
    char name[SP_NAME_SIZE];
} sp_pipeline_record;

typedef struct sp_screen {
    sp_texture color;
    sp_texture multisampled; // Zero unless there are several samples.
    sp_texture depth;
    int width;
    int height;
    int samples;
} sp_screen;

typedef struct sp_stage_handles {
    sp_buffer constants[SP_MAX_CONSTANT_SLOTS];
    sp_texture textures[SP_MAX_TEXTURE_SLOTS];
    sp_sampler samplers[SP_MAX_SAMPLER_SLOTS];
} sp_stage_handles;

// Bindings stay handles until a draw, so that it notices those destroyed in the meantime.
typedef struct sp_open_pass {
    bool open;
    sp_pass_info info;
    uint32_t unblendable_mask;
    sp_texture targets[SP_MAX_COLOR_TARGETS * 2 + 1];
    int target_count;
    sp_pipeline pipeline;
    sp_buffer vertices[SP_MAX_VERTEX_BUFFERS];
    sp_stage_handles stages[SP_STAGE_COUNT];
    sp_native_draw draw;
} sp_open_pass;

// The start of live reload's state. Only sp_device_watch_shaders() names its functions, so that
// other programs do not link the compiler.
typedef struct sp_watch_hooks {
    void (*check)(struct sp_watch_hooks *watch);
    const sp_shader *(*latest)(const struct sp_watch_hooks *watch, const sp_shader *shader);
    void (*destroy)(struct sp_watch_hooks *watch);
    bool pipelines_changed; // Since the last check, one was made or destroyed.
    bool pipeline_lags;     // One was made with older shaders than the latest.
} sp_watch_hooks;

struct sp_device {
    const sp_backend_table *table;
    sp_native_device *native;
    sp_backend backend;
    bool has_window;
    sp_logger logger;
    sp_pool buffers;
    sp_pool textures;
    sp_pool samplers;
    sp_pool pipelines;
    sp_screen screen;
    sp_open_pass pass;
    sp_frame_stats stats;
    // What unbound registers read, made when first needed.
    sp_texture zero_textures[SP_TEXTURE_KINDS];
    sp_sampler default_sampler;
    sp_recent_errors logged;
    sp_watch_hooks *watch; // NULL unless shaders are watched.
};

// Fails if the device is NULL or lost.
bool sp_device_usable(const sp_device *device);

// Fails unless the device is usable and has an open pass.
bool sp_pass_usable(const sp_device *device);

// Logs sp_error() as the reason why `call` was refused, and returns false.
bool sp_device_refuse(sp_device *device, const char *call);

// The record behind a handle, or NULL with an error that says what `kind` of handle is at fault.
void *sp_device_find(const sp_pool *pool, uint64_t id, const char *kind);

// Fails unless the device is usable and there is a descriptor.
bool sp_device_can_create(const sp_device *device, const void *desc);

// Puts the kind and name of a resource before sp_error(), and returns false.
bool sp_fail_in(const char *kind, const char *name);

// Fails, naming the field, unless low <= value <= high.
bool sp_check_range(const char *field, long long value, long long low, long long high);

// Copies a debug name, cut at a whole character. NULL becomes "unnamed".
void sp_copy_name(char name[SP_NAME_SIZE], const char *source);

// Checks a sample count, turning 0 into 1.
bool sp_check_samples(int *samples);

// Fails unless the texture has this level.
bool sp_check_level(const sp_texture_info *info, int mip, int layer);

// The field of a descriptor that holds a stage's shader.
const sp_shader **sp_pipeline_shader(sp_pipeline_desc *desc, int stage);

// Makes the record of a kept descriptor, with `shaders` in place of its own. Sets nothing on
// failure.
bool sp_pipeline_build(sp_device *device, sp_pipeline_desc *desc,
                       const sp_shader *const shaders[SP_STAGE_COUNT], sp_pipeline_record *record);

// Releases what that made, which leaves the descriptor, and zeroes the record. Zero does nothing.
void sp_pipeline_unbuild(sp_device *device, sp_pipeline_record *record);

// Makes a screen's targets, or none of them.
bool sp_screen_create(sp_device *device, sp_screen *screen);
void sp_screen_destroy(sp_device *device, const sp_screen *screen);

// As sp_device_find(), but a texture that waits to be destroyed is already stale.
sp_texture_record *sp_texture_find(const sp_device *device, sp_texture texture);

// Destroys a texture now, whoever owns it. A stale handle does nothing.
void sp_texture_release(sp_device *device, sp_texture texture);

// Brings a live texture's twin up to date after an update, or leaves it to be made again.
void sp_twin_update(sp_device *device, sp_texture texture, const sp_image *image,
                    const sp_texture_origin *origin);
void sp_twin_release(sp_device *device, sp_texture texture);

#endif
