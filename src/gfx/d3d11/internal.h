// The Direct3D 11 back end's objects, and the functions that its files share.
#ifndef SP_GFX_D3D11_INTERNAL_H
#define SP_GFX_D3D11_INTERNAL_H

#include "base/error.h"
#include "base/memory.h"
#include "gfx/backend.h"

#define COBJMACROS
#define WIN32_LEAN_AND_MEAN
#include <d3d11_1.h>
#include <d3d11sdklayers.h>
#include <dxgi1_5.h>

#include <stdlib.h>
#include <string.h>

typedef struct sp_d3d11_buffer {
    ID3D11Buffer *buffer;
    DXGI_FORMAT index_format;
} sp_d3d11_buffer;

typedef struct sp_d3d11_texture {
    ID3D11Resource *resource;
    ID3D11ShaderResourceView *shader_view; // NULL with several samples.
    ID3D11View **target_views;             // For each subresource, made when first needed.
    sp_texture_info info;
} sp_d3d11_texture;

// A compiled shader. A vertex shader is compiled once for each pixel shader that it feeds. It is
// kept as long as the device if those were built in, and otherwise while a pipeline uses it.
typedef struct sp_d3d11_shader {
    const sp_shader *source;
    const sp_shader *consumer;
    size_t users;
    ID3DBlob *bytecode;
    ID3D11VertexShader *vertex;
    ID3D11PixelShader *pixel;
} sp_d3d11_shader;

// The part of the context's state that a pipeline decides.
typedef struct sp_d3d11_state {
    ID3D11VertexShader *vertex_shader;
    ID3D11PixelShader *pixel_shader;
    ID3D11InputLayout *layout;
    ID3D11RasterizerState *raster;
    ID3D11DepthStencilState *depth;
    ID3D11BlendState *blend;
    D3D11_PRIMITIVE_TOPOLOGY topology;
} sp_d3d11_state;

typedef struct sp_d3d11_pipeline {
    sp_d3d11_state state;
    const sp_shader *shaders[SP_STAGE_COUNT];
    uint32_t attached_mask; // The stages whose compiled shaders it counts as a user of.
    UINT strides[SP_MAX_VERTEX_BUFFERS];
    uint32_t slot_mask;
} sp_d3d11_pipeline;

typedef struct sp_d3d11_vertex_binding {
    ID3D11Buffer *buffer;
    UINT stride;
    UINT offset;
} sp_d3d11_vertex_binding;

typedef struct sp_d3d11_stage {
    ID3D11Buffer *constants[SP_MAX_CONSTANT_SLOTS];
    ID3D11ShaderResourceView *textures[SP_MAX_TEXTURE_SLOTS];
    ID3D11SamplerState *samplers[SP_MAX_SAMPLER_SLOTS];
} sp_d3d11_stage;

// What the context holds. It keeps those objects alive, so no new one can take their address.
typedef struct sp_d3d11_applied {
    sp_d3d11_state state;
    sp_d3d11_vertex_binding vertices[SP_MAX_VERTEX_BUFFERS];
    ID3D11Buffer *indices;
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

typedef struct sp_d3d11_device {
    sp_native_device base;
    sp_logger logger;
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    ID3D11InfoQueue *messages;             // NULL without the debug layer.
    ID3DUserDefinedAnnotation *annotation; // NULL where the runtime has none.
    sp_d3d11_swap_chain swap_chain;
    sp_d3d11_shader *shaders;
    size_t shader_count;
    size_t shader_capacity;
    sp_native_pass pass;
    bool pass_annotated;
    sp_d3d11_applied applied;
} sp_d3d11_device;

// Releases any COM object. NULL does nothing.
static inline void sp_d3d11_release(void *object)
{
    if (object) {
        IUnknown_Release((IUnknown *)object);
    }
}

static inline UINT sp_d3d11_subresource(const sp_d3d11_texture *texture, int mip, int layer)
{
    return (UINT)(layer * texture->info.mips + mip);
}

// Southpaw lists the comparisons in Direct3D's order.
static inline D3D11_COMPARISON_FUNC sp_d3d11_comparison(sp_compare compare)
{
    return (D3D11_COMPARISON_FUNC)(D3D11_COMPARISON_NEVER + (compare - SP_COMPARE_NEVER));
}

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
sp_format_support sp_d3d11_format_support(const sp_native_device *native, sp_format format);

// --- buffer.c ---

sp_native_buffer *sp_d3d11_create_buffer(sp_native_device *native, const sp_buffer_desc *desc);
void *sp_d3d11_map_buffer(sp_native_device *native, sp_native_buffer *handle, size_t size);
void sp_d3d11_unmap_buffer(sp_native_device *native, sp_native_buffer *handle);
void sp_d3d11_destroy_buffer(sp_native_device *native, sp_native_buffer *handle);

// --- texture.c and texture_transfer.c ---

sp_native_texture *sp_d3d11_create_texture(sp_native_device *native, const sp_texture_info *info,
                                           const void *data, const char *name);
void sp_d3d11_destroy_texture(sp_native_device *native, sp_native_texture *handle);
// The render-target or depth-stencil view of one level, which the texture owns; NULL on failure.
ID3D11View *sp_d3d11_target_view(sp_d3d11_device *device, sp_d3d11_texture *texture, int mip,
                                 int layer);
bool sp_d3d11_update_texture(sp_native_device *native, sp_native_texture *handle,
                             const sp_image *image, const sp_texture_origin *origin);
bool sp_d3d11_read_texture(sp_native_device *native, sp_native_texture *handle, int mip, int layer,
                           sp_image *image);

// --- sampler.c ---

sp_native_sampler *sp_d3d11_create_sampler(sp_native_device *native, const sp_sampler_desc *desc);
void sp_d3d11_destroy_sampler(sp_native_device *native, sp_native_sampler *handle);

// --- shaders.c and pipeline.c ---

// One stage of a pipeline, compiled if it is new, with one more user. Valid until the next call;
// NULL on failure.
const sp_d3d11_shader *sp_d3d11_use_shader(sp_d3d11_device *device,
                                           const sp_linked_pipeline *linked, int stage);
void sp_d3d11_leave_shader(sp_d3d11_device *device, const sp_shader *const *shaders, int stage);
void sp_d3d11_release_shaders(sp_d3d11_device *device);
sp_native_pipeline *sp_d3d11_create_pipeline(sp_native_device *native,
                                             const sp_linked_pipeline *linked, const char *name);
void sp_d3d11_destroy_pipeline(sp_native_device *native, sp_native_pipeline *handle);

// --- pass.c and draw.c ---

bool sp_d3d11_begin_pass(sp_native_device *native, const sp_native_pass *pass);
bool sp_d3d11_end_pass(sp_native_device *native);
void sp_d3d11_clear_depth(sp_d3d11_device *device, ID3D11View *view, sp_format format, float depth,
                          uint8_t stencil);
bool sp_d3d11_draw(sp_native_device *native, const sp_native_draw *draw);
// These take a resource out of every slot of the context that holds it.
void sp_d3d11_unbind_texture(sp_d3d11_device *device, const sp_d3d11_texture *texture);
void sp_d3d11_unbind_buffer(sp_d3d11_device *device, const sp_d3d11_buffer *buffer);

// --- swap_chain.c ---

bool sp_d3d11_create_swap_chain(sp_d3d11_device *device, IDXGIAdapter1 *adapter,
                                const sp_device_desc *desc);
bool sp_d3d11_present(sp_native_device *native, sp_native_texture *screen);

#endif
