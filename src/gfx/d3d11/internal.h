// The Direct3D 11 back end's objects, and the functions that its files share.
#ifndef SP_GFX_D3D11_INTERNAL_H
#define SP_GFX_D3D11_INTERNAL_H

#include "base/error.h"
#include "base/memory.h"
#include "gfx/backend.h"
#include "image/image.h"

#define COBJMACROS
#define WIN32_LEAN_AND_MEAN
#include <d3d11_1.h>
#include <d3d11sdklayers.h>
#include <d3dcompiler.h>
#include <dxgi1_5.h>

#include <stdlib.h>
#include <string.h>

// The ways in which shaders see a storage buffer.
typedef enum sp_d3d11_buffer_view {
    SP_D3D11_WORDS,
    SP_D3D11_TEXELS,
    SP_D3D11_WORDS_AND_TAIL,
    SP_D3D11_BUFFER_VIEWS,
} sp_d3d11_buffer_view;

// Which of a storage buffer's two copies hold its bytes as they are now.
typedef enum sp_d3d11_currency {
    SP_D3D11_BUFFER_CURRENT,
    SP_D3D11_TWIN_CURRENT,
    SP_D3D11_BOTH_CURRENT,
} sp_d3d11_currency;

typedef struct sp_d3d11_buffer {
    ID3D11Buffer *buffer;
    DXGI_FORMAT index_format;
    // The rest is for a storage buffer. Its views and its twin are made when first needed.
    UINT size; // Without the tail. It is 0 for the other kinds.
    sp_format format;
    bool empty;                                  // It stands for a NULL view.
    ID3D11View *views[2][SP_D3D11_BUFFER_VIEWS]; // For `t` registers, and for `u` registers.
    ID3D11Buffer *twin;                          // See twin.c.
    sp_d3d11_currency currency;
} sp_d3d11_buffer;

// Layers of one mip, as a pass draws to them.
typedef struct sp_d3d11_target {
    int mip;
    int layer;
    int layers;
    bool read_only;
} sp_d3d11_target;

typedef struct sp_d3d11_target_view {
    ID3D11View *view;
    int layers;
} sp_d3d11_target_view;

typedef struct sp_d3d11_texture {
    ID3D11Resource *resource;
    ID3D11ShaderResourceView *shader_view;
    ID3D11UnorderedAccessView *writable_view;
    sp_d3d11_target_view *target_views; // By mip and first layer, made when first needed.
    sp_texture_info info;
    uint64_t changes; // How often it has been written. A copy has the count that it last matched.
    // The rest is for a view.
    struct sp_d3d11_texture *owner;
    int first_mip;
    int first_layer;
    bool is_copy; // Its resource is not its owner's: see texture_views.c.
} sp_d3d11_texture;

// A shader as it was compiled behind some macros. It is kept as long as the device if its source
// was built in, and otherwise while a pipeline uses it.
typedef struct sp_d3d11_shader {
    const sp_shader *source;
    char *macros;
    size_t users;
    ID3DBlob *bytecode;
    ID3D11DeviceChild *object;
    struct sp_d3d11_shader *next;
} sp_d3d11_shader;

// The part of the context's state that a pipeline decides.
typedef struct sp_d3d11_state {
    ID3D11DeviceChild *shaders[SP_STAGE_COUNT];
    ID3D11InputLayout *layout;
    ID3D11RasterizerState *raster;
    ID3D11DepthStencilState *depth;
    ID3D11BlendState *blend;
    D3D11_PRIMITIVE_TOPOLOGY topology;
} sp_d3d11_state;

// A pixel or compute shader, compiled to read UNORM texels from some of its `u` registers.
typedef struct sp_d3d11_variant {
    uint32_t unorm_mask;
    sp_d3d11_shader *shader;
} sp_d3d11_variant;

typedef struct sp_d3d11_pipeline {
    sp_d3d11_state state;
    ID3D11RasterizerState *multisampled_raster; // In place of the state's, for such targets.
    sp_d3d11_shader *shaders[SP_STAGE_COUNT];
    ID3D11GeometryShader *streamer;
    UINT strides[SP_MAX_VERTEX_BUFFERS];
    uint32_t slot_mask;
    uint32_t stream_mask;
    sp_d3d11_variant *variants;
    size_t variant_count;
    size_t variant_capacity;
} sp_d3d11_pipeline;

