// The table that each back end fills in.
//
// The front end has checked every argument and filled in every default, so back ends validate
// nothing. A function that fails calls sp_fail(), and sets `lost` if the device is gone; after
// that only the destroy functions are called. Resources may be created, updated and destroyed
// inside a pass, and destroyed while earlier draws use them; the pass's own targets excepted,
// unless the device is lost.
//
// Every call sees what all the calls before it wrote, even within a pass: back ends find the
// hazards themselves. No draw or dispatch has the same bytes or texels both bound to be written and
// bound in any other way.
#ifndef SP_GFX_BACKEND_H
#define SP_GFX_BACKEND_H

#include "gfx/adapters.h"
#include "shader/stages.h"

#include <southpaw/compute.h>
#include <southpaw/transfer.h>

// Each back end has its own structs for these, and casts.
typedef struct sp_native_buffer sp_native_buffer;
typedef struct sp_native_texture sp_native_texture;
typedef struct sp_native_sampler sp_native_sampler;
typedef struct sp_native_pipeline sp_native_pipeline;
typedef struct sp_native_readback sp_native_readback;
typedef struct sp_native_query sp_native_query;

// Every one of the sp_features. It is not public, as it changes with each new one.
enum {
    SP_FEATURE_ALL = (SP_FEATURE_TIMESTAMPS << 1) - 1
};

// The first member of each back end's device. `create` fills in all of it.
typedef struct sp_native_device {
    char name[256];
    bool hardware;
    bool wireframe;
    bool lost;
    bool replaceable; // A keeper will start another, so a lost surface counts as a lost device.
    bool away;        // Of a keeper, which is never lost: the device behind it is.
    int recoveries;   // Likewise.
    int threads;
    int max_texture_size;
    int max_anisotropy;
    unsigned features;    // The sp_features.
    bool untyped_outputs; // A target of 32-bit channels takes the bits of an output of any type.
} sp_native_device;

// What follows a storage buffer's bytes, at sp_buffer_tail_offset(). Shaders that step the counter
// see the buffer with its tail; all else sees it without.
typedef struct sp_buffer_tail {
    uint32_t count;    // The counter.
    uint32_t size;     // Of the buffer, in bytes.
    uint32_t streamed; // Bytes of stream output so far, for a back end that needs a place for it.
    uint32_t unused;
} sp_buffer_tail;

static inline size_t sp_buffer_tail_offset(size_t size)
{
    return (size + sizeof(sp_buffer_tail) - 1) & ~(sizeof(sp_buffer_tail) - 1);
}

typedef struct sp_linked_element {
    sp_vertex_format format;
    int offset;
    int slot;
} sp_linked_element;

typedef struct sp_linked_stream_element {
    int location; // Of the output; -1 for SV_Position.
    int components;
    int slot;
    int offset; // In bytes.
    int stream;
} sp_linked_stream_element;

typedef struct sp_linked_streams {
    sp_linked_stream_element elements[SP_MAX_STREAM_ELEMENTS];
    int element_count;
    int strides[SP_MAX_STREAM_BUFFERS]; // 0 for a slot that is not used.
    bool only;
} sp_linked_streams;

// A pipeline with its semantics matched and no DEFAULT values left. Alpha equations use no _COLOR
// factor. Targets that the pixel shader does not write keep all their channels. A compute pipeline
// has only its shader.
typedef struct sp_linked_pipeline {
    const sp_shader *shaders[SP_STAGE_COUNT];           // NULL for the stages that it lacks.
    sp_linked_element elements[SP_MAX_VERTEX_ELEMENTS]; // By the vertex shader's input location.
    sp_vertex_slot slots[SP_MAX_VERTEX_BUFFERS];
    uint32_t slot_mask; // The slots that the elements use.
    // For each input of a later stage, the location of the output of sp_stage_before(), which has
    // the same type and at least as many components.
    uint8_t varying_sources[SP_STAGE_COUNT][2 * SP_MAX_VARYINGS];
    sp_topology topology; // PATCHES if, and only if, there is a hull shader.
    int patch_points;
    sp_linked_streams streams;
    bool alpha_to_coverage;
    sp_raster_state raster;
    sp_depth_state depth;
    sp_stencil_state stencil;
    bool stencil_enabled;
    sp_blend_state blend[SP_MAX_COLOR_TARGETS];
    bool blend_enabled[SP_MAX_COLOR_TARGETS];
} sp_linked_pipeline;

