// What southpaw-shaderc writes for each entry point.
//
// The headers in this folder serve generated code. They are not part of the stable API: shaders
// are compiled again with the release that they are linked to.
#ifndef SOUTHPAW_RUNTIME_SHADER_H
#define SOUTHPAW_RUNTIME_SHADER_H

#include <southpaw/shader.h>

#define SP_SHADER_ABI 0x53500004u

// Locations, of up to four components each, that pass from one stage to the next. A patch has as
// many again for its constants.
#define SP_MAX_VARYINGS 16
#define SP_MAX_CLIP_DISTANCES 8 // With the cull distances.
#define SP_MAX_GROUP_THREADS 1024
#define SP_MAX_GROUP_BYTES 32768
#define SP_MAX_VIEWS (SP_MAX_TEXTURE_SLOTS + SP_MAX_WRITABLE_SLOTS)

// Vulkan bindings: a register's number plus its base.
#define SP_BINDING_CONSTANTS 0
#define SP_BINDING_SAMPLERS 16
#define SP_BINDING_WRITABLES 32
#define SP_BINDING_TEXTURES 40

// A specialization constant that the back end sets to this value on lavapipe, to avoid a crash
// there.
#define SP_LAVAPIPE_CONSTANT_ID 0
#define SP_LAVAPIPE_CONSTANT 2

typedef enum sp_interpolation {
    SP_INTERPOLATE_PERSPECTIVE,
    SP_INTERPOLATE_LINEAR,
    SP_INTERPOLATE_FLAT,
} sp_interpolation;

// The inputs and outputs that no semantic links. Each is one uint, unless it says otherwise.
typedef enum sp_system_value {
    SP_SYSTEM_NONE,
    SP_SYSTEM_POSITION, // Four floats. A pixel shader's w is clip w.
    SP_SYSTEM_VERTEX_ID,
    SP_SYSTEM_INSTANCE_ID,
    SP_SYSTEM_FRONT_FACING, // A bool.
    SP_SYSTEM_TARGET,       // The one that `semantic_index` numbers.
    SP_SYSTEM_DEPTH,        // A float.
    // Floats, numbered from 0 by `semantic_index`. They are only outputs: a shader that writes them
    // also has ordinary outputs, "SV_CLIPDISTANCE" and "SV_CULLDISTANCE", for the next to read.
    SP_SYSTEM_CLIP_DISTANCE,
    SP_SYSTEM_CULL_DISTANCE,
    SP_SYSTEM_PRIMITIVE_ID, // After a geometry shader, a pixel shader gets what that wrote.
    SP_SYSTEM_LAYER,        // SV_RenderTargetArrayIndex. It reads as 0 if nothing wrote it.
    SP_SYSTEM_COVERAGE,
    SP_SYSTEM_SAMPLE_INDEX,
    SP_SYSTEM_GEOMETRY_INSTANCE,
    SP_SYSTEM_POINT_ID,        // SV_OutputControlPointID
    SP_SYSTEM_EDGE_FACTOR,     // A float of the patch, numbered by `semantic_index`.
    SP_SYSTEM_INSIDE_FACTOR,   // Likewise.
    SP_SYSTEM_DOMAIN_LOCATION, // Three floats, of which the last is 0 but in a triangle.
    SP_SYSTEM_PATCH_PHASE,     // A bool, true in a hull shader's patch constant function.
    SP_SYSTEM_GROUP_ID,        // Three uints.
    SP_SYSTEM_GROUP_THREAD_ID, // Three uints.
    SP_SYSTEM_COUNT,
} sp_system_value;

// An input or output that is not a system value. Its index in its array is its location, and those
// of the patch come last. A matrix or an array takes one entry for each vector, with consecutive
// semantic indices.
typedef struct sp_shader_variable {
    const char *semantic; // Upper case, with no index.
    int semantic_index;
    sp_scalar_type type;
    int components;
    sp_interpolation interpolation;
    bool centroid;
    // For an input: the SPIR-V word that holds its Location, so that it can be moved to the output
    // of the same semantic in the stage before.
    uint32_t location_word;
    bool per_sample; // Interpolated at each sample.
    bool per_patch;  // A hull shader's output or a domain shader's input that no control point has.
    int stream;      // Of a geometry shader's output.
} sp_shader_variable;

// What a shader does with a view, as bits.
typedef enum sp_view_uses {
    SP_USE_READ = 1,
    SP_USE_SAMPLE = 2,  // Through a sampler.
    SP_USE_COMPARE = 4, // Through a comparison sampler.
    SP_USE_WRITE = 8,
    SP_USE_ATOMIC = 16,
    SP_USE_COUNT = 32, // It steps the buffer's counter.
} sp_view_uses;

// A `t` or `u` register that a shader uses.
typedef struct sp_shader_view {
    bool writable; // It is a `u` register.
    int slot;
    sp_view_kind kind;
    sp_texture_kind texture_kind;
    sp_scalar_type type; // Of a texel: float, int or uint.
    int stride;          // Of a structured buffer, in bytes.
    unsigned uses;       // The sp_view_uses. None, if only its size is asked.
} sp_shader_view;

typedef enum sp_primitive {
    SP_PRIMITIVE_POINTS = 1,
    SP_PRIMITIVE_LINES,
    SP_PRIMITIVE_TRIANGLES,
} sp_primitive;

typedef enum sp_domain {
    SP_DOMAIN_ISOLINES = 1,
    SP_DOMAIN_TRIANGLE,
    SP_DOMAIN_QUAD,
} sp_domain;

