// The device: Direct3D 11's model, with explicit passes and immutable pipelines.
//
// A frame is any number of passes, then sp_device_present(). Calls that record a pass return
// false when they are refused, and also log the reason, so they need not be checked one by one.
#ifndef SOUTHPAW_GFX_H
#define SOUTHPAW_GFX_H

#include <southpaw/image.h>
#include <southpaw/pipeline.h>

#ifdef __cplusplus
extern "C" {
#endif

// --- Devices ---

// Owns resources and draws with one back end. Several may live in a process.
typedef struct sp_device sp_device;

// What does the drawing.
typedef enum sp_backend {
    SP_BACKEND_AUTO, // SOUTHPAW_BACKEND if it is set; else a hardware GPU; else the CPU.
    SP_BACKEND_CPU,
    SP_BACKEND_VULKAN,
    SP_BACKEND_D3D11,
} sp_backend;

// A GPU as one back end reaches it, a software driver, or the CPU back end.
typedef struct sp_adapter {
    sp_backend backend;
    char name[256]; // No other of its back end has it.
    bool hardware;
} sp_adapter;

// How a device reaches a window. sp_app fills this in; fill it yourself to use another windowing
// library. Each back end needs only its own fields, and all must outlive the device.
typedef struct sp_window {
    void *user;
    // Direct3D 11: the HWND.
    void *hwnd;
    // Vulkan: returns the instance extensions that the window needs, or NULL on failure.
    const char *const *(*vulkan_extensions)(void *user, int *count);
    // Vulkan: makes a VkSurfaceKHR for a VkInstance. The device destroys it.
    bool (*vulkan_surface)(void *user, void *instance, uint64_t *surface);
    // CPU: shows RGBA8 pixels, whose rows are `pitch` bytes apart.
    bool (*show_pixels)(void *user, const void *pixels, int width, int height, size_t pitch);
} sp_window;

// A device, and its screen: the RGBA8 colour and D24S8 depth targets that a pass uses by default.
typedef struct sp_device_desc {
    sp_backend backend;
    int width;               // Of the screen, in pixels. Default 800.
    int height;              // Default 600.
    int samples;             // Of the screen: 1 (default) or 4.
    const sp_window *window; // NULL for headless.
    bool no_vsync;
    bool debug;  // Turns on the Direct3D debug layer or Vulkan validation, where installed.
    int threads; // For the CPU back end, up to 64. Default: one for each processor.
    sp_logger logger;
    bool survive_loss; // See "A lost device", below. All that is uploaded is also kept in memory.
    // One of sp_adapter_list(): its name or part of that, in any letter case, or its index there as
    // one or two digits. Default: SOUTHPAW_ADAPTER, unless the back end is the CPU; else the best.
    const char *adapter;
} sp_device_desc;

// What a GPU may lack, as bits. The CPU back end has them all. Using one that is lacking is an
// error.
typedef enum sp_features {
    SP_FEATURE_GEOMETRY_SHADERS = 1 << 0, // With adjacency, layers and SV_PrimitiveID.
    SP_FEATURE_TESSELLATION = 1 << 1,
    SP_FEATURE_STREAM_OUTPUT = 1 << 2,
    SP_FEATURE_PIXEL_WRITES = 1 << 3,   // Pixel shaders may use `u` registers.
    SP_FEATURE_SAMPLE_SHADING = 1 << 4, // SV_SampleIndex, and `sample` inputs.
    SP_FEATURE_CUBE_ARRAYS = 1 << 5,
    SP_FEATURE_CLIP_DISTANCES = 1 << 6, // And cull distances.
    SP_FEATURE_TIMESTAMPS = 1 << 7,
} sp_features;

// What a device is and can do.
typedef struct sp_device_info {
    sp_backend backend;
    const char *name; // The adapter, or the CPU back end's instruction set.
    bool hardware;    // False for the CPU back end and for software drivers.
    int threads;      // The CPU back end's; 0 for the others.
    int width;        // The screen's current size.
    int height;
    int samples;
    int max_texture_size;
    int max_anisotropy; // 1 if anisotropic filtering is lacking.
    bool wireframe;
    bool lost;         // Without `survive_loss`, calls then fail, but all can be destroyed.
    unsigned features; // The sp_features that it has.
    int recoveries;    // How often it has come back from being lost.
} sp_device_info;

// What a device can do with a format.
typedef struct sp_format_support {
    bool native; // Stored as it is. A compressed format that is not native is decoded on upload.
    bool filter;
    bool render_target;
    bool blend;
    bool multisample;
    bool typed_buffer;   // A Buffer<T> can read it.
    bool writable;       // An RWTexture can write it; with `typed_buffer`, so can an RWBuffer.
    bool writable_loads; // They can read it too, as they always can R32F, R32_UINT and R32_INT.
} sp_format_support;

// Work submitted in a frame.
typedef struct sp_frame_stats {
    uint64_t passes;
    uint64_t draws;
    uint64_t triangles; // Of direct draws, before any shader adds to them.
    uint64_t bytes_uploaded;
    uint64_t dispatches;
} sp_frame_stats;

// Fills in up to `capacity` adapters, and returns how many it filled in. They come by back end, in
// the order that SP_BACKEND_AUTO tries, and the fastest first. One that is too old is listed, but
// cannot start. This loads the drivers, so call it once and not every frame.
SP_API int sp_adapter_list(sp_adapter *adapters, int capacity);

// Starts a device. A back end or adapter that is named and cannot start is an error.
// SP_BACKEND_AUTO logs why, and tries the next, if one cannot start or cannot compile and run
// shaders.
SP_API sp_device *sp_device_create(const sp_device_desc *desc);

// Destroys a device, and every resource that it still has.
SP_API void sp_device_destroy(sp_device *device);

// Describes a device. The name lives as long as the device.
SP_API sp_device_info sp_device_describe(const sp_device *device);

// Says what a device can do with a format; all false for a format that does not exist.
SP_API sp_format_support sp_device_format_support(const sp_device *device, sp_format format);

// Changes the screen's size, outside a pass. Its contents are lost.
SP_API bool sp_device_resize(sp_device *device, int width, int height);

// Ends the frame, outside a pass, and shows the screen if there is a window. The screen keeps
// its contents.
SP_API bool sp_device_present(sp_device *device);

// The work submitted since the last sp_device_present().
SP_API sp_frame_stats sp_device_stats(const sp_device *device);

// "auto", "cpu", "vulkan" or "d3d11"; NULL for a value that is none of them.
SP_API const char *sp_backend_name(sp_backend backend);

// Finds a back end by that name, in any letter case.
SP_API bool sp_backend_parse(const char *name, sp_backend *backend);

// --- Buffers ---

// A handle to vertices, indices, constants or other data.
typedef struct sp_buffer {
    uint64_t id;
} sp_buffer;

// What a buffer holds. In an index buffer the all-ones index cuts a strip.
typedef enum sp_buffer_kind {
    SP_BUFFER_VERTEX,
    SP_BUFFER_INDEX16,
    SP_BUFFER_INDEX32,
    SP_BUFFER_CONSTANT,
    // Shaders read and write it; see compute.h. It also serves as vertices, as indices (of 16 bits
    // if its stride is 2, else of 32), as indirect arguments and for stream output.
    SP_BUFFER_STORAGE,
} sp_buffer_kind;

// A buffer of at most 1 GiB, or 64 KiB of constants.
typedef struct sp_buffer_desc {
    sp_buffer_kind kind;
    size_t size;
    const void *data; // `size` bytes. NULL is zeros, for a dynamic or a storage buffer.
    bool dynamic;     // Allows sp_buffer_update(), as a storage buffer always does.
    const char *name; // For messages and graphics debuggers.
    // The rest is for a storage buffer, whose size is a multiple of 4 and of its stride. Any can be
    // a ByteAddressBuffer.
    int stride; // Of the elements of a StructuredBuffer, which must match the shader's. Up to 2048.
    bool typed; // It can be a Buffer<T>, whose elements are texels of `format`.
    sp_format format;
} sp_buffer_desc;

// Makes a buffer.
SP_API sp_buffer sp_buffer_create(sp_device *device, const sp_buffer_desc *desc);

// Replaces a dynamic buffer's contents, as map-discard does: earlier draws keep the old data, and
// bytes beyond `size` become unspecified. Constants that have not changed are not uploaded again.
SP_API bool sp_buffer_update(sp_device *device, sp_buffer buffer, const void *data, size_t size);

// Like sp_buffer_update(), but spares a copy: `fill` is called once, before this returns, to write
// all `size` bytes in place. They are aligned to 16, and may be very slow to read. `fill` must not
// use the device. It is not called if `size` is 0, and may not be if this fails. Constants are
// uploaded even if they have not changed.
SP_API bool sp_buffer_fill(sp_device *device, sp_buffer buffer, size_t size,
                           void (*fill)(void *user, void *bytes), void *user);

// Destroys a buffer. Like every resource, it may be destroyed while earlier draws still use it.
SP_API void sp_buffer_destroy(sp_device *device, sp_buffer buffer);

// --- Textures ---

// A handle to an image on the device.
typedef struct sp_texture {
    uint64_t id;
} sp_texture;

// The HLSL type through which shaders see a texture.
typedef enum sp_texture_kind {
    SP_TEXTURE_2D,
    SP_TEXTURE_2D_ARRAY,
    SP_TEXTURE_CUBE,
    SP_TEXTURE_CUBE_ARRAY, // Its layers are faces, six for each cube.
    SP_TEXTURE_1D,         // Its height is 1, or left 0.
    SP_TEXTURE_1D_ARRAY,
    SP_TEXTURE_3D, // Where a call takes a layer, this takes a slice.
} sp_texture_kind;

// A texture. With an image, the format, size, mips and layers are the image's, and so is the
// kind unless you ask for an array or 1D. Without one, the texture starts as zeros.
typedef struct sp_texture_desc {
    const sp_image *image;
    sp_texture_kind kind;
    sp_format format;
    int width;
    int height;
    int mips;           // Default 1.
    int layers;         // Default 1, or 6 for a cube.
    int samples;        // 1 (default) or 4, which shaders see as a Texture2DMS.
    bool render_target; // Implied by a depth format or by 4 samples.
    bool srgb;          // Uses the format's sRGB twin, if it has one.
    bool generate_mips; // Gives an image that has one level a full, box-filtered chain.
    bool premultiplied; // Its colours are already multiplied by alpha, as a render target's are.
    const char *name;
    int depth;     // The slices of a 3D texture, which must give it.
    bool writable; // Shaders can write it, as an RWTexture.
} sp_texture_desc;

// A texture's shape, with the defaults filled in.
typedef struct sp_texture_info {
    sp_texture_kind kind;
    sp_format format;
    int width;
    int height;
    int mips;
    int layers;
    int samples;
    bool render_target;
    bool premultiplied; // Also true if it is a target or writable, or has no alpha.
    int depth;          // 1, unless it is 3D.
    bool writable;
} sp_texture_info;

// Where in a texture an update lands. Zero is the top left of the first level.
typedef struct sp_texture_origin {
    int x;
    int y;
    int mip;
    int layer;
} sp_texture_origin;

// Makes a texture.
SP_API sp_texture sp_texture_create(sp_device *device, const sp_texture_desc *desc);

// Some of a texture's mips and layers, as shaders are to see them.
typedef struct sp_texture_view_desc {
    sp_texture texture;
    // 2D, cube and their arrays can stand for each other, as can 1D and its array. A cube needs a
    // texture that was made as one. A view of a 3D texture is 3D, whatever this says.
    sp_texture_kind kind;
    int first_mip;
    int mips; // Default: the rest.
    int first_layer;
    int layers; // Default: the rest for an array; otherwise 1, or 6 for a cube.
    const char *name;
} sp_texture_view_desc;

// Makes a handle that shares a texture's texels, and keeps them alive. It can be bound to a `t` or
// `u` register, described and destroyed; other calls refuse it.
SP_API sp_texture sp_texture_create_view(sp_device *device, const sp_texture_view_desc *desc);

// Makes a texture from an image file, with mips. Use sp_image_load() and sp_texture_create() for
// other choices.
SP_API sp_texture sp_texture_load(sp_device *device, const char *path);

// Describes a texture; all zero if the handle is stale.
SP_API sp_texture_info sp_texture_describe(const sp_device *device, sp_texture texture);

// Copies an image's top level into a colour texture of its format (or its sRGB twin), at `origin`,
// which may be NULL. Earlier draws keep the old texels. Compressed updates cover whole blocks.
SP_API bool sp_texture_update(sp_device *device, sp_texture texture, const sp_image *image,
                              const sp_texture_origin *origin);

// Waits for drawing, and returns a copy of one level, which you destroy. Depth comes back as R32F.
// Compressed and multisampled textures cannot be read, nor can a target of the open pass.
SP_API sp_image *sp_texture_read(sp_device *device, sp_texture texture, int mip, int layer);

// The same picture with premultiplied alpha, which filters without fringes; sprites draw this. It
// is a copy, made on the first call by reading the texture back, that the texture owns until its
// next update. An opaque or premultiplied texture returns itself, as do compressed ones, arrays and
// cubes.
SP_API sp_texture sp_texture_premultiplied(sp_device *device, sp_texture texture);

// Destroys a texture.
SP_API void sp_texture_destroy(sp_device *device, sp_texture texture);

// The screen's (resolved) colour, to read or sample. The device owns it, and replaces it on resize.
SP_API sp_texture sp_device_screen(sp_device *device);

// --- Samplers ---

// A handle to a way of filtering and addressing textures.
typedef struct sp_sampler {
    uint64_t id;
} sp_sampler;

// How neighbouring texels, or mips, are combined.
typedef enum sp_filter {
    SP_FILTER_LINEAR,
    SP_FILTER_POINT,
} sp_filter;

// What coordinates outside 0 to 1 read.
typedef enum sp_address {
    SP_ADDRESS_WRAP,
    SP_ADDRESS_CLAMP,
    SP_ADDRESS_MIRROR,
    SP_ADDRESS_MIRROR_ONCE,
    SP_ADDRESS_BORDER,
} sp_address;

// The border colours that every back end has.
typedef enum sp_border {
    SP_BORDER_TRANSPARENT,
    SP_BORDER_BLACK,
    SP_BORDER_WHITE,
} sp_border;

// A sampler. Zero is trilinear, and wraps.
typedef struct sp_sampler_desc {
    sp_filter min_filter;
    sp_filter mag_filter;
    sp_filter mip_filter;
    sp_address address_u;
    sp_address address_v;
    sp_border border;
    int anisotropy;     // Up to 16, with linear filters; limited to what the device has. Default 1.
    float lod_bias;     // From -15 to 15.
    int first_mip;      // The most detailed level to use.
    int mip_count;      // How many levels to use. Default: all.
    sp_compare compare; // Set for a SamplerComparisonState.
    const char *name;
    sp_address address_w; // For 3D textures.
} sp_sampler_desc;

// Makes a sampler.
SP_API sp_sampler sp_sampler_create(sp_device *device, const sp_sampler_desc *desc);

// Destroys a sampler.
SP_API void sp_sampler_destroy(sp_device *device, sp_sampler sampler);

// --- Pipelines ---

// A handle to shaders and fixed state. It works with targets of any format and sample count.
typedef struct sp_pipeline {
    uint64_t id;
} sp_pipeline;

// Makes a pipeline, matching the vertex layout and the shaders to each other by semantic.
SP_API sp_pipeline sp_pipeline_create(sp_device *device, const sp_pipeline_desc *desc);

// Destroys a pipeline.
SP_API void sp_pipeline_destroy(sp_device *device, sp_pipeline pipeline);

// --- Passes ---

// A colour target of a pass.
typedef struct sp_color_target {
    sp_texture texture;
    int mip;
    int layer;
    sp_color clear;
    bool keep;          // Starts from the target's contents instead of clearing it.
    sp_texture resolve; // Receives the average of a multisampled target when the pass ends.
} sp_color_target;

// The depth and stencil target of a pass.
typedef struct sp_depth_target {
    sp_texture texture;
    int layer;
    bool keep;             // Starts from the target's contents instead of clearing it.
    bool clear_to_zero;    // Clears depth to 0, for reversed depth, instead of 1.
    uint8_t clear_stencil; // What the stencil is cleared to.
    bool discard;          // No later pass, draw or read needs the result, which is faster.
    bool read_only;        // Implies `keep`. Shaders may read it, and no pipeline may write it.
} sp_depth_target;

// The targets of a pass, all of one size and sample count. If it names no texture and no size,
// it draws to the screen, with the screen's depth.
typedef struct sp_pass_desc {
    sp_color_target colors[SP_MAX_COLOR_TARGETS];
    sp_depth_target depth;
    const char *name;
    // How many layers of each target, from its `layer` on, are cleared and drawn to. A geometry
    // shader chooses with SV_RenderTargetArrayIndex, and one out of range is the first. Default 1.
    int layers;
    int width; // Only for a pass with no targets, which streams output or writes `u` registers.
    int height;
} sp_pass_desc;

// The pass in progress.
typedef struct sp_pass_info {
    int width;
    int height;
    int samples;
    int color_count;
    sp_format color_formats[SP_MAX_COLOR_TARGETS];
    bool has_depth;
    sp_format depth_format;
    int layers;
    bool compute; // It is from sp_compute_begin(), and all else is zero.
} sp_pass_info;

// Which shaders see a binding. Each stage has its own registers.
typedef enum sp_stages {
    SP_STAGE_VERTEX = 1,
    SP_STAGE_PIXEL = 2,
    SP_STAGE_BOTH = 3,
    SP_STAGE_GEOMETRY = 4,
    SP_STAGE_HULL = 8,
    SP_STAGE_DOMAIN = 16,
    SP_STAGE_COMPUTE = 32,
    SP_STAGE_ALL = 63,
} sp_stages;

// What to draw. SV_VertexID and SV_InstanceID leave out `base_vertex`, `first_instance` and an
// unindexed draw's `first`, as in Direct3D.
typedef struct sp_draw_desc {
    int count;          // Vertices or indices. 0 draws nothing.
    int first;          // The first vertex or index.
    sp_buffer indices;  // Zero draws vertices in order.
    int base_vertex;    // Added to each index.
    int first_instance; // Where per-instance data starts.
} sp_draw_desc;

// Begins a pass. It starts with nothing bound, and with the viewport and scissor on the whole
// target. A NULL descriptor clears the screen to transparent black.
SP_API bool sp_pass_begin(sp_device *device, const sp_pass_desc *desc);

// Ends the pass.
SP_API bool sp_pass_end(sp_device *device);

// Describes the pass in progress; all zero if there is none.
SP_API sp_pass_info sp_pass_describe(const sp_device *device);

// Chooses the pipeline for the draws that follow. Bindings stay as they are.
SP_API bool sp_set_pipeline(sp_device *device, sp_pipeline pipeline);

// Binds vertices to a slot of the pipeline's layout, from `offset` bytes (a multiple of 4) in.
SP_API bool sp_set_vertices(sp_device *device, int slot, sp_buffer buffer, size_t offset);

// Binds a constant buffer to a `b` register.
SP_API bool sp_set_constants(sp_device *device, sp_stages stages, int slot, sp_buffer buffer);

// Binds a texture to a `t` register. A register with no texture reads as zeros.
SP_API bool sp_set_texture(sp_device *device, sp_stages stages, int slot, sp_texture texture);

// Binds a sampler to an `s` register. A register with none uses the default sampler.
SP_API bool sp_set_sampler(sp_device *device, sp_stages stages, int slot, sp_sampler sampler);

// Maps clip space to a rectangle of pixels, within -8192 to 16384, and to depths within 0 to 1.
SP_API bool sp_set_viewport(sp_device *device, sp_rect area, float min_depth, float max_depth);

// Confines drawing to a rectangle, which may reach outside the target or be empty.
SP_API bool sp_set_scissor(sp_device *device, sp_irect area);

// Sets the colour of SP_FACTOR_CONSTANT. A pass starts with opaque white.
SP_API bool sp_set_blend_constant(sp_device *device, sp_color color);

// Sets the value that stencil tests compare with and write. A pass starts with 0.
SP_API bool sp_set_stencil_reference(sp_device *device, uint8_t reference);

// Binds a storage buffer to receive stream output, from its start or, with `append`, after what was
// last streamed into it. Each draw goes on from the one before.
SP_API bool sp_set_stream_output(sp_device *device, int slot, sp_buffer buffer, bool append);

// Draws once with the current pipeline and bindings.
SP_API bool sp_draw(sp_device *device, const sp_draw_desc *desc);

// Draws `instances` times; 0 draws nothing.
SP_API bool sp_draw_instanced(sp_device *device, const sp_draw_desc *desc, int instances);

// Draws the vertices that were streamed into the buffer of vertex slot 0, however many they are.
SP_API bool sp_draw_streamed(sp_device *device);

// --- A lost device ---
//
// A driver's update or a laptop's sleep can take the GPU away. With `survive_loss`, calls then go
// on succeeding, but draw nothing, and each sp_device_present() tries to get the GPU back. Handles
// stay valid, and all that was uploaded returns. What the device itself wrote does not: the results
// of passes, shaders, copies, clears and queries. Reading those back fails, and logs nothing.

// Loses the device on purpose, on any back end, to try what the program does then.
SP_API void sp_device_lose(sp_device *device);

// Whether a recovery left it without what the device had written, and nothing has written it since.
// It holds only what was uploaded, or else zeros. A shader that reads it logs a warning.
SP_API bool sp_texture_lost(const sp_device *device, sp_texture texture);
SP_API bool sp_buffer_lost(const sp_device *device, sp_buffer buffer);

#ifdef __cplusplus
}
#endif

#endif