typedef struct sp_native_color_target {
    sp_native_texture *texture;
    int mip;
    int layer; // The first of the pass's `layers`.
    bool keep;
    sp_color clear; // An integer format gets whole numbers: see sp_clear_words().
    // NULL, or a 2D texture whose top mip has the same size and format. Only a pass of one layer
    // has one, and its format is no integer.
    sp_native_texture *resolve;
} sp_native_color_target;

// It may have no targets at all.
typedef struct sp_native_pass {
    sp_pass_info info;
    sp_native_color_target colors[SP_MAX_COLOR_TARGETS];
    sp_native_texture *depth;
    int depth_layer;
    bool keep_depth;
    bool discard_depth;
    bool read_only_depth; // Draws may have it bound, and write neither depth nor stencil.
    float clear_depth;
    uint8_t clear_stencil;
    const char *name;
} sp_native_pass;

// A register with nothing bound has a resource that reads as zeros, and whose writes do not matter.
typedef union sp_native_view {
    sp_native_texture *texture; // Of the kind that the shader declares. It writes the first mip.
    sp_native_buffer *buffer;   // A storage buffer.
} sp_native_view;

// Entries for the registers that the stage's shader uses are valid; the others may be stale.
typedef struct sp_stage_bindings {
    sp_native_buffer *constants[SP_MAX_CONSTANT_SLOTS];
    sp_native_sampler *samplers[SP_MAX_SAMPLER_SLOTS];
    sp_native_view views[SP_MAX_VIEWS]; // As sp_shader.views.
} sp_stage_bindings;

// A draw with all of its state. Back ends compare it with what they last applied.
// Counts are positive, and the index range lies within its buffer. Vertex reads may not.
typedef struct sp_native_draw {
    sp_native_pipeline *pipeline;
    sp_native_buffer *vertices[SP_MAX_VERTEX_BUFFERS]; // Valid for the pipeline's slot_mask.
    uint32_t vertex_offsets[SP_MAX_VERTEX_BUFFERS];    // Each is less than its buffer's size.
    sp_native_buffer *indices;                         // NULL if unindexed.
    sp_stage_bindings stages[SP_STAGE_COUNT];
    sp_rect viewport; // Not empty.
    float min_depth;
    float max_depth;
    sp_irect scissor; // Within the target. It is empty only if a draw streams output.
    sp_color blend_constant;
    uint8_t stencil_reference;
    int count;
    int first;
    int base_vertex;
    int instances;
    int first_instance;

    // With either of these, the five numbers above are unused. Arguments may be anything: indices
    // past their buffer read as 0, and vertices as they do in any draw.
    sp_native_buffer
        *arguments; // An sp_draw_arguments or, with indices, sp_draw_indexed_arguments.
    uint32_t argument_offset;
    bool streamed; // Draws from the offset of vertex slot 0 to the end of what was streamed there.

    sp_native_buffer *streams[SP_MAX_STREAM_BUFFERS]; // Valid where the pipeline has a stride.
    uint32_t restarted_streams; // A bit for each slot that is written from its start.
} sp_native_draw;

// It comes outside any pass of the back end's.
typedef struct sp_native_dispatch {
    sp_native_pipeline *pipeline;
    const sp_stage_bindings *bindings;
    uint32_t groups[3];          // From 1 to SP_MAX_DISPATCH_GROUPS.
    sp_native_buffer *arguments; // If set, it has an sp_dispatch_arguments in place of `groups`.
    uint32_t argument_offset;
} sp_native_dispatch;