// What a call has in its `u` registers. The context holds them only during that call.
typedef struct sp_d3d11_writables {
    ID3D11UnorderedAccessView *views[SP_MAX_WRITABLE_SLOTS];
    sp_d3d11_texture *textures[SP_MAX_WRITABLE_SLOTS];
    UINT count;                // One more than the last slot.
    ID3D11DeviceChild *shader; // The variant that suits them.
} sp_d3d11_writables;

typedef struct sp_d3d11_vertex_binding {
    ID3D11Buffer *buffer;
    UINT stride;
    UINT offset;
} sp_d3d11_vertex_binding;

typedef struct sp_d3d11_stage {
    ID3D11Buffer *constants[SP_MAX_CONSTANT_SLOTS];
    ID3D11ShaderResourceView *views[SP_MAX_TEXTURE_SLOTS];
    const void *viewed[SP_MAX_TEXTURE_SLOTS]; // The resource of each.
    UINT view_count;                          // No slot from here on has ever been set.
    ID3D11SamplerState *samplers[SP_MAX_SAMPLER_SLOTS];
} sp_d3d11_stage;

// What the context holds. It keeps those objects alive, so no new one can take their address.
typedef struct sp_d3d11_applied {
    sp_d3d11_state state;
    sp_d3d11_vertex_binding vertices[SP_MAX_VERTEX_BUFFERS];
    ID3D11Buffer *indices;
    ID3D11Buffer *streams[SP_MAX_STREAM_BUFFERS];
    sp_d3d11_stage stages[SP_STAGE_COUNT];
    D3D11_VIEWPORT viewport;
    D3D11_RECT scissor;
    float blend_constant[4];
    UINT stencil_reference;
} sp_d3d11_applied;

typedef struct sp_d3d11_swap_chain {
    IDXGISwapChain1 *chain; // NULL if headless.
    UINT flags;
    UINT sync_interval;
    int width;
    int height;
} sp_d3d11_swap_chain;

// Checks the arguments of an indirect dispatch. It is made for the first one.
typedef struct sp_d3d11_dispatch_guard {
    ID3D11DeviceChild *shader;
    sp_d3d11_buffer *arguments;
} sp_d3d11_dispatch_guard;

typedef struct sp_d3d11_device {
    sp_native_device base;
    sp_logger logger;
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    ID3D11InfoQueue *messages;             // NULL without the debug layer.
    ID3DUserDefinedAnnotation *annotation; // NULL where the runtime has none.
    sp_d3d11_swap_chain swap_chain;
    pD3DCompile compile;
    sp_d3d11_shader *shaders;
    sp_d3d11_dispatch_guard guard;
    sp_native_pass pass;
    bool pass_annotated;
    bool depth_shift_known;
    int depth_shift; // Of the depth within a texel of D24S8 that is read back.
    sp_d3d11_applied applied;
} sp_d3d11_device;

// Releases any COM object. NULL does nothing.
static inline void sp_d3d11_release(void *object)
{
    if (object) {
        IUnknown_Release((IUnknown *)object);
    }
}

// Records a wanted value, and says whether it differs from the one that was there.
#define SP_D3D11_CHANGES(applied, wanted) ((applied) != (wanted) && ((applied) = (wanted), true))

static inline bool sp_d3d11_changes_bytes(void *applied, const void *wanted, size_t size)
{
    bool different = memcmp(applied, wanted, size) != 0;
    memcpy(applied, wanted, size);
    return different;
}

// The layers that a texture has at a mip, or a volume's slices.
static inline int sp_d3d11_layers_at(const sp_texture_info *info, int mip)
{
    return info->kind == SP_TEXTURE_3D ? sp_mip_size(info->depth, mip) : info->layers;
}

// A volume's mip is one subresource, whatever the slice.
static inline UINT sp_d3d11_subresource(const sp_d3d11_texture *texture, int mip, int layer)
{
    return (UINT)(texture->info.kind == SP_TEXTURE_3D ? mip : layer * texture->info.mips + mip);
}

