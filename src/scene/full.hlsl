// The built-in materials, where the plain shaders of surface.hlsl will not do.
#include "southpaw/hlsl/scene.hlsli"

ScenePixel FullVS(SceneVertex vertex)
{
    return SceneTransform(vertex);
}

float4 FullPS(ScenePixel pixel, bool front : SV_IsFrontFace) : SV_Target
{
    return SceneShade(SceneReadSurface(pixel, front));
}

float4 MaskedPS(ScenePixel pixel, bool front : SV_IsFrontFace) : SV_Target
{
    SceneSurface surface = SceneReadSurface(pixel, front);
    SceneClip(surface);
    return SceneShade(surface);
}

void MaskedShadowPS(float2 uv : TEXCOORD, float4 color : COLOR)
{
    float alpha = color.a;
    [branch] if (SceneHasTexture) {
        alpha *= SceneTexture.Sample(SceneSampler, uv).a;
    }
    clip(alpha - SceneAlphaCutoff);
}
