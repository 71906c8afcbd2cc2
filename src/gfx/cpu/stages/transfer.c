// Between a tile and the targets: clearing, loading, storing and resolving.
#include "gfx/cpu/stages/color.h"
#include "gfx/cpu/stages/depth.h"

enum {
    ROW_VECTORS = SP_TILE_SIZE / SP_LANES,
    PLANE_VECTORS = SP_TILE_PIXELS / SP_LANES,
};

// Two rows of the tile, as words.
typedef struct row_pair {
    _Alignas(64) int32_t words[2][SP_TILE_SIZE];
} row_pair;

// A level of a texture, at the tile's corner.
typedef struct surface {
    const sp_cpu_texture *texture;
    size_t first;
    size_t pitch;
    int width;
    int height;
} surface;

typedef enum layout {
    IN_QUADS,
    IN_BLOCKS,
} layout;

static surface surface_of(const sp_tile *tile, const sp_cpu_texture *texture, int mip, int layer,
                          int sample)
{
    layer = sp_cpu_layer(texture, layer + tile->layer, sample);
    return (surface){texture, sp_cpu_texel_index(texture, mip, layer, tile->x, tile->y),
                     (size_t)texture->pitches[mip], tile->width, tile->height};
}

SP_INLINE void *row_of(const surface *level, int y)
{
    return level->texture->texels +
           (level->first + (size_t)y * level->pitch) * (size_t)level->texture->texel_bytes;
}

// The byte offsets of the quads that hold a vector's worth of rows `y` and `y + 1`.
SP_INLINE void find_quads(layout order, int y, int vector, uint32_t offsets[SP_QUADS])
{
    SP_UNROLL
    for (int i = 0; i < SP_QUADS; i++) {
        int column = vector * SP_QUADS + i;
        int quad = order == IN_QUADS
                       ? y / 2 * (SP_TILE_SIZE / 2) + column
                       : (y / 4 * SP_TILE_BLOCKS + column / 2) * 4 + y % 4 + column % 2;
        offsets[i] = (uint32_t)quad * sizeof(sp_quad);
    }
}

SP_INLINE void read_rows(const int32_t *plane, layout order, int y, int32_t *top, int32_t *bottom)
{
    SP_UNROLL
    for (int i = 0; i < ROW_VECTORS; i++) {
        sp_vi quads[2];
        SP_UNROLL
        for (int half = 0; half < 2; half++) {
            uint32_t offsets[SP_QUADS];
            find_quads(order, y, 2 * i + half, offsets);
            quads[half] = order == IN_QUADS ? sp_load((const char *)plane + offsets[0])
                                            : sp_load_quads(plane, offsets, 1);
        }
        sp_vi rows[2];
        sp_quads_to_rows(quads[0], quads[1], rows);
        sp_store(top + i * SP_LANES, rows[0]);
        sp_store(bottom + i * SP_LANES, rows[1]);
    }
}

SP_INLINE void write_rows(int32_t *plane, layout order, int y, const row_pair *rows)
{
    for (int i = 0; i < ROW_VECTORS; i++) {
        sp_vi quads[2];
        sp_rows_to_quads(((const sp_vi *)rows->words[0])[i], ((const sp_vi *)rows->words[1])[i],
                         quads);
        SP_UNROLL
        for (int half = 0; half < 2; half++) {
            uint32_t offsets[SP_QUADS];
            find_quads(order, y, 2 * i + half, offsets);
            sp_store_quads(plane, offsets, quads[half]);
        }
    }
}

static void fill_plane(int32_t *plane, sp_vi value)
{
    SP_UNROLL
    for (int i = 0; i < PLANE_VECTORS; i++) {
        ((sp_vi *)plane)[i] = value;
    }
}

// --- Planes whose words are the texels ---

SP_INLINE void load_words(int32_t *plane, layout order, surface level)
{
    row_pair rows = {0};
    for (int y = 0; y < level.height; y += 2) {
        for (int i = 0; i < 2 && y + i < level.height; i++) {
            memcpy(rows.words[i], row_of(&level, y + i), (size_t)level.width * sizeof(int32_t));
        }
        write_rows(plane, order, y, &rows);
    }
}

SP_INLINE void store_words(const int32_t *plane, layout order, surface level)
{
    for (int y = 0; y < level.height; y += 2) {
        if (level.width == SP_TILE_SIZE && y + 1 < level.height) {
            read_rows(plane, order, y, row_of(&level, y), row_of(&level, y + 1));
            continue;
        }
        row_pair rows;
        read_rows(plane, order, y, rows.words[0], rows.words[1]);
        for (int i = 0; i < 2 && y + i < level.height; i++) {
            memcpy(row_of(&level, y + i), rows.words[i], (size_t)level.width * sizeof(int32_t));
        }
    }
}

// --- Colour ---