static inline bool sp_d3d11_is_texture(const sp_shader_view *view)
{
    return view->kind == SP_VIEW_TEXTURE || view->kind == SP_VIEW_MULTISAMPLED;
}

// Southpaw lists the comparisons in Direct3D's order.
static inline D3D11_COMPARISON_FUNC sp_d3d11_comparison(sp_compare compare)
{
    return (D3D11_COMPARISON_FUNC)(D3D11_COMPARISON_NEVER + (compare - SP_COMPARE_NEVER));
}

// --- adapter.c ---

void sp_d3d11_list_adapters(sp_adapters *list);
// Makes the device and its context on the best adapter that suits, which the caller releases.
IDXGIAdapter1 *sp_d3d11_choose_adapter(sp_d3d11_device *device, const sp_device_desc *desc,
                                       bool hardware_only);

// --- debug.c ---

// Fails unless `result` is a success, and notes a lost device. `action` follows "cannot".
bool sp_d3d11_check(sp_d3d11_device *device, HRESULT result, const char *action);
// Fails if the device has been removed, which most calls on the context cannot report.
bool sp_d3d11_check_alive(sp_d3d11_device *device);
void sp_d3d11_start_debugging(sp_d3d11_device *device);
void sp_d3d11_log_messages(sp_d3d11_device *device);
// Names any ID3D11DeviceChild. A NULL object or name does nothing.
void sp_d3d11_set_name(void *object, const char *name);
// Opens a named region for graphics debuggers, and says whether one was opened.
bool sp_d3d11_begin_event(sp_d3d11_device *device, const char *name);

// --- formats.c ---

// A depth texture is stored typeless, so that it can be both drawn to and sampled.
typedef struct sp_d3d11_format {
    DXGI_FORMAT typed;
    DXGI_FORMAT stored;
    DXGI_FORMAT sampled;
} sp_d3d11_format;

sp_d3d11_format sp_d3d11_texture_format(sp_format format);
DXGI_FORMAT sp_d3d11_vertex_format(sp_vertex_format format);
UINT sp_d3d11_row_pitch(sp_format format, int width);
// Of the formats that can be writable.
bool sp_d3d11_is_unorm(sp_format format);
// Whether a format has all of these D3D11_FORMAT_SUPPORT bits.
bool sp_d3d11_supports(const sp_d3d11_device *device, DXGI_FORMAT format, UINT needed);
sp_format_support sp_d3d11_format_support(const sp_native_device *native, sp_format format);

// --- buffer.c ---

sp_native_buffer *sp_d3d11_create_buffer(sp_native_device *native, const sp_buffer_desc *desc);
void *sp_d3d11_map_buffer(sp_native_device *native, sp_native_buffer *handle, size_t size);
void sp_d3d11_unmap_buffer(sp_native_device *native, sp_native_buffer *handle);
void sp_d3d11_destroy_buffer(sp_native_device *native, sp_native_buffer *handle);
bool sp_d3d11_write_buffer(sp_native_device *native, sp_native_buffer *handle, size_t offset,
                           const void *data, size_t size);
bool sp_d3d11_copy_buffer(sp_native_device *native, sp_native_buffer *to, size_t to_offset,
                          sp_native_buffer *from, size_t from_offset, size_t size);
bool sp_d3d11_clear_buffer(sp_native_device *native, sp_native_buffer *handle, uint32_t word);
bool sp_d3d11_empty_buffer(sp_native_device *native, sp_native_buffer *handle);
void sp_d3d11_copy_bytes(sp_d3d11_device *device, ID3D11Buffer *to, size_t to_offset,
                         ID3D11Buffer *from, size_t from_offset, size_t size);
// Readies a storage buffer for a register, and gives a view that the buffer owns.
bool sp_d3d11_view_buffer(sp_d3d11_device *device, sp_d3d11_buffer *buffer,
                          const sp_shader_view *declared, ID3D11View **view);

// --- twin.c ---

// The buffer itself, brought up to date. `to_write` leaves its twin out of date.
ID3D11Buffer *sp_d3d11_current_buffer(sp_d3d11_device *device, sp_d3d11_buffer *buffer,
                                      bool to_write);