// A rectangle of one level, in texels. It covers whole blocks, but where it meets the level's edge.
// For depth and multisampled textures it is the whole level.
typedef struct sp_native_copy {
    // Of the same format, but for sRGB, and of the same samples and dimension.
    sp_native_texture *to;
    sp_texture_origin to_origin;
    sp_native_texture *from; // If it is the same texture, the mip or the layer differs.
    sp_texture_origin from_origin;
    int width;
    int height;
} sp_native_copy;

// Bytes of a buffer, or else one level of a texture, as read_texture gives it.
typedef struct sp_native_read {
    sp_native_buffer *buffer;
    size_t offset;
    size_t size; // Of the result, in either case.
    sp_native_texture *texture;
    int mip;
    int layer;
} sp_native_read;

enum {
    SP_NAME_SIZE = 64
};

// Copies a debug name, cut at a whole character. NULL becomes "unnamed".
void sp_copy_name(char name[SP_NAME_SIZE], const char *source);

// What a colour is in a format's own terms: each word is a float, or for an integer format a whole
// number, rounded toward zero and saturated to the channel's range.
void sp_clear_words(sp_format format, sp_color color, uint32_t words[4]);

typedef struct sp_backend_table {
    // Appends its adapters, best first. NULL if it has no choice of them.
    void (*list_adapters)(sp_adapters *list);
    // Takes the first adapter that sp_adapter_suits() and that starts, and its name. The descriptor
    // has a whole name, or none. The logger is copied.
    sp_native_device *(*create)(const sp_device_desc *desc, bool hardware_only);
    void (*destroy)(sp_native_device *device);
    // Every uncompressed format must be native, and is never decoded by the front end.
    sp_format_support (*format_support)(const sp_native_device *device, sp_format format);

    // A constant buffer's size is a multiple of 16. NULL data means zeros. A storage buffer is
    // never dynamic. It gets room for a tail, which the front end then writes.
    sp_native_buffer *(*create_buffer)(sp_native_device *device, const sp_buffer_desc *desc);
    // Gives new contents to write, aligned to 16, or NULL. `size` is positive; for constants it is
    // always the whole buffer. The next call is unmap_buffer, unless that is NULL.
    void *(*map_buffer)(sp_native_device *device, sp_native_buffer *buffer, size_t size);
    void (*unmap_buffer)(sp_native_device *device, sp_native_buffer *buffer);
    // Where a storage buffer's first bytes can be written in place, aligned to 16. May be NULL.
    void *(*map_storage)(sp_native_device *device, sp_native_buffer *buffer);
    void (*destroy_buffer)(sp_native_device *device, sp_native_buffer *buffer);
    // Offsets and sizes are multiples of 4, and sizes are positive. Ranges may lie in a storage
    // buffer's tail. A pass may be open for the first, which takes only storage buffers.
    bool (*write_buffer)(sp_native_device *device, sp_native_buffer *buffer, size_t offset,
                         const void *data, size_t size);
    // These two come outside a pass of the back end's. A copy is between two different buffers, of
    // any kind, that are not dynamic. Clearing sets each word of a storage buffer, but its tail.
    bool (*copy_buffer)(sp_native_device *device, sp_native_buffer *to, size_t to_offset,
                        sp_native_buffer *from, size_t from_offset, size_t size);
    bool (*clear_buffer)(sp_native_device *device, sp_native_buffer *buffer, uint32_t word);

    // `data` is laid out as an sp_image's, or NULL for zeros. The format is native, and a
    // compressed texture's size is a multiple of 4. Depth textures have one mip and no data.
    sp_native_texture *(*create_texture)(sp_native_device *device, const sp_texture_info *info,
                                         const void *data, const char *name);
    // `image` is one level in the texture's format. The texture is no target of the open pass.
    bool (*update_texture)(sp_native_device *device, sp_native_texture *texture,
                           const sp_image *image, const sp_texture_origin *origin);
    // Fills `image`, which has the level's size and format (R32F for depth). A pass may be open,
    // but the texture is none of its targets.
    bool (*read_texture)(sp_native_device *device, sp_native_texture *texture, int mip, int layer,
                         sp_image *image);
    // `info` is the view's own shape. It is destroyed as a texture, before the one that it views.
    sp_native_texture *(*create_view)(sp_native_device *device, sp_native_texture *texture,
                                      const sp_texture_info *info, int first_mip, int first_layer,
                                      const char *name);
    void (*destroy_texture)(sp_native_device *device, sp_native_texture *texture);
    // These three come outside a pass of the back end's. Clearing sets every level of a writable
    // texture, from sp_clear_words(). Mips are made for each layer of a colour render target whose
    // format can be filtered.
    bool (*copy_texture)(sp_native_device *device, const sp_native_copy *copy);
    bool (*clear_texture)(sp_native_device *device, sp_native_texture *texture,
                          const uint32_t words[4]);
    bool (*generate_mips)(sp_native_device *device, sp_native_texture *texture);

    // These make a new stand-in for unbound registers behave as Direct3D's NULL view: its size is
    // 0, so that reads give zero and writes vanish. Either may be NULL, or return false, if it
    // cannot.
    bool (*empty_buffer)(sp_native_device *device, sp_native_buffer *buffer);
    bool (*empty_texture)(sp_native_device *device, sp_native_texture *texture);

    // Starts a copy, outside a pass of the back end's. The source may be destroyed at once.
    sp_native_readback *(*begin_read)(sp_native_device *device, const sp_native_read *read);
    // Sets `done`, and if that is true fills `bytes`. With `wait` it always is. Without, it must be
    // in the end, however little else is asked. It is not called again once done. A pass may be
    // open.
    bool (*finish_read)(sp_native_device *device, sp_native_readback *readback, bool wait,
                        void *bytes, bool *done);
    void (*destroy_readback)(sp_native_device *device, sp_native_readback *readback);

    // An occlusion query begins and ends within one pass, one at a time. A timestamp only ends,
    // anywhere. Either may be used again before its result is asked for.
    sp_native_query *(*create_query)(sp_native_device *device, sp_query_kind kind);
    bool (*begin_query)(sp_native_device *device, sp_native_query *query);
    bool (*end_query)(sp_native_device *device, sp_native_query *query);
    // As finish_read, for a query that has ended.
    bool (*finish_query)(sp_native_device *device, sp_native_query *query, bool wait,
                         uint64_t *result, bool *done);
    void (*destroy_query)(sp_native_device *device, sp_native_query *query);

    // `compare` stays DEFAULT for an ordinary sampler.
    sp_native_sampler *(*create_sampler)(sp_native_device *device, const sp_sampler_desc *desc);
    void (*destroy_sampler)(sp_native_device *device, sp_native_sampler *sampler);

    sp_native_pipeline *(*create_pipeline)(sp_native_device *device,
                                           const sp_linked_pipeline *linked, const char *name);
    // Its shaders may be freed as soon as this returns.
    void (*destroy_pipeline)(sp_native_device *device, sp_native_pipeline *pipeline);

    bool (*begin_pass)(sp_native_device *device, const sp_native_pass *pass);
    bool (*draw)(sp_native_device *device, const sp_native_draw *draw);
    // The pass is over even if this fails.
    bool (*end_pass)(sp_native_device *device);
    bool (*dispatch)(sp_native_device *device, const sp_native_dispatch *dispatch);

    // The pixel trace of trace.h, all NULL on a back end that has none. While one is being taken,
    // the last hears of each draw that is refused or dropped; `pipeline` is a name, or NULL.
    bool (*begin_trace)(sp_native_device *device, int x, int y);
    const char *(*end_trace)(sp_native_device *device);
    void (*trace_skipped)(sp_native_device *device, const char *pipeline, const char *why);

    // Ends the frame. With a window, `screen` is the RGBA8 texture to show, and the swap chain
    // follows its size; headless, it is NULL.
    bool (*present)(sp_native_device *device, sp_native_texture *screen);
} sp_backend_table;

extern const sp_backend_table sp_cpu_backend;
extern const sp_backend_table sp_vulkan_backend;
extern const sp_backend_table sp_d3d11_backend;

#endif