typedef int32_t channel_planes[4][SP_MAX_SAMPLES][SP_PLANE_WORDS];

// A vector of quads lies along two rows, and lanes 2n and 2n + 1 are neighbours in one of them.
SP_INLINE uint8_t *pair_in(uint8_t *const rows[2], int vector, int lane, size_t texel_bytes)
{
    return rows[lane / 2 % 2] + (size_t)((vector * SP_QUADS + lane / 4) * 2) * texel_bytes;
}

// From two rows of texels of 8 or 16 bytes to the planes' vectors from `first`.
SP_INLINE void unpack_rows(uint8_t *const rows[2], size_t texel_bytes, channel_planes planes,
                           int sample, int first)
{
    for (int i = 0; i < 2 * ROW_VECTORS; i++) {
        sp_vi c[4];
        SP_UNROLL
        for (int lane = 0; lane < 4; lane++) {
            sp_quad quads[SP_QUADS];
            SP_UNROLL
            for (int n = 0; n < SP_QUADS; n++) {
                const uint8_t *texel =
                    pair_in(rows, i, 4 * n + lane, texel_bytes) + (size_t)lane % 2 * texel_bytes;
                quads[n] = texel_bytes == sizeof(sp_quad) ? *(const sp_quad *)texel
                                                          : sp_join_pairs(texel, texel);
            }
            c[lane] = sp_join_quads(quads);
        }
        sp_transpose_quads(c);
        if (texel_bytes < sizeof(sp_quad)) {
            sp_unpack_words((const sp_vi[2]){c[0], c[1]}, (sp_vf *)c);
        }
        SP_UNROLL
        for (int channel = 0; channel < 4; channel++) {
            ((sp_vi *)planes[channel][sample])[first + i] = c[channel];
        }
    }
}

SP_INLINE void pack_rows(channel_planes planes, int sample, int first, size_t texel_bytes,
                         uint8_t *const rows[2])
{
    for (int i = 0; i < 2 * ROW_VECTORS; i++) {
        sp_vi c[4];
        SP_UNROLL
        for (int channel = 0; channel < 4; channel++) {
            c[channel] = ((const sp_vi *)planes[channel][sample])[first + i];
        }
        if (texel_bytes == sizeof(sp_quad)) {
            sp_transpose_quads(c);
            SP_UNROLL
            for (int lane = 0; lane < SP_LANES; lane++) {
                ((sp_quad *)pair_in(rows, i, lane, texel_bytes))[lane % 2] =
                    sp_quad_of(c[lane % 4], lane / 4);
            }
            continue;
        }
        sp_vi words[2];
        sp_pack_words((const sp_vf *)c, words);
        sp_vi pairs[2] = {
            __builtin_shufflevector(words[0], words[1], SP_EACH_QUAD(SP_ALTERNATE, 0, 1)),
            __builtin_shufflevector(words[0], words[1], SP_EACH_QUAD(SP_ALTERNATE, 2, 3))};
        SP_UNROLL
        for (int lane = 0; lane < SP_LANES; lane += 2) {
            *(sp_quad *)pair_in(rows, i, lane, texel_bytes) =
                sp_quad_of(pairs[lane / 2 % 2], lane / 4);
        }
    }
}

// Whole rows of the tile, for where the target's are shorter or missing.
typedef struct spare_rows {
    _Alignas(64) uint8_t bytes[2][SP_TILE_SIZE * sizeof(sp_quad)];
} spare_rows;

// Returns whether they are the target's own.
SP_INLINE bool choose_rows(const surface *level, int y, spare_rows *spare, uint8_t *rows[2])
{
    bool whole = level->width == SP_TILE_SIZE && y + 1 < level->height;
    for (int i = 0; i < 2; i++) {
        rows[i] = whole ? row_of(level, y + i) : spare->bytes[i];
    }
    return whole;
}

static void load_channels(channel_planes planes, int sample, surface level)
{
    size_t texel_bytes = (size_t)level.texture->texel_bytes;
    spare_rows spare = {0};
    for (int y = 0; y < level.height; y += 2) {
        uint8_t *rows[2];
        bool whole = choose_rows(&level, y, &spare, rows);
        for (int i = 0; !whole && i < 2 && y + i < level.height; i++) {
            memcpy(rows[i], row_of(&level, y + i), (size_t)level.width * texel_bytes);
        }
        if (texel_bytes == sizeof(sp_quad)) {
            unpack_rows(rows, sizeof(sp_quad), planes, sample, y * ROW_VECTORS);
        } else {
            unpack_rows(rows, sizeof(uint16_t[4]), planes, sample, y * ROW_VECTORS);
        }
    }
}

