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

static const int word_order[4] = {0, 2, 1, 3};

static void load_channel(int32_t *plane, int channel, surface level)
{
    bool words = level.texture->storage == SP_STORE_WORDS;
    row_pair rows = {0};
    for (int y = 0; y < level.height; y++) {
        const void *texels = row_of(&level, y);
        for (int x = 0; x < level.width; x++) {
            rows.words[y % 2][x] = words ? ((const uint16_t *)texels)[4 * x + word_order[channel]]
                                         : ((const int32_t *)texels)[4 * x + channel];
        }
        if (y % 2 || y + 1 == level.height) {
            write_rows(plane, IN_QUADS, y - y % 2, &rows);
        }
    }
    for (int i = 0; words && i < PLANE_VECTORS; i++) {
        ((sp_vf *)plane)[i] = sp_from_word(((const sp_vi *)plane)[i] & 0xffff);
    }
}

static void store_channel_row(const row_pair rows[4], int which, const surface *level, void *texels)
{
    _Alignas(64) sp_quad whole[SP_TILE_SIZE];
    for (int i = 0; i < ROW_VECTORS; i++) {
        sp_vi c[4];
        for (int channel = 0; channel < 4; channel++) {
            c[channel] = ((const sp_vi *)rows[channel].words[which])[i];
        }
        if (level->texture->storage != SP_STORE_WORDS) {
            sp_store_records(&whole[i * SP_LANES], 1, c[0], c[1], c[2], c[3]);
            continue;
        }
        sp_vi words[2];
        sp_pack_words((const sp_vf *)c, words);
        sp_interleave(words[0], words[1], (sp_vi *)whole + 2 * i);
    }
    memcpy(texels, whole, (size_t)level->width * (size_t)level->texture->texel_bytes);
}

static void store_color(channel_planes planes, int sample, surface level)
{
    if (level.texture->texel_bytes == sizeof(int32_t)) {
        store_words(planes[0][sample], IN_QUADS, level);
        return;
    }
    for (int y = 0; y < level.height; y += 2) {
        row_pair rows[4];
        for (int c = 0; c < 4; c++) {
            read_rows(planes[c][sample], IN_QUADS, y, rows[c].words[0], rows[c].words[1]);
        }
        for (int i = 0; i < 2 && y + i < level.height; i++) {
            store_channel_row(rows, i, &level, row_of(&level, y + i));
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
        if (target->keep) {
            load_channel(planes[c][sample], c, level);
        } else {
            fill_plane(planes[c][sample],
                       (sp_vi)sp_quantize(worker->round->srgb_table, texture, c, color[c]));
        }
    }
}

// Leaves the average in the planes of sample 0.
static void resolve(const sp_cpu_round *round, const sp_cpu_texture *texture, channel_planes planes)
{
    bool bytes = texture->storage == SP_STORE_BYTES;
    for (int i = 0; bytes && i < PLANE_VECTORS; i++) {
        sp_vh sums[2] = {(sp_vh){0} + 2, (sp_vh){0} + 2};
        SP_UNROLL
        for (int sample = 0; sample < SP_MAX_SAMPLES; sample++) {
            sums[0] += ((const sp_vh *)planes[0][sample])[i] & 0xff;
            sums[1] += ((const sp_vh *)planes[0][sample])[i] >> 8;
        }
        ((sp_vh *)planes[0][0])[i] = sums[0] >> 2 | (sums[1] >> 2) << 8;
    }
    for (int c = 0; !bytes && c < 4; c++) {
        for (int i = 0; i < PLANE_VECTORS; i++) {
            sp_vf quarters[SP_MAX_SAMPLES];
            SP_UNROLL
            for (int sample = 0; sample < SP_MAX_SAMPLES; sample++) {
                quarters[sample] = ((const sp_vf *)planes[c][sample])[i] * 0.25f;
            }
            sp_vf average = (quarters[0] + quarters[1]) + (quarters[2] + quarters[3]);
            ((sp_vf *)planes[c][0])[i] = sp_quantize(round->srgb_table, texture, c, average);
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
        tile->target_pitch = level.pitch * (size_t)target->texture->texel_bytes;
    }
}

void sp_load_tile(sp_worker *worker)
{
    const sp_cpu_pass *pass = &worker->round->pass;
    plan_prefetching(&pass->colors[0], &worker->tile);
    for (int sample = 0; sample < pass->info.samples; sample++) {
        for (int i = 0; i < pass->info.color_count; i++) {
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
