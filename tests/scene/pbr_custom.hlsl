// A user's physically based material: it lifts its vertices, and gilds and varnishes its surface.
#include "southpaw/hlsl/pbr.hlsli"

SceneRichPixel VS(SceneRichVertex vertex)
{
    vertex.worldY.w += 2;
    return SceneTransformRich(vertex);
}

float4 PS(SceneRichPixel pixel) : SV_Target
{
    PbrSurface surface = PbrReadBase(pixel, true);
    surface.base.rgb *= float3(1, 0.75, 0.25);
    surface.metallic = 1;
    surface.clearcoat = 0.5;
    surface.clearcoatRoughness = 0.25;
    return PbrShade(surface);
}
