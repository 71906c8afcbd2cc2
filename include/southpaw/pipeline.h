// The description of a pipeline. Zero fields are Direct3D 11's default state.
#ifndef SOUTHPAW_PIPELINE_H
#define SOUTHPAW_PIPELINE_H

#include <southpaw/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_COLOR_TARGETS 8
#define SP_MAX_VERTEX_BUFFERS 8
#define SP_MAX_VERTEX_ELEMENTS 16
#define SP_MAX_CONSTANT_SLOTS 14
#define SP_MAX_TEXTURE_SLOTS 128
#define SP_MAX_SAMPLER_SLOTS 16
#define SP_MAX_WRITABLE_SLOTS 8
#define SP_MAX_PATCH_POINTS 32
#define SP_MAX_STREAM_BUFFERS 4
#define SP_MAX_STREAM_ELEMENTS 16

// One compiled entry point, declared in the header that southpaw_add_shaders() generates.
typedef struct sp_shader sp_shader;

// How a vertex element is stored. UINT and INT formats feed integer inputs; the rest feed floats.
typedef enum sp_vertex_format {
    SP_VERTEX_FLOAT1 = 1,
    SP_VERTEX_FLOAT2,
    SP_VERTEX_FLOAT3,
    SP_VERTEX_FLOAT4,
    SP_VERTEX_HALF2,
    SP_VERTEX_HALF4,
    SP_VERTEX_UNORM8X4,
    SP_VERTEX_SNORM8X4,
    SP_VERTEX_UNORM16X2,
    SP_VERTEX_UNORM16X4,
    SP_VERTEX_SNORM16X2,
    SP_VERTEX_SNORM16X4,
    SP_VERTEX_UINT8X4,
    SP_VERTEX_UINT16X2,
    SP_VERTEX_UINT16X4,
    SP_VERTEX_UINT1,
    SP_VERTEX_UINT2,
    SP_VERTEX_UINT3,
    SP_VERTEX_UINT4,
    SP_VERTEX_INT1,
    SP_VERTEX_INT2,
    SP_VERTEX_INT3,
    SP_VERTEX_INT4,
} sp_vertex_format;

// One input of the vertex shader. Elements that the shader does not read are allowed.
typedef struct sp_vertex_element {
    const char *semantic; // "POSITION", "TEXCOORD1". Case is ignored, and no number means 0.
    sp_vertex_format format;
    int offset; // In bytes, a multiple of 4. If all of a slot's are 0, they are packed in order.
    int slot;   // Which vertex buffer holds it.
} sp_vertex_element;

// How one vertex buffer is stepped through.
typedef struct sp_vertex_slot {
    int stride; // In bytes, a multiple of 4 up to 2048. Default: the end of its last element.
    bool per_instance;
} sp_vertex_slot;

// Where the vertex shader's inputs come from. The elements end at the first with no semantic.
typedef struct sp_vertex_layout {
    sp_vertex_element elements[SP_MAX_VERTEX_ELEMENTS];
    sp_vertex_slot slots[SP_MAX_VERTEX_BUFFERS];
} sp_vertex_layout;

// How vertices are joined. Lines and points are one pixel wide.
typedef enum sp_topology {
    SP_TOPOLOGY_TRIANGLES,
    SP_TOPOLOGY_TRIANGLE_STRIP,
    SP_TOPOLOGY_LINES,
    SP_TOPOLOGY_LINE_STRIP,
    SP_TOPOLOGY_POINTS,
    // These also give a geometry shader each primitive's neighbours, which are not drawn.
    SP_TOPOLOGY_TRIANGLES_ADJACENT,
    SP_TOPOLOGY_TRIANGLE_STRIP_ADJACENT,
    SP_TOPOLOGY_LINES_ADJACENT,
    SP_TOPOLOGY_LINE_STRIP_ADJACENT,
    SP_TOPOLOGY_PATCHES, // Lists of control points. With a hull shader, zero means this too.
} sp_topology;

// Which triangles are dropped.
typedef enum sp_cull {
    SP_CULL_BACK,
    SP_CULL_FRONT,
    SP_CULL_NONE,
} sp_cull;

// How primitives become pixels.
typedef struct sp_raster_state {
    sp_cull cull;
    bool front_counter_clockwise;
    bool wireframe;
    int depth_bias; // In the depth format's smallest steps.
    float slope_depth_bias;
    float depth_bias_clamp; // 0 for no limit.
} sp_raster_state;

// A test of a new value against a stored one.
typedef enum sp_compare {
    SP_COMPARE_DEFAULT, // LESS for depth, ALWAYS for stencil, no comparison for a sampler.
    SP_COMPARE_NEVER,
    SP_COMPARE_LESS,
    SP_COMPARE_EQUAL,
    SP_COMPARE_LESS_EQUAL,
    SP_COMPARE_GREATER,
    SP_COMPARE_NOT_EQUAL,
    SP_COMPARE_GREATER_EQUAL,
    SP_COMPARE_ALWAYS,
} sp_compare;

