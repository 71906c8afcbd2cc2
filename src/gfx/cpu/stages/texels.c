// A texture's texels by their coordinates: loads, stores and atomics. Out of range, the channels
// that the format has read as zero (D3D11.3, 22.4.6), and nothing is written.
#include "gfx/cpu/stages/texels.h"

#include "gfx/cpu/stages/sample.h"

// A texel for each lane of a batch.
typedef struct places {
    // 0 where it is not inside. That lies before the first frame, and is never written.
    sp_row index;
    sp_row inside;
    bool all_inside;
} places;

// What the loop reads of the texture and the op, copied so that no store can change it.
typedef struct finder {
    const sp_cpu_texture *texture;
    bool plain; // It has only an x and a y.
    const sp_row *coordinates[3];
    uint32_t offset[3];
    const sp_row *chosen; // A mip, or a sample.
} finder;

// Adds what a layer, a slice or a sample brings to an index, and returns the lanes that exist.
SP_INLINE sp_vi add_layers(const finder *by, int vector, sp_vi mips, sp_vu *index)
{
    const sp_cpu_texture *texture = by->texture;
    bool multisampled = texture->extent.samples > 1;
    sp_vu chosen = sp_lanes_of(by->chosen, vector);
    sp_vi inside =
        chosen < (uint32_t)(multisampled ? texture->extent.samples : texture->extent.mips);
    sp_vu layer = {0};
    if (texture->kind == SP_TEXTURE_3D) {
        layer = sp_lanes_of(by->coordinates[2], vector) + by->offset[2];
        inside &= layer < (sp_vu)sp_max_int(texture->extent.layers >> mips, sp_splat_int(1));
    } else if (texture->kind != SP_TEXTURE_2D && texture->kind != SP_TEXTURE_1D) {
        layer = sp_lanes_of(by->coordinates[2], vector);
        inside &= layer < (uint32_t)texture->extent.layers;
    }
    if (multisampled) {
        layer = layer * (uint32_t)texture->extent.samples + chosen;
    }
    *index += layer * (uint32_t)texture->layer_texels;
    return inside;
}

SP_INLINE void find_places(finder by, int vectors, places *found)
{
    const bool has_mips = !by.plain && by.chosen && by.texture->extent.samples == 1;
    sp_level level = sp_level_of(by.texture, 0);
    sp_vi all = sp_splat_int(-1);
    for (int i = 0; i < vectors; i++) {
        sp_vi mips = {0};
        if (has_mips) {
            mips = SP_INTS(by.chosen)[i] & (SP_LEVEL_TABLE_SIZE - 1);
            level = sp_level_of_lanes(by.texture, mips);
        }
        sp_vu x = (sp_vu)SP_INTS(by.coordinates[0])[i] + by.offset[0];
        sp_vu y = (sp_vu)SP_INTS(by.coordinates[1])[i] + by.offset[1];
        sp_vi inside = (x < (sp_vu)level.width) & (y < (sp_vu)level.height);
        // Inside, a row's number and the pitch each fit in 16 bits.
        sp_vu index = (sp_vu)(level.corner + level.pitch + 1) + x +
                      (sp_vu)sp_dot_halves((sp_vi)y, level.pitch);
        if (!by.plain) {
            inside &= add_layers(&by, i, mips, &index);
        }
        SP_INTS(&found->index)[i] = (sp_vi)index & inside;
        SP_INTS(&found->inside)[i] = inside;
        all &= inside;
    }
    found->all_inside = sp_all(all);
}

static void find_texels(const sp_cpu_texture *texture, const sp_texture_op *op, int vectors,
                        places *found)
{
    finder by = {
        texture,
        .coordinates = {op->coordinates[0], op->coordinates[1], op->coordinates[2]},
        .offset = {(uint32_t)op->offset[0], (uint32_t)op->offset[1], (uint32_t)op->offset[2]},
        .chosen = op->lod,
    };
    if (!op->lod && texture->kind == SP_TEXTURE_2D) {
        by.plain = true;
        find_places(by, vectors, found);
    } else {
        find_places(by, vectors, found);
    }
}

SP_INLINE void read_rows(const sp_cpu_texture *texture, sp_cpu_storage storage, bool alone,
                         const sp_row *indices, int vectors, sp_row results[4])
{
    const uint8_t *texels = texture->texels;
    const int32_t one = sp_cpu_one(texture->layout.encoding);
    for (int i = 0; i < vectors; i++) {
        sp_vf color[4];
        if (alone) {
            sp_unpack_word(storage, one, sp_gather(texels, SP_INTS(indices)[i]), color);
        } else {
            sp_read_stored(texels, storage, one, &indices->u[i * SP_LANES], color);
        }
        SP_UNROLL
        for (int c = 0; c < 4; c++) {
            SP_FLOATS(&results[c])[i] = color[c];
        }
    }
}

static void blank_outside(const sp_cpu_texture *texture, const sp_row *inside, int vectors,
                          sp_row results[4])
{
    for (int c = 0; c < 4; c++) {
        bool is_one = c == 3 && texture->channels < 4;
        sp_vi blank = sp_splat_int(is_one ? sp_cpu_one(texture->layout.encoding) : 0);
        sp_vi *values = SP_INTS(&results[c]);
        for (int i = 0; i < vectors; i++) {
            values[i] = sp_select_int(SP_INTS(inside)[i], values[i], blank);
        }
    }
}

static void load_texels(const sp_cpu_texture *texture, const places *at, int vectors,
                        sp_row results[4])
{
    if (texture->writable && texture->texel_bytes == sizeof(int32_t)) {
        // Another thread may be writing the next texel.
        read_rows(texture, texture->storage, true, &at->index, vectors, results);
    } else if (texture->storage == SP_STORE_BYTES) {
        read_rows(texture, SP_STORE_BYTES, false, &at->index, vectors, results);
    } else {
        read_rows(texture, texture->storage, false, &at->index, vectors, results);
    }
    if (!at->all_inside) {
        blank_outside(texture, &at->inside, vectors, results);
    }
}

void sp_use_texels(const sp_cpu_texture *texture, const sp_texture_op *op, int vectors)
{
    places at;
    find_texels(texture, op, vectors, &at);
    if (op->kind == SP_TEXTURE_OP_LOAD) {
        load_texels(texture, &at, vectors, op->results);
        return;
    }
    for (int i = 0; i < vectors; i++) {
        sp_vi acting = SP_INTS(&at.inside)[i] & (SP_INTS(op->mask)[i] != 0);
        if (op->kind == SP_TEXTURE_OP_ATOMIC) {
            sp_change_texels(op, i, &at.index.u[i * SP_LANES], acting, texture->texels);
            continue;
        }
        sp_vf color[4];
        SP_UNROLL
        for (int c = 0; c < 4; c++) {
            color[c] = (sp_vf)sp_lanes_of(op->values[c], i);
        }
        sp_write_texels(texture, NULL, SP_INTS(&at.index)[i], acting, color);
    }
}

#include <southpaw/runtime/lanes_end.h>