// Likewise its twin; NULL on failure.
ID3D11Buffer *sp_d3d11_current_twin(sp_d3d11_device *device, sp_d3d11_buffer *buffer,
                                    bool to_write);

// --- texture.c, texture_views.c and texture_transfer.c ---

// Whether GenerateMips() works on such a texture.
bool sp_d3d11_makes_mips(const sp_d3d11_device *device, const sp_texture_info *info);
// NULL on failure. `levels` may be NULL.
ID3D11Resource *sp_d3d11_create_resource(sp_d3d11_device *device, const sp_texture_info *info,
                                         D3D11_USAGE usage, const D3D11_SUBRESOURCE_DATA *levels);
sp_native_texture *sp_d3d11_create_texture(sp_native_device *native, const sp_texture_info *info,
                                           const void *data, const char *name);
void sp_d3d11_destroy_texture(sp_native_device *native, sp_native_texture *handle);
bool sp_d3d11_empty_texture(sp_native_device *native, sp_native_texture *handle);

// Makes `shader_view`, and `writable_view` if the texture is writable.
bool sp_d3d11_create_shader_views(sp_d3d11_device *device, sp_d3d11_texture *texture);
// A new view of one mip, which the caller releases; NULL on failure.
ID3D11UnorderedAccessView *sp_d3d11_create_writable_view(sp_d3d11_device *device,
                                                         const sp_d3d11_texture *texture, int mip);
sp_native_texture *sp_d3d11_create_view(sp_native_device *native, sp_native_texture *handle,
                                        const sp_texture_info *info, int first_mip, int first_layer,
                                        const char *name);
// Comes before a shader uses a view that is a copy.
void sp_d3d11_refresh_copy(sp_d3d11_device *device, sp_d3d11_texture *view);
// Comes after a shader has had any texture or view in a `u` register.
void sp_d3d11_note_written(sp_d3d11_device *device, sp_d3d11_texture *texture);

bool sp_d3d11_update_texture(sp_native_device *native, sp_native_texture *handle,
                             const sp_image *image, const sp_texture_origin *origin);
bool sp_d3d11_copy_texture(sp_native_device *native, const sp_native_copy *copy);
bool sp_d3d11_clear_texture(sp_native_device *native, sp_native_texture *handle,
                            const uint32_t words[4]);
bool sp_d3d11_generate_mips(sp_native_device *native, sp_native_texture *handle);

// --- targets.c ---

// A render-target or depth-stencil view, which the texture owns; NULL on failure.
ID3D11View *sp_d3d11_view_target(sp_d3d11_device *device, sp_d3d11_texture *texture,
                                 sp_d3d11_target target);
void sp_d3d11_release_targets(sp_d3d11_texture *texture);
void sp_d3d11_clear_color(sp_d3d11_device *device, ID3D11View *view, sp_format format,
                          sp_color color);
void sp_d3d11_clear_depth(sp_d3d11_device *device, ID3D11View *view, sp_format format, float depth,
                          uint8_t stencil);

// --- readback.c and query.c ---

sp_native_readback *sp_d3d11_begin_read(sp_native_device *native, const sp_native_read *read);
bool sp_d3d11_finish_read(sp_native_device *native, sp_native_readback *handle, bool wait,
                          void *bytes, bool *done);
void sp_d3d11_destroy_readback(sp_native_device *native, sp_native_readback *handle);
bool sp_d3d11_read_texture(sp_native_device *native, sp_native_texture *handle, int mip, int layer,
                           sp_image *image);

sp_native_query *sp_d3d11_create_query(sp_native_device *native, sp_query_kind kind);
bool sp_d3d11_begin_query(sp_native_device *native, sp_native_query *handle);
bool sp_d3d11_end_query(sp_native_device *native, sp_native_query *handle);
bool sp_d3d11_finish_query(sp_native_device *native, sp_native_query *handle, bool wait,
                           uint64_t *result, bool *done);
void sp_d3d11_destroy_query(sp_native_device *native, sp_native_query *handle);

// --- sampler.c ---