// The depth test, which a pass with no depth target skips. ALWAYS with read_only turns it off.
typedef struct sp_depth_state {
    sp_compare compare;
    bool read_only;
} sp_depth_state;

// What happens to a stencil value.
typedef enum sp_stencil_op {
    SP_STENCIL_KEEP,
    SP_STENCIL_ZERO,
    SP_STENCIL_REPLACE,
    SP_STENCIL_INCREMENT_CLAMP,
    SP_STENCIL_DECREMENT_CLAMP,
    SP_STENCIL_INVERT,
    SP_STENCIL_INCREMENT_WRAP,
    SP_STENCIL_DECREMENT_WRAP,
} sp_stencil_op;

// The stencil test for triangles that face one way. Lines and points face front.
typedef struct sp_stencil_face {
    sp_compare compare;
    sp_stencil_op fail;
    sp_stencil_op depth_fail;
    sp_stencil_op pass;
} sp_stencil_face;

// The stencil test. Zero leaves the stencil alone.
typedef struct sp_stencil_state {
    sp_stencil_face front;
    sp_stencil_face back;
    uint8_t read_mask;  // Default 0xff.
    uint8_t write_mask; // Default 0xff.
} sp_stencil_state;

// What a colour is multiplied by before blending.
typedef enum sp_blend_factor {
    SP_FACTOR_DEFAULT, // ONE for the source, ZERO for the destination.
    SP_FACTOR_ZERO,
    SP_FACTOR_ONE,
    SP_FACTOR_SRC_COLOR,
    SP_FACTOR_INV_SRC_COLOR,
    SP_FACTOR_SRC_ALPHA,
    SP_FACTOR_INV_SRC_ALPHA,
    SP_FACTOR_DST_COLOR,
    SP_FACTOR_INV_DST_COLOR,
    SP_FACTOR_DST_ALPHA,
    SP_FACTOR_INV_DST_ALPHA,
    SP_FACTOR_SRC_ALPHA_SATURATE,
    SP_FACTOR_CONSTANT,
    SP_FACTOR_INV_CONSTANT,
} sp_blend_factor;

// How the two products are combined. MIN and MAX ignore the factors.
typedef enum sp_blend_op {
    SP_BLEND_OP_ADD,
    SP_BLEND_OP_SUBTRACT,
    SP_BLEND_OP_REVERSE_SUBTRACT,
    SP_BLEND_OP_MIN,
    SP_BLEND_OP_MAX,
} sp_blend_op;

// result = source * src `op` destination * dst.
typedef struct sp_blend_equation {
    sp_blend_factor src;
    sp_blend_factor dst;
    sp_blend_op op;
} sp_blend_equation;

// Colour channels, as bits.
typedef enum sp_channels {
    SP_CHANNEL_R = 1,
    SP_CHANNEL_G = 2,
    SP_CHANNEL_B = 4,
    SP_CHANNEL_A = 8,
    SP_CHANNEL_ALL = 15,
} sp_channels;

// How a pixel shader's output reaches one target. Zero replaces the target's colour.
typedef struct sp_blend_state {
    sp_blend_equation color;
    sp_blend_equation alpha;
    unsigned keep_channels; // The sp_channels that are not written.
} sp_blend_state;

// One output that is streamed into a buffer, directly after the element before it in that buffer.
typedef struct sp_stream_element {
    const char *semantic; // As in an sp_vertex_element. "SV_Position" is in clip space.
    int components;       // How many of its first ones. Default: all that the shader writes.
    int slot;             // Which buffer receives it.
    int stream;           // Of a geometry shader that has several. Each buffer takes one stream.
} sp_stream_element;

// Writes the primitives of the last shader before the rasterizer to buffers, as lists. Once one
// does not fit in every buffer of its stream, no more are written. The elements end at the first
// with no semantic.
typedef struct sp_stream_output {
    sp_stream_element elements[SP_MAX_STREAM_ELEMENTS];
    int strides[SP_MAX_STREAM_BUFFERS]; // As a vertex slot's.
    bool only;                          // Nothing is drawn, so no shader need write SV_Position.
} sp_stream_output;

// Shaders and the fixed state around them. The pipeline keeps its shaders alive, so those from
// sp_shader_create() may be destroyed once it is made.
typedef struct sp_pipeline_desc {
    const sp_shader *vertex_shader;
    const sp_shader *pixel_shader; // NULL draws only depth and stencil.
    sp_vertex_layout layout;
    sp_topology topology;
    sp_raster_state raster;
    sp_depth_state depth;
    sp_stencil_state stencil;
    sp_blend_state blend[SP_MAX_COLOR_TARGETS];
    const char *name;
    const sp_shader *geometry_shader;
    const sp_shader *hull_shader; // Tessellation takes both of these.
    const sp_shader *domain_shader;
    const sp_shader *compute_shader; // A pipeline with this has nothing else but a name.
    int patch_points;                // In each patch. Default: what the hull shader takes.
    bool alpha_to_coverage;          // The alpha of SV_Target0 decides how many samples are drawn.
    sp_stream_output stream_output;
} sp_pipeline_desc;

#ifdef __cplusplus
}
#endif

#endif
