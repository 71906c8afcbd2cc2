// Filtering a volume: each slice is filtered as a layer would be, and the slices are then mixed.
#include "gfx/cpu/stages/span.h"

// The two slices of one mip that each lane lies between.
typedef struct slices {
    sp_row levels;
    sp_row layers[2];
    sp_row outside[2];
    sp_row fraction;
    bool mixed; // Some lane gives weight to the second.
} slices;

SP_INLINE sp_vi level_of(const sp_lookup *lookup, int vector)
{
    return lookup->levels ? SP_INTS(lookup->levels)[vector] : sp_splat_int(lookup->least_level);
}

// `step` is 0 for the finer mip and 1 for the coarser.
static void find_slices(const sp_lookup *lookup, int step, slices *found)
{
    const sp_cpu_texture *texture = lookup->texture;
    int32_t depths[SP_LEVEL_TABLE_SIZE];
    for (int mip = 0; mip < SP_LEVEL_TABLE_SIZE; mip++) {
        depths[mip] = sp_cpu_layers_at(texture, mip);
    }
    sp_vi mixed = {0};
    for (int i = 0; i < lookup->vectors; i++) {
        sp_vi mips = (level_of(lookup, i) >> SP_FRACTION_BITS) + step;
        sp_span deep = sp_span_at(lookup, 2, SP_FLOATS(lookup->op->coordinates[2])[i],
                                  sp_look_up(depths, mips), sp_point_lanes(lookup, i));
        SP_INTS(&found->levels)[i] = mips * SP_FRACTION_ONE;
        for (int n = 0; n < 2; n++) {
            SP_INTS(&found->layers[n])[i] = (deep.texels[n] - 1) * texture->layer_texels;
            SP_INTS(&found->outside[n])[i] = deep.outside[n];
        }
        SP_FLOATS(&found->fraction)[i] = deep.fraction;
        mixed |= deep.fraction != 0;
    }
    found->mixed = sp_any(mixed);
}

static void apply_border(const sp_lookup *lookup, const sp_row *outside, sp_row colors[4])
{
    for (int i = 0; i < lookup->vectors; i++) {
        sp_vf color[4];
        for (int c = 0; c < 4; c++) {
            color[c] = SP_FLOATS(&colors[c])[i];
        }
        sp_apply_border(lookup, SP_INTS(outside)[i], color);
        for (int c = 0; c < 4; c++) {
            SP_FLOATS(&colors[c])[i] = color[c];
        }
    }
}

static void mix_into(sp_row results[4], const sp_row others[4], const sp_row *fraction, int vectors)
{
    for (int c = 0; c < 4; c++) {
        sp_vf *result = SP_FLOATS(&results[c]);
        for (int i = 0; i < vectors; i++) {
            result[i] = sp_mix_texels(result[i], SP_FLOATS(&others[c])[i], SP_FLOATS(fraction)[i]);
        }
    }
}

static void filter_mip(const sp_lookup *lookup, int step, sp_row results[4])
{
    slices found;
    find_slices(lookup, step, &found);
    sp_sampler_desc sampler = *lookup->sampler;
    sampler.mip_filter = SP_FILTER_POINT;
    sp_lookup slice = *lookup;
    slice.sampler = &sampler;
    slice.levels = &found.levels;
    slice.least_level = (lookup->least_level / SP_FRACTION_ONE + step) * SP_FRACTION_ONE;
    slice.greatest_level = (lookup->greatest_level / SP_FRACTION_ONE + step) * SP_FRACTION_ONE;
    sp_row second[4];
    for (int n = 0; n <= found.mixed; n++) {
        slice.layers = &found.layers[n];
        sp_filter_layers(&slice, n ? second : results);
        if (sampler.address_w == SP_ADDRESS_BORDER) {
            apply_border(lookup, &found.outside[n], n ? second : results);
        }
    }
    if (found.mixed) {
        mix_into(results, second, &found.fraction, lookup->vectors);
    }
}

void sp_filter_volume(const sp_lookup *lookup, sp_row results[4])
{
    filter_mip(lookup, 0, results);
    sp_row fraction;
    sp_vi mixed = {0};
    for (int i = 0; i < lookup->vectors; i++) {
        sp_vi part = level_of(lookup, i) & (SP_FRACTION_ONE - 1);
        SP_FLOATS(&fraction)[i] = sp_to_float(part) / SP_FRACTION_ONE;
        mixed |= part != 0;
    }
    if (sp_any(mixed)) {
        sp_row coarser[4];
        filter_mip(lookup, 1, coarser);
        mix_into(results, coarser, &fraction, lookup->vectors);
    }
}

#include <southpaw/runtime/lanes_end.h>
