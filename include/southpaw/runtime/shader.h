// What southpaw-shaderc writes for each entry point.
//
// The headers in this folder serve generated code. They are not part of the stable API: shaders
// are compiled again with the release that they are linked to.
#ifndef SOUTHPAW_RUNTIME_SHADER_H
#define SOUTHPAW_RUNTIME_SHADER_H

#include <southpaw/shader.h>

#define SP_SHADER_ABI 0x53500002u

// Locations, of up to four components each, that pass from one stage to the next.
#define SP_MAX_VARYINGS 16

// Vulkan bindings: a register's number plus its base, in set 0 (vertex) or 1 (pixel).
#define SP_BINDING_CONSTANTS 0
#define SP_BINDING_TEXTURES 16
#define SP_BINDING_SAMPLERS 32

// A specialization constant that the back end sets to this value on lavapipe, to avoid a crash
// there.
#define SP_LAVAPIPE_CONSTANT_ID 0
#define SP_LAVAPIPE_CONSTANT 2

typedef enum sp_interpolation {
    SP_INTERPOLATE_PERSPECTIVE,
    SP_INTERPOLATE_LINEAR,
    SP_INTERPOLATE_FLAT,
} sp_interpolation;

// An input or output that is not a system value. Its index in its array is its location. A
// matrix or an array takes one entry for each vector, with consecutive semantic indices.
typedef struct sp_shader_variable {
    const char *semantic; // Upper case, with no index.
    int semantic_index;
    sp_scalar_type type;
    int components;
    sp_interpolation interpolation;
    bool centroid;
    // For a pixel shader's input: the SPIR-V word that holds its Location, so that it can be moved
    // to the vertex shader's output of the same semantic.
    uint32_t location_word;
} sp_shader_variable;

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
    int root;                    // Of a cbuffer: an index into sp_shader.members.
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
    SP_SIMD_COUNT,
} sp_simd;

struct sp_shader {
    uint32_t abi;     // SP_SHADER_ABI
    const char *name; // "room.hlsl:PS"
    sp_stages stage;

    const sp_shader_variable *inputs;
    int input_count;
    const sp_shader_variable *outputs; // A vertex shader's.
    int output_count;
    uint8_t target_components[SP_MAX_COLOR_TARGETS]; // Of each SV_Target; 0 if it is not written.
    bool discards;
    bool writes_depth;
    bool lacks_position; // A vertex shader that cannot be the last before the rasterizer.

    // Only the registers that the entry point uses are listed. Masks have a bit for each slot.
    uint32_t constant_sizes[SP_MAX_CONSTANT_SLOTS]; // In bytes, a multiple of 16; 0 if unused.
    uint32_t texture_mask;
    sp_texture_kind texture_kinds[SP_MAX_TEXTURE_SLOTS];
    uint32_t compared_texture_mask; // Those read with SampleCmp.
    uint32_t sampler_mask;
    uint32_t comparison_sampler_mask;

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
