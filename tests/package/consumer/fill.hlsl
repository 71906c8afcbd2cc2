#include "southpaw/hlsl/srgb.hlsli"

cbuffer Fill : register(b0)
{
    float3 Light;
};

float4 VS(uint corner : SV_VertexID) : SV_Position
{
    return float4(corner == 2 ? 3 : -1, corner == 1 ? 3 : -1, 0, 1);
}

float4 PS() : SV_Target
{
    return float4(LinearToSrgb(Light), 1);
}
