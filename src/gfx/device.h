// The front end's record of a device and its resources.
#ifndef SP_GFX_DEVICE_H
#define SP_GFX_DEVICE_H

#include "base/error.h"
#include "base/pool.h"
#include "gfx/backend.h"
#include "image/image.h"

enum {
    SP_MAX_STRIDE = 2048,
    SP_CUBE_FACES = 6
};

typedef struct sp_buffer_record {
    sp_native_buffer *native;
    sp_buffer_kind kind;
    size_t size;
    bool dynamic;
    unsigned char *constants; // What a dynamic constant buffer holds, to skip repeated uploads.
    bool uploaded;            // The back end has the same constants.
    // Of a storage buffer.
    int stride;
    bool typed;
    sp_format format;
    sp_format_support support; // Of `format`, if it is typed.
    bool streamed;             // It has stream output, which the next goes on from.
    char name[SP_NAME_SIZE];
} sp_buffer_record;

// Some of a texture's levels. A volume has one layer, since its slices are not bound one by one.
typedef struct sp_levels {
    int first_mip;
    int mips;
    int first_layer;
    int layers;
} sp_levels;

typedef struct sp_texture_record {
    sp_native_texture *native;
    sp_texture_info info;
    sp_format stored_format; // Differs from the info's if blocks were decoded for the back end.
    // What sp_texture_premultiplied() last returned, which may be this texture; or for a volume,
    // its slices as an array.
    sp_texture twin;
    sp_scalar_type type;       // Of its texels, in a shader.
    sp_format_support support; // Of its format.
    sp_texture owner;          // What a view shows; zero for a texture with texels of its own.
    sp_levels levels;          // Of the owner, or all of its own.
    uint64_t changes;          // Updates, and copies into it.
    size_t view_count;
    sp_native_texture *faces; // A cube as an array, made when it is first written.
    bool part_of_screen;
    bool in_pass;    // A target of the open pass.
    sp_levels drawn; // What that pass may write: no mips, if it only reads.
    bool destroyed;  // It waits for the end of the pass, or of its views.
    char name[SP_NAME_SIZE];
} sp_texture_record;

typedef struct sp_sampler_record {
    sp_native_sampler *native;
    bool comparison;
    char name[SP_NAME_SIZE];
} sp_sampler_record;

// A bit for each colour target.
typedef struct sp_integer_targets {
    uint32_t any;
    uint32_t with_sign;
} sp_integer_targets;

static inline uint32_t sp_differing_targets(sp_integer_targets a, sp_integer_targets b)
{
    return (a.any ^ b.any) | (a.with_sign ^ b.with_sign);
}

typedef struct sp_pipeline_record {
    sp_native_pipeline *native;
    sp_pipeline_desc *desc;                   // A copy, which retains the program's shaders.
    const sp_shader *shaders[SP_STAGE_COUNT]; // Those, or their reloads; also retained.
    // While shaders are watched: the cbuffer slots that some draw has left empty.
    uint32_t unbound_constants[SP_STAGE_COUNT];
    uint32_t stage_mask; // The stages that run.
    uint32_t slot_mask;
    uint32_t stream_mask; // The slots that receive stream output.
    uint32_t blend_mask;  // The targets that it blends.
    uint32_t target_mask; // The targets that it writes.
    sp_integer_targets integers;
    bool writes_depth;
    bool writes_stencil;
    bool writes_resources; // It has `u` registers or stream output.
    bool steps_slot_zero;  // It reads vertex slot 0 for each vertex.
    bool warned_of_bits;   // It has met a target of another type.
    sp_topology topology;
    int patch_points;
    uint8_t streamed_components[SP_MAX_STREAM_ELEMENTS];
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

// What a `t` or `u` register holds.
typedef struct sp_view_handle {
    uint64_t id;
    bool is_buffer;
} sp_view_handle;

typedef struct sp_stage_handles {
    sp_buffer constants[SP_MAX_CONSTANT_SLOTS];
    sp_sampler samplers[SP_MAX_SAMPLER_SLOTS];
    sp_view_handle views[SP_MAX_TEXTURE_SLOTS];
} sp_stage_handles;

// Bindings stay handles until a draw, so that it notices those destroyed in the meantime.
typedef struct sp_open_pass {
    bool open;
    sp_pass_info info;
    uint32_t unblendable_mask;
    sp_integer_targets integers;
    bool read_only_depth;
    sp_texture targets[SP_MAX_COLOR_TARGETS * 2 + 1];
    int target_count;
    sp_pipeline pipeline;
    sp_buffer vertices[SP_MAX_VERTEX_BUFFERS];
    sp_buffer streams[SP_MAX_STREAM_BUFFERS];
    sp_view_handle writables[SP_MAX_WRITABLE_SLOTS];
    sp_query query;          // The occlusion query that has begun.
    char name[SP_NAME_SIZE]; // Of a pass of dispatches, or empty.
    // What sp_device.stages has been given, which is all that the pass's end must clear.
    uint32_t bound_stages;
    int bound_views;
} sp_open_pass;

// What a register with nothing bound is given.
typedef struct sp_stand_in {
    sp_shader_view shape;
    sp_view_handle handle;
    bool empty; // The back end has given it a size of 0.
} sp_stand_in;

// A result that the device is still working on.
typedef enum sp_progress {
    SP_PROGRESS_NONE,
    SP_PROGRESS_PENDING,
    SP_PROGRESS_DONE,
    SP_PROGRESS_FAILED,
    SP_PROGRESS_LOST, // With a device that survives that.
} sp_progress;

typedef struct sp_readback_record {
    sp_native_readback *native; // NULL once it has arrived or failed.
    sp_progress progress;
    sp_image *image; // Of a texture.
    void *bytes;     // The image's, or else its own.
} sp_readback_record;

typedef struct sp_query_record {
    sp_native_query *native;
    sp_query_kind kind;
    sp_progress progress;
    uint64_t result;
} sp_query_record;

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
    bool kept;    // The table and the native device are a keeper's: see keeper/keeper.h.
    bool tracing; // Between the beginning and the end of a pixel trace.
    sp_logger logger;
    sp_pool buffers;
    sp_pool textures;
    sp_pool samplers;
    sp_pool pipelines;
    sp_pool readbacks;
    sp_pool queries;
    sp_screen screen;
    sp_open_pass pass;
    sp_stage_handles stages[SP_STAGE_COUNT];
    sp_native_draw draw;
    sp_frame_stats stats;
    // What unbound registers read, made when first needed.
    sp_stand_in *stand_ins;
    size_t stand_in_count;
    size_t stand_in_capacity;
    sp_sampler default_sampler;
    unsigned char *staging; // For filling storage buffers that cannot be mapped.
    size_t staging_size;
    sp_recent_errors logged;
    sp_watch_hooks *watch; // NULL unless shaders are watched.
};

