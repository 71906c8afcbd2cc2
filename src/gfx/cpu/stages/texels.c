// Texels by their coordinates, in textures and typed buffers: loads, stores and atomics. Out of
// range, the channels that the format has read as zero (D3D11.3, 22.4.6), and nothing is written.
#include "gfx/cpu/stages/texels.h"

#include "gfx/cpu/stages/memory.h"
#include "gfx/cpu/stages/sample.h"

// A texel for each lane of a vector.
typedef struct places {
    sp_vi index; // 0 where it is not inside.
    sp_vi inside;
} places;

SP_INLINE sp_vu lanes_of(const sp_row *row, int vector)
{
    return row ? (sp_vu)SP_INTS(row)[vector] : (sp_vu){0};
}

SP_INLINE sp_vi acting_lanes(const sp_texture_op *op, int vector, places at)
{
    return at.inside & (SP_INTS(op->mask)[vector] != 0);
}

static void run_atomic(const sp_texture_op *op, int vector, places at, void *texels,
                       int texel_bytes)
{
    sp_vu values = lanes_of(op->values[0], vector);
    sp_vu expected = lanes_of(op->values[1], vector);
    sp_vu before = {0};
    for (unsigned lanes = sp_sign_bits(acting_lanes(op, vector, at)); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        uint32_t *word =
            (uint32_t *)((char *)texels + (size_t)at.index[lane] * (size_t)texel_bytes);
        before[lane] = *word;
        *word = sp_apply_atomic((sp_atomic)op->component, *word, values[lane], expected[lane]);
    }
    if (op->results) {
        SP_INTS(op->results)[vector] = (sp_vi)before;
    }
}

// --- Textures ---

// Index 0 lies before the first frame, where no shader writes.
SP_INLINE places find_texels(const sp_cpu_texture *texture, const sp_texture_op *op, int vector)
{
    bool multisampled = texture->extent.samples > 1;
    sp_vu chosen = lanes_of(op->lod, vector);
    sp_vi mips = (sp_vi)chosen & (multisampled ? 0 : SP_LEVEL_TABLE_SIZE - 1);
    sp_level level = sp_level_of_lanes(texture, mips);
    sp_vu x = lanes_of(op->coordinates[0], vector) + (uint32_t)op->offset[0];
    sp_vu y = lanes_of(op->coordinates[1], vector) + (uint32_t)op->offset[1];
    sp_vu index = (sp_vu)level.corner + (y + 1) * (sp_vu)level.pitch + x + 1;
    sp_vi inside =
        (x < (sp_vu)level.width) & (y < (sp_vu)level.height) &
        (chosen < (uint32_t)(multisampled ? texture->extent.samples : texture->extent.mips));
    sp_vu layer = {0};
    if (texture->kind == SP_TEXTURE_3D) {
        layer = lanes_of(op->coordinates[2], vector) + (uint32_t)op->offset[2];
        inside &= layer < (sp_vu)sp_max_int(texture->extent.layers >> mips, sp_splat_int(1));
    } else if (texture->kind != SP_TEXTURE_2D && texture->kind != SP_TEXTURE_1D) {
        layer = lanes_of(op->coordinates[2], vector);
        inside &= layer < (uint32_t)texture->extent.layers;
    }
    if (multisampled) {
        layer = layer * (uint32_t)texture->extent.samples + chosen;
    }
    return (places){(sp_vi)(index + layer * (uint32_t)texture->layer_texels) & inside, inside};
}

static void load_texels(const sp_cpu_texture *texture, const sp_texture_op *op, int vectors)
{
    // Another thread may be writing the next texel.
    bool alone = texture->writable && texture->texel_bytes == sizeof(int32_t);
    int32_t alpha = texture->channels < 4 ? sp_cpu_one(texture->layout.encoding) : 0;
    for (int i = 0; i < vectors; i++) {
        places at = find_texels(texture, op, i);
        sp_vf color[4];
        if (alone) {
            sp_unpack_texels(texture, sp_gather(texture->texels, at.index), color);
        } else {
            sp_read_texels(texture, at.index, color);
        }
        for (int c = 0; c < 4; c++) {
            SP_INTS(&op->results[c])
            [i] = sp_select_int(at.inside, (sp_vi)color[c], sp_splat_int(c == 3 ? alpha : 0));
        }
    }
}

