#include "model/classic.h"

#include <float.h>

static sp_color without_negatives(sp_color color)
{
    return sp_rgb(fmaxf(color.r, 0), fmaxf(color.g, 0), fmaxf(color.b, 0));
}

// A highlight is no brighter than that of a non-metal, which reflects 4% over a lobe of this width.
static void set_highlight(sp_material_desc *desc, sp_color color, float strength, float power)
{
    desc->power = sp_clamp(power, 1, 512);
    float most = 0.04f * (desc->power + 2) / 2;
    desc->specular =
        sp_rgb(sp_clamp(color.r * strength, 0, most), sp_clamp(color.g * strength, 0, most),
               sp_clamp(color.b * strength, 0, most));
}

// Some programs write transparency where opacity belongs, so a surface that would be invisible is
// taken as solid.
sp_material_desc sp_classic_material(const sp_classic_surface *surface)
{
    sp_material_desc desc = {
        .color = without_negatives(surface->diffuse),
        .emissive = without_negatives(surface->emissive),
        .normal_scale = 1,
        .normal_green_up = true,
        .double_sided = true,
        .srgb = true,
    };
    if (surface->opacity > 0 && surface->opacity < 1) {
        desc.color.a = surface->opacity;
        desc.alpha_mode = SP_ALPHA_BLEND;
    }
    bool shines = surface->shininess > 1;
    set_highlight(&desc, without_negatives(surface->specular), shines ? 1 : 0,
                  shines ? surface->shininess : 1);
    return desc;
}

sp_material_desc sp_phong_from_pbr(const sp_pbr_desc *pbr)
{
    bool cuts_nothing = pbr->alpha_mode == SP_ALPHA_MASK && pbr->alpha_cutoff <= 0;
    sp_material_desc desc = {
        .color = pbr->color,
        .emissive = pbr->unlit ? SP_BLACK : without_negatives(pbr->emissive),
        .normal_scale = pbr->normal_scale,
        .normal_green_up = true,
        .alpha_mode = cuts_nothing ? SP_ALPHA_OPAQUE : pbr->alpha_mode,
        .alpha_cutoff = pbr->alpha_cutoff,
        .unlit = pbr->unlit,
        .double_sided = pbr->double_sided,
        .srgb = true,
    };
    // A colour of all zeros would mean the default, white.
    desc.color.a = sp_clamp(desc.color.a, FLT_MIN, 1);
    // A microfacet lobe of width a, the roughness squared, is near a Phong lobe of 1 / (2 a a).
    float roughness = sp_clamp(pbr->roughness, 0.01f, 1);
    float width = roughness * roughness;
    set_highlight(&desc, SP_WHITE, 0.5f * (1 - roughness), 1 / (2 * width * width));
    return desc;
}