// Fails if the device is NULL or lost.
bool sp_device_usable(const sp_device *device);

// Fails unless the device is usable and has an open pass.
bool sp_pass_usable(const sp_device *device);

// The same, for a pass that draws.
bool sp_drawing_pass_usable(const sp_device *device);

// Fails unless the device is usable, and outside any pass that draws.
bool sp_can_transfer(const sp_device *device);

// Fails, naming one, unless the device has all of these sp_features.
bool sp_check_features(const sp_device *device, unsigned features);

// Fails because a result went with a device that survives being lost. No call is at fault for that.
bool sp_fail_by_loss(void);

// Whether that is the cause in sp_error().
bool sp_failed_by_loss(void);

// Logs sp_error() as the reason why `call` was refused, unless it is that one. Returns false.
bool sp_device_refuse(sp_device *device, const char *call);

// The record behind a handle, or NULL with an error that says what `kind` of handle is at fault.
void *sp_device_find(const sp_pool *pool, uint64_t id, const char *kind);

// Fails unless the device is usable and there is a descriptor.
bool sp_device_can_create(const sp_device *device, const void *desc);

// Puts the kind and name of a resource before sp_error(), and returns false.
bool sp_fail_in(const char *kind, const char *name);

// Fails, naming the field, unless low <= value <= high.
bool sp_check_range(const char *field, long long value, long long low, long long high);

// Checks a sample count, turning 0 into 1.
bool sp_check_samples(int *samples);

// What shaders read a format as.
sp_scalar_type sp_texel_type(sp_format format);

// "float", "int", "uint" or "bool".
const char *sp_scalar_type_name(sp_scalar_type type);

// The record of a storage buffer, or NULL with an error.
sp_buffer_record *sp_storage_find(const sp_device *device, sp_buffer buffer);

// Fails unless these bytes are whole words of the buffer.
bool sp_check_words(const sp_buffer_record *record, size_t offset, size_t size);

// Describe a read of a buffer or a texture, or fail if it cannot be made. `shape` gets no data.
bool sp_plan_buffer_read(const sp_device *device, sp_buffer buffer, size_t offset, size_t size,
                         sp_native_read *read);
bool sp_plan_texture_read(const sp_device *device, sp_texture texture, int mip, int layer,
                          sp_native_read *read, sp_image *shape);

// Ends the pass's occlusion query, if it has one.
bool sp_end_open_query(sp_device *device);

// The layers of a texture, or the slices of one of a volume's mips.
int sp_layers_at(const sp_texture_info *info, int mip);

// Fails unless the texture has this level.
bool sp_check_level(const sp_texture_info *info, int mip, int layer);

// Fails unless a rectangle lies within a level of the texture, and covers whole blocks of it.
bool sp_check_area(const sp_texture_info *info, const sp_texture_origin *origin, int width,
                   int height);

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

// The same, for the calls that refuse a view.
sp_texture_record *sp_texture_find_whole(const sp_device *device, sp_texture texture);

// "Texture2D", and so on.
const char *sp_texture_kind_name(sp_texture_kind kind);

static inline bool sp_is_cube(sp_texture_kind kind)
{
    return kind == SP_TEXTURE_CUBE || kind == SP_TEXTURE_CUBE_ARRAY;
}

// 1, 2 or 3. The faces of a cube have 2.
int sp_texture_dimensions(sp_texture_kind kind);

// Fails unless the layers and the size suit the kind.
bool sp_check_layers(const sp_device *device, const sp_texture_info *info);

// Destroys a texture, whoever owns it, as soon as no pass or view needs it. A stale handle does
// nothing.
void sp_texture_release(sp_device *device, sp_texture texture);

// Brings a live texture's twin up to date after an update, or leaves it to be made again.
void sp_twin_update(sp_device *device, sp_texture texture, const sp_image *image,
                    const sp_texture_origin *origin);
void sp_twin_release(sp_device *device, sp_texture texture);

// The twin of a live volume, made if need be, which may move the records. Zero on failure.
sp_texture sp_volume_as_array(sp_device *device, sp_texture volume);

#endif
