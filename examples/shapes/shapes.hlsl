// The constants are split by how often they change.
cbuffer PerDraw : register(b0)
{
    float4x4 World;
    float4 Color;
};

cbuffer PerFrame : register(b1)
{
    float4x4 View;
};

cbuffer OnResize : register(b2)
{
    float4x4 Projection;
};

float4 VS(float3 position : POSITION) : SV_Position
{
    return mul(mul(mul(float4(position, 1), World), View), Projection);
}

float4 PS() : SV_Target
{
    return Color;
}
