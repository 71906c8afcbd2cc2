#include "gfx/cpu/stages/merge.h"

// A quad at a time, since two triangles may share one.
SP_INLINE void write_vector(int32_t *plane, const sp_pixels *pixels, int sample, size_t vector,
                            const sp_row *values, int32_t bits)
{
    SP_UNROLL
    for (size_t n = 0; n < SP_QUADS; n++) {
        size_t i = vector * SP_QUADS + n;
        sp_quad *quad = (sp_quad *)((char *)plane + pixels->offsets[i]);
        sp_quad mask = ((const sp_quad *)&pixels->coverage[sample])[i] & bits;
        *quad = (((const sp_quad *)values)[i] & mask) | (*quad & ~mask);
    }
}

static void write_row(const sp_merge_target *to, int plane, const sp_row *values, int32_t bits)
{
    const sp_pixels *pixels = to->pixels;
    int32_t(*samples)[SP_PLANE_WORDS] = to->planes[plane];
    for (int sample = 0; sample < to->samples; sample++) {
        const sp_vector_list *list = &to->lists[sample > 0];
        for (int n = 0, count = list->count; n < count; n++) {
            write_vector(samples[sample], pixels, sample, list->vectors[n], values, bits);
        }
    }
}

static void replace_bytes(sp_merge_target to)
{
    sp_row packed;
    for (int n = 0, count = to.lists[0].count; n < count; n++) {
        size_t i = to.lists[0].vectors[n];
        sp_vf color[4];
        sp_read_source(&to, i, color);
        SP_INTS(&packed)[i] = sp_pack_bytes(color);
    }
    write_row(&to, 0, &packed, sp_byte_mask(to.channels));
}

SP_INLINE void round_row(sp_rounding rounding, const sp_row *values, const sp_vector_list *list,
                         sp_row *rounded)
{
    bool srgb = rounding.kind == SP_ROUND_SRGB;
    int count = list->count;
    for (int n = 0; n < count; n++) {
        size_t i = list->vectors[n];
        if (srgb) {
            SP_INTS(rounded)[i] = sp_srgb_index(SP_FLOATS(values)[i]);
        } else {
            SP_FLOATS(rounded)[i] = sp_round_channel(rounding, SP_FLOATS(values)[i]);
        }
    }
    for (int n = 0; srgb && n < count; n++) {
        size_t i = list->vectors[n];
        SP_FLOATS(rounded)[i] = sp_srgb_at(rounding.srgb_table, rounded, i);
    }
}

// The bits of `integers` are never a NaN to settle.
static void replace_channel(const sp_merge_target *to, int channel, bool integers)
{
    const sp_row *values = &to->source[channel];
    if (integers && to->texture->layout.bits[channel] == 32) {
        write_row(to, channel, values, -1);
        return;
    }
    sp_rounding rounding = sp_rounding_of(to->srgb_table, to->texture, channel);
    sp_row rounded;
    SP_UNROLL
    for (int known = 0; known < SP_ROUNDING_KINDS; known++) {
        if ((int)rounding.kind == known) {
            round_row(sp_known_rounding(rounding, known), values, &to->lists[0], &rounded);
        }
    }
    write_row(to, channel, &rounded, -1);
}

static void replace(const sp_merge_target *to, bool integers)
{
    if (to->texture->storage == SP_STORE_BYTES) {
        replace_bytes(*to);
        return;
    }
    for (unsigned channels = to->channels; channels; channels &= channels - 1) {
        replace_channel(to, __builtin_ctz(channels), integers);
    }
}

static void blend(const sp_merge_target *to)
{
    bool bytes = to->texture->storage == SP_STORE_BYTES;
    if (!(bytes ? sp_blend_fixed : sp_blend_channels)(to)) {
        (bytes ? sp_blend_bytes : sp_blend_anything)(to);
    }
}

void sp_merge(sp_worker *worker)
{
    const sp_cpu_pass *pass = &worker->round->pass;
    const sp_linked_pipeline *state = &worker->draw->pipeline->state;
    const sp_shader *shader = state->shaders[SP_PIXEL_STAGE];
    sp_vector_list lists[2];
    sp_list_vectors(worker, lists);
    for (int i = 0; i < pass->info.color_count; i++) {
        sp_merge_target to = {
            .pixels = &worker->pixels,
            .source = &worker->outputs[4 * i],
            .planes = worker->tile.colors[i],
            .samples = pass->info.samples,
            .lists = lists,
            .channels = pass->colors[i].channels & ~state->blend[i].keep_channels,
            .has_alpha = shader->target_components[i] == 4,
            .blend = &state->blend[i],
            .blend_constant = worker->draw->blend_constant,
            .texture = pass->colors[i].texture,
            .srgb_table = worker->round->srgb_table,
        };
        if (!to.channels) {
            continue;
        }
        if (!state->blend_enabled[i]) {
            replace(&to, shader->target_types[i] != SP_SCALAR_FLOAT);
        } else {
            blend(&to);
        }
    }
}

#include <southpaw/runtime/lanes_end.h>
