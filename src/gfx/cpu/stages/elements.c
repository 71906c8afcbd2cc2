// The elements of typed buffers, which are kept as their format packs them. Out of range, the
// channels that it has read as zero (D3D11.3, 22.4.6), and nothing is written.
#include "gfx/cpu/stages/sample.h"
#include "gfx/cpu/stages/texels.h"

// An element for each lane of a vector.
typedef struct places {
    const uint32_t *indices; // Only those of the lanes that are inside mean anything.
    sp_vi inside;
} places;

SP_INLINE sp_vi acting_lanes(const sp_texture_op *op, int vector, places at)
{
    return at.inside & (SP_INTS(op->mask)[vector] != 0);
}

typedef struct elements {
    uint8_t *bytes;
    int size;
    sp_texel_layout layout;
} elements;

SP_INLINE void gather_sized(const uint8_t *base, size_t size, places at, sp_quad records[SP_LANES])
{
    for (unsigned lanes = sp_sign_bits(at.inside); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        memcpy(&records[lane], base + at.indices[lane] * size, size);
    }
}

static void read_with_care(const elements *from, places at, sp_vi words[4])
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
    sp_load_records(records, offsets, 1, words);
}

SP_INLINE void read_elements(const elements *from, places at, sp_vi words[4])
{
    if (from->size < (int)sizeof(int32_t) || !sp_all(at.inside)) {
        read_with_care(from, at, words);
    } else if (from->size == sizeof(int32_t)) {
        words[0] = sp_gather(from->bytes, sp_load(at.indices));
    } else if (from->size == sizeof(int32_t[2])) {
        sp_load_pairs(from->bytes, at.indices, sizeof(int32_t[2]), words);
    } else {
        sp_load_indexed_records(from->bytes, at.indices, sizeof(sp_quad), words);
    }
}

static void load_elements(const elements *from, const sp_texture_op *op, int vector, places at)
{
    sp_vi words[4] = {0};
    read_elements(from, at, words);
    if (from->size == sizeof(sp_quad)) {
        SP_UNROLL
        for (int c = 0; c < 4; c++) {
            SP_INTS(&op->results[c])[vector] = words[c];
        }
        return;
    }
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
            sp_encode_field(to->layout.encoding, bits, (sp_vf)sp_lanes_of(op->values[c], vector));
        words[start / 32] |= (sp_vi)(((sp_vu)field & UINT32_MAX >> (32 - bits)) << start % 32);
    }
    sp_scatter_texels(to->bytes, to->size, sp_load(at.indices), acting_lanes(op, vector, at),
                      words);
}

void sp_use_typed_buffer(const sp_buffer_extent *buffer, const sp_texture_op *op, int vectors)
{
    elements all = {(uint8_t *)buffer->words, sp_format_describe(buffer->format)->block_bytes,
                    sp_texel_layout_of(buffer->format)};
    for (int i = 0; i < vectors; i++) {
        places at = {&op->coordinates[0]->u[i * SP_LANES],
                     sp_lanes_of(op->coordinates[0], i) < buffer->texel_count};
        if (op->kind == SP_TEXTURE_OP_LOAD) {
            load_elements(&all, op, i, at);
        } else if (op->kind == SP_TEXTURE_OP_STORE) {
            store_elements(&all, op, i, at);
        } else {
            sp_change_texels(op, i, at.indices, acting_lanes(op, i, at), all.bytes);
        }
    }
}

#include <southpaw/runtime/lanes_end.h>
