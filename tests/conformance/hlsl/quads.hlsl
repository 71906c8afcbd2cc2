// What depends on a pixel's neighbours: derivatives and textures.
#include "probe.hlsli"

Texture2D Flat : register(t1);
Texture2DArray Layers : register(t2);
TextureCube Cube : register(t3);
Texture2D<float> Depth : register(t4);
SamplerState Nearest : register(s0);
SamplerComparisonState Less : register(s1);

float4 Cover(uint id : SV_VertexID) : SV_Position
{
    return float4(id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0, 1);
}

float4 Derivatives(float4 position : SV_Position) : SV_Target
{
    float4 a = Operand(position.xy, 0);
    float slope = 3 * position.x - 5 * position.y;
    if (Case == 0) {
        return float4(ddx_fine(a.x), ddy_fine(a.x), ddx_coarse(slope), ddy_coarse(slope));
    }
    return float4(ddx(slope), ddy(slope), fwidth(slope), ddx(Numbers[1].x));
}

// Direct3D defines none of these results, but they must repeat.
float4 Divergent(float4 position : SV_Position) : SV_Target
{
    float4 a = Operand(position.xy, 0);
    float4 result = 0;
    [branch] if (a.x < 8) {
        float picked;
        [branch] if (a.y < 8) {
            picked = pow(a.z, 1.5);
        } else if (a.y < 128) {
            picked = pow(a.w, 0.7);
        } else {
            discard;
        }
        result.xy = float2(ddx_fine(picked), ddy_fine(picked));
    }
    [loop] for (float i = a.z; i < 40; i += 9) {
        result.z += ddx_fine(i * a.w + result.z);
    }
    return result;
}

// Direct3D would flatten the branch, so that the whole quad stores.
float4 SlopeInArray(float4 position : SV_Position) : SV_Target
{
    uint2 a = Operand(position.xy, 0).xy;
    float values[64] = (float[64])0;
    values[a.y % 64] = 1000;
    float slope = 0;
    if (a.x < 128) {
        values[a.x % 64] = 3 * position.x;
        slope = ddx_fine(values[a.x % 64]);
    }
    return float4(slope, values[a.y % 64] > 0, 0, 0);
}

float WriteDepth(float4 position : SV_Position, out float4 color : SV_Target) : SV_Depth
{
    int2 pixel = position.xy;
    color = 0;
    return (pixel.x + 2 * pixel.y) % 3 == 0 ? 0.75 : 0.25;
}

float4 Dimensions(uint mip)
{
    uint4 sizes;
    Layers.GetDimensions(mip, sizes.x, sizes.y, sizes.z, sizes.w);
    return sizes;
}

float4 PlainDimensions()
{
    float4 sizes;
    Operands.GetDimensions(sizes.x, sizes.y);
    Cube.GetDimensions(sizes.z, sizes.w);
    return sizes;
}

// Rare cases are those that Wine 10 lacks or gets wrong. They have an entry point of their own, so
// that it can still run the rest.
float4 TryTextures(float4 position, bool rare)
{
    int2 pixel = position.xy;
    float2 uv = position.xy / Side;
    float2 corner = (position.xy + 0.5) / Side;
    float4 result = 0;
    int number = 0;
    int chosen = Case;
#define CASE(name, hlsl, in_c) if (!rare) { TRY(hlsl) } else { number++; }
#define RARE(name, hlsl, in_c) if (rare) { TRY(hlsl) } else { number++; }
#include "texture_cases.inc"
    return result;
}

float4 Textures(float4 position : SV_Position) : SV_Target
{
    return TryTextures(position, false);
}

float4 RareTextures(float4 position : SV_Position) : SV_Target
{
    return TryTextures(position, true);
}