sp_native_sampler *sp_d3d11_create_sampler(sp_native_device *native, const sp_sampler_desc *desc);
void sp_d3d11_destroy_sampler(sp_native_device *native, sp_native_sampler *handle);

// --- shaders.c and pipeline.c ---

bool sp_d3d11_load_compiler(sp_d3d11_device *device);
// Compiles HLSL, and gives the shader object and, unless `bytecode` is NULL, its code.
bool sp_d3d11_compile(sp_d3d11_device *device, const char *hlsl, int stage, const char *name,
                      ID3D11DeviceChild **object, ID3DBlob **bytecode);
// A shader behind these macros, compiled if it is new, with one more user; NULL on failure. It
// takes over `macros`, which is NULL after a failure of the caller's.
sp_d3d11_shader *sp_d3d11_use_shader(sp_d3d11_device *device, const sp_shader *source,
                                     char *macros);
// NULL does nothing.
void sp_d3d11_leave_shader(sp_d3d11_device *device, sp_d3d11_shader *shader);
void sp_d3d11_release_shaders(sp_d3d11_device *device);
sp_native_pipeline *sp_d3d11_create_pipeline(sp_native_device *native,
                                             const sp_linked_pipeline *linked, const char *name);
void sp_d3d11_destroy_pipeline(sp_native_device *native, sp_native_pipeline *handle);

// --- stream_output.c ---

// Gives a pipeline that streams the geometry shader object that does so.
bool sp_d3d11_create_streamer(sp_d3d11_device *device, const sp_linked_pipeline *linked,
                              sp_d3d11_pipeline *pipeline);
// Binds the draw's buffers in the slots of `stream_mask`, and no others. With 0, `draw` is unused.
bool sp_d3d11_apply_streams(sp_d3d11_device *device, uint32_t stream_mask,
                            const sp_native_draw *draw);

// --- bindings.c. These give the context only what differs from what it holds. ---

void sp_d3d11_set_shader(sp_d3d11_device *device, int stage, ID3D11DeviceChild *shader);
void sp_d3d11_set_vertices(sp_d3d11_device *device, UINT slot, sp_d3d11_vertex_binding binding);
void sp_d3d11_set_indices(sp_d3d11_device *device, ID3D11Buffer *buffer, DXGI_FORMAT format);
// Sets the `b`, `t` and `s` registers that a shader uses.
bool sp_d3d11_apply_stage(sp_d3d11_device *device, const sp_shader *shader,
                          const sp_stage_bindings *bindings);
// These take a resource out of every slot that reads it. Direct3D does the same, unknown to
// `applied`, to whatever is bound to be written.
void sp_d3d11_unbind_texture(sp_d3d11_device *device, const sp_d3d11_texture *texture);
void sp_d3d11_unbind_buffer(sp_d3d11_device *device, const ID3D11Buffer *buffer);

// --- writables.c ---

// Finds what the shader of a pixel or compute stage writes, and unbinds it wherever it is read.
bool sp_d3d11_find_writables(sp_d3d11_device *device, sp_d3d11_pipeline *pipeline, int stage,
                             const sp_stage_bindings *bindings, sp_d3d11_writables *writables);
void sp_d3d11_begin_writing(sp_d3d11_device *device, int stage,
                            const sp_d3d11_writables *writables);
void sp_d3d11_end_writing(sp_d3d11_device *device, int stage, const sp_d3d11_writables *writables);

// --- pass.c, draw.c and dispatch.c ---

bool sp_d3d11_begin_pass(sp_native_device *native, const sp_native_pass *pass);
bool sp_d3d11_end_pass(sp_native_device *native);
bool sp_d3d11_draw(sp_native_device *native, const sp_native_draw *draw);
bool sp_d3d11_dispatch(sp_native_device *native, const sp_native_dispatch *dispatch);
void sp_d3d11_release_guard(sp_d3d11_device *device);

// --- swap_chain.c ---

bool sp_d3d11_create_swap_chain(sp_d3d11_device *device, IDXGIAdapter1 *adapter,
                                const sp_device_desc *desc);
bool sp_d3d11_present(sp_native_device *native, sp_native_texture *screen);

#endif
