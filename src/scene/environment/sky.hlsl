// An environment behind a scene: one triangle over the viewport, at the far plane.
#include "../cover.hlsli"
#include "southpaw/hlsl/environment.hlsli"
#include "southpaw/hlsl/srgb.hlsli"

cbuffer Constants : register(b0)
{
    float3 Look; // A pixel at (x, y) in clip space looks along Look + x Right + y Up.
    bool IsCube;
    float3 Right;
    bool Encode;
    float3 Up;
    float Mip; // Derivatives would jump where the panorama's ends meet.
};

TextureCube Cube : register(t0);
Texture2D Panorama : register(t1);
SamplerState PanoramaSampler : register(s0);

struct Pixel {
    float4 position : SV_Position;
    float3 direction : DIRECTION;
};

Pixel VS(uint id : SV_VertexID)
{
    float4 corner = CoverCorner(id);
    Pixel pixel = {corner, Look + corner.x * Right + corner.y * Up};
    return pixel;
}

float4 PS(Pixel pixel) : SV_Target
{
    const float pi = 3.14159265;
    float3 direction = SceneEnvironmentDirection(pixel.direction);
    float3 light;
    [branch] if (IsCube) {
        light = Cube.SampleLevel(SceneEnvironmentSampler, direction, Mip).rgb;
    } else {
        // atan2(0, 0), straight up or down, is undefined.
        float longitude = atan2(-direction.z, direction.x == 0 ? 1e-20 : direction.x);
        float2 uv = float2(longitude / (2 * pi) + 0.5, atan2(length(direction.xz), direction.y) / pi);
        light = Panorama.SampleLevel(PanoramaSampler, uv, Mip).rgb;
    }
    // A sun must not become infinite on a target of halves, such as the one that glass blurs.
    light = min(SceneExpose(light * SceneEnvironmentIntensity), 65504);
    [branch] if (Encode) {
        light = LinearToSrgb(light);
    }
    return float4(light, 1);
}