typedef enum sp_partitioning {
    SP_PARTITION_INTEGER,
    SP_PARTITION_POWER_OF_TWO,
    SP_PARTITION_FRACTIONAL_ODD,
    SP_PARTITION_FRACTIONAL_EVEN,
} sp_partitioning;

// SV_DepthGreaterEqual and SV_DepthLessEqual.
typedef enum sp_depth_bound {
    SP_DEPTH_UNBOUND,
    SP_DEPTH_GREATER_EQUAL,
    SP_DEPTH_LESS_EQUAL,
} sp_depth_bound;

// What an entry point's attributes and parameters say. What does not apply to its stage is zero.
typedef struct sp_shader_traits {
    int group_size[3];
    int group_words; // Of the groupshared variables that it uses.
    // The vertices of a geometry shader's primitive, with any neighbours, or the size of the patch
    // that a hull or domain shader takes; 0 if it takes none.
    int input_points;
    int output_points;   // [maxvertexcount] or [outputcontrolpoints].
    int instances;       // Of a geometry shader; at least 1.
    int streams;         // Likewise.
    sp_primitive output; // Of a geometry shader, as strips, or of a hull shader's tessellator.
    bool counter_clockwise;
    sp_domain domain; // Of a hull or domain shader.
    sp_partitioning partitioning;
    float max_factor; // [maxtessfactor], or 64.
    int clip_distances;
    int cull_distances;
    bool early_tests; // [earlydepthstencil]
    sp_depth_bound depth_bound;
    bool sample_position;   // It reads an SV_Position that is declared `sample`.
    bool centroid_position; // Or else `centroid`.
} sp_shader_traits;

// One call of printf.
typedef struct sp_shader_message {
    const char *format; // Text from the shader: never a format for the C library.
    const char *types;  // A letter for each scalar argument: f, i, u or b.
    const char *place;  // "water.hlsl:12"
} sp_shader_message;

typedef enum sp_member_kind {
    SP_MEMBER_VECTOR, // Or a scalar.
    SP_MEMBER_MATRIX,
    SP_MEMBER_ARRAY,
    SP_MEMBER_STRUCT,
} sp_member_kind;

// A node of the tree that describes a cbuffer, whose root is a struct. A struct's children are its
// `count` members, in order of declaration, and an array's one child is its element. Every use of
// one struct type has the same children.
typedef struct sp_shader_member {
    const char *name;      // "" for an array's element.
    const char *type_name; // Of a struct; otherwise "".
    sp_member_kind kind;
    sp_scalar_type type; // These four describe a vector, which has one row, or a matrix.
    int rows;
    int columns;
    bool column_major;
    int offset; // In bytes, within the parent.
    int size;   // Without padding at the end, which the next member may use.
    int count;
    int stride;
    int first_child; // An index into sp_shader.members.
} sp_shader_member;

// A resource of the shader's file, whether or not this entry point uses it.
typedef struct sp_shader_declaration {
    sp_shader_resource resource; // Its `used` is left false: the masks of sp_shader say that.
    int root; // Of a cbuffer or a structured buffer's element: an index into sp_shader.members.
} sp_shader_declaration;

// A file that a shader was compiled from.
typedef struct sp_shader_file {
    const char *path; // Absolute.
    uint64_t hash;    // Of its bytes, by sp_hash_bytes().
} sp_shader_file;

typedef enum sp_simd {
    SP_SIMD_SSE2,
    SP_SIMD_AVX2,
    SP_SIMD_AVX512,
    SP_SIMD_NEON,
    SP_SIMD_WASM,
    SP_SIMD_COUNT,
} sp_simd;

struct sp_shader {
    uint32_t abi;     // SP_SHADER_ABI
    const char *name; // "room.hlsl:PS"
    sp_stages stage;
    sp_shader_traits traits;

    uint32_t system_inputs; // A bit for each sp_system_value that it reads.
    uint32_t system_outputs;
    const sp_shader_variable *inputs;
    int input_count;
    const sp_shader_variable *outputs;
    int output_count;
    uint8_t target_components[SP_MAX_COLOR_TARGETS]; // Of each SV_Target; 0 if it is not written.
    sp_scalar_type target_types[SP_MAX_COLOR_TARGETS];
    bool discards;
    bool writes_depth;
    bool per_sample;     // It reads SV_SampleIndex or a `sample` input, so it runs for each sample.
    bool lacks_position; // It cannot be the last before the rasterizer.

    // Only the registers that the entry point uses are listed. Masks have a bit for each slot.
    uint32_t constant_sizes[SP_MAX_CONSTANT_SLOTS]; // In bytes, a multiple of 16; 0 if unused.
    const sp_shader_view *views; // The `t` registers in order, and then the `u` registers.
    int view_count;
    uint32_t sampler_mask;
    uint32_t comparison_sampler_mask;

    const sp_shader_message *messages;
    int message_count;

    const sp_shader_declaration *declarations;
    int declaration_count;
    const sp_shader_member *members;
    int member_count;

    // How to compile it again, with absolute paths. Neither has anything for a .spv file.
    sp_shader_desc origin;
    const sp_shader_file *files;
    int file_count;

    // For Vulkan. The entry point is "main".
    const uint32_t *spirv;
    size_t spirv_words;

    // For D3DCompile, as lines that end with NULL. The entry point is "main", the registers are the
    // source's, and the variable at location n has the semantic TEXCOORDn.
    const char *const *hlsl;

    // For the CPU; NULL where the instruction set was not compiled. See batch.h.
    const struct sp_cpu_shader *cpu[SP_SIMD_COUNT];

    struct sp_shader_life *life; // NULL unless it was compiled at run time.
};

#endif
