// The built-in physically based materials.
#include "southpaw/hlsl/pbr.hlsli"

// The common case: no layers, and no holes.
float4 BasePS(SceneRichPixel pixel, bool front : SV_IsFrontFace) : SV_Target
{
    return PbrShade(PbrReadBase(pixel, front));
}

float4 FullPS(SceneRichPixel pixel, bool front : SV_IsFrontFace) : SV_Target
{
    PbrSurface surface = PbrReadSurface(pixel, front);
    PbrClip(surface);
    return PbrShade(surface);
}

void MaskedShadowPS(SceneRichPixel pixel)
{
    clip(PbrReadColor(pixel).a - SceneAlphaCutoff);
}
