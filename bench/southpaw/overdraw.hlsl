// Instanced boxes with the built-in lighting, as a user of the device layer would write them.
#include "southpaw/hlsl/lighting.hlsli"

cbuffer Frame : register(b0)
{
    float4x4 ViewProjection;
    float3 Eye;
    SceneReflectance Material;
};

Texture2D Image : register(t0);
SamplerState Trilinear : register(s0);

struct Pixel {
    float4 position : SV_Position;
    float3 world : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
};

Pixel VS(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD,
         float3 offset : OFFSET)
{
    Pixel pixel;
    pixel.world = position + offset;
    pixel.position = mul(float4(pixel.world, 1), ViewProjection);
    pixel.normal = normal;
    pixel.uv = uv;
    return pixel;
}

float4 PS(Pixel pixel) : SV_Target
{
    float4 texel = Image.Sample(Trilinear, pixel.uv);
    SceneLighting light =
        SceneComputeLighting(Material, pixel.world, normalize(pixel.normal), Eye - pixel.world, 1);
    return float4(texel.rgb * light.diffuse + light.specular, texel.a);
}