void sp_use_texels(const sp_cpu_texture *texture, const sp_texture_op *op, int vectors)
{
    if (op->kind == SP_TEXTURE_OP_LOAD) {
        load_texels(texture, op, vectors);
        return;
    }
    for (int i = 0; i < vectors; i++) {
        places at = find_texels(texture, op, i);
        if (op->kind == SP_TEXTURE_OP_ATOMIC) {
            run_atomic(op, i, at, texture->texels, texture->texel_bytes);
            continue;
        }
        sp_vf color[4];
        for (int c = 0; c < 4; c++) {
            color[c] = (sp_vf)lanes_of(op->values[c], i);
        }
        sp_write_texels(texture, NULL, at.index, acting_lanes(op, i, at), color);
    }
}

// --- Typed buffers, whose texels are as their format packs them ---

typedef struct elements {
    uint8_t *bytes;
    int size;
    sp_texel_layout layout;
} elements;

SP_INLINE void gather_sized(const uint8_t *base, size_t size, places at, sp_quad records[SP_LANES])
{
    for (unsigned lanes = sp_sign_bits(at.inside); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        memcpy(&records[lane], base + (uint32_t)at.index[lane] * size, size);
    }
}

static void load_elements(const elements *from, const sp_texture_op *op, int vector, places at)
{
    _Alignas(64) sp_quad records[SP_LANES] = {0};
    SP_UNROLL
    for (int known = 1; known <= 16; known *= 2) {
        if (from->size == known) {
            gather_sized(from->bytes, (size_t)known, at, records);
        }
    }
    _Alignas(64) uint32_t offsets[SP_LANES];
    *(sp_vi *)offsets = sp_lane_numbers() * (int)sizeof(sp_quad);
    sp_vi words[4];
    sp_load_records(records, offsets, 1, words);
    sp_encoding encoding = from->layout.encoding;
    for (int c = 0, start = 0; c < 4; start += from->layout.bits[c++]) {
        int bits = from->layout.bits[c];
        if (!bits) {
            SP_INTS(&op->results[c])[vector] = sp_splat_int(c == 3 ? sp_cpu_one(encoding) : 0);
            continue;
        }
        sp_vu top = (sp_vu)words[start / 32] << (32 - bits - start % 32);
        sp_vi field =
            encoding == SP_ENCODE_INT ? (sp_vi)top >> (32 - bits) : (sp_vi)(top >> (32 - bits));
        SP_FLOATS(&op->results[c])[vector] = sp_decode_field(encoding, bits, field);
    }
}

static void store_elements(const elements *to, const sp_texture_op *op, int vector, places at)
{
    sp_vi words[4] = {0};
    for (int c = 0, start = 0; c < 4 && to->layout.bits[c]; start += to->layout.bits[c++]) {
        int bits = to->layout.bits[c];
        sp_vi field =
            sp_encode_field(to->layout.encoding, bits, (sp_vf)lanes_of(op->values[c], vector));
        words[start / 32] |= (sp_vi)(((sp_vu)field & UINT32_MAX >> (32 - bits)) << start % 32);
    }
    sp_scatter_texels(to->bytes, to->size, at.index, acting_lanes(op, vector, at), words);
}

void sp_use_typed_buffer(const sp_buffer_extent *buffer, const sp_texture_op *op, int vectors)
{
    elements all = {(uint8_t *)buffer->words, sp_format_describe(buffer->format)->block_bytes,
                    sp_texel_layout_of(buffer->format)};
    for (int i = 0; i < vectors; i++) {
        sp_vu index = lanes_of(op->coordinates[0], i);
        sp_vi inside = index < buffer->texel_count;
        places at = {(sp_vi)index & inside, inside};
        if (op->kind == SP_TEXTURE_OP_LOAD) {
            load_elements(&all, op, i, at);
        } else if (op->kind == SP_TEXTURE_OP_STORE) {
            store_elements(&all, op, i, at);
        } else {
            run_atomic(op, i, at, all.bytes, all.size);
        }
    }
}

#include <southpaw/runtime/lanes_end.h>