static void store_color(channel_planes planes, int sample, surface level)
{
    size_t texel_bytes = (size_t)level.texture->texel_bytes;
    if (texel_bytes == sizeof(int32_t)) {
        store_words(planes[0][sample], IN_QUADS, level);
        return;
    }
    spare_rows spare;
    for (int y = 0; y < level.height; y += 2) {
        uint8_t *rows[2];
        bool whole = choose_rows(&level, y, &spare, rows);
        if (texel_bytes == sizeof(sp_quad)) {
            pack_rows(planes, sample, y * ROW_VECTORS, sizeof(sp_quad), rows);
        } else {
            pack_rows(planes, sample, y * ROW_VECTORS, sizeof(uint16_t[4]), rows);
        }
        for (int i = 0; !whole && i < 2 && y + i < level.height; i++) {
            memcpy(row_of(&level, y + i), rows[i], (size_t)level.width * texel_bytes);
        }
    }
}

static void load_color(sp_worker *worker, int index, int sample)
{
    const sp_cpu_color_target *target = &worker->round->pass.colors[index];
    int32_t(*planes)[SP_MAX_SAMPLES][SP_PLANE_WORDS] = worker->tile.colors[index];
    surface level = surface_of(&worker->tile, target->texture, target->mip, target->layer, sample);
    const sp_cpu_texture *texture = target->texture;
    bool one_plane = texture->texel_bytes == sizeof(int32_t);
    if (target->keep && one_plane) {
        load_words(planes[0][sample], IN_QUADS, level);
        return;
    }
    if (target->keep) {
        load_channels(planes, sample, level);
        return;
    }
    sp_vf color[4];
    for (int c = 0; c < 4; c++) {
        int32_t missing = c == 3 ? sp_cpu_one(texture->layout.encoding) : 0;
        color[c] = (sp_vf)sp_splat_int(c < texture->channels ? (int32_t)target->clear[c] : missing);
    }
    if (texture->storage == SP_STORE_BYTES) {
        fill_plane(planes[0][sample], sp_pack_bytes(color));
        return;
    }
    for (int c = 0; c < (one_plane ? 1 : 4); c++) {
        fill_plane(planes[c][sample],
                   (sp_vi)sp_quantize(worker->round->srgb_table, texture, c, color[c]));
    }
}

// Leaves the average in the planes of sample 0.
static void resolve(const sp_cpu_round *round, const sp_cpu_texture *texture, channel_planes planes)
{
    bool bytes = texture->storage == SP_STORE_BYTES;
    // Even and odd bytes are summed apart, in 16 bits, from the 2 that rounds a quarter.
    for (int i = 0; bytes && i < PLANE_VECTORS; i++) {
        sp_vh sums[2] = {(sp_vh){0} + 2, (sp_vh){0} + 2};
        SP_UNROLL
        for (int sample = 0; sample < SP_MAX_SAMPLES; sample++) {
            sums[0] += ((const sp_vh *)planes[0][sample])[i] & 0xff;
            sums[1] += ((const sp_vh *)planes[0][sample])[i] >> 8;
        }
        ((sp_vh *)planes[0][0])[i] = sums[0] >> 2 | (sums[1] >> 2) << 8;
    }
    for (int c = 0; !bytes && c < texture->channels; c++) {
        sp_rounding rounding = sp_rounding_of(round->srgb_table, texture, c);
        for (int i = 0; i < PLANE_VECTORS; i++) {
            // Dividing first keeps the greatest floats finite.
            sp_vf quarters[SP_MAX_SAMPLES];
            SP_UNROLL
            for (int sample = 0; sample < SP_MAX_SAMPLES; sample++) {
                quarters[sample] = ((const sp_vf *)planes[c][sample])[i] * 0.25f;
            }
            sp_vf average = (quarters[0] + quarters[1]) + (quarters[2] + quarters[3]);
            ((sp_vf *)planes[c][0])[i] = sp_round_channel(rounding, average);
        }
    }
}

// --- Depth and stencil ---

static void load_stencil(int32_t *plane, surface level)
{
    row_pair rows = {0};
    for (int y = 0; y < level.height; y++) {
        const uint8_t *bytes = level.texture->stencil + level.first + (size_t)y * level.pitch;
        for (int x = 0; x < level.width; x++) {
            rows.words[y % 2][x] = bytes[x];
        }
        if (y % 2 || y + 1 == level.height) {
            write_rows(plane, IN_BLOCKS, y - y % 2, &rows);
        }
    }
}

static void store_stencil(const sp_cpu_round *round, const int32_t *plane, surface level)
{
    row_pair rows;
    for (int y = 0; y < level.height; y++) {
        uint8_t *bytes = level.texture->stencil + level.first + (size_t)y * level.pitch;
        if (!round->uses_stencil) {
            memset(bytes, round->pass.clear_stencil, (size_t)level.width);
            continue;
        }
        if (y % 2 == 0) {
            read_rows(plane, IN_BLOCKS, y, rows.words[0], rows.words[1]);
        }
        for (int x = 0; x < level.width; x++) {
            bytes[x] = (uint8_t)rows.words[y % 2][x];
        }
    }
}

