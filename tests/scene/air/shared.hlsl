// A user's material that reads the scene's constants in both stages.
#include "southpaw/hlsl/scene.hlsli"

cbuffer Weather : register(b1)
{
    float4 Paint;
    float3 Wind;
};

ScenePixel VS(SceneVertex vertex)
{
    ScenePixel pixel = SceneTransform(vertex);
    pixel.world += Wind;
    pixel.position = SceneProject(pixel.world);
    return pixel;
}

float4 PS() : SV_Target
{
    return SceneOutput(Paint);
}
