// What shows behind a scene: one triangle over the viewport, at the far plane.
#include "cover.hlsli"
#include "southpaw/hlsl/srgb.hlsli"

cbuffer Constants : register(b0)
{
    float3 Look; // A pixel at (x, y) in clip space looks along Look + x Right + y Up.
    bool HasSky;
    float3 Right;
    bool Encode;
    float3 Up;
    bool Decode;
    float4 Background;
};

TextureCube Sky : register(t0);
SamplerState SkySampler : register(s0);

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
    float4 color = Background;
    [branch] if (HasSky) {
        color = float4(Sky.Sample(SkySampler, pixel.direction).rgb, 1);
        [branch] if (Encode) {
            color.rgb = LinearToSrgb(color.rgb);
        }
        [branch] if (Decode) {
            color.rgb = SrgbToLinear(color.rgb);
        }
    }
    return color;
}
