// How textures and samplers are kept.
#ifndef SP_GFX_CPU_TEXTURE_H
#define SP_GFX_CPU_TEXTURE_H

#include "gfx/backend.h"
#include "image/texel.h"

#include <southpaw/runtime/batch.h>

// Every format is widened to one of these, with the channels that it lacks filled in.
typedef enum sp_cpu_storage {
    SP_STORE_BYTES,    // R, G, B, A in 8-bit UNORM.
    SP_STORE_WORDS,    // R, B, G, A in 16-bit UNORM: sRGB, decoded, so that it filters as light.
    SP_STORE_FLOATS,   // R, G, B, A.
    SP_STORE_FLOAT,    // Depth, or red alone. Stencil is a separate plane of bytes, indexed alike.
    SP_STORE_INTEGER,  // One of 32 bits.
    SP_STORE_INTEGERS, // R, G, B, A.
} sp_cpu_storage;

enum {
    SP_LEVEL_TABLE_SIZE = 16,
    SP_SRGB_TABLE_SIZE = 4096,
};

// Each level has a frame of one texel, so that a bilinear footprint is always two adjacent pairs.
// The frame repeats the opposite edge, or holds a cube's neighbouring faces. The samples of a
// multisampled texture are kept as layers, and so are the slices of a volume, of which the smaller
// mips use only the first.
typedef struct sp_cpu_texture {
    sp_texture_extent extent; // All zero if it stands in for nothing.
    sp_texture_kind kind;
    sp_format format;
    sp_cpu_storage storage;
    int channels; // That its format has.
    int texel_bytes;
    sp_texel_layout layout; // Of its format, if that is a colour.
    bool normalized;        // Its values lie from 0 to 1.
    bool cube;              // Or an array of them.
    bool wraps;             // Its frames repeat the opposite edge.
    bool writable;
    int32_t layer_texels;
    uint8_t *texels;
    size_t bytes; // Of an owner's texels.
    uint8_t *stencil;
    // A view points into the memory of its owner. Any other texture is its own.
    struct sp_cpu_texture *owner;
    bool has_views; // Or once had.
    int first_mip;
    int first_layer;
    uint64_t last_flush; // Of an owner: the number of the last flush that reads it or a view of it.
    // In this flush, so many draws no longer use it: see texture_snapshot.c.
    uint64_t detached_flush;
    size_t detached_draws;
    uint64_t resolution; // Shared with another texture while one is the resolve of the other; or 0.

    // By mip, repeating the last. A corner is the index of the frame's top left texel.
    int32_t widths[SP_LEVEL_TABLE_SIZE];
    int32_t heights[SP_LEVEL_TABLE_SIZE];
    int32_t pitches[SP_LEVEL_TABLE_SIZE];
    int32_t corners[SP_LEVEL_TABLE_SIZE];
} sp_cpu_texture;

typedef struct sp_cpu_sampler {
    sp_sampler_desc desc;
    uint64_t last_flush;
} sp_cpu_sampler;

// The layer in which a sample is kept.
static inline int sp_cpu_layer(const sp_cpu_texture *texture, int layer, int sample)
{
    return layer * texture->extent.samples + sample;
}

// The layers at a mip, or a volume's slices.
static inline int sp_cpu_layers_at(const sp_cpu_texture *texture, int mip)
{
    int layers = texture->extent.layers >> (texture->kind == SP_TEXTURE_3D ? mip : 0);
    return layers ? layers : 1;
}

// What a shader reads for alpha where a format has none: 1, as a float or an integer.
static inline int32_t sp_cpu_one(sp_encoding encoding)
{
    return encoding == SP_ENCODE_UINT || encoding == SP_ENCODE_INT ? 1 : 0x3f800000;
}

// `x` and `y` may be one outside the level.
static inline size_t sp_cpu_texel_index(const sp_cpu_texture *texture, int mip, int layer, int x,
                                        int y)
{
    return (size_t)layer * (size_t)texture->layer_texels + (size_t)texture->corners[mip] +
           (size_t)(y + 1) * (size_t)texture->pitches[mip] + (size_t)(x + 1);
}

static inline void *sp_cpu_texel(const sp_cpu_texture *texture, int mip, int layer, int x, int y)
{
    return texture->texels +
           sp_cpu_texel_index(texture, mip, layer, x, y) * (size_t)texture->texel_bytes;
}

sp_cpu_texture *sp_cpu_texture_create(const sp_texture_info *info, const void *data);
sp_cpu_texture *sp_cpu_texture_create_view(sp_cpu_texture *texture, const sp_texture_info *info,
                                           int first_mip, int first_layer);
void sp_cpu_texture_destroy(sp_cpu_texture *texture);

// texture_rows.c: between a row in the texture's format and a row as it is kept.
void sp_cpu_write_row(const sp_cpu_texture *texture, void *texels, const void *source,
                      size_t count);
void sp_cpu_read_row(const sp_cpu_texture *texture, const void *texels, void *result, size_t count);

// Sets every texel of every level to one of the texture's format.
void sp_cpu_texture_fill(sp_cpu_texture *texture, const void *texel);
void sp_cpu_texture_write(sp_cpu_texture *texture, const sp_image *image,
                          const sp_texture_origin *origin);
void sp_cpu_texture_read(const sp_cpu_texture *texture, int mip, int layer, sp_image *image);

// Brings the frames up to date after a level's texels have changed.
void sp_cpu_texture_frame(sp_cpu_texture *texture, int mip, int layer);

// The same after shaders wrote to a texture or a view. One thread calls it, when all are done.
void sp_cpu_texture_written(const sp_cpu_texture *texture);

// Fills a table from the square root of linear light, scaled to its last index, to the stored light
// of the nearest sRGB code. The root spaces the entries within a tenth of a code. Entries are
// read in pairs, so one more must follow them.
void sp_cpu_fill_srgb_table(float table[SP_SRGB_TABLE_SIZE]);

#endif