static void load_depth(sp_worker *worker, int sample)
{
    const sp_cpu_round *round = worker->round;
    const sp_cpu_pass *pass = &round->pass;
    sp_tile *tile = &worker->tile;
    surface level = surface_of(tile, pass->depth, 0, pass->depth_layer, sample);
    float scale = pass->depth_scale;
    if (!pass->keep_depth && (round->uses_depth || sp_stores_depth(round))) {
        sp_vf clear = sp_splat(pass->clear_depth * scale);
        fill_plane(tile->depth[sample], sp_stored_depth(clear, 0, scale, pass->float_depth));
    } else if (round->uses_depth) {
        load_words(tile->depth[sample], IN_BLOCKS, level);
        sp_vi *depths = (sp_vi *)tile->depth[sample];
        for (int i = 0; i < PLANE_VECTORS; i++) {
            depths[i] = sp_stored_depth((sp_vf)depths[i] * scale, 0, scale, pass->float_depth);
        }
    }
    if (round->uses_stencil && pass->keep_depth) {
        load_stencil(tile->stencil[sample], level);
    } else if (round->uses_stencil) {
        fill_plane(tile->stencil[sample], sp_splat_int(pass->clear_stencil));
    }
}

static void store_depth(sp_worker *worker, int sample)
{
    const sp_cpu_round *round = worker->round;
    const sp_cpu_pass *pass = &round->pass;
    sp_tile *tile = &worker->tile;
    surface level = surface_of(tile, pass->depth, 0, pass->depth_layer, sample);
    if (round->uses_depth || !pass->keep_depth) {
        // A true quotient gives the same units when it is loaded again.
        sp_vi *depths = (sp_vi *)tile->depth[sample];
        float scale = pass->depth_scale;
        for (int i = 0, count = pass->float_depth ? 0 : PLANE_VECTORS; i < count; i++) {
            depths[i] = (sp_vi)(sp_to_float(depths[i]) / scale);
        }
        store_words(tile->depth[sample], IN_BLOCKS, level);
    }
    if (pass->depth->stencil && (round->uses_stencil || !pass->keep_depth)) {
        store_stencil(round, tile->stencil[sample], level);
    }
}

static void plan_prefetching(const sp_cpu_color_target *target, sp_tile *tile)
{
    tile->unfetched_rows = 0;
    if (target->texture && !target->keep) {
        surface level = surface_of(tile, target->texture, target->mip, target->layer, 0);
        tile->unfetched = row_of(&level, 0);
        tile->unfetched_rows = level.height;
        tile->target_row_bytes = SP_TILE_SIZE * target->texture->texel_bytes;
        tile->target_pitch = level.pitch * (size_t)target->texture->texel_bytes;
    }
}

// See samples.c. The trace reads every sample.
static bool starts_split(const sp_cpu_round *round)
{
    bool split = round->tracer;
    for (int i = 0; i < round->pass.info.color_count; i++) {
        split |= round->pass.colors[i].keep;
    }
    return split;
}

void sp_load_tile(sp_worker *worker)
{
    const sp_cpu_pass *pass = &worker->round->pass;
    plan_prefetching(&pass->colors[0], &worker->tile);
    bool split = starts_split(worker->round);
    if (pass->info.samples > 1) {
        memset(worker->tile.split, split ? -1 : 0, sizeof worker->tile.split);
    }
    for (int sample = 0; sample < pass->info.samples; sample++) {
        for (int i = 0; i < pass->info.color_count && (split || sample == 0); i++) {
            load_color(worker, i, sample);
        }
        if (pass->depth) {
            load_depth(worker, sample);
        }
    }
}

void sp_store_tile(sp_worker *worker)
{
    const sp_cpu_round *round = worker->round;
    const sp_cpu_pass *pass = &round->pass;
    sp_tile *tile = &worker->tile;
    if (pass->info.samples > 1 && !starts_split(round)) {
        sp_split_tile(worker);
    }
    for (int i = 0; i < pass->info.color_count; i++) {
        const sp_cpu_color_target *target = &pass->colors[i];
        for (int sample = 0; sample < pass->info.samples; sample++) {
            store_color(tile->colors[i], sample,
                        surface_of(tile, target->texture, target->mip, target->layer, sample));
        }
        if (target->resolve) {
            resolve(round, target->texture, tile->colors[i]);
            store_color(tile->colors[i], 0, surface_of(tile, target->resolve, 0, 0, 0));
        }
    }
    for (int sample = 0; pass->depth && sp_stores_depth(round) && sample < pass->info.samples;
         sample++) {
        store_depth(worker, sample);
    }
}

#include <southpaw/runtime/lanes_end.h>
