#include "scene/full.h"

#include "full.hlsl.h"

const sp_full_shaders *const sp_heavy_shaders = &(const sp_full_shaders){
    .vertex = &sp_full_FullVS,
    .pixel = &sp_full_FullPS,
    .masked = &sp_full_MaskedPS,
    .masked_caster = &sp_full_MaskedShadowPS,
};
