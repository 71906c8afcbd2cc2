// The table that each back end fills in.
//
// The front end has checked every argument and filled in every default, so back ends validate
// nothing. A function that fails calls sp_fail(), and sets `lost` if the device is gone; after
// that only the destroy functions are called. Resources may be created, updated and destroyed
// inside a pass, and destroyed while earlier draws use them; the pass's own targets excepted.
#ifndef SP_GFX_BACKEND_H
#define SP_GFX_BACKEND_H

#include <southpaw/runtime/shader.h>

// Each back end has its own structs for these, and casts.
typedef struct sp_native_buffer sp_native_buffer;
typedef struct sp_native_texture sp_native_texture;
typedef struct sp_native_sampler sp_native_sampler;
typedef struct sp_native_pipeline sp_native_pipeline;

enum {
    SP_VERTEX_STAGE,
    SP_PIXEL_STAGE,
    SP_STAGE_COUNT
};

// The first member of each back end's device. `create` fills in all of it.
typedef struct sp_native_device {
    char name[256];
    bool hardware;
    bool wireframe;
    bool lost;
    int threads;
    int max_texture_size;
    int max_anisotropy;
} sp_native_device;

typedef struct sp_linked_element {
    sp_vertex_format format;
    int offset;
    int slot;
} sp_linked_element;

// A pipeline with its semantics matched and no DEFAULT values left. Alpha equations use no _COLOR
// factor. Targets that the pixel shader does not write keep all their channels.
typedef struct sp_linked_pipeline {
    const sp_shader *shaders[SP_STAGE_COUNT];           // The pixel shader may be NULL.
    sp_linked_element elements[SP_MAX_VERTEX_ELEMENTS]; // By the vertex shader's input location.
    sp_vertex_slot slots[SP_MAX_VERTEX_BUFFERS];
    uint32_t slot_mask; // The slots that the elements use.
    // For each input of the pixel shader, the location of the vertex shader's output, which has
    // the same type and at least as many components.
    int varying_sources[SP_MAX_VARYINGS];
    sp_topology topology;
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
    int layer;
    bool keep;
    sp_color clear;
    sp_native_texture *resolve; // NULL, or a 2D texture whose top mip has the same size and format.
} sp_native_color_target;

typedef struct sp_native_pass {
    sp_pass_info info;
    sp_native_color_target colors[SP_MAX_COLOR_TARGETS];
    sp_native_texture *depth;
    int depth_layer;
    bool keep_depth;
    bool discard_depth;
    float clear_depth;
    uint8_t clear_stencil;
    const char *name;
} sp_native_pass;

// Entries for the registers that the stage's shader uses are valid; the others may be stale.
typedef struct sp_stage_bindings {
    sp_native_buffer *constants[SP_MAX_CONSTANT_SLOTS];
    sp_native_texture *textures[SP_MAX_TEXTURE_SLOTS];
    sp_native_sampler *samplers[SP_MAX_SAMPLER_SLOTS];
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
    sp_irect scissor; // Not empty, and within the target.
    sp_color blend_constant;
    uint8_t stencil_reference;
    int count;
    int first;
    int base_vertex;
    int instances;
    int first_instance;
} sp_native_draw;

typedef struct sp_backend_table {
    // With `hardware_only`, a software driver is a failure. The logger is copied.
    sp_native_device *(*create)(const sp_device_desc *desc, bool hardware_only);
    void (*destroy)(sp_native_device *device);
    // Every uncompressed format must be native, and is never decoded by the front end.
    sp_format_support (*format_support)(const sp_native_device *device, sp_format format);

    // A constant buffer's size is a multiple of 16. NULL data means zeros.
    sp_native_buffer *(*create_buffer)(sp_native_device *device, const sp_buffer_desc *desc);
    // Gives new contents to write, aligned to 16, or NULL. `size` is positive; for constants it is
    // always the whole buffer. The next call is unmap_buffer, unless that is NULL.
    void *(*map_buffer)(sp_native_device *device, sp_native_buffer *buffer, size_t size);
    void (*unmap_buffer)(sp_native_device *device, sp_native_buffer *buffer);
    void (*destroy_buffer)(sp_native_device *device, sp_native_buffer *buffer);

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
    void (*destroy_texture)(sp_native_device *device, sp_native_texture *texture);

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

    // Ends the frame. With a window, `screen` is the RGBA8 texture to show, and the swap chain
    // follows its size; headless, it is NULL.
    bool (*present)(sp_native_device *device, sp_native_texture *screen);
} sp_backend_table;

extern const sp_backend_table sp_cpu_backend;
extern const sp_backend_table sp_vulkan_backend;
extern const sp_backend_table sp_d3d11_backend;

#endif
