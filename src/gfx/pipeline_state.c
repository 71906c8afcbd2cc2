// The checks and defaults of a pipeline's fixed state.
#include "gfx/link.h"

#include <math.h>

static bool check_raster(const sp_device *device, const sp_raster_state *raster)
{
    if (!isfinite(raster->slope_depth_bias) || !isfinite(raster->depth_bias_clamp)) {
        return sp_fail("raster.slope_depth_bias and depth_bias_clamp must be finite");
    }
    if (raster->wireframe && !device->native->wireframe) {
        return sp_fail("raster.wireframe is lacking on this device");
    }
    return sp_check_range("raster.cull", raster->cull, 0, SP_CULL_NONE);
}

static bool complete_compare(const char *field, sp_compare *compare, sp_compare fallback)
{
    *compare = *compare ? *compare : fallback;
    return sp_check_range(field, *compare, 0, SP_COMPARE_ALWAYS);
}

static bool complete_face(sp_stencil_face *face, bool *enabled)
{
    *enabled |= (face->compare && face->compare != SP_COMPARE_ALWAYS) || face->fail ||
                face->depth_fail || face->pass;
    return complete_compare("stencil compare", &face->compare, SP_COMPARE_ALWAYS) &&
           sp_check_range("stencil fail", face->fail, 0, SP_STENCIL_DECREMENT_WRAP) &&
           sp_check_range("stencil depth_fail", face->depth_fail, 0, SP_STENCIL_DECREMENT_WRAP) &&
           sp_check_range("stencil pass", face->pass, 0, SP_STENCIL_DECREMENT_WRAP);
}

static bool complete_stencil(sp_stencil_state *stencil, bool *enabled)
{
    stencil->read_mask = stencil->read_mask ? stencil->read_mask : UINT8_MAX;
    stencil->write_mask = stencil->write_mask ? stencil->write_mask : UINT8_MAX;
    return complete_face(&stencil->front, enabled) && complete_face(&stencil->back, enabled);
}

static bool complete_equation(sp_blend_equation *equation, bool *enabled)
{
    equation->src = equation->src ? equation->src : SP_FACTOR_ONE;
    equation->dst = equation->dst ? equation->dst : SP_FACTOR_ZERO;
    *enabled |= equation->src != SP_FACTOR_ONE || equation->dst != SP_FACTOR_ZERO ||
                equation->op != SP_BLEND_OP_ADD;
    return sp_check_range("src", equation->src, 0, SP_FACTOR_INV_CONSTANT) &&
           sp_check_range("dst", equation->dst, 0, SP_FACTOR_INV_CONSTANT) &&
           sp_check_range("op", equation->op, 0, SP_BLEND_OP_MAX);
}

// Direct3D 11 refuses colour factors in the alpha equation, where they mean the alpha ones.
static sp_blend_factor alpha_factor(sp_blend_factor factor)
{
    switch (factor) {
    case SP_FACTOR_SRC_COLOR:
        return SP_FACTOR_SRC_ALPHA;
    case SP_FACTOR_INV_SRC_COLOR:
        return SP_FACTOR_INV_SRC_ALPHA;
    case SP_FACTOR_DST_COLOR:
        return SP_FACTOR_DST_ALPHA;
    case SP_FACTOR_INV_DST_COLOR:
        return SP_FACTOR_INV_DST_ALPHA;
    default:
        return factor;
    }
}

static bool complete_blend(sp_blend_state *blend, int written_components, bool *enabled)
{
    if (!complete_equation(&blend->color, enabled) || !complete_equation(&blend->alpha, enabled) ||
        !sp_check_range("keep_channels", blend->keep_channels, 0, SP_CHANNEL_ALL)) {
        return false;
    }
    blend->alpha.src = alpha_factor(blend->alpha.src);
    blend->alpha.dst = alpha_factor(blend->alpha.dst);
    blend->keep_channels |= (SP_CHANNEL_ALL << written_components) & SP_CHANNEL_ALL;
    *enabled &= blend->keep_channels != SP_CHANNEL_ALL;
    return true;
}

static bool check_alpha_to_coverage(const sp_shader *pixel)
{
    return (pixel && pixel->target_components[0] == 4 &&
            pixel->target_types[0] == SP_SCALAR_FLOAT) ||
           sp_fail("alpha_to_coverage needs a pixel shader whose SV_Target0 is a float4");
}

bool sp_complete_state(const sp_device *device, const sp_pipeline_desc *desc,
                       sp_linked_pipeline *linked)
{
    const sp_shader *pixel = linked->shaders[SP_PIXEL_STAGE];
    linked->raster = desc->raster;
    linked->depth = desc->depth;
    linked->stencil = desc->stencil;
    linked->alpha_to_coverage = desc->alpha_to_coverage;
    for (int i = 0; i < SP_MAX_COLOR_TARGETS; i++) {
        linked->blend[i] = desc->blend[i];
        int components = pixel ? pixel->target_components[i] : 0;
        if (!complete_blend(&linked->blend[i], components, &linked->blend_enabled[i])) {
            return sp_fail("blend[%d]: %s", i, sp_error());
        }
        if (linked->blend_enabled[i] && pixel && pixel->target_types[i] != SP_SCALAR_FLOAT) {
            return sp_fail("blend[%d]: %s writes integers, which cannot be blended", i,
                           pixel->name);
        }
    }
    return (!desc->alpha_to_coverage || check_alpha_to_coverage(pixel)) &&
           check_raster(device, &desc->raster) &&
           complete_compare("depth.compare", &linked->depth.compare, SP_COMPARE_LESS) &&
           complete_stencil(&linked->stencil, &linked->stencil_enabled);
}
