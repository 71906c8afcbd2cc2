// Users' materials that end in each of the ways there are.
#include "southpaw/hlsl/scene.hlsli"

float4 FinishPS(ScenePixel pixel) : SV_Target
{
    return SceneFinish(pixel.color, pixel.world);
}

float4 SurfacePS(ScenePixel pixel) : SV_Target
{
    return SceneOutput(SceneReadSurface(pixel, true).base);
}

float4 NowherePS(ScenePixel pixel) : SV_Target
{
    return SceneOutput(pixel.color);
}
