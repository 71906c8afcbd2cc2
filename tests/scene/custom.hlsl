// A user's material: it moves its vertices, and lights a colour of its own.
#include "southpaw/hlsl/scene.hlsli"

cbuffer Settings : register(b0)
{
    float3 Shift;
};

Texture2D Paint : register(t3);
SamplerState PaintSampler : register(s0);

ScenePixel VS(SceneVertex vertex)
{
    ScenePixel pixel = SceneTransform(vertex);
    pixel.world += Shift;
    pixel.position = SceneProject(pixel.world);
    return pixel;
}

float4 PS(ScenePixel pixel) : SV_Target
{
    SceneLighting light = SceneComputeLighting(SceneMaterialReflectance, pixel.world,
                                               normalize(pixel.normal), SceneToEye(pixel.world), 1);
    return SceneOutput(float4(Paint.Sample(PaintSampler, pixel.uv).bgr * light.diffuse, 1));
}
